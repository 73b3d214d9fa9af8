// The JSON of docs/worker-protocol.md. Each function returns one line, without its newline.
#pragma once

#include <string>

#include "judging/execute.h"
#include "judging/session.h"

namespace greencts::messages {

// Under the published contracts, or under `chosen` alone if it is not empty.
std::string catalogue(const std::string& chosen);
std::string ready();
std::string unavailable(const Unavailable& why);
std::string attached();
// The device must have been started.
std::string described();
std::string result(const Case& chosen, const Execution& execution, bool retire);
std::string progress(const std::string& text);
std::string dying(int signal);

struct Command {
  bool attach = false;
  bool describe = false;
  std::string run;
  Scope scope;
  std::string transcript;  // The file to record it in, if any.
};

// No field is set if `line` is no command.
Command parse_command(const std::string& line);

}  // namespace greencts::messages
