// Events, on streams and on whole contexts.
#include "core/driver.h"

namespace greencts::reference {

Result Driver::event_create(Event* event, uint32_t flags) {
  require(event != nullptr && (flags & ~(kEventBlockingSync | kEventNoTiming)) == 0);
  *event =
      events_.add(std::make_shared<EventState>(EventState{current()->partition.device, flags}));
  return kSuccess;
}

Result Driver::event_destroy(Event event) {
  events_.remove(event, kInvalidHandle);
  return kSuccess;
}

void Driver::require_stream_events(const StreamState& stream) const {
  require(profile_.green_stream_events || stream.context->partition.green == 0, kNotSupported);
}

Result Driver::event_record(Event event, Stream stream) {
  EventState& mark = event_at(event);
  StreamState& state = stream_at(stream);
  require(mark.device == state.context->partition.device, kInvalidHandle);
  require_stream_events(state);
  mark.task = active_capture(state) ? nullptr : submit(state, {});
  mark.point = state.point;
  return kSuccess;
}

Result Driver::stream_wait_event(Stream stream, Event event) {
  StreamState& state = stream_at(stream);
  const EventState& mark = event_at(event);
  require_stream_events(state);
  if (active_capture(state) || !mark.point.capture.expired()) return wait_in_capture(state, mark);
  extend(state, engine_.both(state.tail, mark.task));
  return kSuccess;
}

Result Driver::green_record_event(Green green, Event event) {
  return record_context(*green_at(green), event);
}

Result Driver::green_wait_event(Green green, Event event) {
  return hold_context(*green_at(green), event);
}

Result Driver::context_record_event(Context context, Event event) {
  return record_context(*context_at(context), event);
}

Result Driver::context_wait_event(Context context, Event event) {
  return hold_context(*context_at(context), event);
}

Result Driver::record_context(const ContextState& context, Event event) {
  EventState& mark = event_at(event);
  require(mark.device == context.partition.device, kInvalidHandle);
  require(!break_captures(context), kCaptureUnsupported);
  mark.task = engine_.submit({}, std::array{work_of(context)});
  mark.point = {};
  return kSuccess;
}

Result Driver::hold_context(ContextState& context, Event event) {
  const EventState& mark = event_at(event);
  const bool was_capturing = break_captures(context);
  forbid_capture(mark.point);
  require(!was_capturing, kCaptureUnsupported);
  const Partition& partition = context.partition;
  TaskPtr& barrier = partition.green != 0 ? context.barrier : devices_[partition.device].barrier;
  barrier = engine_.both(barrier, mark.task);
  count_work(context, mark.task);  // So that a record after the wait passes the order on.
  return kSuccess;
}

const TaskPtr& Driver::task_of(const EventState& event) {
  forbid_capture(event.point, kCapturedEvent);
  return event.task;
}

Result Driver::event_query(Event event) {
  return is_pending(task_of(event_at(event))) ? kNotReady : kSuccess;
}

Result Driver::event_synchronize(Event event) {
  wait_for(task_of(event_at(event)));
  return kSuccess;
}

Result Driver::event_elapsed(float* milliseconds, Event start, Event end) {
  require(milliseconds != nullptr);
  const EventState& first = event_at(start);
  const EventState& last = event_at(end);
  require(task_of(first) && task_of(last) && first.device == last.device &&
              ((first.flags | last.flags) & kEventNoTiming) == 0,
          kInvalidHandle);
  if (is_pending(first.task) || is_pending(last.task)) return kNotReady;
  const auto between = static_cast<std::int64_t>(last.task->finished_at - first.task->finished_at);
  *milliseconds = static_cast<float>(static_cast<double>(between) / 1e6);
  return kSuccess;
}

}  // namespace greencts::reference
