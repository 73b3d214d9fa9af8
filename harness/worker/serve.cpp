#include "serve.h"

#include <fcntl.h>
#include <sys/prctl.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>

#include "driver/transcript.h"
#include "judging/execute.h"
#include "messages.h"
#include "program_messages.h"
#include "spare_heap.h"

namespace greencts {
namespace {

int results = -1;

void send(const std::string& message) {
  const std::string line = message + "\n";
  for (std::size_t sent = 0; sent < line.size();) {
    const ssize_t wrote = write(results, line.data() + sent, line.size() - sent);
    if (wrote < 0 && errno != EINTR) _exit(3);
    if (wrote > 0) sent += wrote;
  }
}

bool receive(std::FILE* commands, std::string& line) {
  char* text = nullptr;
  std::size_t room = 0;
  const ssize_t length = getline(&text, &room, commands);
  if (length > 0) line.assign(text, length);
  std::free(text);
  return length > 0;
}

volatile std::sig_atomic_t fatal_signal = 0;

void die(int /*signal*/) { raise(fatal_signal); }

// Formatting is not async-signal-safe, so an alarm ends the attempt if it deadlocks.
void send_last_calls(int signal) {
  fatal_signal = signal;
  std::signal(SIGALRM, die);
  alarm(1);
  use_spare_heap();
  transcript::died(signal);
  send(messages::dying(signal));
  raise(signal);
}

void report_fatal_signals() {
  static std::array<char, 1U << 18U> spare_stack;
  const stack_t stack{.ss_sp = spare_stack.data(), .ss_size = spare_stack.size()};
  sigaltstack(&stack, nullptr);
  struct sigaction action {};
  action.sa_handler = send_last_calls;
  action.sa_flags = SA_ONSTACK | SA_RESETHAND | SA_NODEFER;
  for (const int signal : {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT, SIGTERM}) {
    sigaction(signal, &action, nullptr);
  }
}

std::string no_such_point(const Case& chosen, const Scope& scope, const Axes& axes) {
  std::string text = chosen.id() + " has no point '" + scope.point + "' on this driver";
  if (!axes.empty()) text += ". A cell's name gives one kind from each of these, in order:";
  for (const Axis& axis : axes) {
    text += "\n  " + axis.name + "=";
    for (const Kind& kind : axis.kinds) text += (text.ends_with('=') ? "" : " | ") + kind.name;
  }
  return text;
}

void run(const Case& chosen, const Scope& scope) {
  const Execution execution = execute(chosen, scope);
  const Outcome& found = execution.outcome;
  if (!scope.point.empty() && found.finished && found.judged == 0 && found.crossing.cells.empty()) {
    refuse(no_such_point(chosen, scope, found.crossing.axes));
  }
  const bool retire = execution.health != Health::sound || memory_budget_spent();
  send(messages::result(chosen, execution, retire));
}

void obey(const std::string& line) {
  const messages::Command command = messages::parse_command(line);
  if (!transcript::begin(command.transcript)) {
    refuse("cannot write " + command.transcript);
  }
  if (const auto answer = messages::answer_about_programs(line)) return send(*answer);
  try {
    if (command.attach) {
      attach_device();
      return send(messages::attached());
    }
    if (command.describe) {
      start_device();
      return send(messages::described());
    }
  } catch (const Blocked& blocked) {
    throw Unavailable{Unavailable::Why::unusable, blocked.reason};
  }
  for (const Case* each : all_cases()) {
    if (each->id() == command.run) return run(*each, command.scope);
  }
  refuse("no such case or command: " + command.run);
}

}  // namespace

void serve(const Options& wanted, int command_fd, int result_fd) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  // A child that kept the pipes open would hide this worker's death.
  fcntl(command_fd, F_SETFD, FD_CLOEXEC);
  fcntl(result_fd, F_SETFD, FD_CLOEXEC);
  results = result_fd;
  report_fatal_signals();
  case_state().on_progress = [](const std::string& text) { send(messages::progress(text)); };
  try {
    load_adapter(wanted);
    send(messages::ready());
    std::FILE* commands = fdopen(command_fd, "r");
    for (std::string line; commands != nullptr && receive(commands, line);) obey(line);
  } catch (const Unavailable& unavailable) {
    send(messages::unavailable(unavailable));
  }
  // A driver's exit handlers are slow, and lifecycle.exit_with_live_contexts tests them.
  std::fflush(nullptr);
  _exit(0);
}

}  // namespace greencts
