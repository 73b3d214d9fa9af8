// The commands that generate, check and replay programs. docs/worker-protocol.md describes them.
#pragma once

#include <optional>
#include <string>

namespace greencts::messages {

// The answer, or nothing if `line` is no such command.
std::optional<std::string> answer_about_programs(const std::string& line);

}  // namespace greencts::messages
