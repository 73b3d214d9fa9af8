# Reproducers in CUDA's runtime API, which has green contexts from 13.1 on.
extends: nvcc
adapters: [cuda-runtime]
contracts: ["cuda-runtime-*", core]
symbols: {list: runtime_symbols.h, prefix: cuda}
compile: nvcc -arch=native $file
opening: |
  #include <cuda_runtime.h>
  #if CUDART_VERSION < 13010
  #error "The runtime has green contexts from CUDA 13.1 on."
  #endif
  typedef cudaError_t Result;
  typedef char* Address;
  typedef cudaDevResource Resource;
types:
  function: cudaKernel_t
  descriptor: cudaDevResourceDesc_t
  green: cudaExecutionContext_t
  stream: cudaStream_t
  event: cudaEvent_t
  graph: cudaGraph_t
  graph_exec: cudaGraphExec_t
  node: cudaGraphNode_t
  group: cudaDevSmResourceGroupParams
  capture_status.status: cudaStreamCaptureStatus
  type: cudaDevResourceType
constants:
  stream: {1: cudaStreamLegacy, 2: cudaStreamPerThread}
  type: {1: cudaDevResourceTypeSm, 1000: cudaDevResourceTypeWorkqueueConfig, 10000: cudaDevResourceTypeWorkqueue}
  green_stream_create.flags: {0: cudaStreamDefault, 1: cudaStreamNonBlocking}
  stream_create.flags: {0: cudaStreamDefault, 1: cudaStreamNonBlocking}
  event_create.flags: {2: cudaEventDisableTiming}
codes:
  SUCCESS: cudaSuccess
  INVALID_VALUE: cudaErrorInvalidValue
  OUT_OF_MEMORY: cudaErrorMemoryAllocation
  NOT_INITIALIZED: cudaErrorInitializationError
  DEINITIALIZED: cudaErrorCudartUnloading
  NO_DEVICE: cudaErrorNoDevice
  INVALID_DEVICE: cudaErrorInvalidDevice
  INVALID_CONTEXT: cudaErrorDeviceUninitialized
  INVALID_HANDLE: cudaErrorInvalidResourceHandle
  NOT_READY: cudaErrorNotReady
  CONTEXT_IS_DESTROYED: cudaErrorContextIsDestroyed
  COOPERATIVE_LAUNCH_TOO_LARGE: cudaErrorCooperativeLaunchTooLarge
  NOT_SUPPORTED: cudaErrorNotSupported
  CAPTURE_UNSUPPORTED: cudaErrorStreamCaptureUnsupported
  CAPTURE_INVALIDATED: cudaErrorStreamCaptureInvalidated
  INVALID_CLUSTER_SIZE: cudaErrorInvalidClusterSize
  INVALID_RESOURCE_TYPE: cudaErrorInvalidResourceType
  INVALID_RESOURCE_CONFIGURATION: cudaErrorInvalidResourceConfiguration
  STREAM_DETACHED: cudaErrorStreamDetached
  GRAPH_UPDATE_FAILED: cudaErrorGraphExecUpdateFailure
calls:
  init: cudaGetDeviceCount(new int)
  attach: cudaSetDevice($device)
  split_structured: cudaDevSmResourceSplit($groups, $count, $input, $remainder, $flags, $requests)
  green_device: cudaExecutionCtxGetDevice($device, $green)
  stream_wait_event: cudaStreamWaitEvent($stream, $event, 0)
  memory_allocate: cudaMalloc((void**)$address, $bytes)
  stream_allocate: cudaMallocAsync((void**)$address, $bytes, $stream)
  pinned_allocate: cudaHostAlloc((void**)$host, $bytes, cudaHostAllocPortable | cudaHostAllocMapped)
  copy_to_device: cudaMemcpyAsync($to, $from, $bytes, cudaMemcpyHostToDevice, $stream)
  copy_to_host: cudaMemcpyAsync($to, $from, $bytes, cudaMemcpyDeviceToHost, $stream)
  copy_on_device: cudaMemcpyAsync($to, $from, $bytes, cudaMemcpyDefault, $stream)
  memory_fill: fill_words($to, $word, $words, $stream)
  memory_fill_bytes: cudaMemsetAsync($to, $byte, $bytes, $stream)
  launch: launch($function, $grid, $block, $shared_bytes, $stream, $args)
  cooperative_launch: launch_cooperative($function, $grid, $block, $shared_bytes, $stream, $args)
  cluster_launch: launch_clusters($cluster_size, $function, $grid, $block, $shared_bytes, $stream, $args)
  blocks_per_mp: cudaOccupancyMaxActiveBlocksPerMultiprocessor($blocks, (const void*)$function, $threads, $shared_bytes)
  max_cluster_size: cudaOccupancyMaxPotentialClusterSize($size, (const void*)$function, config($grid, $block, $shared_bytes, $stream, 0))
  max_active_clusters: cudaOccupancyMaxActiveClusters($count, (const void*)$function, config($grid, $block, $shared_bytes, $stream, $cluster_size))
  shared_memory_limit: cudaDeviceGetAttribute($bytes, cudaDevAttrMaxSharedMemoryPerBlockOptin, $device)
  allow_shared_memory: cudaFuncSetAttribute((const void*)$function, cudaFuncAttributeMaxDynamicSharedMemorySize, $shared_bytes)
  capture_begin: cudaStreamBeginCapture($stream, cudaStreamCaptureModeRelaxed)
  graph_instantiate: cudaGraphInstantiateWithFlags($exec, $graph, 0)
  graph_create: cudaGraphCreate($graph, 0)
  graph_add_kernel: add_node($node, $graph, $after, $count, kernel_node($function, $grid, $block, $shared_bytes, $args, $green))
  graph_add_fill: add_node($node, $graph, $after, $count, fill_node($to, $byte, $bytes, $green))
  graph_add_copy: add_node($node, $graph, $after, $count, copy_node($to, $from, $bytes, $green))
  graph_add_host: add_node($node, $graph, $after, $count, host_node($function, $argument))
  graph_add_child: add_node($node, $graph, $after, $count, child_node($child))
  graph_add_conditional: add_conditional($node, $graph, $after, $count, $condition, $body, $green)
  kernel_node_set: cudaGraphNodeSetParams($node, kernel_node($function, $grid, $block, $shared_bytes, $args, $green))
  graph_exec_update: cudaGraphExecUpdate($exec, $graph, new cudaGraphExecUpdateResultInfo{})
helpers:
  name_of: |
    const char* name_of(Result result) { return cudaGetErrorName(result); }
  load: |
    // Loads a kernel now, since a load at its first launch could wait for other work.
    cudaKernel_t load(void (*kernel)(Args)) {
      cudaKernel_t handle;
      cudaFuncAttributes attributes;
      NEED(cudaGetKernel(&handle, (const void*)kernel));
      NEED(cudaFuncGetAttributes(&attributes, (const void*)handle));
      if (cudaFuncSetAttribute((const void*)handle, cudaFuncAttributeNonPortableClusterSizeAllowed, 1)) cudaGetLastError();
      return handle;
    }
  device_bytes: |
    double device_bytes() {
      size_t free, total;
      NEED(cudaMemGetInfo(&free, &total));
      return total - free;
    }
  fill_words: |
    // The runtime sets only bytes, so any other word is copied.
    Result fill_words(Address to, unsigned value, size_t words, cudaStream_t stream) {
      if (value == value % 256 * 0x01010101) return cudaMemsetAsync(to, value % 256, 4 * words, stream);
      const Address from = pageable(4 * words);
      fill_with<unsigned>(from, words, [=](size_t) { return value; });
      return cudaMemcpyAsync(to, from, 4 * words, cudaMemcpyDefault, stream);
    }
  launch: |
    Result launch(cudaKernel_t kernel, dim3 grid, dim3 block, unsigned shared, cudaStream_t stream, Args args) {
      void* parameter = &args;
      return cudaLaunchKernel((const void*)kernel, grid, block, &parameter, shared, stream);
    }
  launch_cooperative: |
    Result launch_cooperative(cudaKernel_t kernel, dim3 grid, dim3 block, unsigned shared, cudaStream_t stream, Args args) {
      void* parameter = &args;
      return cudaLaunchCooperativeKernel((const void*)kernel, grid, block, &parameter, shared, stream);
    }
  config: |
    cudaLaunchConfig_t* config(dim3 grid, dim3 block, unsigned shared, cudaStream_t stream, unsigned cluster_size) {
      auto* cluster = new cudaLaunchAttribute{cudaLaunchAttributeClusterDimension};
      cluster->val.clusterDim = {cluster_size, 1, 1};
      return new cudaLaunchConfig_t{grid, block, shared, stream, cluster, cluster_size != 0};
    }
  launch_clusters: |
    Result launch_clusters(unsigned size, cudaKernel_t kernel, dim3 grid, dim3 block, unsigned shared, cudaStream_t stream, Args args) {
      void* parameter = &args;
      return cudaLaunchKernelExC(config(grid, block, shared, stream, size), (const void*)kernel, &parameter);
    }
  add_node: |
    Result add_node(cudaGraphNode_t* node, cudaGraph_t graph, const cudaGraphNode_t* after, size_t count, cudaGraphNodeParams* params) {
      return cudaGraphAddNode(node, graph, after, nullptr, count, params);
    }
  new_node: |
    cudaGraphNodeParams* new_node(cudaGraphNodeType type) {
      auto* params = (cudaGraphNodeParams*)calloc(1, sizeof(cudaGraphNodeParams));
      params->type = type;
      return params;
    }
  kernel_node: |
    cudaGraphNodeParams* kernel_node(cudaKernel_t kernel, dim3 grid, dim3 block, unsigned shared, Args args, cudaExecutionContext_t green) {
      auto* params = new_node(cudaGraphNodeTypeKernel);
      auto& node = params->kernel;
      node.func = (void*)kernel, node.gridDim = grid, node.blockDim = block, node.sharedMemBytes = shared;
      node.kernelParams = new void*{new Args{args}}, node.ctx = green;
      return params;
    }
  fill_node: |
    cudaGraphNodeParams* fill_node(Address to, unsigned byte, size_t bytes, cudaExecutionContext_t green) {
      auto* params = new_node(cudaGraphNodeTypeMemset);
      params->memset = {to, bytes, byte, 1, bytes, 1, green};
      return params;
    }
  copy_node: |
    cudaGraphNodeParams* copy_node(Address to, Address from, size_t bytes, cudaExecutionContext_t green) {
      auto* params = new_node(cudaGraphNodeTypeMemcpy);
      cudaMemcpy3DParms& copy = params->memcpy.copyParams;
      copy.srcPtr = {from, bytes, bytes, 1}, copy.dstPtr = {to, bytes, bytes, 1};
      copy.extent = {bytes, 1, 1}, copy.kind = cudaMemcpyDefault;
      params->memcpy.ctx = green;
      return params;
    }
  host_node: |
    cudaGraphNodeParams* host_node(cudaHostFn_t function, void* argument) {
      auto* params = new_node(cudaGraphNodeTypeHost);
      params->host.fn = function, params->host.userData = argument;
      return params;
    }
  child_node: |
    cudaGraphNodeParams* child_node(cudaGraph_t child) {
      auto* params = new_node(cudaGraphNodeTypeGraph);
      params->graph.graph = child;
      return params;
    }
  add_conditional: |
    Result add_conditional(cudaGraphNode_t* node, cudaGraph_t graph, const cudaGraphNode_t* after, size_t count, unsigned condition, cudaGraph_t* body, cudaExecutionContext_t green) {
      auto* params = new_node(cudaGraphNodeTypeConditional);
      auto& made = params->conditional;
      made.type = cudaGraphCondTypeIf, made.size = 1, made.ctx = green;
      Result result = cudaGraphConditionalHandleCreate_v2(&made.handle, graph, green, condition, cudaGraphCondAssignDefault);
      if (result == cudaSuccess) result = add_node(node, graph, after, count, params);
      if (result == cudaSuccess) *body = made.phGraph_out[0];
      return result;
    }
