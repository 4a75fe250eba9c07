#include "judge/cluster/worker_changes.hpp"

#include <fmt/format.h>

namespace judge::cluster {

Strings describe_changes(const AdmittedWorker& worker, const WorkerInfo& before) {
  const std::string& name = worker.info.name;
  const size_t slots = worker.info.slots;
  const bool was_present = before.slots > 0;
  if (slots == 0) return was_present ? Strings{"the worker " + name + " leaves"} : Strings{};

  Strings lines;
  if (slots != before.slots) lines.push_back("the worker " + name + " has " + counted(slots, "slot"));
  Strings differing;
  for (const auto& [language, reason] : worker.info.declined) {
    const bool is_known = was_present && before.declined.contains(language);
    const bool was_never_installed = contains(worker.not_installed, language) && !contains(before.languages, language);
    if (is_known || was_never_installed) continue;
    if (contains(worker.defined_differently, language))
      differing.push_back(language);
    else
      lines.push_back(fmt::format("{} gets no jobs in {}: {}", name, language, reason));
  }
  if (!differing.empty())
    lines.push_back(fmt::format("{} gets no jobs in {}, which this course defines differently: {}", name,
                                join(differing, ", "), worker.why_different));
  return lines;
}

}  // namespace judge::cluster
