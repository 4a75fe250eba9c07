#include "judge/cluster/worker_node.hpp"

#include "judge/cluster/first_release.hpp"
#include "judge/cluster/language_survey.hpp"
#include "judge/cluster/protocol.hpp"
#include "judge/cluster/remote_job_source.hpp"
#include "judge/cluster/waiting.hpp"
#include "judge/worker/workers.hpp"

namespace judge::cluster {

using namespace std::chrono_literals;

/// The worker threads, and all else that depends on one course's language definitions.
class WorkerNode::CourseWorkers {
 public:
  /// `self` has no languages yet.
  CourseWorkers(Broker& broker, Judgehost::Options options, Fingerprints fingerprints, WorkerInfo self)
      : broker_{broker},
        self_{std::move(self)},
        judgehost_{with_fetch(std::move(options))},
        survey_{judgehost_, std::move(fingerprints)},
        source_{broker, judgehost_.cache(), survey_.heartbeat_of(self_),
                [this](const std::string& language, const std::stop_token& stop) { return takes(language, stop); }},
        workers_{judgehost_, source_, self_.name},
        survey_thread_{[this](const std::stop_token& stop) { keep_surveying(stop); }} {}
  CourseWorkers(const CourseWorkers&) = delete;
  CourseWorkers& operator=(const CourseWorkers&) = delete;
  ~CourseWorkers() { source_.leave(); }

  RemoteJobSource& source() { return source_; }
  Workers& workers() { return workers_; }

 private:
  Judgehost::Options with_fetch(Judgehost::Options options) {
    options.fetch = [this](const Hash& content, const Fd& into) { source_.fetch(content, into); };
    return options;
  }

  bool takes(const std::string& language, const std::stop_token& stop) {
    if (survey_.passes(language, stop)) return true;
    announce();
    return false;
  }

  void announce() {
    const std::scoped_lock lock{announcing_};
    const Heartbeat heartbeat = survey_.heartbeat_of(self_);
    const Strings lost_languages = source_.update_languages(heartbeat);
    for (const std::string& lost : lost_languages)
      broker_.log("taking no more jobs in " + lost + ": " + heartbeat.worker.declined.at(lost));
  }

  void keep_surveying(const std::stop_token& stop) {
    constexpr Millis kShortestPause = 5s;
    constexpr Millis kLongestPause = 5min;
    constexpr int kPausePerSurveyTime = 10;  // A slow self-test must leave the cores to the jobs.
    Millis pause = kShortestPause;
    while (!sleep_unless_stopped(stop, pause)) {
      const Time began = now();
      try {
        survey_.refresh(stop);
        announce();
      } catch (const std::exception& error) {
        if (!stop.stop_requested()) broker_.log(prefixed("cannot look at the languages: ", message_of(error)));
      }
      pause = std::clamp<Millis>(kPausePerSurveyTime * (now() - began), kShortestPause, kLongestPause);
    }
  }

  Broker& broker_;
  WorkerInfo self_;
  std::mutex announcing_;
  Judgehost judgehost_;
  LanguageSurvey survey_;
  RemoteJobSource source_;
  Workers workers_;
  std::jthread survey_thread_;
};

WorkerNode::WorkerNode(Broker& broker, Judgehost::Options options, const std::string& name)
    : broker_{broker},
      options_{std::move(options)},
      own_{options_.installation, options_.more_languages},
      trouble_{broker.logger(), "found the daemon"} {
  options_.languages = own_.alone();
  options_.check_toolchain = [this](const Toolchain& toolchain) { own_.check_grants(toolchain); };
  Judgehost judgehost{options_};
  judgehost.sandbox();  // Throws if this machine cannot run one.
  const LanguageSurvey survey{judgehost, fingerprints_of(judgehost.languages())};
  self_ = survey.heartbeat_of({.name = name, .slots = judgehost.jobs()}).worker;
}

WorkerNode::~WorkerNode() = default;

void WorkerNode::adopt(const Hash& course_languages) {
  Judgehost::Options options = options_;
  Fingerprints fingerprints;
  if (course_languages.empty()) {
    fingerprints = first_release_fingerprints(options.installation, options.more_languages);
  } else {
    const auto text = download_text([&](const std::string& subject) { return request_from_daemon(broker_, subject); },
                                    course_languages);
    if (!text) throw sandbox::Cancelled{};
    options.languages = own_.with(definitions_from_json(*text));
    fingerprints = fingerprints_of(*options.languages);
  }
  // The jobs under way were another daemon's, and ended with it.
  adopted_.reset();
  course_workers_.reset();
  course_workers_ = std::make_unique<CourseWorkers>(
      broker_, std::move(options), std::move(fingerprints),
      WorkerInfo{.name = self_.name, .slots = self_.slots, .course_languages = course_languages});
  adopted_ = course_languages;
}

void WorkerNode::follow_daemon() try {
  constexpr auto kSilenceBeforeWarning = 10s;  // If it is the broker that is silent, its connection is gone by then.
  if (const auto daemon = find_daemon(broker_)) {
    silent_since_ = now();
    const bool is_adopted = adopted_ && *adopted_ == daemon->languages;
    if (!is_adopted) adopt(daemon->languages);
    trouble_.clear();
  } else if (!broker_.connection()) {
    silent_since_ = now();  // The broker says what is wrong.
  } else if (now() > silent_since_ + kSilenceBeforeWarning) {
    trouble_.set(
        {"no daemon answers on this NATS account; start one with the same address of NATS", Remedy::StartDaemon});
  }
} catch (const sandbox::Cancelled&) {
  return;  // The daemon went away in mid-answer.
} catch (const std::exception& error) {
  trouble_.set(prefixed("cannot take up the course's languages: ", message_of(error)));
}

void WorkerNode::run(const std::stop_token& stop) {
  silent_since_ = now();
  Millis pause{};
  do {
    follow_daemon();
    const bool is_starting = !course_workers_ && !trouble_.get();
    pause = is_starting ? 100ms : 1s;
  } while (!sleep_unless_stopped(stop, pause));
  if (course_workers_) course_workers_->source().leave();
}

size_t WorkerNode::busy() const { return course_workers_ ? course_workers_->workers().busy() : 0; }

void WorkerNode::drain(const std::stop_token& give_up) {
  if (course_workers_) course_workers_->workers().drain(give_up);
}

}  // namespace judge::cluster
