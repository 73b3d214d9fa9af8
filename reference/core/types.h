// What crosses the reference's API. Codes, flags and the layout of a resource are CUDA's.
#pragma once

#include <greencts/table.h>

#include <array>
#include <cstdint>

namespace greencts::reference {

using Call = table::EntryPoint;

// X(enumerator, value, the vendors' name without its prefix)
#define GREENCTS_REFERENCE_ERRORS(X)                                      \
  X(kInvalidValue, 1, "INVALID_VALUE")                                    \
  X(kOutOfMemory, 2, "OUT_OF_MEMORY")                                     \
  X(kNotInitialized, 3, "NOT_INITIALIZED")                                \
  X(kDeinitialized, 4, "DEINITIALIZED")                                   \
  X(kNoDevice, 100, "NO_DEVICE")                                          \
  X(kInvalidDevice, 101, "INVALID_DEVICE")                                \
  X(kInvalidContext, 201, "INVALID_CONTEXT")                              \
  X(kInvalidHandle, 400, "INVALID_HANDLE")                                \
  X(kIllegalState, 401, "ILLEGAL_STATE")                                  \
  X(kNotFound, 500, "NOT_FOUND")                                          \
  X(kNotReady, 600, "NOT_READY")                                          \
  X(kLaunchOutOfResources, 701, "LAUNCH_OUT_OF_RESOURCES")                \
  X(kLaunchTimeout, 702, "LAUNCH_TIMEOUT")                                \
  X(kContextIsDestroyed, 709, "CONTEXT_IS_DESTROYED")                     \
  X(kCooperativeLaunchTooLarge, 720, "COOPERATIVE_LAUNCH_TOO_LARGE")      \
  X(kNotPermitted, 800, "NOT_PERMITTED")                                  \
  X(kNotSupported, 801, "NOT_SUPPORTED")                                  \
  X(kCaptureUnsupported, 900, "STREAM_CAPTURE_UNSUPPORTED")               \
  X(kCaptureInvalidated, 901, "STREAM_CAPTURE_INVALIDATED")               \
  X(kCaptureMerge, 902, "STREAM_CAPTURE_MERGE")                           \
  X(kCaptureUnmatched, 903, "STREAM_CAPTURE_UNMATCHED")                   \
  X(kCaptureUnjoined, 904, "STREAM_CAPTURE_UNJOINED")                     \
  X(kCaptureIsolation, 905, "STREAM_CAPTURE_ISOLATION")                   \
  X(kCapturedEvent, 907, "CAPTURED_EVENT")                                \
  X(kGraphUpdateFailed, 910, "GRAPH_EXEC_UPDATE_FAILURE")                 \
  X(kInvalidClusterSize, 912, "INVALID_CLUSTER_SIZE")                     \
  X(kInvalidResourceType, 914, "INVALID_RESOURCE_TYPE")                   \
  X(kInvalidResourceConfiguration, 915, "INVALID_RESOURCE_CONFIGURATION") \
  X(kStreamDetached, 917, "STREAM_DETACHED")

enum Result : std::int32_t {
  kSuccess = 0,
#define GREENCTS_ENUMERATOR(enumerator, value, name) enumerator = (value),
  GREENCTS_REFERENCE_ERRORS(GREENCTS_ENUMERATOR)
#undef GREENCTS_ENUMERATOR
};

// Such as "INVALID_VALUE"; null for a number that is no Result.
constexpr const char* result_name(std::int32_t result) {
  switch (result) {
    case kSuccess:
      return "SUCCESS";
#define GREENCTS_CASE_OF(enumerator, value, name) \
  case enumerator:                                \
    return name;
      GREENCTS_REFERENCE_ERRORS(GREENCTS_CASE_OF)
#undef GREENCTS_CASE_OF
    default:
      return nullptr;
  }
}

// Handles are numbers in the shape of pointers. They are never dereferenced and never reused.
using Descriptor = gcts_desc;
using Green = gcts_green;
using Context = gcts_context;
using Stream = gcts_stream;
using Event = gcts_event;
using Graph = gcts_graph;
using GraphExec = gcts_graph_exec;
using Node = gcts_node;
using Address = gcts_address;
using Nanos = std::uint64_t;
using HostFunction = gcts_host_function;
using Resource = gcts_resource;
using Group = gcts_group;
using Launch = gcts_launch;
using BlockRecord = gcts_block_record;

constexpr std::uintptr_t kLegacyStream = 1, kPerThreadStream = 2;
constexpr std::int32_t kNoResource = 0, kMpResource = 1, kQueueConfigResource = 1000,
                       kQueueResource = 10000;
constexpr std::uint32_t kGreenDefaultStream = 1;
constexpr std::uint32_t kStreamNonBlocking = 1;
constexpr std::uint32_t kEventBlockingSync = 1, kEventNoTiming = 2;
constexpr std::uint32_t kSplitIgnoreCoscheduling = 1, kSplitMaxCluster = 2;
constexpr std::uint32_t kGroupBackfill = 1, kGroupInDomain = 2, kGroupSupplemental = 4;
constexpr std::uint32_t kAnyDomain = GCTS_ANY_DOMAIN;
constexpr std::uint32_t kQueuesShared = 0, kQueuesBalanced = 1;
constexpr std::int32_t kCaptureNone = 0, kCaptureActive = 1, kCaptureBroken = 2;
constexpr std::int32_t kLeastPriority = 0, kGreatestPriority = -5;

struct MpFields {
  std::uint32_t count;
  std::uint32_t min_partition;
  std::uint32_t alignment;
  std::uint32_t flags;
  std::uint32_t domain;
};

struct QueueConfig {
  std::int32_t device;
  std::uint32_t limit;
  std::uint32_t scope;
};

constexpr std::array<std::int32_t, 3> kMaxGridSize{INT32_MAX, 65'535, 65'535};

// The probe kernels, which are all that the device can run.
constexpr std::int32_t kSpin = GCTS_PROBE_SPIN, kMpId = GCTS_PROBE_MP_ID, kGate = GCTS_PROBE_GATE,
                       kMarker = GCTS_PROBE_MARKER, kCompute = GCTS_PROBE_COMPUTE,
                       kMemory = GCTS_PROBE_MEMORY, kVectorMultiply = GCTS_PROBE_VECTOR_MULTIPLY,
                       kWrite = GCTS_PROBE_WRITE;

constexpr std::uint32_t kGateHolding = GCTS_GATE_HOLDING, kGateReleased = GCTS_GATE_RELEASED,
                        kGateExpired = GCTS_GATE_EXPIRED;

}  // namespace greencts::reference

// The ABI leaves this struct to each driver.
struct gcts_resource {  // NOLINT(readability-identifier-naming)
  std::int32_t type;
  std::array<unsigned char, 92> opaque;
  union {
    std::array<unsigned char, 40> bytes;
    greencts::reference::MpFields mp;
    greencts::reference::QueueConfig queues;
  };
  gcts_resource* next;
};
