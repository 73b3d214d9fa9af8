// A context's kind follows from the splits that its MPs came through.
#include "defects/kinds/short_answer.h"

namespace greencts::reference {
namespace {

struct Origin {
  std::string kind;
  Green parent = nullptr;
};

class OfAContext : public ShortAnswer {
 public:
  AFTER(split_by_count) {
    Green parent = owner_of_mps(mps_in(call.input));
    const std::string group = parent == nullptr ? unnested(call.flags) : nested_in(parent);
    for (const Resource& each : groups_of(call)) note(&each, {group, parent});
    note(call.remainder, {parent == nullptr ? "remainder" : "nested remainder", parent});
  }

  AFTER(split_structured) {
    for (size_t i = 0; i < groups_of(call).size(); ++i) {
      const bool backfills = (call.requests[i].flags & kGroupBackfill) != 0;
      note(&call.groups[i], {backfills ? "backfilled" : "structured"});
    }
  }

  AFTER(generate_desc) {
    const Grant first = grant_of(call.resources);
    Origin& origin = descriptors_[*call.descriptor] = resources_[key_of(first)];
    if (call.count == 1) return;
    origin.kind = call.resources[1].type == kMpResource ? "joined groups" : "with its own queues";
  }

  AFTER(green_create) { greens_[*call.green] = descriptors_[call.descriptor]; }

 protected:
  std::string kind_of(Stream stream) override {
    Green green = owner_of(stream);
    if (green == nullptr) return "primary";
    const Origin& origin = greens_[green];
    return is_destroyed(origin.parent) ? "nested in a destroyed parent" : origin.kind;
  }

 private:
  static std::string unnested(uint32_t flags) {
    if (flags == kSplitIgnoreCoscheduling) return "ignoring co-scheduling";
    return flags == kSplitMaxCluster ? "for the largest clusters" : "group";
  }

  std::string nested_in(Green parent) {
    const Origin& origin = greens_[parent];
    if (origin.parent != nullptr) return "nested twice";
    return origin.kind == "remainder" ? "nested in a remainder" : "nested";
  }

  Green owner_of_mps(const MpSet& mps) {
    for (Green green : api().greens()) {
      if (mps_of(green) == mps) return green;
    }
    return nullptr;
  }

  static std::string key_of(const Grant& grant) { return grant.mps.to_string(); }
  void note(const Resource* made, Origin origin) {
    resources_[key_of(grant_of(made))] = std::move(origin);
  }

  std::map<std::string, Origin> resources_;  // Of the latest split to give those MPs.
  std::map<Descriptor, Origin> descriptors_;
  std::map<Green, Origin> greens_;
};

// For the kinds that no contract promises, and so no `must` case uses.
class WrongFlags final : public OfAContext {
 public:
  INSTEAD_OF(stream_resource) { return call.make(api()); }
  AFTER(stream_flags) {
    if (kind_of(call.stream) == kind) *call.flags = kStreamNonBlocking;
  }
};

[[maybe_unused]] const bool kUnpromisedContextKinds = register_family<WrongFlags>(
    {"api",
     "context",
     "A blocking stream says that it is not if its context",
     {{"nested in a remainder", "is a group of a remainder's context"},
      {"nested in a destroyed parent", "has outlived the one that it was split from"}}});

[[maybe_unused]] const bool kContextKinds = register_family<OfAContext>(
    {"api",
     "context",
     "A stream's resource lacks an MP if its context",
     {{"group", "is one group of the device"},
      {"joined groups", "joins several groups"},
      {"remainder", "is the remainder of the device"},
      {"nested", "is a group of another context"},
      {"nested twice", "is a group of a nested context"},
      {"nested remainder", "is the remainder of another context"},
      {"ignoring co-scheduling", "comes from a split that ignores co-scheduling"},
      {"for the largest clusters", "comes from a split for the largest clusters"},
      {"structured", "comes from a structured split"},
      {"backfilled", "is a backfilled group"},
      {"with its own queues", "has a queue configuration"},
      {"primary", "is the primary one"}}});

}  // namespace
}  // namespace greencts::reference
