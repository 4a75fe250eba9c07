#include "judge/http/feeds.hpp"

#include <set>

#include "judge/service/access.hpp"
#include "judge/service/query.hpp"
#include "judge/wire/json.hpp"

namespace judge::http {
namespace {

using Clock = std::chrono::steady_clock;

class VerdictFeed final : public Feed {
 public:
  VerdictFeed(Course& course, Viewer viewer, SubmissionId id, Extras extras, Millis patience, bool with_feedback)
      : course_{course},
        viewer_{std::move(viewer)},
        id_{id},
        extras_{extras},
        deadline_{Clock::now() + patience},
        with_feedback_{with_feedback} {}

  void start(std::function<void()> wake) override {
    subscription_ = course_.dispatcher.events().listen(id_, {.on_finished = std::move(wake)});
  }

  Piece next(bool closing) override {
    const Submission submission = show_submission(course_, viewer_, id_, extras_);
    const bool pending = submission.status != Status::Done || (with_feedback_ && submission.explaining);
    if (pending && !closing && Clock::now() < deadline_) return {};
    return {to_json(submission) + "\n", true};
  }

 private:
  Course& course_;
  Viewer viewer_;
  SubmissionId id_;
  Extras extras_;
  Clock::time_point deadline_;
  bool with_feedback_;
  Events::Subscription subscription_;
};

class EventFeed final : public Feed {
 public:
  EventFeed(Course& course, Viewer viewer, SubmissionId id) : course_{course}, viewer_{std::move(viewer)}, id_{id} {}

  void start(std::function<void()> wake) override {
    const auto on_test = [this, wake](const TestResult& test) {
      const std::scoped_lock lock{mutex_};
      heard_.push_back(test);
      wake();
    };
    subscription_ = course_.dispatcher.events().listen(id_, {on_test, wake});
  }

  Piece next(bool) override {
    Submission submission = show_submission(course_, viewer_, id_);
    const bool done = submission.status == Status::Done;
    if (!done) {
      const std::scoped_lock lock{mutex_};
      submission.judgement = {.tests = std::exchange(heard_, {})};
      submission = shown_to(viewer_, std::move(submission)).value();
    }
    std::string text;
    for (const TestResult& test : submission.judgement.tests)
      if (test.verdict && sent_.insert(test.name).second) text += event("test", to_json(test));
    if (done) text += event("done", to_json(submission));
    // Keeps proxies from closing it, and shows when the client has gone.
    if (text.empty() && Clock::now() - spoke_ > std::chrono::seconds{10}) text = ": waiting\n\n";
    if (!text.empty()) spoke_ = Clock::now();
    return {text, done};
  }

 private:
  static std::string event(const std::string& name, const std::string& json) {
    return "event: " + name + "\ndata: " + json + "\n\n";
  }

  Course& course_;
  Viewer viewer_;
  SubmissionId id_;
  std::set<std::string> sent_;
  Clock::time_point spoke_;
  std::mutex mutex_;
  std::vector<TestResult> heard_;
  Events::Subscription subscription_;
};

}  // namespace

std::shared_ptr<Feed> verdict_feed(Course& course, const Viewer& viewer, SubmissionId id, Extras extras,
                                   Millis patience, bool with_feedback) {
  return std::make_shared<VerdictFeed>(course, viewer, id, extras, patience, with_feedback);
}

Response event_stream(Course& course, const Viewer& viewer, SubmissionId id) {
  return {.headers = {{"content-type", "text/event-stream"}, {"x-accel-buffering", "no"}},
          .feed = std::make_shared<EventFeed>(course, viewer, show_submission(course, viewer, id).id),
          .streamed = true};
}

}  // namespace judge::http
