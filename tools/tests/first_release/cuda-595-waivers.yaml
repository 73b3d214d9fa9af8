# A draft. Say in each reason why the fault is accepted, and add a link to its bug.
version: 1
waivers:
- case: errors.create_null_descriptor
  reason: 'expected INVALID_VALUE; observed: cuGreenCtxCreate returned CUDA_SUCCESS (0)'
  expires: '2027-03-31'
  drivers: '595'
  covers:
  - fail
- case: errors.create_unknown_queue_scope
  reason: 'expected INVALID_RESOURCE_CONFIGURATION or INVALID_VALUE; observed: cuGreenCtxCreate returned
    CUDA_SUCCESS (0)'
  expires: '2027-03-31'
  drivers: '595'
  covers:
  - fail
- case: errors.descriptor_of_two_splits
  reason: 'equal splits: expected INVALID_RESOURCE_CONFIGURATION; observed: cuDevResourceGenerateDesc
    returned CUDA_SUCCESS (0) (and 1 more)'
  expires: '2027-03-31'
  drivers: '595'
  covers:
  - fail
- case: errors.descriptor_repeats_a_group
  reason: 'green.resource().mp_count(): expected 16; observed: 32'
  expires: '2027-03-31'
  drivers: '595'
  covers:
  - fail
- case: errors.split_unknown_flags
  reason: 'flags=16: expected INVALID_VALUE; observed: cuDevSmResourceSplitByCount returned CUDA_SUCCESS
    (0) (and 1 more)'
  expires: '2027-03-31'
  drivers: '595'
  covers:
  - fail
- case: errors.split_in_place
  reason: the worker died of SIGSEGV, inside cuDevSmResourceSplitByCount
  expires: '2027-03-31'
  drivers: '595'
  covers:
  - crash
- case: errors.split_remainder_in_place
  reason: the worker died of SIGSEGV, inside cuDevSmResourceSplitByCount
  expires: '2027-03-31'
  drivers: '595'
  covers:
  - crash
- case: errors.structured_split_in_place
  reason: the worker died of SIGSEGV, inside cuDevSmResourceSplit
  expires: '2027-03-31'
  drivers: '595'
  covers:
  - crash
- case: lifecycle.destroy_during_capture_leaves_no_trace
  reason: 'expected SUCCESS; observed: cuCtxSynchronize returned CUDA_ERROR_STREAM_CAPTURE_UNSUPPORTED
    (900)'
  expires: '2027-03-31'
  drivers: '595'
  covers:
  - fail
- case: lifecycle.device_memory_stays_level
  reason: 'Device memory, in MiB: growth_each_cycle: expected at most 0.004; observed: 4'
  expires: '2027-03-31'
  drivers: '595'
  covers:
  - fail
- case: lifecycle.host_memory_stays_level
  reason: 'Host memory, in KiB: growth_each_cycle: expected at most 4; observed: 1634.18'
  expires: '2027-03-31'
  drivers: '595'
  covers:
  - fail
- case: events.wait_for_a_captured_event
  reason: 'expected CAPTURE_UNSUPPORTED; observed: cuGreenCtxWaitEvent returned CUDA_ERROR_CAPTURED_EVENT
    (907)'
  expires: '2027-03-31'
  drivers: '595'
  covers:
  - fail
