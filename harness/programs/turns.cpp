#include "programs/turns.h"

#include <condition_variable>
#include <future>
#include <mutex>
#include <thread>

#include "fixtures/device.h"

namespace greencts::programs {

class Turns::Helper {
 public:
  Helper() = default;
  Helper(const Helper&) = delete;
  Helper& operator=(const Helper&) = delete;
  ~Helper() {
    hand_over({});
    thread_.join();
  }

  void run(const std::function<void()>& calls) {
    std::packaged_task<void()> task{calls};
    std::future<void> done = task.get_future();
    hand_over(std::move(task));
    done.get();
  }

 private:
  // An empty task ends the thread.
  void hand_over(std::packaged_task<void()> task) {
    const std::lock_guard lock{mutex_};
    task_ = std::move(task);
    has_task_ = true;
    changed_.notify_one();
  }

  void serve() {
    while (true) {
      std::unique_lock lock{mutex_};
      changed_.wait(lock, [&] { return has_task_; });
      has_task_ = false;
      std::packaged_task<void()> task = std::move(task_);
      lock.unlock();
      if (!task.valid()) return;
      task();
    }
  }

  std::mutex mutex_;
  std::condition_variable changed_;
  std::packaged_task<void()> task_;
  bool has_task_ = false;
  std::thread thread_{[this] { serve(); }};
};

Turns::Turns() = default;
Turns::~Turns() = default;

void Turns::run(int thread, const std::function<void()>& calls) {
  if (thread == 0) return calls();
  std::unique_ptr<Helper>& helper = helpers_.at(thread);
  if (!helper) {
    helper = std::make_unique<Helper>();
    helper->run([] { set_up(api::attach(device().index())); });
  }
  helper->run(calls);
}

}  // namespace greencts::programs
