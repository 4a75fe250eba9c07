#include "judge/service/problems/tasks.hpp"

#include <utility>

#include "judge/files/hash.hpp"
#include "judge/model/errors.hpp"

namespace judge {

ProblemTasks::~ProblemTasks() {
  for (const auto& [problem, task] : tasks_)
    if (task.ended.valid()) task.ended.wait();
}

bool ProblemTasks::is_forgotten(const State& state) {
  return !state.running && state.began + std::chrono::days{1} < now();
}

std::shared_future<void> ProblemTasks::start(const std::string& problem, const std::string& by, Work work) {
  constexpr int kMostAtOnce = 8;
  const std::scoped_lock lock{mutex_};
  std::erase_if(tasks_, [](const auto& own) { return is_forgotten(own.second.state); });
  if (const auto own = tasks_.find(problem); own != tasks_.end() && own->second.state.running)
    throw InputError{problem + " is " + activity_ + " for " + own->second.state.by + "; try again when that is done",
                     Refusal::Conflict};
  if (std::ranges::count_if(tasks_, [](const auto& own) { return own.second.state.running; }) >= kMostAtOnce)
    throw InputError{"too many problems are " + activity_ + "; try again shortly", Refusal::Busy};

  // The future outlives the work, and must not hold on to an upload.
  std::shared_future<void> ended = std::async(
      std::launch::async, [this, problem, held = std::move(work)]() mutable { run(problem, std::exchange(held, {})); });
  tasks_[problem] = {.state = {.id = random_hex(8), .by = by, .running = true, .began = now()}, .ended = ended};
  return ended;
}

void ProblemTasks::run(const std::string& problem, const Work& work) {
  try {
    work([&](size_t done, size_t total) {
      const std::scoped_lock lock{mutex_};
      tasks_.at(problem).state.done = done;
      tasks_.at(problem).state.total = total;
    });
  } catch (const std::exception& error) {
    end(problem, message_of(error));
    throw;
  }
  end(problem, {});
}

void ProblemTasks::end(const std::string& problem, const Message& failure) {
  const std::scoped_lock lock{mutex_};
  tasks_.at(problem).state.running = false;
  tasks_.at(problem).state.failure = failure;
}

void ProblemTasks::dismiss_failure(const std::string& problem, const Message& failure) {
  const std::scoped_lock lock{mutex_};
  if (const auto own = tasks_.find(problem); own != tasks_.end() && own->second.state.failure == failure)
    own->second.state.failure = {};
}

ProblemTasks::State ProblemTasks::state_of(const std::string& problem) const {
  const std::scoped_lock lock{mutex_};
  const auto own = tasks_.find(problem);
  return own == tasks_.end() || is_forgotten(own->second.state) ? State{} : own->second.state;
}

Strings ProblemTasks::unsettled() const {
  Strings problems;
  const std::scoped_lock lock{mutex_};
  for (const auto& [problem, task] : tasks_)
    if (!is_forgotten(task.state) && (task.state.running || !task.state.failure.empty())) problems.push_back(problem);
  return problems;
}

}  // namespace judge
