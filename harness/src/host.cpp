#include <fmt/core.h>
#include <greencts/host.h>
#include <greencts/outcome.h>
#include <malloc.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <filesystem>
#include <future>

#include "adapter_loader.h"
#include "execute.h"

namespace greencts {
namespace {

constexpr int kChildBlockedStatus = 3;
constexpr unsigned kChildSeconds = 15;

[[noreturn]] void run_as_child(const std::function<void()>& body) {
  try {
    body();
  } catch (const Blocked&) {
    _exit(kChildBlockedStatus);
  }
  std::exit(0);
}

}  // namespace

void on_threads(std::size_t count, const std::function<void(std::size_t)>& body) {
  std::vector<std::future<void>> threads;
  threads.reserve(count);
  for (std::size_t i = 0; i < count; ++i)
    threads.push_back(std::async(std::launch::async, body, i));
  for (auto& thread : threads) thread.get();
}

void on_new_thread(const std::function<void()>& body) {
  on_threads(1, [&](std::size_t /*index*/) { body(); });
}

std::string fate_of_child(const std::function<void()>& body) {
  const Options& own = options();
  if (!own.child_case.empty()) run_as_child(body);

  std::vector<std::string> words{"greencts-worker",
                                 "--child=" + running_case().id(),
                                 "--adapter=" + own.adapter,
                                 "--driver=" + own.driver,
                                 "--profile=" + own.profile,
                                 "--defect=" + own.defect,
                                 fmt::format("--device={}", own.device)};
  std::vector<char*> arguments;
  arguments.reserve(words.size() + 1);
  for (std::string& word : words) arguments.push_back(word.data());
  arguments.push_back(nullptr);

  const pid_t child = fork();
  if (child == 0) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    alarm(kChildSeconds);
    execv("/proc/self/exe", arguments.data());
    _exit(kChildBlockedStatus);
  }
  int status = 0;
  set_up(child > 0 && waitpid(child, &status, 0) == child, "cannot start a child process");
  if (WIFSIGNALED(status)) {
    return WTERMSIG(status) == SIGALRM ? "hang" : fmt::format("signal {}", WTERMSIG(status));
  }
  set_up(WEXITSTATUS(status) != kChildBlockedStatus, "the child process could not set the case up");
  return fmt::format("exit status {}", WEXITSTATUS(status));
}

std::size_t heap_bytes_in_use() {
  const auto heap = mallinfo2();
  return heap.uordblks + heap.hblkhd;
}

std::size_t open_file_count() {
  const std::filesystem::directory_iterator files{"/proc/self/fd"};
  return std::distance(begin(files), end(files));
}

}  // namespace greencts
