// What a Mismatch says, in a form that a reproducer can test again. Each of these marks the place
// in the transcript where the reproducer stops and tests, so make it as soon as the mismatch is
// seen.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "driver/result.h"
#include "judging/figures.h"

namespace greencts {

// A line of the transcript. A failure whose check is `none` has no reproducer.
enum class Check : std::size_t { none };

namespace checks {

// The latest such call must return one of the codes; or any error.
Check code(const Result& result, const std::vector<gcts_code>& accepted);
Check any_error(const Result& result);

// The codes with which a call may refuse. Nothing stands for any error.
using Refusals = std::optional<std::vector<gcts_code>>;
// A call that refuses in this one's place is held to its entry in `by_call`, or to that of "*".
Check refusal(const Result& result, const Refusals& accepted,
              const std::map<std::string, Refusals>& by_call);

// Host memory, pinned or not, that the reproducer reads at this place.
Check word(const void* host, std::uint32_t low, std::uint32_t high);
Check bytes(const void* host, std::span<const std::uint8_t> expected);

// `value` must be what the latest call wrote, or what was read from a resource or a Pinned since.
Check number(double value, double low, double high);
Check multiple(std::uint32_t value, std::uint32_t unit);
// The same, where `other` may have come from the driver too. Both had `size` bytes.
Check comparison(std::int64_t value, std::int64_t other, bool must_be_equal, std::size_t size);
Check handles(const void* found, const void* other, bool must_be_equal);

// Each set must be what Survey::mps() gave, or a union of such sets.
Check mp_count(const MpSet& used, std::size_t low, std::size_t high);
Check inside(const MpSet& used, const MpSet& partition);
Check covers(const MpSet& used, const MpSet& partition);
Check disjoint(const MpSet& used, const MpSet& others);

// The fault is there if what was seen just now is seen again: the result of eventually(), of a
// query, or of the latest loads.
Check last_seen();

enum class Gauge { device_bytes, heap_bytes, open_files };
// `round` makes `cycles` cycles, each of which may add `allowed`. It runs only for a transcript.
Check growth(Gauge gauge, double allowed, std::size_t cycles, const std::function<void()>& round);

}  // namespace checks
}  // namespace greencts
