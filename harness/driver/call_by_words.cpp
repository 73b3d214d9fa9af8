#include <utility>

#include "driver/api.h"

namespace greencts {
namespace {

template <class T>
T from_word(std::uint64_t word) {
  if constexpr (std::is_pointer_v<T>) {
    return reinterpret_cast<T>(word);  // NOLINT(performance-no-int-to-ptr)
  } else {
    return static_cast<T>(word);
  }
}

template <class... Parameters>
Result call(const Function<gcts_raw (*)(Parameters...)>& function, const trace::Words& words) {
  const auto with_each = [&]<std::size_t... kIndex>(std::index_sequence<kIndex...>) {
    return function(from_word<Parameters>(words[kIndex])...);
  };
  return with_each(std::index_sequence_for<Parameters...>{});
}

}  // namespace

Result call_by_words(table::EntryPoint entry_point, const trace::Words& arguments) {
  switch (entry_point) {
#define GREENCTS_CALL(name)     \
  case table::EntryPoint::name: \
    return call(api::name, arguments);
    GREENCTS_ENTRY_POINTS(GREENCTS_CALL)
#undef GREENCTS_CALL
  }
  return {};
}

}  // namespace greencts
