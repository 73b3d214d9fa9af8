# The API table: every result code, probe kernel and entry point of the adapter ABI, once.
# After a change, run harness/abi/generate.py. docs/api-table.md explains the format.
# Order is layout, so each list grows only at its end.
abi_version: 2

codes:
  - SUCCESS
  - OTHER_ERROR
  - INVALID_VALUE
  - OUT_OF_MEMORY
  - NOT_INITIALIZED
  - DEINITIALIZED
  - NO_DEVICE
  - INVALID_DEVICE
  - INVALID_CONTEXT
  - INVALID_HANDLE
  - NOT_READY
  - CONTEXT_IS_DESTROYED
  - COOPERATIVE_LAUNCH_TOO_LARGE
  - NOT_SUPPORTED
  - CAPTURE_UNSUPPORTED
  - CAPTURE_INVALIDATED
  - INVALID_CLUSTER_SIZE
  - INVALID_RESOURCE_TYPE
  - INVALID_RESOURCE_CONFIGURATION
  - STREAM_DETACHED
  - GRAPH_UPDATE_FAILED

probes:
  spin: Each block holds its MP for `nanoseconds`. If `output` is set, block 0 first stores 1 there.
  mp_id: Each block holds its MP for `nanoseconds`, then fills ((gcts_block_record*)output)[block].
  gate: >
    Each block stores GCTS_GATE_HOLDING in word `block` of `output`, waits until the word at `input`
    is not 0, and stores GCTS_GATE_RELEASED; or GCTS_GATE_EXPIRED after `nanoseconds`.
  marker: One thread stores, at `output`, `value` plus the word at `input` (0 if `input` is unset).
  compute: Each thread runs `count` fused multiply-adds and touches no memory.
  memory: The grid reads the `count` bytes at `input` between them, `value` times over.
  vector_multiply: The grid multiplies each of the `count` floats at `output` by `factor`, once.
  write: Since version 2. The grid overwrites the `count` bytes at `output`, `value` times over.

# Entry points that a driver has together, or not at all.
features:
  start: what every run needs
  core: green contexts
  context_ids: context ids
  context_resource: the query for a context's resource
  current_context: current contexts
  device_synchronize: a way to wait for the whole device
  explicit_queries: a context's own device query and synchronise
  structured_split: structured splits
  stream_resource: the query for a stream's resource
  stream_owner: the query for a stream's green context
  stream_events: stream events on green streams
  stream_queries: stream priorities and their queries
  event_timing: the time between events
  host_functions: host functions
  pinned_free: freeing pinned memory
  stream_ordered_memory: stream-ordered allocation
  runtime_launch: the vendor's runtime
  cooperative_launch: cooperative launch
  clusters: clusters
  graphs: graphs
  work_queues: work queues
  locality_domains: locality domains
  dimensions: grids of two and three dimensions
  large_shared_memory: a way to raise a kernel's shared memory
  active_clusters: the query for how many clusters run at once
  child_kernels: kernels that launch kernels
  runtime_calls: calls of the vendor's runtime
  byte_transfers: fills of bytes and copies on the device
  stream_values: stream memory operations
  context_events: an ordinary context's record and wait
  named_synchronize: a way to synchronise a context that is not current
  ordinary_context_ids: the ids of ordinary contexts
  stream_contexts: the query for both contexts of a stream
  device_context: the device's own execution context
  built_graphs: graphs built by hand
  conditional_nodes: conditional graph nodes
  graph_editing: editing, cloning and updating graphs
  node_queries: a way to read a kernel node back
  free_memory_query: the query for free memory
  module_loads: a way to load a module
  stack_limit: a way to set the stack limit
  first_uses: kernels that use a large stack, printf and malloc

entry_points:
  init:
    heading: "Devices. gcts_open must not initialise the driver: some cases run before init."
    since: 1
    feature: start
    parameters: []
  device_count:
    since: 1
    feature: start
    parameters: [count: out i32]
  device_properties:
    since: 1
    feature: start
    parameters: [device: in device, properties: out properties]
  attach:
    since: 1
    feature: start
    parameters: [device: in device]
    note: >
      Makes the device the calling thread's, and on first use loads the probes. Where there is a
      primary context, the first use retains it for good and every use makes it current.

  device_resource:
    heading: Resources
    since: 1
    feature: core
    parameters: [device: in device, resource: out resource, type: in i32]
  green_resource:
    since: 1
    feature: core
    parameters: [green: in green, resource: out resource, type: in i32]
  context_resource:
    since: 1
    feature: context_resource
    parameters: [context: in context, resource: out resource, type: in i32]
  stream_resource:
    since: 1
    feature: stream_resource
    parameters: [stream: in stream, resource: out resource, type: in i32]
  split_by_count:
    since: 1
    feature: core
    parameters: [groups: out resource x count, count: inout u32, input: in resource,
                 remainder: out resource, flags: in flags, min_count: in u32]
  split_structured:
    since: 1
    feature: structured_split
    parameters: [groups: out resource x count, count: in u32, input: in resource,
                 remainder: out resource, flags: in flags, requests: inout group x count]
  generate_desc:
    since: 1
    feature: core
    parameters: [descriptor: out descriptor, resources: lent resource x count, count: in u32]

  green_create:
    heading: Green contexts
    since: 1
    feature: core
    parameters: [green: out green, descriptor: in descriptor, device: in device, flags: in flags]
  green_destroy:
    since: 1
    feature: core
    parameters: [green: ends green]
  green_id:
    since: 1
    feature: context_ids
    parameters: [green: in green, id: out u64]
  green_device:
    since: 1
    feature: explicit_queries
    parameters: [green: in green, device: out device]
  green_stream_create:
    since: 1
    feature: core
    parameters: [stream: out stream, green: in green, flags: in flags, priority: in i32]
  green_record_event:
    since: 1
    feature: core
    parameters: [green: in green, event: in event]
  green_wait_event:
    since: 1
    feature: core
    parameters: [green: in green, event: in event]
  green_synchronize:
    since: 1
    feature: explicit_queries
    parameters: [green: in green]
  stream_green:
    since: 1
    feature: stream_owner
    parameters: [stream: in stream, green: finds green]

  context_from_green:
    heading: Primary and current contexts, for APIs that have them
    since: 1
    feature: current_context
    parameters: [context: out context, green: in green]
  primary_retain:
    since: 1
    feature: current_context
    parameters: [context: finds context, device: in device]
  primary_release:
    since: 1
    feature: current_context
    parameters: [device: in device]
  primary_active:
    since: 1
    feature: current_context
    parameters: [device: in device, active: out i32]
  context_get_current:
    since: 1
    feature: current_context
    parameters: [context: finds context]
  context_set_current:
    since: 1
    feature: current_context
    parameters: [context: in context]
  context_push:
    since: 1
    feature: current_context
    parameters: [context: in context]
  context_pop:
    since: 1
    feature: current_context
    parameters: [context: finds context]
  context_device:
    since: 1
    feature: current_context
    parameters: [device: out device]
  stream_context:
    since: 1
    feature: current_context
    parameters: [stream: in stream, context: finds context]
  context_synchronize:
    since: 1
    feature: device_synchronize
    parameters: []
    note: Waits for the current context; where there is none, for the thread's device.

  priority_range:
    heading: Streams. Lower numbers are higher priorities.
    since: 1
    feature: stream_queries
    parameters: [least: out i32, greatest: out i32]
  stream_create:
    since: 1
    feature: start
    parameters: [stream: out stream, flags: in flags, priority: in i32]
  stream_destroy:
    since: 1
    feature: core
    parameters: [stream: ends stream]
  stream_query:
    since: 1
    feature: core
    parameters: [stream: in stream]
  stream_synchronize:
    since: 1
    feature: start
    parameters: [stream: in stream]
  stream_wait_event:
    since: 1
    feature: stream_events
    parameters: [stream: in stream, event: in event]
  stream_priority:
    since: 1
    feature: stream_queries
    parameters: [stream: in stream, priority: out i32]
  stream_flags:
    since: 1
    feature: stream_queries
    parameters: [stream: in stream, flags: out flags]
  host_function:
    since: 1
    feature: host_functions
    parameters: [stream: in stream, function: in callback, argument: lent host]

  event_create:
    heading: Events
    since: 1
    feature: core
    parameters: [event: out event, flags: in flags]
  event_destroy:
    since: 1
    feature: core
    parameters: [event: ends event]
  event_record:
    since: 1
    feature: stream_events
    parameters: [event: in event, stream: in stream]
  event_query:
    since: 1
    feature: core
    parameters: [event: in event]
  event_synchronize:
    since: 1
    feature: core
    parameters: [event: in event]
  event_elapsed:
    since: 1
    feature: event_timing
    parameters: [milliseconds: out float, start: in event, end: in event]

  memory_allocate:
    heading: Memory. Copies and fills are asynchronous, in stream order.
    since: 1
    feature: core
    parameters: [address: out address, bytes: in size]
  memory_free:
    since: 1
    feature: core
    parameters: [address: ends address]
  memory_info:
    since: 1
    feature: free_memory_query
    parameters: [free_bytes: out size, total_bytes: out size]
  pinned_allocate:
    since: 1
    feature: start
    parameters: [host: out host, address: out address, bytes: in size]
    note: Host memory that kernels reach at `address`.
  pinned_free:
    since: 1
    feature: pinned_free
    parameters: [host: ends host]
  copy_to_device:
    since: 1
    feature: core
    parameters: [to: in address, from: in host, bytes: in size, stream: in stream]
  copy_to_host:
    since: 1
    feature: core
    parameters: [to: lent host, from: in address, bytes: in size, stream: in stream]
  memory_fill:
    since: 1
    feature: core
    parameters: [to: in address, word: in u32, words: in size, stream: in stream]
  stream_allocate:
    since: 1
    feature: stream_ordered_memory
    parameters: [address: out address, bytes: in size, stream: in stream]
  stream_free:
    since: 1
    feature: stream_ordered_memory
    parameters: [address: ends address, stream: in stream]

  launch:
    heading: Kernels
    since: 1
    feature: start
    parameters: [kernel: in launch, stream: in stream]
  launch_through_runtime:
    since: 1
    feature: runtime_launch
    parameters: [kernel: in launch, stream: in stream]
    note: GCTS_PROBE_MP_ID alone, through the language's launch syntax and the vendor's runtime.
  blocks_per_mp:
    since: 1
    feature: cooperative_launch
    parameters: [kernel: in launch, blocks: out i32]
  max_cluster_size:
    since: 1
    feature: clusters
    parameters: [kernel: in launch, stream: in stream, size: out i32]
    note: The largest cluster that the stream can run, sizes past the portable one included.

  capture_begin:
    heading: "Graphs. Captures are relaxed: they forbid no call on other streams."
    since: 1
    feature: graphs
    parameters: [stream: in stream]
  capture_end:
    since: 1
    feature: graphs
    parameters: [stream: in stream, graph: out graph]
  capture_status:
    since: 1
    feature: graphs
    parameters: [stream: in stream, status: out i32]
  graph_destroy:
    since: 1
    feature: graphs
    parameters: [graph: ends graph]
  graph_instantiate:
    since: 1
    feature: graphs
    parameters: [exec: out graph_exec, graph: in graph]
  graph_launch:
    since: 1
    feature: graphs
    parameters: [exec: in graph_exec, stream: in stream]
  graph_exec_destroy:
    since: 1
    feature: graphs
    parameters: [exec: ends graph_exec]

  split_in_domains:
    since: 2
    feature: locality_domains
    parameters: [groups: out resource x count, count: in u32, input: in resource,
                 remainder: out resource, flags: in flags, requests: inout group x count,
                 domains: in u32 x count]
    note: split_structured, with a locality domain for each request.

  launch_in_dimensions:
    heading: More kinds of kernel
    since: 2
    feature: dimensions
    parameters: [kernel: in launch, grid_y: in u32, grid_z: in u32, block_y: in u32,
                 block_z: in u32, stream: in stream]
    note: >
      The kernel's `blocks` and `threads` are totals, and each x is what the other two sides leave.
      Probes number their blocks and threads with x running fastest.
  shared_memory_limit:
    since: 2
    feature: large_shared_memory
    parameters: [device: in device, bytes: out i32]
    note: The most that allow_shared_memory can give a block.
  allow_shared_memory:
    since: 2
    feature: large_shared_memory
    parameters: [kernel: in launch]
    note: Makes the kernel's `shared_bytes` the limit for later launches of its probe.
  max_active_clusters:
    since: 2
    feature: active_clusters
    parameters: [kernel: in launch, stream: in stream, count: out i32]
  launch_from_device:
    since: 2
    feature: child_kernels
    parameters: [kernel: in launch, stream: in stream]
    note: >
      GCTS_PROBE_MP_ID alone, launched by a parent kernel of one thread. Load the parent only on
      first use: that may change every partition for the rest of the process.
  runtime_call:
    since: 2
    feature: runtime_calls
    parameters: [which: in i32, device: in device]
    note: Makes a gcts_runtime_call in the runtime of launch_through_runtime.

  memory_fill_bytes:
    heading: More kinds of work in stream order
    since: 2
    feature: byte_transfers
    parameters: [to: in address, byte: in u32, bytes: in size, stream: in stream]
  copy_on_device:
    since: 2
    feature: byte_transfers
    parameters: [to: in address, from: in address, bytes: in size, stream: in stream]
  stream_write_value:
    since: 2
    feature: stream_values
    parameters: [stream: in stream, to: in address, word: in u32]
  stream_wait_value:
    since: 2
    feature: stream_values
    parameters: [stream: in stream, at: in address, least: in u32]
    note: Holds the stream until the word at `at` is at least `least`.

  context_record_event:
    heading: Primary and converted contexts, named by their handles
    since: 2
    feature: context_events
    parameters: [context: in context, event: in event]
  context_wait_event:
    since: 2
    feature: context_events
    parameters: [context: in context, event: in event]
  context_synchronize_named:
    since: 2
    feature: named_synchronize
    parameters: [context: in context]
  context_id:
    since: 2
    feature: ordinary_context_ids
    parameters: [context: in context, id: out u64]
  stream_contexts:
    since: 2
    feature: stream_contexts
    parameters: [stream: in stream, context: finds context, green: finds green]
  device_context:
    since: 2
    feature: device_context
    parameters: [green: finds green, device: in device]
    note: The primary context, in an API whose green-context calls accept it.

  graph_create:
    heading: >
      Graphs built by hand. A node follows the `count` nodes in `after`, and runs in `green`, or in
      the current context if that is NULL. Kernel nodes are neither cooperative nor in clusters.
    since: 2
    feature: built_graphs
    parameters: [graph: out graph]
  graph_add_kernel:
    since: 2
    feature: built_graphs
    parameters: [node: out node, graph: in graph, after: in node x count, count: in size,
                 kernel: in launch, green: in green]
  graph_add_fill:
    since: 2
    feature: built_graphs
    parameters: [node: out node, graph: in graph, after: in node x count, count: in size,
                 to: in address, byte: in u32, bytes: in size, green: in green]
  graph_add_copy:
    since: 2
    feature: built_graphs
    parameters: [node: out node, graph: in graph, after: in node x count, count: in size,
                 to: in address, from: in address, bytes: in size, green: in green]
  graph_add_host:
    since: 2
    feature: built_graphs
    parameters: [node: out node, graph: in graph, after: in node x count, count: in size,
                 function: in callback, argument: lent host, green: in green]
    note: "`green` must be NULL where the API's host nodes name no context."
  graph_add_child:
    since: 2
    feature: built_graphs
    parameters: [node: out node, graph: in graph, after: in node x count, count: in size,
                 child: in graph]
    note: The node holds a copy of `child`.
  graph_add_conditional:
    since: 2
    feature: conditional_nodes
    parameters: [node: out node, graph: in graph, after: in node x count, count: in size,
                 condition: in u32, body: out graph, green: in green]
    note: The node owns `body`, which starts empty, and runs it once unless `condition` is 0.
  graph_nodes:
    since: 2
    feature: graph_editing
    parameters: [graph: in graph, nodes: finds node x count, count: inout size]
  kernel_node_get:
    since: 2
    feature: node_queries
    parameters: [node: in node, kernel: inout launch]
    note: Writes the sizes and the probe's arguments, and may leave `probe` and `device` alone.
  kernel_node_set:
    since: 2
    feature: graph_editing
    parameters: [node: in node, kernel: in launch, green: in green]
  kernel_node_write_back:
    since: 2
    feature: node_queries
    parameters: [node: in node]
    note: Reads the driver's own parameters of the node, and sets them again as they came.
  graph_clone:
    since: 2
    feature: graph_editing
    parameters: [clone: out graph, graph: in graph]
  graph_exec_update:
    since: 2
    feature: graph_editing
    parameters: [exec: in graph_exec, graph: in graph]

  module_load:
    heading: What a library may do on any thread, while others launch
    since: 2
    feature: module_loads
    parameters: []
    note: Loads another copy of the probes, finds one of them, and unloads the copy.
  stack_limit_set:
    since: 2
    feature: stack_limit
    parameters: [bytes: in size]
  first_use:
    since: 2
    feature: first_uses
    parameters: [which: in i32]
    note: Runs a kernel with that gcts_kernel_need, on a stream of its own, and waits for it.
