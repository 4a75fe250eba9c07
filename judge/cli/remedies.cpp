#include "judge/cli/remedies.hpp"

namespace judge::cli {
namespace {

std::string how_to(Remedy remedy) {
  switch (remedy) {
    case Remedy::None: break;
    case Remedy::StateEncoding: return "--encoding NAME";
    case Remedy::StateLanguage: return "--language ID";
    case Remedy::StateLimits:
      return "`submit` and `grade` take --time 1s --memory 256MB, and so does `judge problem new`";
    case Remedy::StateTimeLimit: return "--time TIME";
    case Remedy::GiveInputs: return "--inputs PATH";
    case Remedy::GiveSolution: return "--solution FILE";
    case Remedy::NameTests: return "--tests DIR";
    case Remedy::GiveGenerator: return "--generator FILE, or --input-format FILE";
    case Remedy::MakeProblem: return "`judge problem new`";
    case Remedy::ExportProblem: return "`judge problem export`";
    case Remedy::Replace: return "--replace";
    case Remedy::NameBatch: return "--name BATCH";
    case Remedy::ChooseProblem: return "--problem PROBLEM, or --map 'PATTERN=PROBLEM'";
    case Remedy::MapFiles: return "--map 'PATTERN=PROBLEM'";
    case Remedy::SkipFiles: return "--map 'PATTERN=skip'";
    case Remedy::Preview: return "--dry-run";
    case Remedy::NameColumn: return "--column NAME";
    case Remedy::StateEarlierId: return "--renamed OLD=NEW";
    case Remedy::NameAssignment: return "--assignment NAME";
    case Remedy::StateTime: return "--at TIME";
    case Remedy::StateTimeOrExtend: return "--at TIME, or `judge extend`";
    case Remedy::StateAssignmentAndTime: return "--assignment NAME --at TIME";
    case Remedy::MoveSitting: return "--from TIME";
    case Remedy::GiveAttempts: return "`judge extend --attempts`";
    case Remedy::SetZone: return "`judge course set --zone`";
    case Remedy::SetSlipDays: return "`judge course set --slip-days`";
    case Remedy::ListDecisions: return "`judge assignment show`";
    case Remedy::ListSubmissions: return "`judge verdicts`";
    case Remedy::RejudgeWithdrawn: return "`judge rejudge --id ID`, or `judge rejudge --withdrawn`";
    case Remedy::MakeDraft: return "--draft";
    case Remedy::StateStart: return "--start TIME";
    case Remedy::TakeJuryAccounts: return "--jury-accounts";
    case Remedy::ListUsers: return "`judge user list`";
    case Remedy::MergeUsers: return "`judge user merge`";
    case Remedy::ResetKey: return "`judge user reset`";
    case Remedy::RemoveAccount: return "`judge user remove`";
    case Remedy::GiveKey: return "--key KEY, or JUDGE_KEY";
    case Remedy::ChooseDataFolder: return "--data DIR";
    case Remedy::ChooseCache: return "JUDGE_CACHE";
    case Remedy::ChooseListenAddress: return "--listen HOST:PORT";
    case Remedy::BackUp: return "`judge backup`";
    case Remedy::CheckInstallation: return "`judge doctor`";
    case Remedy::StartDaemon: return "`judge serve`";
    case Remedy::CheckBrokerAddress: return "--nats URL, or JUDGE_NATS";
    case Remedy::CheckBrokerCredentials: return "--nats, JUDGE_NATS or --nats-creds";
    case Remedy::CheckBrokerCertificates: return "--nats-ca and --nats-cert";
  }
  return "";
}

}  // namespace

std::string with_remedy(const Message& message) {
  if (message.remedy == Remedy::None) return message.text;
  std::string text = message.text;
  const size_t before_full_stop = text.ends_with('.') ? text.size() - 1 : text.size();
  return text.insert(before_full_stop, " (" + how_to(message.remedy) + ")");
}

}  // namespace judge::cli
