#include "judge/cluster/course_languages.hpp"

#include "judge/cluster/first_release.hpp"
#include "judge/cluster/protocol.hpp"
#include "judge/files/hash.hpp"

namespace judge::cluster {

CourseLanguages::CourseLanguages(const Judgehost& judgehost)
    : json_{definitions_to_json(judgehost.languages())},
      hash_{hash_of(json_)},
      ids_{judgehost.languages().job_ids()},
      fingerprints_{fingerprints_of(judgehost.languages())},
      first_release_{first_release_fingerprints(judgehost.installation(), judgehost.more_languages())} {}

std::string CourseLanguages::queue(const std::string& language) const {
  const auto found = fingerprints_.find(language);
  return queue_of(language, found == fingerprints_.end() ? "" : found->second);
}

AdmittedWorker CourseLanguages::admit(const Heartbeat& heartbeat) const {
  const WorkerInfo& announced = heartbeat.worker;
  const bool is_first_release = announced.course_languages.empty();
  const Fingerprints& wanted = is_first_release ? first_release_ : fingerprints_;
  const auto is_defined_alike = [&](const std::string& id) {
    return wanted.contains(id) && announced.definitions.contains(id) && announced.definitions.at(id) == wanted.at(id);
  };

  AdmittedWorker worker{
      .info = {.name = announced.name,
               .slots = announced.slots,
               .definitions = announced.definitions,
               .course_languages = announced.course_languages},
      .not_installed = heartbeat.not_installed,
      .why_different =
          is_first_release
              ? "the worker is of release 1.0; upgrade it, or give it the course's languages.yaml"
              : "the worker's own languages.yaml changes more than paths; keep only tools and grants there"};
  for (const std::string& id : ids_) {
    const bool is_announced = contains(announced.languages, id);
    if (is_announced && is_defined_alike(id)) {
      worker.info.languages.push_back(id);
    } else if (is_announced) {
      worker.info.declined[id] = "defined differently: " + worker.why_different;
      worker.defined_differently.push_back(id);
    } else if (announced.declined.contains(id)) {
      worker.info.declined[id] = announced.declined.at(id);
    } else if (is_first_release) {
      worker.info.declined[id] = "not installed, or unknown to this worker of release 1.0; install it, or upgrade";
      worker.not_installed.push_back(id);
    } else {
      worker.info.declined[id] = "turned off in the worker's own languages.yaml";
    }
  }
  return worker;
}

}  // namespace judge::cluster
