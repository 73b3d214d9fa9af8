// Lets a host compiler build a reproducer for the emulated driver, which knows kernels by name.
#include <cuda.h>
#include <dlfcn.h>
#include <string.h>
#include <time.h>

#include <initializer_list>

#define __global__
#define __device__
#define __launch_bounds__(threads)
#define __syncthreads()
#define __threadfence_system()

struct dim3 {
  dim3(unsigned x = 1, unsigned y = 1, unsigned z = 1) : x(x), y(y), z(z) {}
  unsigned x, y, z;
};
static dim3 blockIdx, threadIdx, blockDim, gridDim;

static int cudaGetFuncBySymbol(CUfunction* function, const void* kernel) {
  Dl_info symbol;
  CUmodule module;
  if (!dladdr(kernel, &symbol) || cuModuleLoadData(&module, "")) return 1;
  for (const char* probe : {"gcts_spin", "gcts_mp_id", "gcts_gate", "gcts_marker", "gcts_compute",
                            "gcts_vector_multiply"}) {
    if (strstr(symbol.dli_sname, probe + strlen("gcts_"))) {
      return cuModuleGetFunction(function, module, probe);
    }
  }
  return 1;
}

static int cudaGetKernel(CUkernel* handle, const void* kernel) {
  return cudaGetFuncBySymbol((CUfunction*)handle, kernel);
}

// Each look at the clock lets a little virtual time pass.
extern "C" unsigned long greencts_emu_now();
extern "C" void greencts_emu_advance(unsigned long nanoseconds);
static void read_virtual_clock(timespec* time) {
  greencts_emu_advance(500);
  *time = {long(greencts_emu_now() / 1000000000), long(greencts_emu_now() % 1000000000)};
}
#define clock_gettime(clock, time) read_virtual_clock(time)
