// The API table, for C++. generate.py writes the marked lists from api.yaml.
#pragma once

#include <greencts/adapter.h>

#include <cstddef>
#include <cstdint>
#include <span>

// clang-format off
// GREENCTS_ENTRY_POINTS(X) gives X(name) for each. For one `name`, GREENCTS_PARAMETERS_name is its
// parameter list, GREENCTS_ARGUMENTS_name their names, and GREENCTS_FIELDS_name a struct's body.
// NOLINTBEGIN(bugprone-macro-parentheses): these are declarations.
/* From api.yaml: macros */
#define GREENCTS_ENTRY_POINTS(X) \
  X(init) \
  X(device_count) \
  X(device_properties) \
  X(attach) \
  X(device_resource) \
  X(green_resource) \
  X(context_resource) \
  X(stream_resource) \
  X(split_by_count) \
  X(split_structured) \
  X(generate_desc) \
  X(green_create) \
  X(green_destroy) \
  X(green_id) \
  X(green_device) \
  X(green_stream_create) \
  X(green_record_event) \
  X(green_wait_event) \
  X(green_synchronize) \
  X(stream_green) \
  X(context_from_green) \
  X(primary_retain) \
  X(primary_release) \
  X(primary_active) \
  X(context_get_current) \
  X(context_set_current) \
  X(context_push) \
  X(context_pop) \
  X(context_device) \
  X(stream_context) \
  X(context_synchronize) \
  X(priority_range) \
  X(stream_create) \
  X(stream_destroy) \
  X(stream_query) \
  X(stream_synchronize) \
  X(stream_wait_event) \
  X(stream_priority) \
  X(stream_flags) \
  X(host_function) \
  X(event_create) \
  X(event_destroy) \
  X(event_record) \
  X(event_query) \
  X(event_synchronize) \
  X(event_elapsed) \
  X(memory_allocate) \
  X(memory_free) \
  X(memory_info) \
  X(pinned_allocate) \
  X(pinned_free) \
  X(copy_to_device) \
  X(copy_to_host) \
  X(memory_fill) \
  X(stream_allocate) \
  X(stream_free) \
  X(launch) \
  X(launch_through_runtime) \
  X(blocks_per_mp) \
  X(max_cluster_size) \
  X(capture_begin) \
  X(capture_end) \
  X(capture_status) \
  X(graph_destroy) \
  X(graph_instantiate) \
  X(graph_launch) \
  X(graph_exec_destroy) \
  X(split_in_domains) \
  X(launch_in_dimensions) \
  X(shared_memory_limit) \
  X(allow_shared_memory) \
  X(max_active_clusters) \
  X(launch_from_device) \
  X(runtime_call) \
  X(memory_fill_bytes) \
  X(copy_on_device) \
  X(stream_write_value) \
  X(stream_wait_value) \
  X(context_record_event) \
  X(context_wait_event) \
  X(context_synchronize_named) \
  X(context_id) \
  X(stream_contexts) \
  X(device_context) \
  X(graph_create) \
  X(graph_add_kernel) \
  X(graph_add_fill) \
  X(graph_add_copy) \
  X(graph_add_host) \
  X(graph_add_child) \
  X(graph_add_conditional) \
  X(graph_nodes) \
  X(kernel_node_get) \
  X(kernel_node_set) \
  X(kernel_node_write_back) \
  X(graph_clone) \
  X(graph_exec_update) \
  X(module_load) \
  X(stack_limit_set) \
  X(first_use)
#define GREENCTS_PARAMETERS_init
#define GREENCTS_ARGUMENTS_init
#define GREENCTS_FIELDS_init
#define GREENCTS_PARAMETERS_device_count int32_t* count
#define GREENCTS_ARGUMENTS_device_count count
#define GREENCTS_FIELDS_device_count int32_t* count;
#define GREENCTS_PARAMETERS_device_properties int32_t device, gcts_properties* properties
#define GREENCTS_ARGUMENTS_device_properties device, properties
#define GREENCTS_FIELDS_device_properties int32_t device; gcts_properties* properties;
#define GREENCTS_PARAMETERS_attach int32_t device
#define GREENCTS_ARGUMENTS_attach device
#define GREENCTS_FIELDS_attach int32_t device;
#define GREENCTS_PARAMETERS_device_resource int32_t device, gcts_resource* resource, int32_t type
#define GREENCTS_ARGUMENTS_device_resource device, resource, type
#define GREENCTS_FIELDS_device_resource int32_t device; gcts_resource* resource; int32_t type;
#define GREENCTS_PARAMETERS_green_resource gcts_green green, gcts_resource* resource, int32_t type
#define GREENCTS_ARGUMENTS_green_resource green, resource, type
#define GREENCTS_FIELDS_green_resource gcts_green green; gcts_resource* resource; int32_t type;
#define GREENCTS_PARAMETERS_context_resource gcts_context context, gcts_resource* resource, int32_t type
#define GREENCTS_ARGUMENTS_context_resource context, resource, type
#define GREENCTS_FIELDS_context_resource gcts_context context; gcts_resource* resource; int32_t type;
#define GREENCTS_PARAMETERS_stream_resource gcts_stream stream, gcts_resource* resource, int32_t type
#define GREENCTS_ARGUMENTS_stream_resource stream, resource, type
#define GREENCTS_FIELDS_stream_resource gcts_stream stream; gcts_resource* resource; int32_t type;
#define GREENCTS_PARAMETERS_split_by_count gcts_resource* groups, uint32_t* count, const gcts_resource* input, gcts_resource* remainder, uint32_t flags, uint32_t min_count
#define GREENCTS_ARGUMENTS_split_by_count groups, count, input, remainder, flags, min_count
#define GREENCTS_FIELDS_split_by_count gcts_resource* groups; uint32_t* count; const gcts_resource* input; gcts_resource* remainder; uint32_t flags; uint32_t min_count;
#define GREENCTS_PARAMETERS_split_structured gcts_resource* groups, uint32_t count, const gcts_resource* input, gcts_resource* remainder, uint32_t flags, gcts_group* requests
#define GREENCTS_ARGUMENTS_split_structured groups, count, input, remainder, flags, requests
#define GREENCTS_FIELDS_split_structured gcts_resource* groups; uint32_t count; const gcts_resource* input; gcts_resource* remainder; uint32_t flags; gcts_group* requests;
#define GREENCTS_PARAMETERS_generate_desc gcts_desc* descriptor, gcts_resource* resources, uint32_t count
#define GREENCTS_ARGUMENTS_generate_desc descriptor, resources, count
#define GREENCTS_FIELDS_generate_desc gcts_desc* descriptor; gcts_resource* resources; uint32_t count;
#define GREENCTS_PARAMETERS_green_create gcts_green* green, gcts_desc descriptor, int32_t device, uint32_t flags
#define GREENCTS_ARGUMENTS_green_create green, descriptor, device, flags
#define GREENCTS_FIELDS_green_create gcts_green* green; gcts_desc descriptor; int32_t device; uint32_t flags;
#define GREENCTS_PARAMETERS_green_destroy gcts_green green
#define GREENCTS_ARGUMENTS_green_destroy green
#define GREENCTS_FIELDS_green_destroy gcts_green green;
#define GREENCTS_PARAMETERS_green_id gcts_green green, uint64_t* id
#define GREENCTS_ARGUMENTS_green_id green, id
#define GREENCTS_FIELDS_green_id gcts_green green; uint64_t* id;
#define GREENCTS_PARAMETERS_green_device gcts_green green, int32_t* device
#define GREENCTS_ARGUMENTS_green_device green, device
#define GREENCTS_FIELDS_green_device gcts_green green; int32_t* device;
#define GREENCTS_PARAMETERS_green_stream_create gcts_stream* stream, gcts_green green, uint32_t flags, int32_t priority
#define GREENCTS_ARGUMENTS_green_stream_create stream, green, flags, priority
#define GREENCTS_FIELDS_green_stream_create gcts_stream* stream; gcts_green green; uint32_t flags; int32_t priority;
#define GREENCTS_PARAMETERS_green_record_event gcts_green green, gcts_event event
#define GREENCTS_ARGUMENTS_green_record_event green, event
#define GREENCTS_FIELDS_green_record_event gcts_green green; gcts_event event;
#define GREENCTS_PARAMETERS_green_wait_event gcts_green green, gcts_event event
#define GREENCTS_ARGUMENTS_green_wait_event green, event
#define GREENCTS_FIELDS_green_wait_event gcts_green green; gcts_event event;
#define GREENCTS_PARAMETERS_green_synchronize gcts_green green
#define GREENCTS_ARGUMENTS_green_synchronize green
#define GREENCTS_FIELDS_green_synchronize gcts_green green;
#define GREENCTS_PARAMETERS_stream_green gcts_stream stream, gcts_green* green
#define GREENCTS_ARGUMENTS_stream_green stream, green
#define GREENCTS_FIELDS_stream_green gcts_stream stream; gcts_green* green;
#define GREENCTS_PARAMETERS_context_from_green gcts_context* context, gcts_green green
#define GREENCTS_ARGUMENTS_context_from_green context, green
#define GREENCTS_FIELDS_context_from_green gcts_context* context; gcts_green green;
#define GREENCTS_PARAMETERS_primary_retain gcts_context* context, int32_t device
#define GREENCTS_ARGUMENTS_primary_retain context, device
#define GREENCTS_FIELDS_primary_retain gcts_context* context; int32_t device;
#define GREENCTS_PARAMETERS_primary_release int32_t device
#define GREENCTS_ARGUMENTS_primary_release device
#define GREENCTS_FIELDS_primary_release int32_t device;
#define GREENCTS_PARAMETERS_primary_active int32_t device, int32_t* active
#define GREENCTS_ARGUMENTS_primary_active device, active
#define GREENCTS_FIELDS_primary_active int32_t device; int32_t* active;
#define GREENCTS_PARAMETERS_context_get_current gcts_context* context
#define GREENCTS_ARGUMENTS_context_get_current context
#define GREENCTS_FIELDS_context_get_current gcts_context* context;
#define GREENCTS_PARAMETERS_context_set_current gcts_context context
#define GREENCTS_ARGUMENTS_context_set_current context
#define GREENCTS_FIELDS_context_set_current gcts_context context;
#define GREENCTS_PARAMETERS_context_push gcts_context context
#define GREENCTS_ARGUMENTS_context_push context
#define GREENCTS_FIELDS_context_push gcts_context context;
#define GREENCTS_PARAMETERS_context_pop gcts_context* context
#define GREENCTS_ARGUMENTS_context_pop context
#define GREENCTS_FIELDS_context_pop gcts_context* context;
#define GREENCTS_PARAMETERS_context_device int32_t* device
#define GREENCTS_ARGUMENTS_context_device device
#define GREENCTS_FIELDS_context_device int32_t* device;
#define GREENCTS_PARAMETERS_stream_context gcts_stream stream, gcts_context* context
#define GREENCTS_ARGUMENTS_stream_context stream, context
#define GREENCTS_FIELDS_stream_context gcts_stream stream; gcts_context* context;
#define GREENCTS_PARAMETERS_context_synchronize
#define GREENCTS_ARGUMENTS_context_synchronize
#define GREENCTS_FIELDS_context_synchronize
#define GREENCTS_PARAMETERS_priority_range int32_t* least, int32_t* greatest
#define GREENCTS_ARGUMENTS_priority_range least, greatest
#define GREENCTS_FIELDS_priority_range int32_t* least; int32_t* greatest;
#define GREENCTS_PARAMETERS_stream_create gcts_stream* stream, uint32_t flags, int32_t priority
#define GREENCTS_ARGUMENTS_stream_create stream, flags, priority
#define GREENCTS_FIELDS_stream_create gcts_stream* stream; uint32_t flags; int32_t priority;
#define GREENCTS_PARAMETERS_stream_destroy gcts_stream stream
#define GREENCTS_ARGUMENTS_stream_destroy stream
#define GREENCTS_FIELDS_stream_destroy gcts_stream stream;
#define GREENCTS_PARAMETERS_stream_query gcts_stream stream
#define GREENCTS_ARGUMENTS_stream_query stream
#define GREENCTS_FIELDS_stream_query gcts_stream stream;
#define GREENCTS_PARAMETERS_stream_synchronize gcts_stream stream
#define GREENCTS_ARGUMENTS_stream_synchronize stream
#define GREENCTS_FIELDS_stream_synchronize gcts_stream stream;
#define GREENCTS_PARAMETERS_stream_wait_event gcts_stream stream, gcts_event event
#define GREENCTS_ARGUMENTS_stream_wait_event stream, event
#define GREENCTS_FIELDS_stream_wait_event gcts_stream stream; gcts_event event;
#define GREENCTS_PARAMETERS_stream_priority gcts_stream stream, int32_t* priority
#define GREENCTS_ARGUMENTS_stream_priority stream, priority
#define GREENCTS_FIELDS_stream_priority gcts_stream stream; int32_t* priority;
#define GREENCTS_PARAMETERS_stream_flags gcts_stream stream, uint32_t* flags
#define GREENCTS_ARGUMENTS_stream_flags stream, flags
#define GREENCTS_FIELDS_stream_flags gcts_stream stream; uint32_t* flags;
#define GREENCTS_PARAMETERS_host_function gcts_stream stream, gcts_host_function function, void* argument
#define GREENCTS_ARGUMENTS_host_function stream, function, argument
#define GREENCTS_FIELDS_host_function gcts_stream stream; gcts_host_function function; void* argument;
#define GREENCTS_PARAMETERS_event_create gcts_event* event, uint32_t flags
#define GREENCTS_ARGUMENTS_event_create event, flags
#define GREENCTS_FIELDS_event_create gcts_event* event; uint32_t flags;
#define GREENCTS_PARAMETERS_event_destroy gcts_event event
#define GREENCTS_ARGUMENTS_event_destroy event
#define GREENCTS_FIELDS_event_destroy gcts_event event;
#define GREENCTS_PARAMETERS_event_record gcts_event event, gcts_stream stream
#define GREENCTS_ARGUMENTS_event_record event, stream
#define GREENCTS_FIELDS_event_record gcts_event event; gcts_stream stream;
#define GREENCTS_PARAMETERS_event_query gcts_event event
#define GREENCTS_ARGUMENTS_event_query event
#define GREENCTS_FIELDS_event_query gcts_event event;
#define GREENCTS_PARAMETERS_event_synchronize gcts_event event
#define GREENCTS_ARGUMENTS_event_synchronize event
#define GREENCTS_FIELDS_event_synchronize gcts_event event;
#define GREENCTS_PARAMETERS_event_elapsed float* milliseconds, gcts_event start, gcts_event end
#define GREENCTS_ARGUMENTS_event_elapsed milliseconds, start, end
#define GREENCTS_FIELDS_event_elapsed float* milliseconds; gcts_event start; gcts_event end;
#define GREENCTS_PARAMETERS_memory_allocate gcts_address* address, size_t bytes
#define GREENCTS_ARGUMENTS_memory_allocate address, bytes
#define GREENCTS_FIELDS_memory_allocate gcts_address* address; size_t bytes;
#define GREENCTS_PARAMETERS_memory_free gcts_address address
#define GREENCTS_ARGUMENTS_memory_free address
#define GREENCTS_FIELDS_memory_free gcts_address address;
#define GREENCTS_PARAMETERS_memory_info size_t* free_bytes, size_t* total_bytes
#define GREENCTS_ARGUMENTS_memory_info free_bytes, total_bytes
#define GREENCTS_FIELDS_memory_info size_t* free_bytes; size_t* total_bytes;
#define GREENCTS_PARAMETERS_pinned_allocate void** host, gcts_address* address, size_t bytes
#define GREENCTS_ARGUMENTS_pinned_allocate host, address, bytes
#define GREENCTS_FIELDS_pinned_allocate void** host; gcts_address* address; size_t bytes;
#define GREENCTS_PARAMETERS_pinned_free void* host
#define GREENCTS_ARGUMENTS_pinned_free host
#define GREENCTS_FIELDS_pinned_free void* host;
#define GREENCTS_PARAMETERS_copy_to_device gcts_address to, const void* from, size_t bytes, gcts_stream stream
#define GREENCTS_ARGUMENTS_copy_to_device to, from, bytes, stream
#define GREENCTS_FIELDS_copy_to_device gcts_address to; const void* from; size_t bytes; gcts_stream stream;
#define GREENCTS_PARAMETERS_copy_to_host void* to, gcts_address from, size_t bytes, gcts_stream stream
#define GREENCTS_ARGUMENTS_copy_to_host to, from, bytes, stream
#define GREENCTS_FIELDS_copy_to_host void* to; gcts_address from; size_t bytes; gcts_stream stream;
#define GREENCTS_PARAMETERS_memory_fill gcts_address to, uint32_t word, size_t words, gcts_stream stream
#define GREENCTS_ARGUMENTS_memory_fill to, word, words, stream
#define GREENCTS_FIELDS_memory_fill gcts_address to; uint32_t word; size_t words; gcts_stream stream;
#define GREENCTS_PARAMETERS_stream_allocate gcts_address* address, size_t bytes, gcts_stream stream
#define GREENCTS_ARGUMENTS_stream_allocate address, bytes, stream
#define GREENCTS_FIELDS_stream_allocate gcts_address* address; size_t bytes; gcts_stream stream;
#define GREENCTS_PARAMETERS_stream_free gcts_address address, gcts_stream stream
#define GREENCTS_ARGUMENTS_stream_free address, stream
#define GREENCTS_FIELDS_stream_free gcts_address address; gcts_stream stream;
#define GREENCTS_PARAMETERS_launch const gcts_launch* kernel, gcts_stream stream
#define GREENCTS_ARGUMENTS_launch kernel, stream
#define GREENCTS_FIELDS_launch const gcts_launch* kernel; gcts_stream stream;
#define GREENCTS_PARAMETERS_launch_through_runtime const gcts_launch* kernel, gcts_stream stream
#define GREENCTS_ARGUMENTS_launch_through_runtime kernel, stream
#define GREENCTS_FIELDS_launch_through_runtime const gcts_launch* kernel; gcts_stream stream;
#define GREENCTS_PARAMETERS_blocks_per_mp const gcts_launch* kernel, int32_t* blocks
#define GREENCTS_ARGUMENTS_blocks_per_mp kernel, blocks
#define GREENCTS_FIELDS_blocks_per_mp const gcts_launch* kernel; int32_t* blocks;
#define GREENCTS_PARAMETERS_max_cluster_size const gcts_launch* kernel, gcts_stream stream, int32_t* size
#define GREENCTS_ARGUMENTS_max_cluster_size kernel, stream, size
#define GREENCTS_FIELDS_max_cluster_size const gcts_launch* kernel; gcts_stream stream; int32_t* size;
#define GREENCTS_PARAMETERS_capture_begin gcts_stream stream
#define GREENCTS_ARGUMENTS_capture_begin stream
#define GREENCTS_FIELDS_capture_begin gcts_stream stream;
#define GREENCTS_PARAMETERS_capture_end gcts_stream stream, gcts_graph* graph
#define GREENCTS_ARGUMENTS_capture_end stream, graph
#define GREENCTS_FIELDS_capture_end gcts_stream stream; gcts_graph* graph;
#define GREENCTS_PARAMETERS_capture_status gcts_stream stream, int32_t* status
#define GREENCTS_ARGUMENTS_capture_status stream, status
#define GREENCTS_FIELDS_capture_status gcts_stream stream; int32_t* status;
#define GREENCTS_PARAMETERS_graph_destroy gcts_graph graph
#define GREENCTS_ARGUMENTS_graph_destroy graph
#define GREENCTS_FIELDS_graph_destroy gcts_graph graph;
#define GREENCTS_PARAMETERS_graph_instantiate gcts_graph_exec* exec, gcts_graph graph
#define GREENCTS_ARGUMENTS_graph_instantiate exec, graph
#define GREENCTS_FIELDS_graph_instantiate gcts_graph_exec* exec; gcts_graph graph;
#define GREENCTS_PARAMETERS_graph_launch gcts_graph_exec exec, gcts_stream stream
#define GREENCTS_ARGUMENTS_graph_launch exec, stream
#define GREENCTS_FIELDS_graph_launch gcts_graph_exec exec; gcts_stream stream;
#define GREENCTS_PARAMETERS_graph_exec_destroy gcts_graph_exec exec
#define GREENCTS_ARGUMENTS_graph_exec_destroy exec
#define GREENCTS_FIELDS_graph_exec_destroy gcts_graph_exec exec;
#define GREENCTS_PARAMETERS_split_in_domains gcts_resource* groups, uint32_t count, const gcts_resource* input, gcts_resource* remainder, uint32_t flags, gcts_group* requests, const uint32_t* domains
#define GREENCTS_ARGUMENTS_split_in_domains groups, count, input, remainder, flags, requests, domains
#define GREENCTS_FIELDS_split_in_domains gcts_resource* groups; uint32_t count; const gcts_resource* input; gcts_resource* remainder; uint32_t flags; gcts_group* requests; const uint32_t* domains;
#define GREENCTS_PARAMETERS_launch_in_dimensions const gcts_launch* kernel, uint32_t grid_y, uint32_t grid_z, uint32_t block_y, uint32_t block_z, gcts_stream stream
#define GREENCTS_ARGUMENTS_launch_in_dimensions kernel, grid_y, grid_z, block_y, block_z, stream
#define GREENCTS_FIELDS_launch_in_dimensions const gcts_launch* kernel; uint32_t grid_y; uint32_t grid_z; uint32_t block_y; uint32_t block_z; gcts_stream stream;
#define GREENCTS_PARAMETERS_shared_memory_limit int32_t device, int32_t* bytes
#define GREENCTS_ARGUMENTS_shared_memory_limit device, bytes
#define GREENCTS_FIELDS_shared_memory_limit int32_t device; int32_t* bytes;
#define GREENCTS_PARAMETERS_allow_shared_memory const gcts_launch* kernel
#define GREENCTS_ARGUMENTS_allow_shared_memory kernel
#define GREENCTS_FIELDS_allow_shared_memory const gcts_launch* kernel;
#define GREENCTS_PARAMETERS_max_active_clusters const gcts_launch* kernel, gcts_stream stream, int32_t* count
#define GREENCTS_ARGUMENTS_max_active_clusters kernel, stream, count
#define GREENCTS_FIELDS_max_active_clusters const gcts_launch* kernel; gcts_stream stream; int32_t* count;
#define GREENCTS_PARAMETERS_launch_from_device const gcts_launch* kernel, gcts_stream stream
#define GREENCTS_ARGUMENTS_launch_from_device kernel, stream
#define GREENCTS_FIELDS_launch_from_device const gcts_launch* kernel; gcts_stream stream;
#define GREENCTS_PARAMETERS_runtime_call int32_t which, int32_t device
#define GREENCTS_ARGUMENTS_runtime_call which, device
#define GREENCTS_FIELDS_runtime_call int32_t which; int32_t device;
#define GREENCTS_PARAMETERS_memory_fill_bytes gcts_address to, uint32_t byte, size_t bytes, gcts_stream stream
#define GREENCTS_ARGUMENTS_memory_fill_bytes to, byte, bytes, stream
#define GREENCTS_FIELDS_memory_fill_bytes gcts_address to; uint32_t byte; size_t bytes; gcts_stream stream;
#define GREENCTS_PARAMETERS_copy_on_device gcts_address to, gcts_address from, size_t bytes, gcts_stream stream
#define GREENCTS_ARGUMENTS_copy_on_device to, from, bytes, stream
#define GREENCTS_FIELDS_copy_on_device gcts_address to; gcts_address from; size_t bytes; gcts_stream stream;
#define GREENCTS_PARAMETERS_stream_write_value gcts_stream stream, gcts_address to, uint32_t word
#define GREENCTS_ARGUMENTS_stream_write_value stream, to, word
#define GREENCTS_FIELDS_stream_write_value gcts_stream stream; gcts_address to; uint32_t word;
#define GREENCTS_PARAMETERS_stream_wait_value gcts_stream stream, gcts_address at, uint32_t least
#define GREENCTS_ARGUMENTS_stream_wait_value stream, at, least
#define GREENCTS_FIELDS_stream_wait_value gcts_stream stream; gcts_address at; uint32_t least;
#define GREENCTS_PARAMETERS_context_record_event gcts_context context, gcts_event event
#define GREENCTS_ARGUMENTS_context_record_event context, event
#define GREENCTS_FIELDS_context_record_event gcts_context context; gcts_event event;
#define GREENCTS_PARAMETERS_context_wait_event gcts_context context, gcts_event event
#define GREENCTS_ARGUMENTS_context_wait_event context, event
#define GREENCTS_FIELDS_context_wait_event gcts_context context; gcts_event event;
#define GREENCTS_PARAMETERS_context_synchronize_named gcts_context context
#define GREENCTS_ARGUMENTS_context_synchronize_named context
#define GREENCTS_FIELDS_context_synchronize_named gcts_context context;
#define GREENCTS_PARAMETERS_context_id gcts_context context, uint64_t* id
#define GREENCTS_ARGUMENTS_context_id context, id
#define GREENCTS_FIELDS_context_id gcts_context context; uint64_t* id;
#define GREENCTS_PARAMETERS_stream_contexts gcts_stream stream, gcts_context* context, gcts_green* green
#define GREENCTS_ARGUMENTS_stream_contexts stream, context, green
#define GREENCTS_FIELDS_stream_contexts gcts_stream stream; gcts_context* context; gcts_green* green;
#define GREENCTS_PARAMETERS_device_context gcts_green* green, int32_t device
#define GREENCTS_ARGUMENTS_device_context green, device
#define GREENCTS_FIELDS_device_context gcts_green* green; int32_t device;
#define GREENCTS_PARAMETERS_graph_create gcts_graph* graph
#define GREENCTS_ARGUMENTS_graph_create graph
#define GREENCTS_FIELDS_graph_create gcts_graph* graph;
#define GREENCTS_PARAMETERS_graph_add_kernel gcts_node* node, gcts_graph graph, const gcts_node* after, size_t count, const gcts_launch* kernel, gcts_green green
#define GREENCTS_ARGUMENTS_graph_add_kernel node, graph, after, count, kernel, green
#define GREENCTS_FIELDS_graph_add_kernel gcts_node* node; gcts_graph graph; const gcts_node* after; size_t count; const gcts_launch* kernel; gcts_green green;
#define GREENCTS_PARAMETERS_graph_add_fill gcts_node* node, gcts_graph graph, const gcts_node* after, size_t count, gcts_address to, uint32_t byte, size_t bytes, gcts_green green
#define GREENCTS_ARGUMENTS_graph_add_fill node, graph, after, count, to, byte, bytes, green
#define GREENCTS_FIELDS_graph_add_fill gcts_node* node; gcts_graph graph; const gcts_node* after; size_t count; gcts_address to; uint32_t byte; size_t bytes; gcts_green green;
#define GREENCTS_PARAMETERS_graph_add_copy gcts_node* node, gcts_graph graph, const gcts_node* after, size_t count, gcts_address to, gcts_address from, size_t bytes, gcts_green green
#define GREENCTS_ARGUMENTS_graph_add_copy node, graph, after, count, to, from, bytes, green
#define GREENCTS_FIELDS_graph_add_copy gcts_node* node; gcts_graph graph; const gcts_node* after; size_t count; gcts_address to; gcts_address from; size_t bytes; gcts_green green;
#define GREENCTS_PARAMETERS_graph_add_host gcts_node* node, gcts_graph graph, const gcts_node* after, size_t count, gcts_host_function function, void* argument, gcts_green green
#define GREENCTS_ARGUMENTS_graph_add_host node, graph, after, count, function, argument, green
#define GREENCTS_FIELDS_graph_add_host gcts_node* node; gcts_graph graph; const gcts_node* after; size_t count; gcts_host_function function; void* argument; gcts_green green;
#define GREENCTS_PARAMETERS_graph_add_child gcts_node* node, gcts_graph graph, const gcts_node* after, size_t count, gcts_graph child
#define GREENCTS_ARGUMENTS_graph_add_child node, graph, after, count, child
#define GREENCTS_FIELDS_graph_add_child gcts_node* node; gcts_graph graph; const gcts_node* after; size_t count; gcts_graph child;
#define GREENCTS_PARAMETERS_graph_add_conditional gcts_node* node, gcts_graph graph, const gcts_node* after, size_t count, uint32_t condition, gcts_graph* body, gcts_green green
#define GREENCTS_ARGUMENTS_graph_add_conditional node, graph, after, count, condition, body, green
#define GREENCTS_FIELDS_graph_add_conditional gcts_node* node; gcts_graph graph; const gcts_node* after; size_t count; uint32_t condition; gcts_graph* body; gcts_green green;
#define GREENCTS_PARAMETERS_graph_nodes gcts_graph graph, gcts_node* nodes, size_t* count
#define GREENCTS_ARGUMENTS_graph_nodes graph, nodes, count
#define GREENCTS_FIELDS_graph_nodes gcts_graph graph; gcts_node* nodes; size_t* count;
#define GREENCTS_PARAMETERS_kernel_node_get gcts_node node, gcts_launch* kernel
#define GREENCTS_ARGUMENTS_kernel_node_get node, kernel
#define GREENCTS_FIELDS_kernel_node_get gcts_node node; gcts_launch* kernel;
#define GREENCTS_PARAMETERS_kernel_node_set gcts_node node, const gcts_launch* kernel, gcts_green green
#define GREENCTS_ARGUMENTS_kernel_node_set node, kernel, green
#define GREENCTS_FIELDS_kernel_node_set gcts_node node; const gcts_launch* kernel; gcts_green green;
#define GREENCTS_PARAMETERS_kernel_node_write_back gcts_node node
#define GREENCTS_ARGUMENTS_kernel_node_write_back node
#define GREENCTS_FIELDS_kernel_node_write_back gcts_node node;
#define GREENCTS_PARAMETERS_graph_clone gcts_graph* clone, gcts_graph graph
#define GREENCTS_ARGUMENTS_graph_clone clone, graph
#define GREENCTS_FIELDS_graph_clone gcts_graph* clone; gcts_graph graph;
#define GREENCTS_PARAMETERS_graph_exec_update gcts_graph_exec exec, gcts_graph graph
#define GREENCTS_ARGUMENTS_graph_exec_update exec, graph
#define GREENCTS_FIELDS_graph_exec_update gcts_graph_exec exec; gcts_graph graph;
#define GREENCTS_PARAMETERS_module_load
#define GREENCTS_ARGUMENTS_module_load
#define GREENCTS_FIELDS_module_load
#define GREENCTS_PARAMETERS_stack_limit_set size_t bytes
#define GREENCTS_ARGUMENTS_stack_limit_set bytes
#define GREENCTS_FIELDS_stack_limit_set size_t bytes;
#define GREENCTS_PARAMETERS_first_use int32_t which
#define GREENCTS_ARGUMENTS_first_use which
#define GREENCTS_FIELDS_first_use int32_t which;
/* End */

namespace greencts::table {

enum class EntryPoint : std::uint8_t {
#define GREENCTS_ENUMERATOR(name) name,
  GREENCTS_ENTRY_POINTS(GREENCTS_ENUMERATOR)
#undef GREENCTS_ENUMERATOR
};

enum class Feature : std::uint8_t {
  /* From api.yaml: features */
  start,
  core,
  context_ids,
  context_resource,
  current_context,
  device_synchronize,
  explicit_queries,
  structured_split,
  stream_resource,
  stream_owner,
  stream_events,
  stream_queries,
  event_timing,
  host_functions,
  pinned_free,
  stream_ordered_memory,
  runtime_launch,
  cooperative_launch,
  clusters,
  graphs,
  work_queues,
  locality_domains,
  dimensions,
  large_shared_memory,
  active_clusters,
  child_kernels,
  runtime_calls,
  byte_transfers,
  stream_values,
  context_events,
  named_synchronize,
  ordinary_context_ids,
  stream_contexts,
  device_context,
  built_graphs,
  conditional_nodes,
  graph_editing,
  node_queries,
  free_memory_query,
  module_loads,
  stack_limit,
  first_uses,
  /* End */
};

enum class Role : std::uint8_t {
  in,
  lent,   // An input through a pointer that is not const.
  ends,   // An input that the call destroys.
  out,    // If it is a handle, of a new object.
  finds,  // An output: the handle of an object that may exist already.
  inout,
};

// Plain values, then structs, which cross by pointer, then the handles of objects.
enum class Type : std::uint8_t {
  i32, u32, u64, size, real, flags, device, callback,
  resource, group, launch, properties,
  host, address, descriptor, green, context, stream, event, graph, graph_exec, node,
};

struct Parameter {
  const char* name;
  Role role;
  Type type;
  int length = -1;  // For an array: which parameter counts its elements.

  constexpr bool is_input() const { return role != Role::out && role != Role::finds; }
  constexpr bool is_output() const { return role >= Role::out; }
  constexpr bool is_struct() const { return type >= Type::resource && type < Type::host; }
  constexpr bool is_handle() const { return type >= Type::host; }
};

// What call records name an object by, before its number.
constexpr const char* handle_name(Type type) {
  constexpr const char* kNames[]{
    "host", "memory", "desc", "green", "context", "stream", "event", "graph", "exec", "node"};
  return kNames[static_cast<int>(type) - static_cast<int>(Type::host)];
}

constexpr std::size_t kMostParameters = 8;

struct Row {
  const char* name;
  std::uint32_t since;  // The ABI version that added it.
  Feature feature;
  std::size_t count;
  Parameter all[kMostParameters];

  constexpr std::span<const Parameter> parameters() const { return {all, count}; }
};

struct FeatureRow {
  const char* name;
  const char* words;  // They follow "needs".
};

// Each list is in the order of its enumeration.
inline constexpr const char* kCodeNames[]{
  /* From api.yaml: code names */
  "SUCCESS",
  "OTHER_ERROR",
  "INVALID_VALUE",
  "OUT_OF_MEMORY",
  "NOT_INITIALIZED",
  "DEINITIALIZED",
  "NO_DEVICE",
  "INVALID_DEVICE",
  "INVALID_CONTEXT",
  "INVALID_HANDLE",
  "NOT_READY",
  "CONTEXT_IS_DESTROYED",
  "COOPERATIVE_LAUNCH_TOO_LARGE",
  "NOT_SUPPORTED",
  "CAPTURE_UNSUPPORTED",
  "CAPTURE_INVALIDATED",
  "INVALID_CLUSTER_SIZE",
  "INVALID_RESOURCE_TYPE",
  "INVALID_RESOURCE_CONFIGURATION",
  "STREAM_DETACHED",
  "GRAPH_UPDATE_FAILED",
  /* End */
};

inline constexpr const char* kProbeNames[]{
  /* From api.yaml: probe names */
  "spin",
  "mp_id",
  "gate",
  "marker",
  "compute",
  "memory",
  "vector_multiply",
  "write",
  /* End */
};

inline constexpr FeatureRow kFeatures[]{
  /* From api.yaml: feature rows */
  {"start", "what every run needs"},
  {"core", "green contexts"},
  {"context_ids", "context ids"},
  {"context_resource", "the query for a context's resource"},
  {"current_context", "current contexts"},
  {"device_synchronize", "a way to wait for the whole device"},
  {"explicit_queries", "a context's own device query and synchronise"},
  {"structured_split", "structured splits"},
  {"stream_resource", "the query for a stream's resource"},
  {"stream_owner", "the query for a stream's green context"},
  {"stream_events", "stream events on green streams"},
  {"stream_queries", "stream priorities and their queries"},
  {"event_timing", "the time between events"},
  {"host_functions", "host functions"},
  {"pinned_free", "freeing pinned memory"},
  {"stream_ordered_memory", "stream-ordered allocation"},
  {"runtime_launch", "the vendor's runtime"},
  {"cooperative_launch", "cooperative launch"},
  {"clusters", "clusters"},
  {"graphs", "graphs"},
  {"work_queues", "work queues"},
  {"locality_domains", "locality domains"},
  {"dimensions", "grids of two and three dimensions"},
  {"large_shared_memory", "a way to raise a kernel's shared memory"},
  {"active_clusters", "the query for how many clusters run at once"},
  {"child_kernels", "kernels that launch kernels"},
  {"runtime_calls", "calls of the vendor's runtime"},
  {"byte_transfers", "fills of bytes and copies on the device"},
  {"stream_values", "stream memory operations"},
  {"context_events", "an ordinary context's record and wait"},
  {"named_synchronize", "a way to synchronise a context that is not current"},
  {"ordinary_context_ids", "the ids of ordinary contexts"},
  {"stream_contexts", "the query for both contexts of a stream"},
  {"device_context", "the device's own execution context"},
  {"built_graphs", "graphs built by hand"},
  {"conditional_nodes", "conditional graph nodes"},
  {"graph_editing", "editing, cloning and updating graphs"},
  {"node_queries", "a way to read a kernel node back"},
  {"free_memory_query", "the query for free memory"},
  {"module_loads", "a way to load a module"},
  {"stack_limit", "a way to set the stack limit"},
  {"first_uses", "kernels that use a large stack, printf and malloc"},
  /* End */
};

inline constexpr Row kRows[]{
  /* From api.yaml: rows */
  {"init", 1, Feature::start, 0, {
  }},
  {"device_count", 1, Feature::start, 1, {
    {"count", Role::out, Type::i32},
  }},
  {"device_properties", 1, Feature::start, 2, {
    {"device", Role::in, Type::device},
    {"properties", Role::out, Type::properties},
  }},
  {"attach", 1, Feature::start, 1, {
    {"device", Role::in, Type::device},
  }},
  {"device_resource", 1, Feature::core, 3, {
    {"device", Role::in, Type::device},
    {"resource", Role::out, Type::resource},
    {"type", Role::in, Type::i32},
  }},
  {"green_resource", 1, Feature::core, 3, {
    {"green", Role::in, Type::green},
    {"resource", Role::out, Type::resource},
    {"type", Role::in, Type::i32},
  }},
  {"context_resource", 1, Feature::context_resource, 3, {
    {"context", Role::in, Type::context},
    {"resource", Role::out, Type::resource},
    {"type", Role::in, Type::i32},
  }},
  {"stream_resource", 1, Feature::stream_resource, 3, {
    {"stream", Role::in, Type::stream},
    {"resource", Role::out, Type::resource},
    {"type", Role::in, Type::i32},
  }},
  {"split_by_count", 1, Feature::core, 6, {
    {"groups", Role::out, Type::resource, 1},
    {"count", Role::inout, Type::u32},
    {"input", Role::in, Type::resource},
    {"remainder", Role::out, Type::resource},
    {"flags", Role::in, Type::flags},
    {"min_count", Role::in, Type::u32},
  }},
  {"split_structured", 1, Feature::structured_split, 6, {
    {"groups", Role::out, Type::resource, 1},
    {"count", Role::in, Type::u32},
    {"input", Role::in, Type::resource},
    {"remainder", Role::out, Type::resource},
    {"flags", Role::in, Type::flags},
    {"requests", Role::inout, Type::group, 1},
  }},
  {"generate_desc", 1, Feature::core, 3, {
    {"descriptor", Role::out, Type::descriptor},
    {"resources", Role::lent, Type::resource, 2},
    {"count", Role::in, Type::u32},
  }},
  {"green_create", 1, Feature::core, 4, {
    {"green", Role::out, Type::green},
    {"descriptor", Role::in, Type::descriptor},
    {"device", Role::in, Type::device},
    {"flags", Role::in, Type::flags},
  }},
  {"green_destroy", 1, Feature::core, 1, {
    {"green", Role::ends, Type::green},
  }},
  {"green_id", 1, Feature::context_ids, 2, {
    {"green", Role::in, Type::green},
    {"id", Role::out, Type::u64},
  }},
  {"green_device", 1, Feature::explicit_queries, 2, {
    {"green", Role::in, Type::green},
    {"device", Role::out, Type::device},
  }},
  {"green_stream_create", 1, Feature::core, 4, {
    {"stream", Role::out, Type::stream},
    {"green", Role::in, Type::green},
    {"flags", Role::in, Type::flags},
    {"priority", Role::in, Type::i32},
  }},
  {"green_record_event", 1, Feature::core, 2, {
    {"green", Role::in, Type::green},
    {"event", Role::in, Type::event},
  }},
  {"green_wait_event", 1, Feature::core, 2, {
    {"green", Role::in, Type::green},
    {"event", Role::in, Type::event},
  }},
  {"green_synchronize", 1, Feature::explicit_queries, 1, {
    {"green", Role::in, Type::green},
  }},
  {"stream_green", 1, Feature::stream_owner, 2, {
    {"stream", Role::in, Type::stream},
    {"green", Role::finds, Type::green},
  }},
  {"context_from_green", 1, Feature::current_context, 2, {
    {"context", Role::out, Type::context},
    {"green", Role::in, Type::green},
  }},
  {"primary_retain", 1, Feature::current_context, 2, {
    {"context", Role::finds, Type::context},
    {"device", Role::in, Type::device},
  }},
  {"primary_release", 1, Feature::current_context, 1, {
    {"device", Role::in, Type::device},
  }},
  {"primary_active", 1, Feature::current_context, 2, {
    {"device", Role::in, Type::device},
    {"active", Role::out, Type::i32},
  }},
  {"context_get_current", 1, Feature::current_context, 1, {
    {"context", Role::finds, Type::context},
  }},
  {"context_set_current", 1, Feature::current_context, 1, {
    {"context", Role::in, Type::context},
  }},
  {"context_push", 1, Feature::current_context, 1, {
    {"context", Role::in, Type::context},
  }},
  {"context_pop", 1, Feature::current_context, 1, {
    {"context", Role::finds, Type::context},
  }},
  {"context_device", 1, Feature::current_context, 1, {
    {"device", Role::out, Type::device},
  }},
  {"stream_context", 1, Feature::current_context, 2, {
    {"stream", Role::in, Type::stream},
    {"context", Role::finds, Type::context},
  }},
  {"context_synchronize", 1, Feature::device_synchronize, 0, {
  }},
  {"priority_range", 1, Feature::stream_queries, 2, {
    {"least", Role::out, Type::i32},
    {"greatest", Role::out, Type::i32},
  }},
  {"stream_create", 1, Feature::start, 3, {
    {"stream", Role::out, Type::stream},
    {"flags", Role::in, Type::flags},
    {"priority", Role::in, Type::i32},
  }},
  {"stream_destroy", 1, Feature::core, 1, {
    {"stream", Role::ends, Type::stream},
  }},
  {"stream_query", 1, Feature::core, 1, {
    {"stream", Role::in, Type::stream},
  }},
  {"stream_synchronize", 1, Feature::start, 1, {
    {"stream", Role::in, Type::stream},
  }},
  {"stream_wait_event", 1, Feature::stream_events, 2, {
    {"stream", Role::in, Type::stream},
    {"event", Role::in, Type::event},
  }},
  {"stream_priority", 1, Feature::stream_queries, 2, {
    {"stream", Role::in, Type::stream},
    {"priority", Role::out, Type::i32},
  }},
  {"stream_flags", 1, Feature::stream_queries, 2, {
    {"stream", Role::in, Type::stream},
    {"flags", Role::out, Type::flags},
  }},
  {"host_function", 1, Feature::host_functions, 3, {
    {"stream", Role::in, Type::stream},
    {"function", Role::in, Type::callback},
    {"argument", Role::lent, Type::host},
  }},
  {"event_create", 1, Feature::core, 2, {
    {"event", Role::out, Type::event},
    {"flags", Role::in, Type::flags},
  }},
  {"event_destroy", 1, Feature::core, 1, {
    {"event", Role::ends, Type::event},
  }},
  {"event_record", 1, Feature::stream_events, 2, {
    {"event", Role::in, Type::event},
    {"stream", Role::in, Type::stream},
  }},
  {"event_query", 1, Feature::core, 1, {
    {"event", Role::in, Type::event},
  }},
  {"event_synchronize", 1, Feature::core, 1, {
    {"event", Role::in, Type::event},
  }},
  {"event_elapsed", 1, Feature::event_timing, 3, {
    {"milliseconds", Role::out, Type::real},
    {"start", Role::in, Type::event},
    {"end", Role::in, Type::event},
  }},
  {"memory_allocate", 1, Feature::core, 2, {
    {"address", Role::out, Type::address},
    {"bytes", Role::in, Type::size},
  }},
  {"memory_free", 1, Feature::core, 1, {
    {"address", Role::ends, Type::address},
  }},
  {"memory_info", 1, Feature::free_memory_query, 2, {
    {"free_bytes", Role::out, Type::size},
    {"total_bytes", Role::out, Type::size},
  }},
  {"pinned_allocate", 1, Feature::start, 3, {
    {"host", Role::out, Type::host},
    {"address", Role::out, Type::address},
    {"bytes", Role::in, Type::size},
  }},
  {"pinned_free", 1, Feature::pinned_free, 1, {
    {"host", Role::ends, Type::host},
  }},
  {"copy_to_device", 1, Feature::core, 4, {
    {"to", Role::in, Type::address},
    {"from", Role::in, Type::host},
    {"bytes", Role::in, Type::size},
    {"stream", Role::in, Type::stream},
  }},
  {"copy_to_host", 1, Feature::core, 4, {
    {"to", Role::lent, Type::host},
    {"from", Role::in, Type::address},
    {"bytes", Role::in, Type::size},
    {"stream", Role::in, Type::stream},
  }},
  {"memory_fill", 1, Feature::core, 4, {
    {"to", Role::in, Type::address},
    {"word", Role::in, Type::u32},
    {"words", Role::in, Type::size},
    {"stream", Role::in, Type::stream},
  }},
  {"stream_allocate", 1, Feature::stream_ordered_memory, 3, {
    {"address", Role::out, Type::address},
    {"bytes", Role::in, Type::size},
    {"stream", Role::in, Type::stream},
  }},
  {"stream_free", 1, Feature::stream_ordered_memory, 2, {
    {"address", Role::ends, Type::address},
    {"stream", Role::in, Type::stream},
  }},
  {"launch", 1, Feature::start, 2, {
    {"kernel", Role::in, Type::launch},
    {"stream", Role::in, Type::stream},
  }},
  {"launch_through_runtime", 1, Feature::runtime_launch, 2, {
    {"kernel", Role::in, Type::launch},
    {"stream", Role::in, Type::stream},
  }},
  {"blocks_per_mp", 1, Feature::cooperative_launch, 2, {
    {"kernel", Role::in, Type::launch},
    {"blocks", Role::out, Type::i32},
  }},
  {"max_cluster_size", 1, Feature::clusters, 3, {
    {"kernel", Role::in, Type::launch},
    {"stream", Role::in, Type::stream},
    {"size", Role::out, Type::i32},
  }},
  {"capture_begin", 1, Feature::graphs, 1, {
    {"stream", Role::in, Type::stream},
  }},
  {"capture_end", 1, Feature::graphs, 2, {
    {"stream", Role::in, Type::stream},
    {"graph", Role::out, Type::graph},
  }},
  {"capture_status", 1, Feature::graphs, 2, {
    {"stream", Role::in, Type::stream},
    {"status", Role::out, Type::i32},
  }},
  {"graph_destroy", 1, Feature::graphs, 1, {
    {"graph", Role::ends, Type::graph},
  }},
  {"graph_instantiate", 1, Feature::graphs, 2, {
    {"exec", Role::out, Type::graph_exec},
    {"graph", Role::in, Type::graph},
  }},
  {"graph_launch", 1, Feature::graphs, 2, {
    {"exec", Role::in, Type::graph_exec},
    {"stream", Role::in, Type::stream},
  }},
  {"graph_exec_destroy", 1, Feature::graphs, 1, {
    {"exec", Role::ends, Type::graph_exec},
  }},
  {"split_in_domains", 2, Feature::locality_domains, 7, {
    {"groups", Role::out, Type::resource, 1},
    {"count", Role::in, Type::u32},
    {"input", Role::in, Type::resource},
    {"remainder", Role::out, Type::resource},
    {"flags", Role::in, Type::flags},
    {"requests", Role::inout, Type::group, 1},
    {"domains", Role::in, Type::u32, 1},
  }},
  {"launch_in_dimensions", 2, Feature::dimensions, 6, {
    {"kernel", Role::in, Type::launch},
    {"grid_y", Role::in, Type::u32},
    {"grid_z", Role::in, Type::u32},
    {"block_y", Role::in, Type::u32},
    {"block_z", Role::in, Type::u32},
    {"stream", Role::in, Type::stream},
  }},
  {"shared_memory_limit", 2, Feature::large_shared_memory, 2, {
    {"device", Role::in, Type::device},
    {"bytes", Role::out, Type::i32},
  }},
  {"allow_shared_memory", 2, Feature::large_shared_memory, 1, {
    {"kernel", Role::in, Type::launch},
  }},
  {"max_active_clusters", 2, Feature::active_clusters, 3, {
    {"kernel", Role::in, Type::launch},
    {"stream", Role::in, Type::stream},
    {"count", Role::out, Type::i32},
  }},
  {"launch_from_device", 2, Feature::child_kernels, 2, {
    {"kernel", Role::in, Type::launch},
    {"stream", Role::in, Type::stream},
  }},
  {"runtime_call", 2, Feature::runtime_calls, 2, {
    {"which", Role::in, Type::i32},
    {"device", Role::in, Type::device},
  }},
  {"memory_fill_bytes", 2, Feature::byte_transfers, 4, {
    {"to", Role::in, Type::address},
    {"byte", Role::in, Type::u32},
    {"bytes", Role::in, Type::size},
    {"stream", Role::in, Type::stream},
  }},
  {"copy_on_device", 2, Feature::byte_transfers, 4, {
    {"to", Role::in, Type::address},
    {"from", Role::in, Type::address},
    {"bytes", Role::in, Type::size},
    {"stream", Role::in, Type::stream},
  }},
  {"stream_write_value", 2, Feature::stream_values, 3, {
    {"stream", Role::in, Type::stream},
    {"to", Role::in, Type::address},
    {"word", Role::in, Type::u32},
  }},
  {"stream_wait_value", 2, Feature::stream_values, 3, {
    {"stream", Role::in, Type::stream},
    {"at", Role::in, Type::address},
    {"least", Role::in, Type::u32},
  }},
  {"context_record_event", 2, Feature::context_events, 2, {
    {"context", Role::in, Type::context},
    {"event", Role::in, Type::event},
  }},
  {"context_wait_event", 2, Feature::context_events, 2, {
    {"context", Role::in, Type::context},
    {"event", Role::in, Type::event},
  }},
  {"context_synchronize_named", 2, Feature::named_synchronize, 1, {
    {"context", Role::in, Type::context},
  }},
  {"context_id", 2, Feature::ordinary_context_ids, 2, {
    {"context", Role::in, Type::context},
    {"id", Role::out, Type::u64},
  }},
  {"stream_contexts", 2, Feature::stream_contexts, 3, {
    {"stream", Role::in, Type::stream},
    {"context", Role::finds, Type::context},
    {"green", Role::finds, Type::green},
  }},
  {"device_context", 2, Feature::device_context, 2, {
    {"green", Role::finds, Type::green},
    {"device", Role::in, Type::device},
  }},
  {"graph_create", 2, Feature::built_graphs, 1, {
    {"graph", Role::out, Type::graph},
  }},
  {"graph_add_kernel", 2, Feature::built_graphs, 6, {
    {"node", Role::out, Type::node},
    {"graph", Role::in, Type::graph},
    {"after", Role::in, Type::node, 3},
    {"count", Role::in, Type::size},
    {"kernel", Role::in, Type::launch},
    {"green", Role::in, Type::green},
  }},
  {"graph_add_fill", 2, Feature::built_graphs, 8, {
    {"node", Role::out, Type::node},
    {"graph", Role::in, Type::graph},
    {"after", Role::in, Type::node, 3},
    {"count", Role::in, Type::size},
    {"to", Role::in, Type::address},
    {"byte", Role::in, Type::u32},
    {"bytes", Role::in, Type::size},
    {"green", Role::in, Type::green},
  }},
  {"graph_add_copy", 2, Feature::built_graphs, 8, {
    {"node", Role::out, Type::node},
    {"graph", Role::in, Type::graph},
    {"after", Role::in, Type::node, 3},
    {"count", Role::in, Type::size},
    {"to", Role::in, Type::address},
    {"from", Role::in, Type::address},
    {"bytes", Role::in, Type::size},
    {"green", Role::in, Type::green},
  }},
  {"graph_add_host", 2, Feature::built_graphs, 7, {
    {"node", Role::out, Type::node},
    {"graph", Role::in, Type::graph},
    {"after", Role::in, Type::node, 3},
    {"count", Role::in, Type::size},
    {"function", Role::in, Type::callback},
    {"argument", Role::lent, Type::host},
    {"green", Role::in, Type::green},
  }},
  {"graph_add_child", 2, Feature::built_graphs, 5, {
    {"node", Role::out, Type::node},
    {"graph", Role::in, Type::graph},
    {"after", Role::in, Type::node, 3},
    {"count", Role::in, Type::size},
    {"child", Role::in, Type::graph},
  }},
  {"graph_add_conditional", 2, Feature::conditional_nodes, 7, {
    {"node", Role::out, Type::node},
    {"graph", Role::in, Type::graph},
    {"after", Role::in, Type::node, 3},
    {"count", Role::in, Type::size},
    {"condition", Role::in, Type::u32},
    {"body", Role::out, Type::graph},
    {"green", Role::in, Type::green},
  }},
  {"graph_nodes", 2, Feature::graph_editing, 3, {
    {"graph", Role::in, Type::graph},
    {"nodes", Role::finds, Type::node, 2},
    {"count", Role::inout, Type::size},
  }},
  {"kernel_node_get", 2, Feature::node_queries, 2, {
    {"node", Role::in, Type::node},
    {"kernel", Role::inout, Type::launch},
  }},
  {"kernel_node_set", 2, Feature::graph_editing, 3, {
    {"node", Role::in, Type::node},
    {"kernel", Role::in, Type::launch},
    {"green", Role::in, Type::green},
  }},
  {"kernel_node_write_back", 2, Feature::node_queries, 1, {
    {"node", Role::in, Type::node},
  }},
  {"graph_clone", 2, Feature::graph_editing, 2, {
    {"clone", Role::out, Type::graph},
    {"graph", Role::in, Type::graph},
  }},
  {"graph_exec_update", 2, Feature::graph_editing, 2, {
    {"exec", Role::in, Type::graph_exec},
    {"graph", Role::in, Type::graph},
  }},
  {"module_load", 2, Feature::module_loads, 0, {
  }},
  {"stack_limit_set", 2, Feature::stack_limit, 1, {
    {"bytes", Role::in, Type::size},
  }},
  {"first_use", 2, Feature::first_uses, 1, {
    {"which", Role::in, Type::i32},
  }},
  /* End */
};
// NOLINTEND(bugprone-macro-parentheses)
// clang-format on

constexpr const Row& row(EntryPoint of) { return kRows[static_cast<std::size_t>(of)]; }
constexpr const FeatureRow& row(Feature of) { return kFeatures[static_cast<std::size_t>(of)]; }
constexpr EntryPoint entry_point(const Row& of) { return static_cast<EntryPoint>(&of - kRows); }

}  // namespace greencts::table
