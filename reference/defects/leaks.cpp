// Defects that lose something with each context or stream.
#include <fcntl.h>

#include "defects/defect.h"

namespace greencts::reference {
namespace {

constexpr size_t kMebibyte = 1 << 20;

struct DEFECT(lifecycle, context_leaks_device_memory, h100,
              "Each context loses 4 MiB of device memory until the primary context ends.") {
  Address lost = 0;
  AFTER(green_destroy) { api().memory_allocate(&lost, 4 * kMebibyte); }
};

struct DEFECT(lifecycle, stream_leaks_device_memory, mp64,
              "Each green stream loses 256 KiB of device memory.") {
  Address lost = 0;
  AFTER(green_stream_create) { api().memory_allocate(&lost, kMebibyte / 4); }
};

struct DEFECT(lifecycle, context_leaks_host_memory, wave64,
              "Each context loses 32 KiB of host memory.") {
  std::vector<std::string> lost;
  AFTER(green_destroy) { lost.emplace_back(kMebibyte / 32, '\0'); }
};

struct DEFECT(lifecycle, context_leaks_a_file, mp64, "Every fourth context leaves a file open.") {
  int destroyed = 0;
  AFTER(green_destroy) {
    if (++destroyed % 4 == 0) open("/dev/null", O_RDONLY | O_CLOEXEC);
  }
};

struct DEFECT(lifecycle, context_slots_are_never_reused, mp64,
              "After 128 contexts have been destroyed, no more can be created.") {
  int destroyed = 0;
  AFTER(green_destroy) { ++destroyed; }
  ANSWERS(green_create, kOutOfMemory, destroyed >= 128);
};

}  // namespace
}  // namespace greencts::reference
