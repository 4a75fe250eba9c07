#include "judge/cluster/worker_node.hpp"

#include "judge/cluster/first_release.hpp"
#include "judge/cluster/language_survey.hpp"
#include "judge/cluster/protocol.hpp"
#include "judge/cluster/remote_job_source.hpp"
#include "judge/cluster/waiting.hpp"
#include "judge/worker/workers.hpp"

namespace judge::cluster {

using namespace std::chrono_literals;

/// All that depends on one set of language definitions.
class WorkerNode::Engine {
 public:
  /// `self` has no languages yet.
  Engine(Broker& broker, Workbench::Options options, Fingerprints fingerprints, WorkerInfo self)
      : broker_{broker},
        self_{std::move(self)},
        bench_{fetching(std::move(options))},
        survey_{bench_, std::move(fingerprints)},
        courier_{broker, bench_.cache(), survey_.fill_in(self_),
                 [this](const std::string& language, const std::stop_token& stop) { return takes(language, stop); }},
        workers_{bench_, courier_, self_.name},
        surveyor_{[this](const std::stop_token& stop) { keep_surveying(stop); }} {}
  Engine(const Engine&) = delete;
  Engine& operator=(const Engine&) = delete;
  ~Engine() { courier_.leave(); }

  Courier& courier() { return courier_; }
  Workers& workers() { return workers_; }

 private:
  Workbench::Options fetching(Workbench::Options options) {
    options.fetch = [this](const Hash& content, const Fd& into) { courier_.fetch(content, into); };
    return options;
  }

  bool takes(const std::string& language, const std::stop_token& stop) {
    if (survey_.passes(language, stop)) return true;
    announce();
    return false;
  }

  void announce() {
    const std::scoped_lock lock{announcing_};
    const WorkerInfo worker = survey_.fill_in(self_);
    for (const std::string& lost : courier_.offer_languages(worker))
      broker_.log("taking no more jobs in " + lost + ": " + worker.declined.at(lost));
  }

  void keep_surveying(const std::stop_token& stop) {
    for (Millis pause = 5s; !wait_until(stop, pause);) {
      const Time began = now();
      try {
        survey_.refresh(stop);
        announce();
      } catch (const std::exception& error) {
        if (!stop.stop_requested()) broker_.log(std::string{"cannot look at the languages: "} + error.what());
      }
      pause = std::clamp<Millis>(10 * (now() - began), 5s, 5min);  // A slow self-test must leave the cores to the jobs.
    }
  }

  Broker& broker_;
  WorkerInfo self_;
  std::mutex announcing_;
  Workbench bench_;
  LanguageSurvey survey_;
  Courier courier_;
  Workers workers_;
  std::jthread surveyor_;
};

WorkerNode::WorkerNode(Broker& broker, Workbench::Options options, const std::string& name)
    : broker_{broker},
      options_{std::move(options)},
      own_{options_.installation, options_.more_languages},
      trouble_{broker.logger(), "found the daemon"} {
  options_.languages = own_.alone();
  options_.check_toolchain = [this](const Toolchain& toolchain) { own_.check_grants(toolchain); };
  Workbench bench{options_};
  bench.sandbox();
  self_ = LanguageSurvey{bench, fingerprints_of(bench.languages())}.fill_in({.name = name, .slots = bench.jobs()});
}

WorkerNode::~WorkerNode() = default;

void WorkerNode::adopt(const Hash& course_languages) {
  Workbench::Options options = options_;
  Fingerprints fingerprints;
  if (course_languages.empty()) {
    fingerprints = first_release_fingerprints(options.installation, options.more_languages);
  } else {
    const auto text =
        download_text([&](const std::string& subject) { return ask_once(broker_, subject); }, course_languages);
    if (!text) throw sandbox::Cancelled{};
    options.languages = own_.with(definitions_from_json(*text));
    fingerprints = fingerprints_of(*options.languages);
  }
  // The jobs under way were another daemon's, and ended with it.
  adopted_.reset();
  engine_.reset();
  engine_ = std::make_unique<Engine>(
      broker_, std::move(options), std::move(fingerprints),
      WorkerInfo{.name = self_.name, .slots = self_.slots, .course_languages = course_languages});
  adopted_ = course_languages;
}

void WorkerNode::run(const std::stop_token& stop) {
  constexpr auto kPatience = 10s;  // A silent broker has been given up by then.
  Time found_at = now();
  do {
    try {
      if (const auto daemon = find_daemon(broker_)) {
        found_at = now();
        if (daemon->languages != adopted_) adopt(daemon->languages);
        trouble_.clear();
      } else if (!broker_.connection()) {
        found_at = now();  // The broker says what is wrong.
      } else if (now() > found_at + kPatience) {
        trouble_.set(
            {"no daemon answers on this NATS account; start one with the same address of NATS", Remedy::StartDaemon});
      }
    } catch (const sandbox::Cancelled&) {
      continue;  // The daemon went away in mid-answer.
    } catch (const std::exception& error) {
      trouble_.set(std::string{"cannot take up the course's languages: "} + error.what());
    }
  } while (!wait_until(stop, engine_ || trouble_.get() ? 1s : 100ms));
  if (engine_) engine_->courier().leave();
}

size_t WorkerNode::busy() const { return engine_ ? engine_->workers().busy() : 0; }

void WorkerNode::drain(const std::stop_token& impatience) {
  if (engine_) engine_->workers().drain(impatience);
}

}  // namespace judge::cluster
