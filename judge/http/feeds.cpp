#include "judge/http/feeds.hpp"

#include <set>

#include "judge/http/api.hpp"
#include "judge/service/submissions/query.hpp"
#include "judge/service/visibility.hpp"
#include "judge/wire/json.hpp"

namespace judge::http {
namespace {

using Clock = std::chrono::steady_clock;

class VerdictFeed final : public Feed {
 public:
  VerdictFeed(const Call& call, Awaited awaited)
      : course_{call.course}, identify_{call.identify}, awaited_{std::move(awaited)} {}

  void start(std::function<void()> wake) override {
    subscription_ = course_.events().listen(awaited_.id, {.on_finished = std::move(wake)});
  }

  Piece next(bool closing) override try {
    const Viewer viewer = identify_();
    const Submission brief = show_submission(course_, viewer, awaited_.id, {.tests = false});
    const bool pending = brief.status != Status::Done || (awaited_.with_feedback && brief.explaining);
    if (pending && !closing && Clock::now() < deadline_) return {};
    Submission submission = show_submission(course_, viewer, awaited_.id, awaited_.extras);
    append(submission.warnings, awaited_.warnings);
    return {.bytes = to_json(submission) + "\n", .last = true};
  } catch (const InputError& error) {
    const auto [status, code] = status_of(error.refusal);
    return {.bytes = error_response(status, code, message_of(error)).body, .last = true, .status = status};
  }

 private:
  Course& course_;
  std::function<Viewer()> identify_;
  Awaited awaited_;
  Clock::time_point deadline_ = Clock::now() + awaited_.patience;
  Events::Subscription subscription_;
};

class EventFeed final : public Feed {
 public:
  EventFeed(const Call& call, SubmissionId id) : course_{call.course}, identify_{call.identify}, id_{id} {}

  void start(std::function<void()> wake) override {
    const auto on_test = [this, wake](const TestResult& test) {
      const std::scoped_lock lock{mutex_};
      new_tests_.push_back(test);
      wake();
    };
    subscription_ = course_.events().listen(id_, {.on_test = on_test, .on_finished = wake});
  }

  Piece next(bool) override try {
    const Viewer viewer = identify_();
    Submission submission = show_submission(course_, viewer, id_);
    const bool done = submission.status == Status::Done;
    if (!done) {
      const std::scoped_lock lock{mutex_};
      submission.judgement = {.tests = std::exchange(new_tests_, {})};
      submission = shown_to(viewer, std::move(submission)).value();
    }
    std::string text;
    for (const TestResult& test : submission.judgement.tests)
      if (test.verdict && sent_.insert(test.name).second) text += event("test", to_json(test));
    if (done) text += event("done", to_json(submission));
    if (text.empty()) text = heartbeat_.if_due();
    return {.bytes = text, .last = done};
  } catch (const InputError&) {
    return {.last = true};  // The client asks again, and is told why not.
  }

 private:
  static std::string event(const std::string& name, const std::string& json) {
    return "event: " + name + "\ndata: " + json + "\n\n";
  }

  Course& course_;
  std::function<Viewer()> identify_;
  SubmissionId id_;
  std::set<std::string> sent_;
  Heartbeat heartbeat_;
  std::mutex mutex_;
  std::vector<TestResult> new_tests_;
  Events::Subscription subscription_;
};

}  // namespace

std::shared_ptr<Feed> verdict_feed(const Call& call, Awaited awaited) {
  return std::make_shared<VerdictFeed>(call, std::move(awaited));
}

Response server_sent_events(std::shared_ptr<Feed> feed) {
  return {.headers = {{"content-type", "text/event-stream"}, {"x-accel-buffering", "no"}},
          .feed = std::move(feed),
          .streamed = true};
}

std::string Heartbeat::if_due() {
  if (last_ && Clock::now() - *last_ < std::chrono::seconds{10}) return "";
  last_ = Clock::now();
  return ": waiting\n\n";
}

Response event_stream(const Call& call, SubmissionId id) {
  return server_sent_events(std::make_shared<EventFeed>(call, show_submission(call.course, call.viewer, id).id));
}

}  // namespace judge::http
