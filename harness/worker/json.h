// The JSON type of the worker's messages, which keeps its keys in order.
#pragma once

#include <nlohmann/json.hpp>
#include <string>

namespace greencts::messages {

using Json = nlohmann::ordered_json;

// A driver's text need not be UTF-8.
inline std::string as_line(const Json& message) {
  return message.dump(-1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace greencts::messages
