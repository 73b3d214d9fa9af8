// What handles stand for. Queued work shares ownership, so destroying a handle endangers nothing.
#pragma once

#include <map>
#include <unordered_map>

#include "core/grant.h"
#include "core/refusal.h"
#include "device/engine.h"

namespace greencts::reference {

// A handle is its kind and a serial number, so one of another kind is as unknown as garbage.
enum class Kind : uint64_t {
  kDescriptor = 0xD1,
  kGreen,
  kGreenAsContext,
  kPrimary,
  kStream,
  kEvent,
  kGraph,
  kGraphExec,
  kNode,
  kPrimaryAsGreen
};

template <typename Handle>
Handle make_handle(Kind kind, uint64_t serial) {
  return reinterpret_cast<Handle>(static_cast<uint64_t>(kind) << 40 | serial << 4);
}

// 0 for a handle that is not of the kind.
inline uint64_t serial_of(const void* handle, Kind kind) {
  const auto bits = reinterpret_cast<uint64_t>(handle);
  const uint64_t serial = (bits & ((uint64_t{1} << 40) - 1)) >> 4;
  return make_handle<const void*>(kind, serial) == handle ? serial : 0;
}

template <typename Handle, typename Object, Kind kKind>
class Table {
 public:
  Handle add(std::shared_ptr<Object> object) {
    const auto handle = make_handle<Handle>(kKind, ++issued_);
    objects_.emplace(handle, std::move(object));
    return handle;
  }

  const std::shared_ptr<Object>& at(Handle handle, Result otherwise) const {
    const auto found = objects_.find(handle);
    require(found != objects_.end(), otherwise);
    return found->second;
  }

  void remove(Handle handle, Result otherwise) { require(objects_.erase(handle) != 0, otherwise); }

  template <typename Predicate>
  void remove_if(Predicate predicate) {
    std::erase_if(objects_, [&](const auto& entry) { return predicate(*entry.second); });
  }

  [[nodiscard]] bool ever_issued(Handle handle) const {
    const uint64_t serial = serial_of(handle, kKind);
    return serial != 0 && serial <= issued_;
  }

 private:
  std::unordered_map<Handle, std::shared_ptr<Object>> objects_;
  uint64_t issued_ = 0;
};

struct QueueSet {
  uint32_t id;
  QueueConfig config;
  std::vector<HardwareQueue> queues;
};

struct DescriptorState {
  Grant grant;
  std::optional<QueueConfig> queue_config;
  std::shared_ptr<QueueSet> queues;  // Set if the descriptor names queues that exist already.
};

struct ContextState {
  Context handle = nullptr;
  Partition partition;
  Grant grant;
  bool alive = false;
  QueueConfig queue_config{};
  std::shared_ptr<QueueSet> queues;
  TaskPtr all_work;
  TaskPtr barrier;      // What all later work waits for.
  TaskPtr legacy_work;  // The legacy stream and the blocking streams wait for each other.
  TaskPtr blocking_work;
};
using ContextPtr = std::shared_ptr<ContextState>;

struct DeviceState {
  ContextPtr primary;
  size_t retains = 0;
  bool attached = false;
  TaskPtr all_work;
  TaskPtr barrier;  // What all later work waits for, in the green contexts too.
  std::map<int32_t, std::int64_t> shared_bytes_allowed;  // By probe, where it was set.
};

struct GraphState;

struct GraphNode {
  Work work;
  ContextPtr context;         // Null for a child graph.
  std::vector<size_t> after;  // Earlier nodes.
  NodeHistory history;
  std::shared_ptr<GraphState> body;   // Of a child graph or a conditional node.
  std::optional<uint32_t> condition;  // Of a conditional node.
  bool skipped = false;               // In an executable graph: it is under a condition of 0.
};
using GraphNodes = std::vector<GraphNode>;

struct GraphState {
  GraphNodes nodes;
  std::vector<Node> handles;  // Of the first nodes; made when they are asked for.
  bool owned_by_node = false;
};

struct NodeState {
  GraphState* graph;
  size_t index;
};

struct StreamState;

struct Capture {
  const StreamState* origin;
  std::vector<std::weak_ptr<StreamState>> streams;
  GraphNodes nodes;
  bool broken = false;
};

// A place in a capture: the nodes that whatever comes next must follow.
struct CapturePoint {
  std::weak_ptr<Capture> capture;  // Expires when the capture ends.
  std::vector<size_t> nodes;
};

struct StreamState : std::enable_shared_from_this<StreamState> {
  StreamTraits traits;
  ContextPtr context;
  TaskPtr tail;
  TaskPtr last_queued;
  size_t queue = 0;
  CapturePoint point;
};

struct EventState {
  int32_t device;
  uint32_t flags;
  TaskPtr task;  // Null until it is recorded.
  CapturePoint point;
};

}  // namespace greencts::reference
