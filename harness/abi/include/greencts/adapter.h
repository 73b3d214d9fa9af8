/* The GreenCTS adapter ABI. An adapter is a shared library that exports gcts_abi_version and
 * gcts_open, and needs this header alone. docs/adapters.md is the guide.
 *
 * An adapter translates and never validates: null pointers, stale handles, unknown flag bits,
 * unknown resource types and aliased arguments must reach the driver as they are, or the error
 * suite would test the adapter. Structs and enumerations grow only at their ends.
 *
 * generate.py writes the marked lists from api.yaml. */
#ifndef GREENCTS_ADAPTER_H
#define GREENCTS_ADAPTER_H

/* NOLINTBEGIN(modernize-*,readability-identifier-naming): this header is C. */
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* From api.yaml: version */
#define GCTS_ABI_VERSION 2
/* End */
#define GCTS_EXPORT __attribute__((visibility("default")))

/* The driver's own result code, unchanged. gcts_driver.portable_code gives its meaning. */
typedef int32_t gcts_raw;

typedef enum gcts_code {
  /* From api.yaml: codes */
  GCTS_SUCCESS,
  GCTS_OTHER_ERROR,
  GCTS_INVALID_VALUE,
  GCTS_OUT_OF_MEMORY,
  GCTS_NOT_INITIALIZED,
  GCTS_DEINITIALIZED,
  GCTS_NO_DEVICE,
  GCTS_INVALID_DEVICE,
  GCTS_INVALID_CONTEXT,
  GCTS_INVALID_HANDLE,
  GCTS_NOT_READY,
  GCTS_CONTEXT_IS_DESTROYED,
  GCTS_COOPERATIVE_LAUNCH_TOO_LARGE,
  GCTS_NOT_SUPPORTED,
  GCTS_CAPTURE_UNSUPPORTED,
  GCTS_CAPTURE_INVALIDATED,
  GCTS_INVALID_CLUSTER_SIZE,
  GCTS_INVALID_RESOURCE_TYPE,
  GCTS_INVALID_RESOURCE_CONFIGURATION,
  GCTS_STREAM_DETACHED,
  GCTS_GRAPH_UPDATE_FAILED,
  /* End */
} gcts_code;

/* The driver's own handles, cast. */
typedef struct gcts_desc_opaque* gcts_desc;
typedef struct gcts_green_opaque* gcts_green;
typedef struct gcts_context_opaque* gcts_context;
typedef struct gcts_stream_opaque* gcts_stream;
typedef struct gcts_event_opaque* gcts_event;
typedef struct gcts_graph_opaque* gcts_graph;
typedef struct gcts_graph_exec_opaque* gcts_graph_exec;
typedef struct gcts_node_opaque* gcts_node;
typedef uint64_t gcts_address;

typedef void (*gcts_host_function)(void* argument);

/* The driver's own resource struct: gcts_driver.resource_size bytes that the harness allocates. */
typedef struct gcts_resource gcts_resource;

/* Stream handles with a fixed meaning, beside NULL. */
enum { GCTS_STREAM_LEGACY = 1, GCTS_STREAM_PER_THREAD = 2 };

enum {
  GCTS_RESOURCE_INVALID = 0,
  GCTS_RESOURCE_MP = 1,
  GCTS_RESOURCE_QUEUE_CONFIG = 1000,
  GCTS_RESOURCE_QUEUE = 10000
};
enum { GCTS_GREEN_DEFAULT_STREAM = 1 };
enum { GCTS_STREAM_NON_BLOCKING = 1 };
enum { GCTS_EVENT_NO_TIMING = 2 };
enum { GCTS_SPLIT_IGNORE_COSCHEDULING = 1, GCTS_SPLIT_MAX_CLUSTER = 2 };
enum { GCTS_GROUP_BACKFILL = 1, GCTS_GROUP_IN_DOMAIN = 2, GCTS_GROUP_SUPPLEMENTAL = 4 };
#define GCTS_ANY_DOMAIN 0xFFFFFFFFU
enum { GCTS_QUEUES_SHARED = 0, GCTS_QUEUES_BALANCED = 1 };
enum { GCTS_CAPTURE_NONE = 0, GCTS_CAPTURE_ACTIVE = 1, GCTS_CAPTURE_BROKEN = 2 };

/* What libraries ask of a runtime on their caller's thread. */
typedef enum gcts_runtime_call {
  GCTS_RUNTIME_SET_DEVICE,
  GCTS_RUNTIME_GET_DEVICE,
  GCTS_RUNTIME_SYNCHRONIZE,
  GCTS_RUNTIME_FREE_NOTHING /* Frees a null pointer, the usual way to start a runtime. */
} gcts_runtime_call;

/* What a driver may set up only when a kernel first needs it. */
typedef enum gcts_kernel_need {
  GCTS_NEEDS_NOTHING,
  GCTS_NEEDS_LARGE_STACK,
  GCTS_NEEDS_PRINTF,
  GCTS_NEEDS_MALLOC
} gcts_kernel_need;

/* The public fields of a resource. Those that the driver lacks stay 0. */
typedef struct gcts_resource_info {
  int32_t type;
  uint32_t mp_count;
  uint32_t min_partition;
  uint32_t alignment;
  uint32_t group_flags;
  int32_t queue_device;
  uint32_t queue_limit;
  uint32_t queue_scope;
  uint32_t domain; /* Means something only with GCTS_GROUP_IN_DOMAIN. */
} gcts_resource_info;

/* One group of a structured split. The driver may write to every field. */
typedef struct gcts_group {
  uint32_t mp_count;
  uint32_t coscheduled;
  uint32_t preferred_coscheduled;
  uint32_t flags;
} gcts_group;

typedef struct gcts_properties {
  char name[256];
  char bus_id[32]; /* Tells physical devices apart, so that two runs on one take turns. */
  uint64_t global_memory;
  int32_t major;
  int32_t minor;
  int32_t clock_khz;
  int32_t copy_overlap;
  int32_t kernel_timeout;
  int32_t constant_memory;
  int32_t max_pitch;
  int32_t texture_alignment;
  int32_t mp_count;
  int32_t shared_memory_per_block;
  int32_t registers_per_block;
  int32_t wave_size;
  int32_t max_threads_per_block;
  int32_t max_threads_per_mp;
  int32_t max_block_size[3];
  int32_t max_grid_size[3];
  int32_t l2_bytes;
  int32_t cooperative_launch;
  int32_t cluster_launch;
  int32_t domain_count; /* Locality domains, and the MPs that each is sure to have. */
  int32_t domain_mps;
  int32_t shared_by_service; /* This process reaches the device through a multi-process service. */
} gcts_properties;

/* The probe kernels. Their stores must reach the host while the kernel still runs, and their
 * loads must see the host's stores. Words are 32 bits. */
typedef enum gcts_probe {
  /* From api.yaml: probes */
  /* Each block holds its MP for `nanoseconds`. If `output` is set, block 0 first stores 1 there. */
  GCTS_PROBE_SPIN,
  /* Each block holds its MP for `nanoseconds`, then fills ((gcts_block_record*)output)[block]. */
  GCTS_PROBE_MP_ID,
  /* Each block stores GCTS_GATE_HOLDING in word `block` of `output`, waits until the word at
   * `input` is not 0, and stores GCTS_GATE_RELEASED; or GCTS_GATE_EXPIRED after `nanoseconds`. */
  GCTS_PROBE_GATE,
  /* One thread stores, at `output`, `value` plus the word at `input` (0 if `input` is unset). */
  GCTS_PROBE_MARKER,
  /* Each thread runs `count` fused multiply-adds and touches no memory. */
  GCTS_PROBE_COMPUTE,
  /* The grid reads the `count` bytes at `input` between them, `value` times over. */
  GCTS_PROBE_MEMORY,
  /* The grid multiplies each of the `count` floats at `output` by `factor`, once. */
  GCTS_PROBE_VECTOR_MULTIPLY,
  /* Since version 2. The grid overwrites the `count` bytes at `output`, `value` times over. */
  GCTS_PROBE_WRITE,
  /* End */
} gcts_probe;

/* X(name) for each probe, in order. */
/* clang-format off */
/* From api.yaml: probe macro */
#define GCTS_PROBES(X) \
  X(spin) \
  X(mp_id) \
  X(gate) \
  X(marker) \
  X(compute) \
  X(memory) \
  X(vector_multiply) \
  X(write)
/* End */
/* clang-format on */

enum { GCTS_GATE_HOLDING = 1, GCTS_GATE_RELEASED = 2, GCTS_GATE_EXPIRED = 3 };

typedef struct gcts_block_record {
  uint32_t mp;       /* Any id that is stable and unique to the MP; ids need not be dense. */
  uint32_t written;  /* 1 */
  uint64_t start_ns; /* On a timer that all MPs share; both 0 where the device has none. */
  uint64_t end_ns;
} gcts_block_record;

typedef struct gcts_launch {
  int32_t probe;  /* A gcts_probe. */
  int32_t device; /* The attached device whose copy of the kernel to run. */
  uint32_t blocks;
  uint32_t threads;
  uint32_t shared_bytes;
  uint32_t cluster_size; /* 0 for no clusters. */
  uint32_t cooperative;
  uint32_t value;
  gcts_address input;
  gcts_address output;
  uint64_t count;
  uint64_t nanoseconds;
  float factor;
} gcts_launch;

/* Each is NULL unless the user gave it. */
typedef struct gcts_options {
  const char* driver;   /* The library to open in place of the adapter's default. */
  const char* profile;  /* For emulated devices. */
  const char* defect;   /* For the reference. */
  const char* contract; /* It replaces the adapter's, so refuse no driver for its version. */
} gcts_options;

/* The harness zeroes this and gcts_open fills it. Leave a function NULL if the driver lacks it. */
typedef struct gcts_driver {
  /* Why gcts_open did not return GCTS_OPENED. If it did: notices for the report, one a line. */
  char message[1024];
  const char* adapter_name;
  const char* contract; /* "core" for a new vendor; docs/contracts.md lists the others. */
  const char* version;
  const char* library; /* The path of the driver that was loaded. */
  const char* profile; /* Emulated devices only. */
  uint32_t newer_than_contract;
  size_t resource_size;

  /* Required: the harness refuses an adapter without these three. None calls the driver. */
  gcts_code (*portable_code)(gcts_raw raw);
  void (*describe_resource)(const gcts_resource* resource, gcts_resource_info* info);
  /* The vendor's name for a function of this struct, such as "green_create", or NULL. */
  const char* (*symbol_name)(const char* function);

  /* The vendor's name for a code, or NULL. */
  const char* (*code_name)(gcts_raw raw);
  /* Fills a work-queue configuration as a user would, field by field. */
  void (*make_queue_config)(gcts_resource* resource, int32_t device, uint32_t limit,
                            uint32_t scope);

  /* Virtual time, in nanoseconds. Setting these marks every run as emulated. */
  uint64_t (*now)(void);
  void (*advance)(uint64_t nanoseconds);

  /* clang-format off */
  /* From api.yaml: members */

  /* Devices. gcts_open must not initialise the driver: some cases run before init. */
  gcts_raw (*init)(void);
  gcts_raw (*device_count)(int32_t* count);
  gcts_raw (*device_properties)(int32_t device, gcts_properties* properties);
  /* Makes the device the calling thread's, and on first use loads the probes. Where there is a
   * primary context, the first use retains it for good and every use makes it current. */
  gcts_raw (*attach)(int32_t device);

  /* Resources */
  gcts_raw (*device_resource)(int32_t device, gcts_resource* resource, int32_t type);
  gcts_raw (*green_resource)(gcts_green green, gcts_resource* resource, int32_t type);
  gcts_raw (*context_resource)(gcts_context context, gcts_resource* resource, int32_t type);
  gcts_raw (*stream_resource)(gcts_stream stream, gcts_resource* resource, int32_t type);
  gcts_raw (*split_by_count)(gcts_resource* groups, uint32_t* count, const gcts_resource* input,
                             gcts_resource* remainder, uint32_t flags, uint32_t min_count);
  gcts_raw (*split_structured)(gcts_resource* groups, uint32_t count, const gcts_resource* input,
                               gcts_resource* remainder, uint32_t flags, gcts_group* requests);
  gcts_raw (*generate_desc)(gcts_desc* descriptor, gcts_resource* resources, uint32_t count);

  /* Green contexts */
  gcts_raw (*green_create)(gcts_green* green, gcts_desc descriptor, int32_t device, uint32_t flags);
  gcts_raw (*green_destroy)(gcts_green green);
  gcts_raw (*green_id)(gcts_green green, uint64_t* id);
  gcts_raw (*green_device)(gcts_green green, int32_t* device);
  gcts_raw (*green_stream_create)(gcts_stream* stream, gcts_green green, uint32_t flags,
                                  int32_t priority);
  gcts_raw (*green_record_event)(gcts_green green, gcts_event event);
  gcts_raw (*green_wait_event)(gcts_green green, gcts_event event);
  gcts_raw (*green_synchronize)(gcts_green green);
  gcts_raw (*stream_green)(gcts_stream stream, gcts_green* green);

  /* Primary and current contexts, for APIs that have them */
  gcts_raw (*context_from_green)(gcts_context* context, gcts_green green);
  gcts_raw (*primary_retain)(gcts_context* context, int32_t device);
  gcts_raw (*primary_release)(int32_t device);
  gcts_raw (*primary_active)(int32_t device, int32_t* active);
  gcts_raw (*context_get_current)(gcts_context* context);
  gcts_raw (*context_set_current)(gcts_context context);
  gcts_raw (*context_push)(gcts_context context);
  gcts_raw (*context_pop)(gcts_context* context);
  gcts_raw (*context_device)(int32_t* device);
  gcts_raw (*stream_context)(gcts_stream stream, gcts_context* context);
  /* Waits for the current context; where there is none, for the thread's device. */
  gcts_raw (*context_synchronize)(void);

  /* Streams. Lower numbers are higher priorities. */
  gcts_raw (*priority_range)(int32_t* least, int32_t* greatest);
  gcts_raw (*stream_create)(gcts_stream* stream, uint32_t flags, int32_t priority);
  gcts_raw (*stream_destroy)(gcts_stream stream);
  gcts_raw (*stream_query)(gcts_stream stream);
  gcts_raw (*stream_synchronize)(gcts_stream stream);
  gcts_raw (*stream_wait_event)(gcts_stream stream, gcts_event event);
  gcts_raw (*stream_priority)(gcts_stream stream, int32_t* priority);
  gcts_raw (*stream_flags)(gcts_stream stream, uint32_t* flags);
  gcts_raw (*host_function)(gcts_stream stream, gcts_host_function function, void* argument);

  /* Events */
  gcts_raw (*event_create)(gcts_event* event, uint32_t flags);
  gcts_raw (*event_destroy)(gcts_event event);
  gcts_raw (*event_record)(gcts_event event, gcts_stream stream);
  gcts_raw (*event_query)(gcts_event event);
  gcts_raw (*event_synchronize)(gcts_event event);
  gcts_raw (*event_elapsed)(float* milliseconds, gcts_event start, gcts_event end);

  /* Memory. Copies and fills are asynchronous, in stream order. */
  gcts_raw (*memory_allocate)(gcts_address* address, size_t bytes);
  gcts_raw (*memory_free)(gcts_address address);
  gcts_raw (*memory_info)(size_t* free_bytes, size_t* total_bytes);
  /* Host memory that kernels reach at `address`. */
  gcts_raw (*pinned_allocate)(void** host, gcts_address* address, size_t bytes);
  gcts_raw (*pinned_free)(void* host);
  gcts_raw (*copy_to_device)(gcts_address to, const void* from, size_t bytes, gcts_stream stream);
  gcts_raw (*copy_to_host)(void* to, gcts_address from, size_t bytes, gcts_stream stream);
  gcts_raw (*memory_fill)(gcts_address to, uint32_t word, size_t words, gcts_stream stream);
  gcts_raw (*stream_allocate)(gcts_address* address, size_t bytes, gcts_stream stream);
  gcts_raw (*stream_free)(gcts_address address, gcts_stream stream);

  /* Kernels */
  gcts_raw (*launch)(const gcts_launch* kernel, gcts_stream stream);
  /* GCTS_PROBE_MP_ID alone, through the language's launch syntax and the vendor's runtime. */
  gcts_raw (*launch_through_runtime)(const gcts_launch* kernel, gcts_stream stream);
  gcts_raw (*blocks_per_mp)(const gcts_launch* kernel, int32_t* blocks);
  /* The largest cluster that the stream can run, sizes past the portable one included. */
  gcts_raw (*max_cluster_size)(const gcts_launch* kernel, gcts_stream stream, int32_t* size);

  /* Graphs. Captures are relaxed: they forbid no call on other streams. */
  gcts_raw (*capture_begin)(gcts_stream stream);
  gcts_raw (*capture_end)(gcts_stream stream, gcts_graph* graph);
  gcts_raw (*capture_status)(gcts_stream stream, int32_t* status);
  gcts_raw (*graph_destroy)(gcts_graph graph);
  gcts_raw (*graph_instantiate)(gcts_graph_exec* exec, gcts_graph graph);
  gcts_raw (*graph_launch)(gcts_graph_exec exec, gcts_stream stream);
  gcts_raw (*graph_exec_destroy)(gcts_graph_exec exec);

  /* The rest came with ABI version 2. */
  /* split_structured, with a locality domain for each request. */
  gcts_raw (*split_in_domains)(gcts_resource* groups, uint32_t count, const gcts_resource* input,
                               gcts_resource* remainder, uint32_t flags, gcts_group* requests,
                               const uint32_t* domains);

  /* More kinds of kernel */
  /* The kernel's `blocks` and `threads` are totals, and each x is what the other two sides leave.
   * Probes number their blocks and threads with x running fastest. */
  gcts_raw (*launch_in_dimensions)(const gcts_launch* kernel, uint32_t grid_y, uint32_t grid_z,
                                   uint32_t block_y, uint32_t block_z, gcts_stream stream);
  /* The most that allow_shared_memory can give a block. */
  gcts_raw (*shared_memory_limit)(int32_t device, int32_t* bytes);
  /* Makes the kernel's `shared_bytes` the limit for later launches of its probe. */
  gcts_raw (*allow_shared_memory)(const gcts_launch* kernel);
  gcts_raw (*max_active_clusters)(const gcts_launch* kernel, gcts_stream stream, int32_t* count);
  /* GCTS_PROBE_MP_ID alone, launched by a parent kernel of one thread. Load the parent only on
   * first use: that may change every partition for the rest of the process. */
  gcts_raw (*launch_from_device)(const gcts_launch* kernel, gcts_stream stream);
  /* Makes a gcts_runtime_call in the runtime of launch_through_runtime. */
  gcts_raw (*runtime_call)(int32_t which, int32_t device);

  /* More kinds of work in stream order */
  gcts_raw (*memory_fill_bytes)(gcts_address to, uint32_t byte, size_t bytes, gcts_stream stream);
  gcts_raw (*copy_on_device)(gcts_address to, gcts_address from, size_t bytes, gcts_stream stream);
  gcts_raw (*stream_write_value)(gcts_stream stream, gcts_address to, uint32_t word);
  /* Holds the stream until the word at `at` is at least `least`. */
  gcts_raw (*stream_wait_value)(gcts_stream stream, gcts_address at, uint32_t least);

  /* Primary and converted contexts, named by their handles */
  gcts_raw (*context_record_event)(gcts_context context, gcts_event event);
  gcts_raw (*context_wait_event)(gcts_context context, gcts_event event);
  gcts_raw (*context_synchronize_named)(gcts_context context);
  gcts_raw (*context_id)(gcts_context context, uint64_t* id);
  gcts_raw (*stream_contexts)(gcts_stream stream, gcts_context* context, gcts_green* green);
  /* The primary context, in an API whose green-context calls accept it. */
  gcts_raw (*device_context)(gcts_green* green, int32_t device);

  /* Graphs built by hand. A node follows the `count` nodes in `after`, and runs in `green`, or in
   * the current context if that is NULL. Kernel nodes are neither cooperative nor in clusters. */
  gcts_raw (*graph_create)(gcts_graph* graph);
  gcts_raw (*graph_add_kernel)(gcts_node* node, gcts_graph graph, const gcts_node* after,
                               size_t count, const gcts_launch* kernel, gcts_green green);
  gcts_raw (*graph_add_fill)(gcts_node* node, gcts_graph graph, const gcts_node* after,
                             size_t count, gcts_address to, uint32_t byte, size_t bytes,
                             gcts_green green);
  gcts_raw (*graph_add_copy)(gcts_node* node, gcts_graph graph, const gcts_node* after,
                             size_t count, gcts_address to, gcts_address from, size_t bytes,
                             gcts_green green);
  /* `green` must be NULL where the API's host nodes name no context. */
  gcts_raw (*graph_add_host)(gcts_node* node, gcts_graph graph, const gcts_node* after,
                             size_t count, gcts_host_function function, void* argument,
                             gcts_green green);
  /* The node holds a copy of `child`. */
  gcts_raw (*graph_add_child)(gcts_node* node, gcts_graph graph, const gcts_node* after,
                              size_t count, gcts_graph child);
  /* The node owns `body`, which starts empty, and runs it once unless `condition` is 0. */
  gcts_raw (*graph_add_conditional)(gcts_node* node, gcts_graph graph, const gcts_node* after,
                                    size_t count, uint32_t condition, gcts_graph* body,
                                    gcts_green green);
  gcts_raw (*graph_nodes)(gcts_graph graph, gcts_node* nodes, size_t* count);
  /* Writes the sizes and the probe's arguments, and may leave `probe` and `device` alone. */
  gcts_raw (*kernel_node_get)(gcts_node node, gcts_launch* kernel);
  gcts_raw (*kernel_node_set)(gcts_node node, const gcts_launch* kernel, gcts_green green);
  /* Reads the driver's own parameters of the node, and sets them again as they came. */
  gcts_raw (*kernel_node_write_back)(gcts_node node);
  gcts_raw (*graph_clone)(gcts_graph* clone, gcts_graph graph);
  gcts_raw (*graph_exec_update)(gcts_graph_exec exec, gcts_graph graph);

  /* What a library may do on any thread, while others launch */
  /* Loads another copy of the probes, finds one of them, and unloads the copy. */
  gcts_raw (*module_load)(void);
  gcts_raw (*stack_limit_set)(size_t bytes);
  /* Runs a kernel with that gcts_kernel_need, on a stream of its own, and waits for it. */
  gcts_raw (*first_use)(int32_t which);
  /* End */
  /* clang-format on */
} gcts_driver;

typedef enum gcts_open_result {
  GCTS_OPENED,
  GCTS_DRIVER_ABSENT,  /* Nothing to test on this machine; the message says what was looked for. */
  GCTS_BAD_OPTIONS,    /* The user's mistake. */
  GCTS_DRIVER_UNUSABLE /* A driver is there, but this adapter cannot test it. */
} gcts_open_result;

/* Returns GCTS_ABI_VERSION. */
GCTS_EXPORT uint32_t gcts_abi_version(void);

/* Called once in a process. Strings put in `driver` must stay valid until exit. */
GCTS_EXPORT gcts_open_result gcts_open(const gcts_options* options, gcts_driver* driver);

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*,readability-identifier-naming) */

#endif
