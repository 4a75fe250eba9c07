#pragma once

#include "judge/cluster/broker.hpp"
#include "judge/cluster/own_languages.hpp"
#include "judge/language/judgehost.hpp"
#include "judge/model/cluster.hpp"

namespace judge::cluster {

/// A worker's process. It waits for a daemon, judges in that daemon's languages, and starts afresh when they change.
/// For one thread.
class WorkerNode {
 public:
  /// Throws if this machine cannot judge, or its own languages.yaml cannot be read.
  WorkerNode(Broker& broker, Judgehost::Options options, const std::string& name);
  WorkerNode(const WorkerNode&) = delete;
  WorkerNode& operator=(const WorkerNode&) = delete;
  ~WorkerNode();

  /// With this machine's own languages, before it has those of a course.
  [[nodiscard]] const WorkerInfo& self() const { return self_; }

  /// Returns when `stop` fires, and has then told the daemon to send no more. Jobs may still be under way.
  void run(const std::stop_token& stop);
  [[nodiscard]] size_t busy() const;
  /// Returns when the jobs under way are finished or `give_up` fires.
  void drain(const std::stop_token& give_up);

 private:
  class CourseWorkers;

  /// Starts afresh with the languages that have this hash. It is empty for a daemon of release 1.0.
  void adopt(const Hash& course_languages);
  /// Looks for the daemon once, and adopts its languages if they are new.
  void follow_daemon();

  Broker& broker_;
  Judgehost::Options options_;
  OwnLanguages own_;
  WorkerInfo self_;
  TroubleLog trouble_;
  Time silent_since_;  ///< When a daemon last answered, or there was no connection to ask over.
  std::optional<Hash> adopted_;
  std::unique_ptr<CourseWorkers> course_workers_;
};

}  // namespace judge::cluster
