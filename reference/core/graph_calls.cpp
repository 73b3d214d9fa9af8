// Stream capture, and running graphs.
#include "core/driver.h"

namespace greencts::reference {
namespace {

// Whether every node comes before one of the last ones.
bool all_lead_to(const GraphNodes& nodes, const std::vector<size_t>& last) {
  std::vector<bool> reached(nodes.size());
  for (const size_t node : last) reached[node] = true;
  for (size_t node = nodes.size(); node-- > 0;) {
    if (!reached[node]) return false;
    for (const size_t earlier : nodes[node].after) reached[earlier] = true;
  }
  return true;
}

// A green context's legacy stream is an ordinary one to a capture.
bool can_be_captured(const StreamState& stream) {
  return stream.traits.kind != StreamKind::kLegacy || stream.context->partition.green != 0;
}

// Appends the nodes to `flat`, each body before the node that holds it, which then only joins.
// Gives their places. `outer` has what they follow and what they inherit.
// NOLINTNEXTLINE(misc-no-recursion): as deep as the graphs are nested.
std::vector<size_t> flatten(const GraphNodes& nodes, const GraphNode& outer, GraphNodes& flat) {
  std::vector<size_t> places;
  for (GraphNode node : nodes) {
    if (outer.history.conditional && node.context) {
      require(node.context == outer.context);
    }
    for (size_t& earlier : node.after) earlier = places[earlier];
    if (node.after.empty()) node.after = outer.after;
    node.history.nested = outer.history.nested;
    node.history.conditional = outer.history.conditional;
    node.skipped = outer.skipped;
    if (const auto body = std::exchange(node.body, nullptr)) {
      GraphNode holder = node;
      (node.condition ? holder.history.conditional : holder.history.nested) = true;
      holder.skipped |= node.condition == 0U;
      if (!holder.context) holder.context = outer.context;
      const std::vector<size_t> inner = flatten(body->nodes, holder, flat);
      node.after.insert(node.after.end(), inner.begin(), inner.end());
    }
    places.push_back(flat.size());
    flat.push_back(std::move(node));
  }
  return places;
}

GraphNodes flattened(const GraphState& graph) {
  GraphNodes flat;
  flatten(graph.nodes, {}, flat);
  return flat;
}

bool may_replace(const GraphNode& old, const GraphNode& node) {
  const bool is_kernel = std::holds_alternative<std::shared_ptr<const Job>>(old.work);
  return old.after == node.after && old.work.index() == node.work.index() &&
         (!is_kernel || old.context == node.context);
}

}  // namespace

// Null if the stream is not capturing.
std::shared_ptr<Capture> Driver::active_capture(const StreamState& stream) {
  auto capture = stream.point.capture.lock();
  require(!capture || !capture->broken, kCaptureInvalidated);
  return capture;
}

void Driver::forbid_capture(const CapturePoint& point, Result code) {
  if (const auto capture = point.capture.lock()) {
    capture->broken = true;
    refuse(code);
  }
}

// True if any of the context's streams was capturing.
bool Driver::break_captures(const ContextState& context) {
  bool any = false;
  for (const auto& capture : captures_) {
    for (const auto& member : capture->streams) {
      const auto stream = member.lock();
      if (stream && stream->context.get() == &context) any = capture->broken = true;
    }
  }
  return any;
}

void Driver::drop_capture(const StreamState& origin) {
  std::erase_if(captures_, [&](const auto& capture) { return capture->origin == &origin; });
}

Result Driver::wait_in_capture(StreamState& stream, const EventState& event) {
  const auto capture = event.point.capture.lock();
  if (!capture) {
    if (is_pending(event.task)) forbid_capture(stream.point, kCaptureIsolation);
    return kSuccess;
  }
  require(!capture->broken, kCaptureInvalidated);
  if (stream.point.capture.expired()) {
    if (!can_be_captured(stream)) forbid_capture(event.point);
    capture->streams.push_back(stream.weak_from_this());
    stream.point = event.point;
    return kSuccess;
  }
  if (stream.point.capture.lock() != capture) forbid_capture(stream.point, kCaptureMerge);
  auto& nodes = stream.point.nodes;
  for (const size_t node : event.point.nodes) {
    if (std::find(nodes.begin(), nodes.end(), node) == nodes.end()) nodes.push_back(node);
  }
  return kSuccess;
}

Result Driver::capture_begin(Stream stream) {
  require(profile_.graphs, kNotSupported);
  StreamState& state = stream_at(stream);
  require(can_be_captured(state), kCaptureUnsupported);
  require(state.point.capture.expired(), kIllegalState);
  captures_.push_back(std::make_shared<Capture>(Capture{&state, {state.weak_from_this()}}));
  state.point = {captures_.back()};
  return kSuccess;
}

Result Driver::capture_end(Stream stream, Graph* graph) {
  require(graph != nullptr);
  const StreamState& state = stream_at(stream);
  const auto capture = state.point.capture.lock();
  require(capture != nullptr, kIllegalState);
  if (capture->origin != &state) forbid_capture(state.point, kCaptureUnmatched);
  drop_capture(state);
  *graph = nullptr;  // The one output of a failed call: cuda.h promises a null graph.
  require(!capture->broken, kCaptureInvalidated);
  require(all_lead_to(capture->nodes, state.point.nodes), kCaptureUnjoined);
  *graph = graphs_.add(std::make_shared<GraphState>(GraphState{std::move(capture->nodes)}));
  return kSuccess;
}

Result Driver::capture_status(Stream stream, int32_t* status) {
  require(status != nullptr);
  const auto capture = stream_at(stream).point.capture.lock();
  *status = !capture ? kCaptureNone : capture->broken ? kCaptureBroken : kCaptureActive;
  return kSuccess;
}

Result Driver::graph_instantiate(GraphExec* exec, Graph graph) {
  require(exec != nullptr);
  *exec = execs_.add(std::make_shared<GraphNodes>(flattened(graph_at(graph))));
  return kSuccess;
}

Result Driver::graph_exec_update(GraphExec exec, Graph graph) {
  GraphNodes& old = *execs_.at(exec, kInvalidValue);
  GraphNodes nodes = flattened(graph_at(graph));
  require(std::ranges::equal(old, nodes, may_replace), kGraphUpdateFailed);
  old = std::move(nodes);
  return kSuccess;
}

Result Driver::graph_launch(GraphExec exec, Stream stream) {
  const GraphNodes& nodes = *execs_.at(exec, kInvalidValue);
  StreamState& state = stream_at(stream);
  forbid_capture(state.point);
  for (const GraphNode& node : nodes) {
    require(!node.context || node.context->alive, rules_.destroyed_context);
  }
  advance(profile_.launch_call_ns);

  // The graph takes one place in the hardware queue, and its branches run side by side from there.
  const TaskPtr start = submit(state, {});
  std::vector<TaskPtr> tasks;
  for (const GraphNode& node : nodes) {
    Work work = node.skipped ? Work{} : node.work;
    if (auto* captured = std::get_if<std::shared_ptr<const Job>>(&work)) {
      Job job = **captured;
      job.partition = policy_->graph_node_partition(job.partition, state.context->partition);
      job.stream = state.traits;
      job.from_graph = true;
      job.history = node.history;
      *captured = std::make_shared<const Job>(std::move(job));
    }
    std::vector<TaskPtr> after{start};
    for (const size_t earlier : node.after) after.push_back(tasks[earlier]);
    tasks.push_back(engine_.submit(std::move(work), after));
    if (node.context) count_work(*node.context, tasks.back());
  }
  tasks.push_back(start);
  extend(state, engine_.submit({}, tasks));
  return kSuccess;
}

Result Driver::graph_exec_destroy(GraphExec exec) {
  execs_.remove(exec, kInvalidValue);
  return kSuccess;
}

}  // namespace greencts::reference
