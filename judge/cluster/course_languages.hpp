#pragma once

#include "judge/cluster/definitions.hpp"
#include "judge/cluster/heartbeat.hpp"
#include "judge/language/judgehost.hpp"

namespace judge::cluster {

/// A worker as the course sees it.
struct AdmittedWorker {
  /// With only the languages that it defines as the course does, and a reason for each of the others.
  WorkerInfo info;
  // Two kinds of declined language, which the log treats apart.
  Strings not_installed;
  Strings defined_differently;
  std::string why_different;  ///< With the remedy.
};

/// A daemon's languages as its workers get them, and which of a worker's count as the same. It never changes, so
/// the definitions are hashed only once.
class CourseLanguages {
 public:
  explicit CourseLanguages(const Judgehost& judgehost);

  [[nodiscard]] const std::string& json() const { return json_; }
  [[nodiscard]] const Hash& hash() const { return hash_; }

  /// The queue from which workers with these definitions take that language.
  [[nodiscard]] std::string queue(const std::string& language) const;

  [[nodiscard]] AdmittedWorker admit(const Heartbeat& heartbeat) const;

 private:
  std::string json_;
  Hash hash_;
  Strings ids_;
  Fingerprints fingerprints_, first_release_;
};

}  // namespace judge::cluster
