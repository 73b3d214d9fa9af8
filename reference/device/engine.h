// Runs a graph of tasks on the devices, in virtual time. It knows nothing of streams or contexts.
#pragma once

#include <deque>
#include <list>
#include <span>
#include <variant>

#include "device/distributor.h"

namespace greencts::reference {

// A copy, a fill or a host function: it needs no MP, and acts when its time is up.
struct Action {
  Nanos duration;
  std::function<void()> effect;
};

// A wait on memory, which ends once its test is true.
struct Watch {
  std::function<bool()> is_over;
};

// With no work, a task only marks a point in the order.
using Work = std::variant<std::monostate, std::shared_ptr<const Job>, Action, Watch>;

struct Task;
using TaskPtr = std::shared_ptr<Task>;

struct Task {
  Work work;
  bool issued = false;  // It has left its hardware queue.
  bool done = false;
  bool only_joins = false;  // Made by `both`, so it has no work and is in no queue.
  Nanos submitted_at = 0;
  Nanos finished_at = 0;
  size_t blockers = 0;
  std::vector<Task*> dependents;
  Task* next_in_queue = nullptr;
  std::list<TaskPtr>::iterator entry;
};

inline bool is_pending(const TaskPtr& task) { return task && !task->done; }

// Tasks leave in order, so one that waits holds up those behind it, whatever their streams.
struct HardwareQueue {
  TaskPtr last;

  [[nodiscard]] bool is_blocked() const { return last && !last->issued; }
};

class Engine {
 public:
  Engine(const Profile& profile, const Topology& topology, Policy& policy);

  // Null and finished tasks in `after` are ignored.
  TaskPtr submit(Work work, std::span<const TaskPtr> after, HardwareQueue* queue = nullptr);
  // Pending for as long as either is.
  TaskPtr both(const TaskPtr& first, const TaskPtr& second);
  // As `all = both(all, task)`, but with no new task where nothing else could tell.
  void join(TaskPtr& all, const TaskPtr& task);

  [[nodiscard]] Nanos now() const { return timeline_.now(); }
  void advance(Nanos nanoseconds);
  // False if nothing that is under way can ever finish the task.
  bool run_until_done(const TaskPtr& task);

  Distributor& distributor(int32_t device) { return distributors_[device]; }

 private:
  void unblock(Task& task);
  void issue_ready();
  Nanos launch_delay(const Job& job, Nanos submitted_at);
  void issue(Task& task);
  void complete(Task& task);
  bool end_watches();
  void settle();

  const Profile& profile_;
  Policy& policy_;
  Timeline timeline_;
  std::deque<Distributor> distributors_;
  std::list<TaskPtr> unfinished_;
  std::vector<Task*> watching_;
  std::deque<Task*> ready_;  // A work list, since a chain of tasks can be deeper than the stack.
};

}  // namespace greencts::reference
