#include "judge/grading/schedule.hpp"

#include <deque>
#include <mutex>
#include <thread>

namespace judge {
namespace {

void fill_in(TestResult& result, TestResult found) {
  found.name = result.name;
  found.sample = result.sample;
  found.key = result.key;
  result = std::move(found);
}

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
    for (; announced_ < plan_.size() && results_[plan_[announced_]].verdict; ++announced_)
      if (on_test_) on_test_(results_[plan_[announced_]]);
  }

  const Group& tree_;
  std::vector<TestResult>& results_;
  const OnTest& on_test_;
  std::mutex mutex_;
  std::vector<bool> started_;
  std::vector<size_t> plan_;
  size_t announced_ = 0;
  std::exception_ptr error_;
};

}  // namespace

Scored run_needed(const Group& tree, std::vector<TestResult>& results, const std::function<TestResult(size_t)>& run,
                  const OnTest& on_test, const IdleCores& idle_cores, const Grader& grader) {
  Schedule schedule{tree, results, on_test};
  {
    std::deque<std::jthread> helpers;
    do {
      while (idle_cores && helpers.size() < idle_cores())
        helpers.emplace_back([&, rank = helpers.size()] {
          while (rank < idle_cores() && schedule.run_next(run)) {
          }
        });
    } while (schedule.run_next(run));
  }
  schedule.rethrow();

  // The plan is made without the grader, which is slow and may want a test that the plan has dropped.
  Scored scored = score(tree, results, grader);
  const auto is_missing = [&](size_t index) { return !results[index].verdict; };
  for (; std::ranges::any_of(scored.tests, is_missing); scored = score(tree, results, grader)) {
    const size_t index = *std::ranges::find_if(scored.tests, is_missing);
    fill_in(results[index], run(index));
  }
  std::vector<bool> counts(results.size());
  for (const size_t index : scored.tests) counts[index] = true;
  for (size_t i = 0; i < results.size(); ++i)
    if (!counts[i]) results[i] = {.name = results[i].name, .sample = results[i].sample};
  return scored;
}

}  // namespace judge
