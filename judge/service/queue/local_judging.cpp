#include "judge/service/queue/local_judging.hpp"

#include "judge/worker/workers.hpp"

namespace judge {
namespace {

/// Hears when any job of this process ends.
class FinishedJobs {
 public:
  explicit FinishedJobs(Events& events)
      : subscription_{events.listen(Events::kEverySubmission, {.on_finished = [this] { note_one(); }})} {}

  /// Whether one has ended since the last call, or does so shortly.
  bool wait_for_one(const std::stop_token& stop) {
    constexpr Millis kLongestWait{250};
    std::unique_lock lock{mutex_};
    changed_.wait_for(lock, stop, kLongestWait, [this] { return any_; });
    return std::exchange(any_, false);
  }

 private:
  void note_one() {
    const std::scoped_lock lock{mutex_};
    any_ = true;
    changed_.notify_one();
  }

  std::mutex mutex_;
  std::condition_variable_any changed_;
  bool any_ = false;
  Events::Subscription subscription_;
};

}  // namespace

void judge_locally(Course& course, const std::vector<SubmissionId>& ids, const OnProgress& on_progress,
                   store::JobKind kind) {
  constexpr size_t kSubmissionsPerMsOfPause = 20;
  FinishedJobs finished{course.events()};
  const Workers workers{course.judgehost, course.dispatcher};

  std::vector<SubmissionId> left = ids;
  while (true) {
    left = course.database.read([&](store::Connection& db) { return store::unfinished(db, left, kind); });
    if (on_progress) on_progress(ids.size() - left.size(), ids.size());
    if (left.empty()) return;
    if (course.stop.stop_requested()) throw sandbox::Cancelled{};
    if (const auto obstacle = course.dispatcher.obstacle()) throw std::runtime_error{*obstacle};
    // A long list is not worth reading again after every verdict.
    std::this_thread::sleep_for(Millis{left.size() / kSubmissionsPerMsOfPause});

    const bool is_idle = !finished.wait_for_one(course.stop) && workers.busy() == 0;
    if (!is_idle) continue;
    // Another command that had these jobs may have ended.
    course.database.write([&](store::Connection& db) { store::adopt_jobs(db, left, *course.dispatcher.runner()); });
    course.dispatcher.wake();
  }
}

std::vector<SubmissionId> inherit_submissions(Course& course) {
  course.dispatcher.recover();
  return course.database.read(
      [&](store::Connection& db) { return store::reserved_for(db, *course.dispatcher.runner()); });
}

}  // namespace judge
