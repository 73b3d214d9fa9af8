// Answers the runner's commands until their pipe closes.
#pragma once

#include "judging/session.h"

namespace greencts {

[[noreturn]] void serve(const Options& wanted, int command_fd, int result_fd);

}  // namespace greencts
