#include "judge/grading/schedule.hpp"

#include <deque>
#include <mutex>
#include <thread>

namespace judge {
namespace {

void fill_in(TestResult& result, TestResult found) {
  found.name = result.name;
  found.title = result.title;
  found.sample = result.sample;
  found.key = result.key;
  result = std::move(found);
}

/// Hands out the tests that the score needs to any number of threads, and announces their results in order.
class Schedule {
 public:
  Schedule(const Group& tree, std::vector<TestResult>& results, const OnTest& on_test)
      : tree_{tree}, results_{results}, on_test_{on_test}, started_(results.size()), plan_{score(tree, results).tests} {
    announce();
  }

  /// Returns false when there is nothing left to start.
  bool run_next(const std::function<TestResult(size_t)>& run) noexcept {
    try {
      const std::optional<size_t> index = take();
      if (index) record(*index, run(*index));
      return index.has_value();
    } catch (...) {
      const std::scoped_lock lock{mutex_};
      if (!error_) error_ = std::current_exception();
      return false;
    }
  }

  void rethrow() const {
    if (error_) std::rethrow_exception(error_);
  }

 private:
  std::optional<size_t> take() {
    const std::scoped_lock lock{mutex_};
    for (size_t place = announced_; place < plan_.size() && !error_; ++place) {
      const size_t index = plan_[place];
      if (started_[index] || results_[index].verdict) continue;
      started_[index] = true;
      return index;
    }
    return {};
  }

  void record(size_t index, TestResult found) {
    const std::scoped_lock lock{mutex_};
    TestResult& result = results_[index];
    fill_in(result, std::move(found));
    // A failure can only shorten the plan, and never the part of it that is announced.
    if (result.verdict != Verdict::AC) plan_ = score(tree_, results_).tests;
    announce();
  }

  void announce() {
    while (announced_ < plan_.size()) {
      const TestResult& next = results_[plan_[announced_]];
      if (!next.verdict) return;
      if (on_test_) on_test_(next);
      ++announced_;
    }
  }

  const Group& tree_;
  std::vector<TestResult>& results_;
  const OnTest& on_test_;
  std::mutex mutex_;
  std::vector<bool> started_;
  std::vector<size_t> plan_;  ///< The tests that are needed, in order, if all that have no verdict yet pass.
  size_t announced_ = 0;
  std::exception_ptr error_;
};

/// Runs tests on this thread, and on one more for each idle core. An extra thread ends once its core is wanted again.
void run_on_idle_cores(Schedule& schedule, const std::function<TestResult(size_t)>& run, const IdleCores& idle_cores) {
  const auto run_while_idle = [&](size_t rank) {
    bool has_more = true;
    while (has_more && rank < idle_cores()) has_more = schedule.run_next(run);
  };
  std::deque<std::jthread> threads;
  bool has_more = true;
  while (has_more) {
    while (idle_cores && threads.size() < idle_cores()) threads.emplace_back(run_while_idle, threads.size());
    has_more = schedule.run_next(run);
  }
}

/// The plan is made without the grader, which is slow and may want a test that the plan has dropped.
Scored score_and_run_missing(const Group& tree, std::vector<TestResult>& results,
                             const std::function<TestResult(size_t)>& run, const Grader& grader) {
  const auto is_missing = [&](size_t index) { return !results[index].verdict; };
  while (true) {
    Scored scored = score(tree, results, grader);
    const auto missing = std::ranges::find_if(scored.tests, is_missing);
    if (missing == scored.tests.end()) return scored;
    fill_in(results[*missing], run(*missing));
  }
}

void drop_unneeded_results(std::vector<TestResult>& results, const std::vector<size_t>& needed) {
  std::vector<bool> is_needed(results.size());
  for (const size_t index : needed) is_needed[index] = true;
  for (size_t i = 0; i < results.size(); ++i)
    if (!is_needed[i]) results[i] = {.name = results[i].name, .sample = results[i].sample};
}

}  // namespace

Scored run_needed(const Group& tree, std::vector<TestResult>& results, const std::function<TestResult(size_t)>& run,
                  const OnTest& on_test, const IdleCores& idle_cores, const Grader& grader) {
  Schedule schedule{tree, results, on_test};
  run_on_idle_cores(schedule, run, idle_cores);
  schedule.rethrow();
  Scored scored = score_and_run_missing(tree, results, run, grader);
  drop_unneeded_results(results, scored.tests);
  return scored;
}

}  // namespace judge
