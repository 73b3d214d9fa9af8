// Device resources and the calls that split them.
#pragma once

#include <greencts/api.h>
#include <greencts/outcome.h>

#include <cstdint>
#include <vector>

namespace greencts {

// Room for the driver's resource structs. It starts poisoned and lies between guard bytes, so
// that an output that was not written, or written past its end, shows.
class Resources {
 public:
  explicit Resources(std::size_t count = 1);

  std::size_t size() const { return count_; }
  gcts_resource* get(std::size_t index = 0);
  const gcts_resource* get(std::size_t index = 0) const;

  gcts_resource_info info(std::size_t index = 0) const;
  // 0 for anything but an MP resource.
  std::uint32_t mp_count(std::size_t index = 0) const;

  // A copy of one element, and of two arrays end to end.
  Resources operator[](std::size_t index) const;
  Resources operator+(const Resources& more) const;
  bool operator==(const Resources&) const = default;

  void zero();
  // Whether the elements from `first` on, and the guards, are as they were made.
  bool untouched_from(std::size_t first) const;

 private:
  std::size_t count_;
  std::vector<std::uint64_t> words_;  // Aligned for any struct.
};

// Matches an array in which the driver wrote no element from `first` on, and neither guard.
struct UntouchedFrom {
  std::size_t first;
  Finding operator()(const Resources& array) const;
};

Resources queue_config(std::uint32_t limit, std::uint32_t scope);

struct Split {
  Result result;
  std::uint32_t count;
  Resources groups;
  Resources remainder;

  std::uint32_t group_size() const { return groups.mp_count(); }
  // The groups, and then the remainder if it holds any MP.
  std::vector<Resources> parts() const;
  std::uint32_t total_mps() const;
};

struct SplitOptions {
  std::uint32_t flags = 0;
  std::uint32_t at_most = 0;  // Groups; 0 for as many as there can be.
};

// The try_ forms leave a failure to the case; the others count it as failed set-up.
Split try_split(const Resources& input, std::uint32_t min_count, SplitOptions options = {});
Split split(const Resources& input, std::uint32_t min_count, SplitOptions options = {});

// `requests` is updated as the driver updates it.
Split try_structured_split(const Resources& input, std::vector<gcts_group>& requests);
Split structured_split(const Resources& input, std::vector<gcts_group> requests);

// A value that no driver call returns, to show an output that was not written.
template <class Handle>
Handle poisoned_handle() {
  return reinterpret_cast<Handle>(0xA5A5A5A5A5A5A5A5);  // NOLINT(performance-no-int-to-ptr)
}

gcts_desc descriptor(Resources resources);

}  // namespace greencts
