// The entry points that are one call of the reference each.
#include <vector>

#include "drivers/exports.h"

namespace greencts::vendor {

using reference::kInvalidValue;

static_assert(sizeof(Resource) == sizeof(reference::Resource) &&
              offsetof(Resource, body) == offsetof(reference::Resource, mp));

extern "C" {

int EXPORTED(Init)(unsigned flags) { return FORWARD(init, flags); }
int EXPORTED(DeviceGetCount)(int* count) { return FORWARD(device_count, count); }
int EXPORTED(DeviceGetDevResource)(int device, Resource* resource, int type) {
  return FORWARD(device_resource, device, resource, type);
}
int EXPORTED(GreenCtxGetDevResource)(Handle green, Resource* resource, int type) {
  return FORWARD(green_resource, green, resource, type);
}
int EXPORTED(CtxGetDevResource)(Handle context, Resource* resource, int type) {
  return FORWARD(context_resource, context, resource, type);
}
int EXPORTED(StreamGetDevResource)(Handle stream, Resource* resource, int type) {
  return FORWARD(stream_resource, stream, resource, type);
}
int EXPORTED(DevSmResourceSplitByCount)(Resource* groups, unsigned* count, const Resource* input,
                                        Resource* remainder, unsigned flags, unsigned min_count) {
  return FORWARD(split_by_count, groups, count, input, remainder, flags, min_count);
}
int EXPORTED(DevResourceGenerateDesc)(Handle* descriptor, Resource* resources, unsigned count) {
  return FORWARD(generate_desc, descriptor, resources, count);
}
int EXPORTED(GreenCtxCreate)(Handle* green, Handle descriptor, int device, unsigned flags) {
  return FORWARD(green_create, green, descriptor, device, flags);
}
int EXPORTED(GreenCtxDestroy)(Handle green) { return FORWARD(green_destroy, green); }
int EXPORTED(GreenCtxGetId)(Handle green, std::uint64_t* id) {
  return FORWARD(green_id, green, id);
}
int EXPORTED(GreenCtxStreamCreate)(Handle* stream, Handle green, unsigned flags, int priority) {
  return FORWARD(green_stream_create, stream, green, flags, priority);
}
int EXPORTED(GreenCtxRecordEvent)(Handle green, Handle event) {
  return FORWARD(green_record_event, green, event);
}
int EXPORTED(GreenCtxWaitEvent)(Handle green, Handle event) {
  return FORWARD(green_wait_event, green, event);
}
int EXPORTED(StreamGetGreenCtx)(Handle stream, Handle* green) {
  return FORWARD(stream_green, stream, green);
}
int EXPORTED(CtxFromGreenCtx)(Handle* context, Handle green) {
  return FORWARD(context_from_green, context, green);
}
int EXPORTED(DevicePrimaryCtxRetain)(Handle* context, int device) {
  return FORWARD(primary_retain, context, device);
}
int EXPORTED(DevicePrimaryCtxRelease_v2)(int device) { return FORWARD(primary_release, device); }
int EXPORTED(CtxGetCurrent)(Handle* context) { return FORWARD(context_get_current, context); }
int EXPORTED(CtxSetCurrent)(Handle context) { return FORWARD(context_set_current, context); }
int EXPORTED(CtxPushCurrent_v2)(Handle context) { return FORWARD(context_push, context); }
int EXPORTED(CtxPopCurrent_v2)(Handle* context) { return FORWARD(context_pop, context); }
int EXPORTED(CtxGetDevice)(int* device) { return FORWARD(context_device, device); }
int EXPORTED(CtxSynchronize)() { return FORWARD(context_synchronize); }
int EXPORTED(CtxGetStreamPriorityRange)(int* least, int* greatest) {
  return FORWARD(priority_range, least, greatest);
}
int EXPORTED(StreamGetCtx)(Handle stream, Handle* context) {
  return FORWARD(stream_context, stream, context);
}
int EXPORTED(StreamCreateWithPriority)(Handle* stream, unsigned flags, int priority) {
  return FORWARD(stream_create, stream, flags, priority);
}
int EXPORTED(StreamDestroy_v2)(Handle stream) { return FORWARD(stream_destroy, stream); }
int EXPORTED(StreamQuery)(Handle stream) { return FORWARD(stream_query, stream); }
int EXPORTED(StreamSynchronize)(Handle stream) { return FORWARD(stream_synchronize, stream); }
int EXPORTED(StreamGetPriority)(Handle stream, int* priority) {
  return FORWARD(stream_priority, stream, priority);
}
int EXPORTED(StreamGetFlags)(Handle stream, unsigned* flags) {
  return FORWARD(stream_flags, stream, flags);
}
int EXPORTED(LaunchHostFunc)(Handle stream, HostFunction function, void* argument) {
  return FORWARD(host_function, stream, function, argument);
}
int EXPORTED(EventCreate)(Handle* event, unsigned flags) {
  return FORWARD(event_create, event, flags);
}
int EXPORTED(EventDestroy_v2)(Handle event) { return FORWARD(event_destroy, event); }
int EXPORTED(EventRecord)(Handle event, Handle stream) {
  return FORWARD(event_record, event, stream);
}
int EXPORTED(EventQuery)(Handle event) { return FORWARD(event_query, event); }
int EXPORTED(EventSynchronize)(Handle event) { return FORWARD(event_synchronize, event); }
int EXPORTED(EventElapsedTime)(float* milliseconds, Handle start, Handle end) {
  return FORWARD(event_elapsed, milliseconds, start, end);
}
int EXPORTED(MemAlloc_v2)(Address* address, std::size_t bytes) {
  return FORWARD(memory_allocate, address, bytes);
}
int EXPORTED(MemFree_v2)(Address address) { return FORWARD(memory_free, address); }
int EXPORTED(MemGetInfo_v2)(std::size_t* free_bytes, std::size_t* total_bytes) {
  return FORWARD(memory_info, free_bytes, total_bytes);
}
int EXPORTED(MemFreeHost)(void* host) { return FORWARD(pinned_free, host); }
int EXPORTED(MemcpyHtoDAsync_v2)(Address to, const void* from, std::size_t bytes, Handle stream) {
  return FORWARD(copy_to_device, to, from, bytes, stream);
}
int EXPORTED(MemcpyDtoHAsync_v2)(void* to, Address from, std::size_t bytes, Handle stream) {
  return FORWARD(copy_to_host, to, from, bytes, stream);
}
int EXPORTED(MemsetD32Async)(Address to, unsigned word, std::size_t words, Handle stream) {
  return FORWARD(memory_fill, to, word, words, stream);
}
int EXPORTED(MemAllocAsync)(Address* address, std::size_t bytes, Handle stream) {
  return FORWARD(stream_allocate, address, bytes, stream);
}
int EXPORTED(MemFreeAsync)(Address address, Handle stream) {
  return FORWARD(stream_free, address, stream);
}
int EXPORTED(StreamEndCapture)(Handle stream, Handle* graph) {
  return FORWARD(capture_end, stream, graph);
}
int EXPORTED(StreamIsCapturing)(Handle stream, int* status) {
  return FORWARD(capture_status, stream, status);
}
int EXPORTED(GraphDestroy)(Handle graph) { return FORWARD(graph_destroy, graph); }
int EXPORTED(GraphLaunch)(Handle exec, Handle stream) {
  return FORWARD(graph_launch, exec, stream);
}
int EXPORTED(GraphExecDestroy)(Handle exec) { return FORWARD(graph_exec_destroy, exec); }

int EXPORTED(StreamCreate)(Handle* stream, unsigned flags) {
  return FORWARD(stream_create, stream, flags, 0);
}

int EXPORTED(DevSmResourceSplit)(Resource* groups, unsigned count, const Resource* input,
                                 Resource* remainder, unsigned flags, GroupParams* params) {
  std::vector<reference::Group> requests;
  for (unsigned i = 0; params != nullptr && i < count; ++i) {
    const auto& [mps, coscheduled, preferred, group_flags, reserved] = params[i];
    requests.push_back({mps, coscheduled, preferred, group_flags});
  }
  const int result = FORWARD(split_structured, groups, count, input, remainder, flags,
                             requests.empty() ? nullptr : requests.data());
  for (std::size_t i = 0; params != nullptr && i < count; ++i) {
    const auto& [mps, coscheduled, preferred, group_flags] = requests[i];
    params[i] = {mps, coscheduled, preferred, group_flags, params[i].reserved};
  }
  return result;
}

int EXPORTED(DevicePrimaryCtxGetState)(int device, unsigned* flags, int* active) {
  if (flags == nullptr) return kInvalidValue;
  const int result = FORWARD(primary_active, device, active);
  if (result == 0) *flags = 0;
  return result;
}

int EXPORTED(StreamWaitEvent)(Handle stream, Handle event, unsigned flags) {
  return flags != 0 ? kInvalidValue : FORWARD(stream_wait_event, stream, event);
}

// All pinned memory is portable and mapped, whichever of the three flags are given.
int EXPORTED(MemHostAlloc)(void** host, std::size_t bytes, unsigned flags) {
  return flags > 7 ? kInvalidValue : FORWARD(pinned_allocate, host, bytes);
}

int EXPORTED(MemHostGetDevicePointer_v2)(Address* address, void* host, unsigned flags) {
  return flags != 0 ? kInvalidValue : FORWARD(pinned_address, address, host);
}

// Every capture is relaxed: the stricter modes only forbid more.
int EXPORTED(StreamBeginCapture_v2)(Handle stream, int mode) {
  return mode < 0 || mode > kCaptureRelaxed ? kInvalidValue : FORWARD(capture_begin, stream);
}

int EXPORTED(GraphInstantiateWithFlags)(Handle* exec, Handle graph, std::uint64_t flags) {
  return flags != 0 ? reference::kNotSupported : FORWARD(graph_instantiate, exec, graph);
}

}  // extern "C"
}  // namespace greencts::vendor
