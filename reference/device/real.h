// A profile's numbers are whole, and speeds are worked out in real ones.
#pragma once

namespace greencts::reference {

constexpr double real(auto number) { return static_cast<double>(number); }

}  // namespace greencts::reference
