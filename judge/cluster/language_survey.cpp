#include "judge/cluster/language_survey.hpp"

#include "judge/model/errors.hpp"
#include "judge/model/unicode.hpp"

namespace judge::cluster {

LanguageSurvey::LanguageSurvey(Judgehost& judgehost, Fingerprints fingerprints)
    : judgehost_{judgehost}, fingerprints_{std::move(fingerprints)} {
  refresh({});
}

std::optional<LanguageSurvey::Decline> LanguageSurvey::find_fault(const std::string& language, Check check,
                                                                  const std::stop_token& stop) {
  constexpr size_t kLongestCause = 400;  // It is in every heartbeat.
  try {
    const auto toolchain = judgehost_.toolchain(language);
    if (check == Check::WithSelfTest) judgehost_.self_tests().require(judgehost_, toolchain, stop);
    return std::nullopt;
  } catch (const BrokenToolchain& broken) {
    return Decline{.cause = Cause::FailedSelfTest,
                   .reason = "failed its self-test: " + shorten(broken.cause, kLongestCause)};
  } catch (const InputError& error) {
    const bool has_tools =
        contains(judgehost_.languages().job_ids(), language) && is_installed(judgehost_.languages().at(language));
    return Decline{.cause = has_tools ? Cause::NotAllowed : Cause::NotInstalled, .reason = error.what()};
  }
}

bool LanguageSurvey::has_failed_self_test(const std::string& language) const {
  const auto found = declined_.find(language);
  return found != declined_.end() && found->second.cause == Cause::FailedSelfTest;
}

bool LanguageSurvey::examine(const std::string& language, Check check, const std::stop_token& stop) {
  const std::optional<Decline> fault = find_fault(language, check, stop);
  const std::scoped_lock lock{mutex_};
  if (fault) {
    declined_[language] = *fault;
    return false;
  }
  // Finding the tools does not make up for a self-test that has failed on another thread meanwhile.
  if (check == Check::WithSelfTest || !has_failed_self_test(language)) declined_.erase(language);
  return true;
}

void LanguageSurvey::refresh(const std::stop_token& stop) {
  std::map<std::string, Check> checks;
  {
    const std::scoped_lock lock{mutex_};
    for (const auto& [id, fingerprint] : fingerprints_)
      checks[id] = has_failed_self_test(id) ? Check::WithSelfTest : Check::ToolsOnly;
  }
  for (const auto& [id, check] : checks) examine(id, check, stop);
}

bool LanguageSurvey::passes(const std::string& language, const std::stop_token& stop) {
  return fingerprints_.contains(language) && examine(language, Check::WithSelfTest, stop);
}

Heartbeat LanguageSurvey::heartbeat_of(WorkerInfo worker) const {
  const std::scoped_lock lock{mutex_};
  Strings not_installed;
  for (const auto& [id, decline] : declined_) {
    worker.declined[id] = decline.reason;
    if (decline.cause == Cause::NotInstalled) not_installed.push_back(id);
  }
  for (const std::string& id : judgehost_.languages().job_ids()) {
    if (declined_.contains(id) || !fingerprints_.contains(id)) continue;
    worker.languages.push_back(id);
    worker.definitions[id] = fingerprints_.at(id);
  }
  return {.worker = std::move(worker), .not_installed = std::move(not_installed)};
}

}  // namespace judge::cluster
