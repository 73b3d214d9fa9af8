// Streams, and the order that they put work in.
#include "core/driver.h"

namespace greencts::reference {

std::shared_ptr<StreamState> Driver::make_stream(const ContextPtr& context, StreamKind kind,
                                                 uint32_t flags, int32_t priority) {
  auto stream = std::make_shared<StreamState>();
  stream->traits = {++streams_made_, kind, flags,
                    std::clamp(priority, kGreatestPriority, kLeastPriority)};
  stream->context = context;
  return stream;
}

StreamState& Driver::stream_at(Stream stream) {
  const auto number = reinterpret_cast<std::uintptr_t>(stream);
  if (number > kPerThreadStream) {
    StreamState& state = *streams_.at(stream, kInvalidHandle);
    require(state.context->alive, rules_.orphaned_stream);
    return state;
  }
  const bool per_thread = number == kPerThreadStream;
  const ContextPtr& context = current();
  auto& state = default_streams_[{context->handle, per_thread ? this_thread_serial() : 0}];
  if (!state) {
    state = make_stream(context, per_thread ? StreamKind::kPerThread : StreamKind::kLegacy, 0, 0);
  }
  return *state;
}

Result Driver::enqueue(StreamState& stream, Work work) {
  if (const auto capture = active_capture(stream)) {
    capture->nodes.push_back({std::move(work), stream.context, stream.point.nodes});
    stream.point.nodes = {capture->nodes.size() - 1};
  } else {
    submit(stream, std::move(work));
  }
  return kSuccess;
}

TaskPtr Driver::submit(StreamState& stream, Work work) {
  ContextState& context = *stream.context;
  auto& queues = context.queues->queues;
  if (!stream.last_queued || stream.last_queued->issued) {
    const auto is_blocked = [&](size_t queue) { return queues[queue].is_blocked(); };
    stream.queue =
        policy_->hardware_queue(context.partition, stream.traits, queues.size(), is_blocked) %
        queues.size();
  }
  std::array<TaskPtr, 4> after{stream.tail, context.barrier,
                               devices_[context.partition.device].barrier};
  if (stream.traits.flags != kStreamNonBlocking) {
    after[3] =
        stream.traits.kind == StreamKind::kLegacy ? context.blocking_work : context.legacy_work;
  }
  stream.last_queued = engine_.submit(std::move(work), after, &queues[stream.queue]);
  extend(stream, stream.last_queued);
  return stream.last_queued;
}

// The task must already follow the stream's tail.
void Driver::extend(StreamState& stream, const TaskPtr& task) {
  ContextState& context = *stream.context;
  stream.tail = task;
  if (stream.traits.kind == StreamKind::kLegacy) {
    context.legacy_work = task;
  } else if (stream.traits.flags != kStreamNonBlocking) {
    engine_.join(context.blocking_work, task);
  }
  count_work(context, task);
}

void Driver::count_work(ContextState& context, const TaskPtr& task) {
  if (context.partition.green != 0) engine_.join(context.all_work, task);
  engine_.join(devices_[context.partition.device].all_work, task);
}

Result Driver::priority_range(int32_t* least, int32_t* greatest) {
  current();
  if (least != nullptr) *least = kLeastPriority;
  if (greatest != nullptr) *greatest = kGreatestPriority;
  return kSuccess;
}

Result Driver::stream_create(Stream* stream, uint32_t flags, int32_t priority) {
  require(stream != nullptr && (flags & ~kStreamNonBlocking) == 0);
  *stream = streams_.add(make_stream(current(), StreamKind::kPlain, flags, priority));
  advance(profile_.stream_create_ns);
  return kSuccess;
}

Result Driver::green_stream_create(Stream* stream, Green green, uint32_t flags, int32_t priority) {
  require(stream != nullptr && is_one_of(flags, rules_.green_stream_flags));
  const ContextPtr& context = green_at(green);
  const bool is_green = context->partition.green != 0;
  if (is_green && rules_.green_streams_never_block) flags = kStreamNonBlocking;
  const StreamKind kind = is_green ? StreamKind::kGreen : StreamKind::kPlain;
  *stream = streams_.add(make_stream(context, kind, flags, priority));
  advance(profile_.stream_create_ns);
  return kSuccess;
}

Result Driver::stream_destroy(Stream stream) {
  const StreamState& state = *streams_.at(stream, kInvalidHandle);
  drop_capture(state);
  require(state.context->alive || rules_.orphans_can_be_destroyed, rules_.orphaned_stream);
  streams_.remove(stream, kInvalidHandle);
  return kSuccess;
}

Result Driver::stream_query(Stream stream) {
  const StreamState& state = stream_at(stream);
  forbid_capture(state.point);
  const bool held_by_others =
      state.traits.kind == StreamKind::kLegacy && is_pending(state.context->blocking_work);
  return is_pending(state.tail) || held_by_others ? kNotReady : kSuccess;
}

Result Driver::stream_synchronize(Stream stream) {
  const StreamState& state = stream_at(stream);
  forbid_capture(state.point);
  if (state.traits.kind == StreamKind::kLegacy) wait_for(state.context->blocking_work);
  wait_for(state.tail);
  return kSuccess;
}

Result Driver::stream_priority(Stream stream, int32_t* priority) {
  require(priority != nullptr);
  *priority = stream_at(stream).traits.priority;
  return kSuccess;
}

Result Driver::stream_flags(Stream stream, uint32_t* flags) {
  require(flags != nullptr);
  *flags = stream_at(stream).traits.flags;
  return kSuccess;
}

Result Driver::stream_green(Stream stream, Green* green) {
  require(green != nullptr);
  const uint64_t id = stream_at(stream).context->partition.green;
  *green = id != 0 ? make_handle<Green>(Kind::kGreen, id) : nullptr;
  return kSuccess;
}

Result Driver::stream_context(Stream stream, Context* context) {
  require(context != nullptr);
  const StreamState& state = stream_at(stream);
  require(state.traits.kind != StreamKind::kGreen || rules_.green_streams_have_context,
          kNotSupported);
  *context = state.context->handle;
  return kSuccess;
}

Result Driver::stream_contexts(Stream stream, Context* context, Green* green) {
  const StreamState& state = stream_at(stream);
  const Partition& partition = state.context->partition;
  require(partition.green == 0 || state.traits.kind != StreamKind::kPerThread, kInvalidHandle);
  if (context != nullptr) *context = devices_[partition.device].primary->handle;
  return green != nullptr ? stream_green(stream, green) : kSuccess;
}

Action Driver::host_call(HostFunction function, void* argument) const {
  require(function != nullptr);
  return {static_cast<Nanos>(profile_.launch_delay_ns),
          [function, argument] { function(argument); }};
}

Result Driver::host_function(Stream stream, HostFunction function, void* argument) {
  Action call = host_call(function, argument);
  return enqueue(stream_at(stream), std::move(call));
}

}  // namespace greencts::reference
