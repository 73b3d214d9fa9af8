# Reproducers in MUSA's driver API: CUDA's, renamed. No MUSA compiler or hardware has run one.
extends: cuda
adapters: [musa]
contracts: ["musa-*"]
compile: mcc -x musa -mtgpu --offload-arch=mp_31 $file -lmusa -lmusart
notice: No MUSA compiler or device has tried GreenCTS's reproducers. Names may need mending.
options:
  parent_kernel: -fgpu-rdc
renames:
  - ['<cuda\.h>', "<musa.h>\n#include <musa_runtime.h>"]
  - ['\bCUDA_', MUSA_]
  - ['\bCU(?=[a-z_])', MU]
  - ['\bcuda(?=[A-Z])', musa]
  - ['\bcu(?=[A-Z])', mu]
helpers:
  device_ns: |
    // Each MP counts its own cycles. At 2 GHz or less, no wait is shorter than it should be.
    __device__ unsigned long long device_ns() { return clock64() / 2; }
  this_mp: |
    __device__ unsigned this_mp() { return __musa_get_special_register(9); }
