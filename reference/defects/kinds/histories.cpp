// A context's history is what the driver saw around it and in it.
#include "defects/kinds/short_answer.h"

namespace greencts::reference {
namespace {

constexpr size_t kManyStreams = 32;

struct Life {
  bool follows_a_brief_one = false;
  bool has_launched = false;
  bool broke_a_capture = false;
  size_t streams_made = 0;
  size_t most_streams = 0;
};

class OfAHistory final : public ShortAnswer {
 public:
  AFTER(green_create) {
    lives_[*call.green].follows_a_brief_one = brief_mps_ == mps_of(*call.green);
  }

  BEFORE(green_destroy) {
    brief_mps_ = lives_[call.green].streams_made == 1 ? mps_of(call.green) : MpSet{};
    lives_.erase(call.green);
  }

  AFTER(green_stream_create) {
    Life& life = lives_[call.green];
    ++life.streams_made;
    life.most_streams = std::max(life.most_streams, api().streams_of(call.green).size());
  }

  AFTER(launch) { lives_[owner_of(call.stream)].has_launched = true; }

  BEFORE(green_record_event) {
    lives_[call.green].broke_a_capture |= any_capturing(api().streams_of(call.green));
  }

 private:
  std::string kind_of(Stream stream) override {
    Green green = owner_of(stream);
    if (green == nullptr) return "";
    const Life& life = lives_[green];
    if (!life.has_launched) return "fresh";
    if (life.broke_a_capture) return "after a broken capture";
    if (life.most_streams > kManyStreams) return "after its streams came and went";
    if (newest_green() != green) return "after neighbours came and went";
    return life.follows_a_brief_one ? "after others on its MPs" : "used";
  }

  std::map<Green, Life> lives_;
  MpSet brief_mps_;  // Of the context that was destroyed last, if it only ever had one stream.
};

[[maybe_unused]] const bool kHistoryKinds = register_family<OfAHistory>(
    {"api",
     "history",
     "A stream's resource lacks an MP if its context",
     {{"used", "has run a kernel, and been through nothing else"},
      {"fresh", "has yet to run a kernel"},
      {"after others on its MPs", "took over the MPs of a short-lived one"},
      {"after its streams came and went", "once had more than 32 streams"},
      {"after neighbours came and went", "has seen a later one made"},
      {"after a broken capture", "was recorded during a capture"}}});

}  // namespace
}  // namespace greencts::reference
