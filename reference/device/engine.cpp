#include "device/engine.h"

#include <utility>

namespace greencts::reference {

Engine::Engine(const Profile& profile, const Topology& topology, Policy& policy)
    : profile_(profile), policy_(policy) {
  for (std::int64_t device = 0; device < profile.devices; ++device) {
    distributors_.emplace_back(profile, topology, policy, timeline_);
  }
}

TaskPtr Engine::submit(Work work, std::span<const TaskPtr> after, HardwareQueue* queue) {
  auto task = std::make_shared<Task>();
  task->work = std::move(work);
  task->entry = unfinished_.insert(unfinished_.end(), task);
  task->submitted_at = now();
  task->blockers = 1;
  for (const TaskPtr& earlier : after) {
    if (!is_pending(earlier)) continue;
    earlier->dependents.push_back(task.get());
    ++task->blockers;
  }
  if (queue != nullptr) {
    if (queue->is_blocked()) {
      queue->last->next_in_queue = task.get();
      ++task->blockers;
    }
    queue->last = task;
  }
  unblock(*task);
  issue_ready();
  return task;
}

TaskPtr Engine::both(const TaskPtr& first, const TaskPtr& second) {
  if (!is_pending(first)) return second;
  if (!is_pending(second)) return first;
  TaskPtr joined = submit({}, std::array{first, second});
  joined->only_joins = true;
  return joined;
}

void Engine::join(TaskPtr& all, const TaskPtr& task) {
  constexpr long kCallerAndEngine = 2;
  if (is_pending(all) && is_pending(task) && all->only_joins && all->dependents.empty() &&
      all.use_count() == kCallerAndEngine) {
    task->dependents.push_back(all.get());
    ++all->blockers;
  } else {
    all = both(all, task);
  }
}

void Engine::advance(Nanos nanoseconds) {
  const Nanos deadline = later(now(), nanoseconds);
  do {
    settle();
  } while (timeline_.step(deadline));
  timeline_.skip_to(deadline);
}

bool Engine::run_until_done(const TaskPtr& task) {
  do {
    settle();
  } while (is_pending(task) && timeline_.step(UINT64_MAX));
  return !is_pending(task);
}

void Engine::unblock(Task& task) {
  if (--task.blockers == 0) ready_.push_back(&task);
}

void Engine::issue_ready() {
  for (; !ready_.empty(); ready_.pop_front()) issue(*ready_.front());
}

Nanos Engine::launch_delay(const Job& job, Nanos submitted_at) {
  const Nanos queued = now() - submitted_at;
  const Nanos passed =
      std::min<Nanos>(queued, std::min(profile_.launch_overlap_ns, profile_.launch_delay_ns));
  const Nanos busy = distributor(job.partition.device).traffic().launch_delay(queued == 0);
  return policy_.launch_delay(job, profile_.launch_delay_ns - passed + busy);
}

void Engine::issue(Task& task) {
  task.issued = true;
  if (task.next_in_queue != nullptr) unblock(*task.next_in_queue);
  if (const auto* kernel = std::get_if<std::shared_ptr<const Job>>(&task.work)) {
    timeline_.after(launch_delay(**kernel, task.submitted_at), [this, &task] {
      const Job& job = *std::get<std::shared_ptr<const Job>>(task.work);
      distributor(job.partition.device).submit(job, [this, &task] { complete(task); });
    });
  } else if (const auto* action = std::get_if<Action>(&task.work)) {
    timeline_.after(action->duration, [this, &task] {
      std::get<Action>(task.work).effect();
      complete(task);
    });
  } else if (std::holds_alternative<Watch>(task.work)) {
    watching_.push_back(&task);
  } else {
    complete(task);
  }
}

void Engine::complete(Task& task) {
  task.done = true;
  task.finished_at = now();
  task.work = {};
  for (Task* dependent : std::exchange(task.dependents, {})) unblock(*dependent);
  unfinished_.erase(task.entry);
}

// True if any ended.
bool Engine::end_watches() {
  return std::erase_if(watching_, [this](Task* task) {
           if (!std::get<Watch>(task->work).is_over()) return false;
           complete(*task);
           return true;
         }) != 0;
}

void Engine::settle() {
  do {
    issue_ready();
    for (Distributor& distributor : distributors_) distributor.settle();
  } while (end_watches());
}

}  // namespace greencts::reference
