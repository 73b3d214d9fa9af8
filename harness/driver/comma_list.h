// Lists in messages, such as "a, b, c".
#pragma once

#include <string>

namespace greencts {

inline void append(std::string& list, const std::string& item) {
  list += (list.empty() ? "" : ", ") + item;
}

}  // namespace greencts
