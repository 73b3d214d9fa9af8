// Where each contract's document treats a topic. MUSA's headings are translated from the Chinese.
#pragma once

namespace greencts {

struct Section {
  const char* cuda;
  const char* runtime;
  const char* musa;
  const char* core;
  const char* cuda_12_4 = nullptr;  // Where that version lacks the function.
};

namespace doc {
// clang-format off
constexpr Section overview{"Green Contexts overview", "Green Contexts overview", "Overview", "Confinement"};
constexpr Section concurrency{"Green Contexts overview, On Concurrency", "Green Contexts overview, On Concurrency", "Core features", "Disjointness"};
constexpr Section work_queues{"Green Contexts overview, Workqueues", "Green Contexts overview, Workqueues", nullptr, nullptr};
constexpr Section device_resource{"cuDeviceGetDevResource", "cudaDeviceGetDevResource", "API reference, Resource management", "Splitting"};
constexpr Section green_resource{"cuGreenCtxGetDevResource", "cudaExecutionCtxGetDevResource", "Queries", "Lifecycle"};
constexpr Section context_resource{"cuCtxGetDevResource", nullptr, nullptr, nullptr};
constexpr Section stream_resource{"cuStreamGetDevResource", "cudaStreamGetDevResource", "API reference, Resource management", nullptr};
constexpr Section split{"cuDevSmResourceSplitByCount", "cudaDevSmResourceSplitByCount", "Resource splitting", "Splitting"};
constexpr Section disjointness{"cuDevSmResourceSplitByCount", "cudaDevSmResourceSplitByCount", "Core features", "Disjointness"};
constexpr Section structured_split{"cuDevSmResourceSplit", "cudaDevSmResourceSplit", nullptr, nullptr};
constexpr Section descriptor{"cuDevResourceGenerateDesc", "cudaDevResourceGenerateDesc", "Create and destroy", "Lifecycle"};
constexpr Section create{"cuGreenCtxCreate", "cudaGreenCtxCreate", "Create and destroy", "Lifecycle"};
constexpr Section destroy{"cuGreenCtxDestroy", "cudaExecutionCtxDestroy", "Create and destroy", "Lifecycle"};
constexpr Section id{"cuGreenCtxGetId", "cudaExecutionCtxGetId", nullptr, nullptr};
constexpr Section convert{"cuCtxFromGreenCtx", nullptr, nullptr, nullptr};
constexpr Section stream_create{"cuGreenCtxStreamCreate", "cudaExecutionCtxStreamCreate", "Stream creation", "Confinement", "cuCtxFromGreenCtx"};
constexpr Section stream_owner{"cuStreamGetGreenCtx", nullptr, "Queries", nullptr};
constexpr Section record{"cuGreenCtxRecordEvent", "cudaExecutionCtxRecordEvent", "Event operations", "Event order"};
constexpr Section wait{"cuGreenCtxWaitEvent", "cudaExecutionCtxWaitEvent", "Event operations", "Event order"};
constexpr Section synchronize{"cuCtxSynchronize", "cudaExecutionCtxSynchronize", nullptr, nullptr};
constexpr Section memory{"Green Contexts overview", "Lifetime of CUDA Resources", "Memory management", nullptr};
// clang-format on
}  // namespace doc

}  // namespace greencts
