# What CUDA's driver API and its runtime API share.
extends: shared
options:
  parent_kernel: -rdc=true
helpers:
  device_ns: |
    __device__ unsigned long long device_ns() {
      unsigned long long time;
      asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(time));
      return time;
    }
  this_mp: |
    __device__ unsigned this_mp() {
      unsigned id;
      asm volatile("mov.u32 %0, %%smid;" : "=r"(id));
      return id;
    }
  launch_parent: |
    Result launch_parent(unsigned blocks, unsigned threads, Args args, cudaStream_t stream) {
      parent_kernel<<<1, 1, 0, stream>>>(blocks, threads, args);
      return (Result)cudaGetLastError();
    }
  launch_with_chevrons: |
    Result launch_with_chevrons(unsigned blocks, unsigned threads, Args args, cudaStream_t stream) {
      mp_id_kernel<<<blocks, threads, 0, stream>>>(args);
      return (Result)cudaGetLastError();
    }
  mps_in: |
    unsigned mps_in(const Resource& resource) { return resource.type == 1 ? resource.sm.smCount : 0; }
  total_mps: |
    unsigned total_mps(const Resource* groups, unsigned count, const Resource* remainder) {
      unsigned total = mps_in(*remainder);
      for (unsigned i = 0; i < count; ++i) total += mps_in(groups[i]);
      return total;
    }
  fields: |
    // By position, since older headers name only some of a resource's fields.
    unsigned* fields(Resource& resource) { return (unsigned*)&resource.sm; }
  queue_config: |
    Resource queue_config(int device, unsigned concurrency_limit, unsigned sharing_scope) {
      Resource config = {(decltype(config.type))1000};  // A work-queue configuration.
      fields(config)[0] = device, fields(config)[1] = concurrency_limit, fields(config)[2] = sharing_scope;
      return config;
    }
calls:
  launch_from_device: launch_parent($blocks, $threads, $args, $stream)
  launch_through_runtime: launch_with_chevrons($blocks, $threads, $args, $stream)
fields:
  type: $resource.type
  mp_count: mps_in($resource)
  min_partition: $resource.sm.minSmPartitionSize
  alignment: $resource.sm.smCoscheduledAlignment
  group_flags: fields($resource)[3]
  queue_device: fields($resource)[0]
  queue_limit: fields($resource)[1]
  queue_scope: fields($resource)[2]
  request.mp_count: $resource.smCount
  request.coscheduled: $resource.coscheduledSmCount
  request.preferred_coscheduled: $resource.preferredCoscheduledSmCount
  request.flags: $resource.flags
