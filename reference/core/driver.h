// The green-context implementation. It is not thread-safe, and it fails by throwing a Refusal:
// callers reach it through make_reference. Each *_calls.cpp holds one family of its calls.
#pragma once

#include <algorithm>
#include <map>

#include "core/objects.h"
#include "device/memory.h"

namespace greencts::reference {

class Driver {
 public:
  Driver(Profile profile, std::unique_ptr<Policy> policy);

  [[nodiscard]] Nanos now() const { return engine_.now(); }
  void advance(Nanos nanoseconds) { engine_.advance(nanoseconds); }
  bool is_pinned(const void* host);
  // Precedes every call.
  void enter(Call call);

#define GREENCTS_DECLARE(name) Result name(GREENCTS_PARAMETERS_##name);
  GREENCTS_ENTRY_POINTS(GREENCTS_DECLARE)
#undef GREENCTS_DECLARE

 private:
  // Devices and contexts
  DeviceState& device_at(int32_t device);
  const ContextPtr& green_at(Green green);
  const ContextPtr& green_or_current(Green green);
  const ContextPtr& context_at(Context context);
  const ContextPtr& current();
  std::vector<Context>& context_stack();
  void retain(DeviceState& device);
  void release(DeviceState& device);
  void retire(ContextState& context);
  void wait_for(const TaskPtr& task);
  Result synchronize(ContextState& context);
  TaskPtr work_of(const ContextState& context);
  Result record_context(const ContextState& context, Event event);
  Result hold_context(ContextState& context, Event event);

  // Resources
  Result describe(const ContextState& context, Resource* resource, int32_t type);
  Grant splittable(const Resource* input);
  void write_split(const std::vector<Grant>& grants, Grant rest, Resource* groups,
                   Resource* remainder);
  Grant carve(const MpSet& left, Group& request, uint32_t domain) const;
  Grant merge(std::span<const Grant> grants);
  void add_queues(DescriptorState& descriptor, const Resource& resource);
  std::shared_ptr<QueueSet> make_queues(const QueueConfig& config);

  // Streams and events
  std::shared_ptr<StreamState> make_stream(const ContextPtr& context, StreamKind kind,
                                           uint32_t flags, int32_t priority);
  StreamState& stream_at(Stream stream);
  EventState& event_at(Event event) { return *events_.at(event, kInvalidHandle); }
  void require_stream_events(const StreamState& stream) const;
  const TaskPtr& task_of(const EventState& event);
  // Adds work to the stream, or to its capture.
  Result enqueue(StreamState& stream, Work work);
  TaskPtr submit(StreamState& stream, Work work);
  void extend(StreamState& stream, const TaskPtr& task);
  void count_work(ContextState& context, const TaskPtr& task);

  // Captures
  std::shared_ptr<Capture> active_capture(const StreamState& stream);
  void forbid_capture(const CapturePoint& point, Result code = kCaptureUnsupported);
  bool break_captures(const ContextState& context);
  Result wait_in_capture(StreamState& stream, const EventState& event);
  void drop_capture(const StreamState& origin);

  // Graphs built by hand
  GraphState& graph_at(Graph graph) { return *graphs_.at(graph, kInvalidValue); }
  GraphNode& kernel_node_at(Node node);
  Result add_node(Node* handle, Graph graph, const Node* after, size_t count, GraphNode node);
  void name_nodes(GraphState& graph);
  void forget_nodes(const GraphState& graph);
  std::shared_ptr<const Job> node_job(const Launch* kernel, const ContextState& context);

  // Kernels and memory
  Job make_job(const Launch* kernel, const ContextState& context);
  Result start(Job job, StreamState& stream);
  Footprint footprint(const Launch* kernel);
  uint32_t largest_cluster(const ContextState& context) const;
  [[nodiscard]] std::int64_t most_shared_bytes() const;
  Bytes kernel_bytes(const Launch& kernel, Address address, uint64_t size);
  Result allocate(Address* address, size_t bytes, const ContextState& context);
  Result free_when_idle(Address address, bool pinned);
  Action transfer(size_t bytes, std::int64_t gb_per_s, std::function<void()> effect) const;
  Action byte_fill(Address to, uint32_t byte, size_t bytes);
  Action device_copy(Address to, Address from, size_t bytes);
  [[nodiscard]] Action host_call(HostFunction function, void* argument) const;

  const Profile profile_;
  const Rules& rules_;
  const Topology topology_;
  const std::unique_ptr<Policy> policy_;
  Engine engine_;
  Memory memory_;

  std::vector<DeviceState> devices_;                                   // Empty before init.
  std::unordered_map<uint64_t, std::vector<Context>> context_stacks_;  // By thread.
  Table<Descriptor, DescriptorState, Kind::kDescriptor> descriptors_;
  Table<Green, ContextState, Kind::kGreen> greens_;
  Table<Stream, StreamState, Kind::kStream> streams_;
  Table<Event, EventState, Kind::kEvent> events_;
  Table<Graph, GraphState, Kind::kGraph> graphs_;
  Table<Node, NodeState, Kind::kNode> nodes_;
  Table<GraphExec, GraphNodes, Kind::kGraphExec> execs_;
  // By context, then by thread; 0 for the legacy stream.
  std::map<std::pair<Context, uint64_t>, std::shared_ptr<StreamState>> default_streams_;
  std::map<uint32_t, std::weak_ptr<QueueSet>> queue_sets_;
  std::vector<std::shared_ptr<Capture>> captures_;
  uint32_t splits_made_ = 0;
  uint32_t queue_sets_made_ = 0;
  uint64_t streams_made_ = 0;
};

// From 1. Unlike a std::thread::id, it is not given again when the thread ends.
uint64_t this_thread_serial();

// A context's id, which no other has had.
inline uint64_t id_of(const Partition& partition) {
  constexpr uint64_t kFirstPrimary = uint64_t{1} << 40;
  return partition.green != 0 ? partition.green : kFirstPrimary + partition.device;
}

inline bool is_one_of(uint32_t value, const std::vector<uint32_t>& allowed) {
  return std::find(allowed.begin(), allowed.end(), value) != allowed.end();
}

}  // namespace greencts::reference
