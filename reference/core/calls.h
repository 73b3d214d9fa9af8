// Every driver call, once. The API, its forwarding layer and the driver are declared from this.
#pragma once

#include <cstddef>
#include <cstdint>

// X(name, (parameters), (arguments))
// clang-format off
#define GREENCTS_REFERENCE_CALLS(X)                                                                \
  X(init, (uint32_t flags), (flags))                                                               \
  X(device_count, (int32_t* count), (count))                                                       \
  X(device_properties, (int32_t device, Properties* properties), (device, properties))             \
  X(device_resource,                                                                               \
    (int32_t device, Resource* resource, int32_t type),                                            \
    (device, resource, type))                                                                      \
  X(green_resource, (Green green, Resource* resource, int32_t type), (green, resource, type))      \
  X(context_resource,                                                                              \
    (Context context, Resource* resource, int32_t type),                                           \
    (context, resource, type))                                                                     \
  X(stream_resource, (Stream stream, Resource* resource, int32_t type), (stream, resource, type))  \
  X(split_by_count,                                                                                \
    (Resource* groups, uint32_t* count, const Resource* input, Resource* remainder,                \
     uint32_t flags, uint32_t min_count),                                                          \
    (groups, count, input, remainder, flags, min_count))                                           \
  X(split_structured,                                                                              \
    (Resource* groups, uint32_t count, const Resource* input, Resource* remainder,                 \
     uint32_t flags, Group* requests),                                                             \
    (groups, count, input, remainder, flags, requests))                                            \
  X(generate_desc,                                                                                 \
    (Descriptor* descriptor, Resource* resources, uint32_t count),                                 \
    (descriptor, resources, count))                                                                \
  X(green_create,                                                                                  \
    (Green* green, Descriptor descriptor, int32_t device, uint32_t flags),                         \
    (green, descriptor, device, flags))                                                            \
  X(green_destroy, (Green green), (green))                                                         \
  X(green_id, (Green green, uint64_t* id), (green, id))                                            \
  X(green_device, (Green green, int32_t* device), (green, device))                                 \
  X(green_stream_create,                                                                           \
    (Stream* stream, Green green, uint32_t flags, int32_t priority),                               \
    (stream, green, flags, priority))                                                              \
  X(green_record_event, (Green green, Event event), (green, event))                                \
  X(green_wait_event, (Green green, Event event), (green, event))                                  \
  X(green_synchronize, (Green green), (green))                                                     \
  X(stream_green, (Stream stream, Green* green), (stream, green))                                  \
  X(context_from_green, (Context* context, Green green), (context, green))                         \
  X(primary_retain, (Context* context, int32_t device), (context, device))                         \
  X(primary_release, (int32_t device), (device))                                                   \
  X(primary_active, (int32_t device, int32_t* active), (device, active))                           \
  X(context_get_current, (Context* context), (context))                                            \
  X(context_set_current, (Context context), (context))                                             \
  X(context_push, (Context context), (context))                                                    \
  X(context_pop, (Context* context), (context))                                                    \
  X(context_device, (int32_t* device), (device))                                                   \
  X(stream_context, (Stream stream, Context* context), (stream, context))                          \
  X(context_synchronize, (), ())                                                                   \
  X(priority_range, (int32_t* least, int32_t* greatest), (least, greatest))                        \
  X(stream_create, (Stream* stream, uint32_t flags, int32_t priority), (stream, flags, priority))  \
  X(stream_destroy, (Stream stream), (stream))                                                     \
  X(stream_query, (Stream stream), (stream))                                                       \
  X(stream_synchronize, (Stream stream), (stream))                                                 \
  X(stream_wait_event, (Stream stream, Event event), (stream, event))                              \
  X(stream_priority, (Stream stream, int32_t* priority), (stream, priority))                       \
  X(stream_flags, (Stream stream, uint32_t* flags), (stream, flags))                               \
  X(host_function,                                                                                 \
    (Stream stream, HostFunction function, void* argument),                                        \
    (stream, function, argument))                                                                  \
  X(event_create, (Event* event, uint32_t flags), (event, flags))                                  \
  X(event_destroy, (Event event), (event))                                                         \
  X(event_record, (Event event, Stream stream), (event, stream))                                   \
  X(event_query, (Event event), (event))                                                           \
  X(event_synchronize, (Event event), (event))                                                     \
  X(event_elapsed, (float* milliseconds, Event start, Event end), (milliseconds, start, end))      \
  X(memory_allocate, (Address* address, size_t bytes), (address, bytes))                           \
  X(memory_free, (Address address), (address))                                                     \
  X(memory_info, (size_t* free_bytes, size_t* total_bytes), (free_bytes, total_bytes))             \
  X(pinned_allocate, (void** host, size_t bytes), (host, bytes))                                   \
  X(pinned_address, (Address* address, void* host), (address, host))                               \
  X(pinned_free, (void* host), (host))                                                             \
  X(copy_to_device,                                                                                \
    (Address to, const void* from, size_t bytes, Stream stream),                                   \
    (to, from, bytes, stream))                                                                     \
  X(copy_to_host,                                                                                  \
    (void* to, Address from, size_t bytes, Stream stream),                                         \
    (to, from, bytes, stream))                                                                     \
  X(memory_fill,                                                                                   \
    (Address to, uint32_t word, size_t words, Stream stream),                                      \
    (to, word, words, stream))                                                                     \
  X(stream_allocate, (Address* address, size_t bytes, Stream stream), (address, bytes, stream))    \
  X(stream_free, (Address address, Stream stream), (address, stream))                              \
  X(launch, (const Launch* kernel, Stream stream), (kernel, stream))                               \
  X(launch_through_runtime, (const Launch* kernel, Stream stream), (kernel, stream))               \
  X(blocks_per_mp, (const Launch* kernel, int32_t* blocks), (kernel, blocks))                      \
  X(max_cluster_size,                                                                              \
    (const Launch* kernel, Stream stream, int32_t* size),                                          \
    (kernel, stream, size))                                                                        \
  X(capture_begin, (Stream stream), (stream))                                                      \
  X(capture_end, (Stream stream, Graph* graph), (stream, graph))                                   \
  X(capture_status, (Stream stream, int32_t* status), (stream, status))                            \
  X(graph_destroy, (Graph graph), (graph))                                                         \
  X(graph_instantiate, (GraphExec* exec, Graph graph), (exec, graph))                              \
  X(graph_launch, (GraphExec exec, Stream stream), (exec, stream))                                 \
  X(graph_exec_destroy, (GraphExec exec), (exec))
// clang-format on

namespace greencts::reference {

using std::int32_t;
using std::size_t;
using std::uint32_t;
using std::uint64_t;

enum class Call {
#define GREENCTS_ENUMERATOR(name, parameters, arguments) name,
  GREENCTS_REFERENCE_CALLS(GREENCTS_ENUMERATOR)
#undef GREENCTS_ENUMERATOR
};

}  // namespace greencts::reference
