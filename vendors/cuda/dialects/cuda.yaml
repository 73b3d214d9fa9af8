# Reproducers in CUDA's driver API. The runtime only hands over the kernels that nvcc compiled.
extends: nvcc
adapters: [cuda]
contracts: ["cuda-[0-9]*"]
symbols: {list: driver_symbols.h, prefix: cu}
compile: nvcc -arch=native $file -lcuda
opening: |
  #include <cuda.h>
  typedef CUresult Result;
  typedef CUdeviceptr Address;
  typedef CUdevResource Resource;
types:
  function: CUfunction
  kernel: CUkernel
  descriptor: CUdevResourceDesc
  green: CUgreenCtx
  context: CUcontext
  stream: CUstream
  event: CUevent
  graph: CUgraph
  graph_exec: CUgraphExec
  node: CUgraphNode
  group: CU_DEV_SM_RESOURCE_GROUP_PARAMS
  capture_status.status: CUstreamCaptureStatus
  type: CUdevResourceType
constants:
  stream: {1: CU_STREAM_LEGACY, 2: CU_STREAM_PER_THREAD}
  type: {1: CU_DEV_RESOURCE_TYPE_SM}
  green_create.flags: {1: CU_GREEN_CTX_DEFAULT_STREAM}
  green_stream_create.flags: {1: CU_STREAM_NON_BLOCKING}
  stream_create.flags: {0: CU_STREAM_DEFAULT, 1: CU_STREAM_NON_BLOCKING}
  event_create.flags: {2: CU_EVENT_DISABLE_TIMING}
codes:
  SUCCESS: CUDA_SUCCESS
  INVALID_VALUE: CUDA_ERROR_INVALID_VALUE
  OUT_OF_MEMORY: CUDA_ERROR_OUT_OF_MEMORY
  NOT_INITIALIZED: CUDA_ERROR_NOT_INITIALIZED
  DEINITIALIZED: CUDA_ERROR_DEINITIALIZED
  NO_DEVICE: CUDA_ERROR_NO_DEVICE
  INVALID_DEVICE: CUDA_ERROR_INVALID_DEVICE
  INVALID_CONTEXT: CUDA_ERROR_INVALID_CONTEXT
  INVALID_HANDLE: CUDA_ERROR_INVALID_HANDLE
  NOT_READY: CUDA_ERROR_NOT_READY
  CONTEXT_IS_DESTROYED: CUDA_ERROR_CONTEXT_IS_DESTROYED
  COOPERATIVE_LAUNCH_TOO_LARGE: CUDA_ERROR_COOPERATIVE_LAUNCH_TOO_LARGE
  NOT_SUPPORTED: CUDA_ERROR_NOT_SUPPORTED
  CAPTURE_UNSUPPORTED: CUDA_ERROR_STREAM_CAPTURE_UNSUPPORTED
  CAPTURE_INVALIDATED: CUDA_ERROR_STREAM_CAPTURE_INVALIDATED
  INVALID_CLUSTER_SIZE: CUDA_ERROR_INVALID_CLUSTER_SIZE
  INVALID_RESOURCE_TYPE: CUDA_ERROR_INVALID_RESOURCE_TYPE
  INVALID_RESOURCE_CONFIGURATION: CUDA_ERROR_INVALID_RESOURCE_CONFIGURATION
  STREAM_DETACHED: 917 /* STREAM_DETACHED */
  GRAPH_UPDATE_FAILED: CUDA_ERROR_GRAPH_EXEC_UPDATE_FAILURE
calls:
  init: cuInit(0)
  attach: attach($device)
  device_resource: cuDeviceGetDevResource($device, $resource, $type)
  green_resource: cuGreenCtxGetDevResource($green, $resource, $type)
  context_resource: cuCtxGetDevResource($context, $resource, $type)
  stream_resource: cuStreamGetDevResource($stream, $resource, $type)
  split_structured: cuDevSmResourceSplit($groups, $count, $input, $remainder, $flags, $requests)
  green_create: cuGreenCtxCreate($green, $descriptor, $device, $flags)
  green_synchronize: synchronize($green)  # Only the reference has such a call.
  primary_active: cuDevicePrimaryCtxGetState($device, new unsigned, $active)
  stream_wait_event: cuStreamWaitEvent($stream, $event, 0)
  pinned_allocate: cuMemHostAlloc((void**)$host, $bytes, CU_MEMHOSTALLOC_PORTABLE | CU_MEMHOSTALLOC_DEVICEMAP)
  launch: launch($function, $grid, $block, $shared_bytes, $stream, $args)
  cooperative_launch: launch_cooperative($function, $grid, $block, $shared_bytes, $stream, $args)
  cluster_launch: launch_clusters($cluster_size, $function, $grid, $block, $shared_bytes, $stream, $args)
  blocks_per_mp: cuOccupancyMaxActiveBlocksPerMultiprocessor($blocks, $function, $threads, $shared_bytes)
  max_cluster_size: cuOccupancyMaxPotentialClusterSize($size, $function, config($grid, $block, $shared_bytes, $stream, 0))
  max_active_clusters: cuOccupancyMaxActiveClusters($count, $function, config($grid, $block, $shared_bytes, $stream, $cluster_size))
  shared_memory_limit: cuDeviceGetAttribute($bytes, CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN, $device)
  allow_shared_memory: cuFuncSetAttribute($function, CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES, $shared_bytes)
  capture_begin: cuStreamBeginCapture($stream, CU_STREAM_CAPTURE_MODE_RELAXED)
  graph_instantiate: cuGraphInstantiateWithFlags($exec, $graph, 0)
  memory_fill_bytes: cuMemsetD8Async($to, $byte, $bytes, $stream)
  stream_write_value: cuStreamWriteValue32($stream, $to, $word, 0)
  stream_wait_value: cuStreamWaitValue32($stream, $at, $least, CU_STREAM_WAIT_VALUE_GEQ)
  context_synchronize_named: cuCtxSynchronize_v2($context)
  stream_contexts: cuStreamGetCtx_v2($stream, $context, $green)
  graph_create: cuGraphCreate($graph, 0)
  graph_add_kernel: add_node($node, $graph, $after, $count, kernel_node($function, $kernel, $grid, $block, $shared_bytes, $args, $green))
  graph_add_fill: add_node($node, $graph, $after, $count, fill_node($to, $byte, $bytes, $green))
  graph_add_copy: add_node($node, $graph, $after, $count, copy_node($to, $from, $bytes, $green))
  graph_add_host: add_node($node, $graph, $after, $count, host_node($function, $argument))
  graph_add_child: add_node($node, $graph, $after, $count, child_node($child))
  graph_add_conditional: add_conditional($node, $graph, $after, $count, $condition, $body, $green)
  kernel_node_get: cuGraphKernelNodeGetParams($node, new CUDA_KERNEL_NODE_PARAMS{})
  kernel_node_set: set_kernel($node, kernel_node($function, $kernel, $grid, $block, $shared_bytes, $args, $green))
  kernel_node_write_back: write_back($node)
  graph_exec_update: cuGraphExecUpdate($exec, $graph, new CUgraphExecUpdateResultInfo{})
helpers:
  name_of: |
    const char* name_of(Result result) {
      const char* name = nullptr;
      return cuGetErrorName(result, &name) == CUDA_SUCCESS ? name : "an unknown code";
    }
  attach: |
    Result attach(int device) {
      static CUcontext primary[64];
      if (primary[device] == nullptr) NEED(cuDevicePrimaryCtxRetain(&primary[device], device));
      return cuCtxSetCurrent(primary[device]);
    }
  load: |
    // Loads a kernel now, since a load at its first launch could wait for other work.
    CUfunction load(void (*kernel)(Args)) {
      CUfunction function;
      NEED((Result)cudaGetFuncBySymbol(&function, (const void*)kernel));
      cuFuncSetAttribute(function, CU_FUNC_ATTRIBUTE_NON_PORTABLE_CLUSTER_SIZE_ALLOWED, 1);
      return function;
    }
  load_for_any_context: |
    CUkernel load_for_any_context(void (*kernel)(Args)) {
      CUkernel handle;
      NEED((Result)cudaGetKernel(&handle, (const void*)kernel));
      return handle;
    }
  device_bytes: |
    double device_bytes() {
      size_t free, total;
      NEED(cuMemGetInfo(&free, &total));
      return total - free;
    }
  launch: |
    Result launch(CUfunction kernel, dim3 grid, dim3 block, unsigned shared, CUstream stream, Args args) {
      void* parameter = &args;
      return cuLaunchKernel(kernel, grid.x, grid.y, grid.z, block.x, block.y, block.z, shared, stream, &parameter, nullptr);
    }
  launch_cooperative: |
    Result launch_cooperative(CUfunction kernel, dim3 grid, dim3 block, unsigned shared, CUstream stream, Args args) {
      void* parameter = &args;
      return cuLaunchCooperativeKernel(kernel, grid.x, grid.y, grid.z, block.x, block.y, block.z, shared, stream, &parameter);
    }
  config: |
    CUlaunchConfig* config(dim3 grid, dim3 block, unsigned shared, CUstream stream, unsigned cluster_size) {
      auto* cluster = new CUlaunchAttribute{CU_LAUNCH_ATTRIBUTE_CLUSTER_DIMENSION};
      cluster->value.clusterDim = {cluster_size, 1, 1};
      return new CUlaunchConfig{grid.x, grid.y, grid.z, block.x, block.y, block.z, shared, stream, cluster, cluster_size != 0};
    }
  launch_clusters: |
    Result launch_clusters(unsigned size, CUfunction kernel, dim3 grid, dim3 block, unsigned shared, CUstream stream, Args args) {
      void* parameter = &args;
      return cuLaunchKernelEx(config(grid, block, shared, stream, size), kernel, &parameter, nullptr);
    }
  context_of: |
    // The current context, where there is no green one.
    CUcontext context_of(CUgreenCtx green) {
      CUcontext context;
      NEED(green ? cuCtxFromGreenCtx(&context, green) : cuCtxGetCurrent(&context));
      return context;
    }
  synchronize: |
    Result synchronize(CUgreenCtx green) {
      CUcontext context;
      const Result converted = cuCtxFromGreenCtx(&context, green);
      return converted != CUDA_SUCCESS ? converted : cuCtxSynchronize_v2(context);
    }
  add_node: |
    Result add_node(CUgraphNode* node, CUgraph graph, const CUgraphNode* after, size_t count, CUgraphNodeParams params) {
      return cuGraphAddNode_v2(node, graph, after, nullptr, count, &params);
    }
  kernel_node: |
    // Only a kernel that belongs to no context can be given one.
    CUgraphNodeParams kernel_node(CUfunction function, CUkernel kernel, dim3 grid, dim3 block, unsigned shared, Args args, CUgreenCtx green) {
      CUgraphNodeParams params = {CU_GRAPH_NODE_TYPE_KERNEL};
      params.kernel = {green ? nullptr : function, grid.x, grid.y, grid.z, block.x, block.y, block.z, shared, new void*{new Args{args}}};
      if (green) params.kernel.kern = kernel, params.kernel.ctx = context_of(green);
      return params;
    }
  fill_node: |
    CUgraphNodeParams fill_node(Address to, unsigned byte, size_t bytes, CUgreenCtx green) {
      CUgraphNodeParams params = {CU_GRAPH_NODE_TYPE_MEMSET};
      params.memset = {to, bytes, byte, 1, bytes, 1, context_of(green)};
      return params;
    }
  copy_node: |
    CUgraphNodeParams copy_node(Address to, Address from, size_t bytes, CUgreenCtx green) {
      CUgraphNodeParams params = {CU_GRAPH_NODE_TYPE_MEMCPY};
      CUDA_MEMCPY3D& copy = params.memcpy.copyParams;
      copy.srcMemoryType = copy.dstMemoryType = CU_MEMORYTYPE_UNIFIED;
      copy.srcDevice = from, copy.dstDevice = to;
      copy.WidthInBytes = bytes, copy.Height = copy.Depth = 1;
      params.memcpy.copyCtx = context_of(green);
      return params;
    }
  host_node: |
    CUgraphNodeParams host_node(CUhostFn function, void* argument) {
      CUgraphNodeParams params = {CU_GRAPH_NODE_TYPE_HOST};
      params.host.fn = function, params.host.userData = argument;
      return params;
    }
  child_node: |
    CUgraphNodeParams child_node(CUgraph child) {
      CUgraphNodeParams params = {CU_GRAPH_NODE_TYPE_GRAPH};
      params.graph.graph = child;
      return params;
    }
  add_conditional: |
    Result add_conditional(CUgraphNode* node, CUgraph graph, const CUgraphNode* after, size_t count, unsigned condition, CUgraph* body, CUgreenCtx green) {
      CUgraphNodeParams params = {CU_GRAPH_NODE_TYPE_CONDITIONAL};
      auto& made = params.conditional;
      made.type = CU_GRAPH_COND_TYPE_IF, made.size = 1, made.ctx = context_of(green);
      Result result = cuGraphConditionalHandleCreate(&made.handle, graph, made.ctx, condition, CU_GRAPH_COND_ASSIGN_DEFAULT);
      if (result == CUDA_SUCCESS) result = cuGraphAddNode_v2(node, graph, after, nullptr, count, &params);
      if (result == CUDA_SUCCESS) *body = made.phGraph_out[0];
      return result;
    }
  set_kernel: |
    Result set_kernel(CUgraphNode node, CUgraphNodeParams params) {
      return cuGraphKernelNodeSetParams(node, (CUDA_KERNEL_NODE_PARAMS*)&params.kernel);
    }
  write_back: |
    Result write_back(CUgraphNode node) {
      CUDA_KERNEL_NODE_PARAMS params = {};
      if (Result result = cuGraphKernelNodeGetParams(node, &params)) return result;
      params.kernelParams = new void*{new Args{*(Args*)params.kernelParams[0]}};
      return cuGraphKernelNodeSetParams(node, &params);
    }
  CU_DEV_SM_RESOURCE_GROUP_PARAMS: |
    #if CUDA_VERSION < 13010
    struct CU_DEV_SM_RESOURCE_GROUP_PARAMS {
      unsigned smCount, coscheduledSmCount, preferredCoscheduledSmCount, flags, reserved[12];
    };
    #endif
  cuDevSmResourceSplit: |
    // Weak, so that this also builds with a toolkit that is older than the call.
    extern "C" __attribute__((weak)) CUresult cuDevSmResourceSplit(
        CUdevResource*, unsigned, const CUdevResource*, CUdevResource*, unsigned, CU_DEV_SM_RESOURCE_GROUP_PARAMS*);
  cuStreamGetDevResource: |
    // Weak, so that this also builds with a toolkit that is older than the call.
    extern "C" __attribute__((weak)) CUresult cuStreamGetDevResource(CUstream, CUdevResource*, CUdevResourceType);
weak: [cuDevSmResourceSplit, cuStreamGetDevResource]
