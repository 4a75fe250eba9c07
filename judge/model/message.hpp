// What the judge tells people. A message's text gives the cause and the remedy in words that hold in a terminal, on the
// site and in the API alike, so it names no flag, command or field. Where the front ends offer the remedy in different
// ways, the message also carries it as a value, and each front end adds its own way: see judge/cli/remedies.cpp.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace judge {

enum class Remedy : uint8_t {
  None,
  // Files and problems.
  StateEncoding,
  StateLanguage,
  StateLimits,
  StateTimeLimit,
  GiveInputs,
  GiveSolution,
  NameTests,
  GiveGenerator,
  MakeProblem,
  ExportProblem,
  Replace,
  // A class's work.
  NameBatch,
  ChooseProblem,
  MapFiles,
  SkipFiles,
  Preview,
  NameColumn,
  StateEarlierId,
  // Assignments and submissions.
  NameAssignment,
  StateTime,
  StateTimeOrExtend,
  StateAssignmentAndTime,
  MoveSitting,
  GiveAttempts,
  SetZone,
  SetSlipDays,
  ListDecisions,
  ListSubmissions,
  RejudgeWithdrawn,
  MakeDraft,
  StateStart,
  TakeJuryAccounts,
  // People.
  ListUsers,
  MergeUsers,
  ResetKey,
  RemoveAccount,
  GiveKey,
  // The installation.
  ChooseDataFolder,
  ChooseCache,
  ChooseListenAddress,
  BackUp,
  CheckInstallation,
  StartDaemon,
  CheckBrokerAddress,
  CheckBrokerCredentials,
  CheckBrokerCertificates,
};

constexpr auto names_of(Remedy) {
  return std::array{"none",
                    "state_encoding",
                    "state_language",
                    "state_limits",
                    "state_time_limit",
                    "give_inputs",
                    "give_solution",
                    "name_tests",
                    "give_generator",
                    "make_problem",
                    "export_problem",
                    "replace",
                    "name_batch",
                    "choose_problem",
                    "map_files",
                    "skip_files",
                    "preview",
                    "name_column",
                    "state_earlier_id",
                    "name_assignment",
                    "state_time",
                    "state_time_or_extend",
                    "state_assignment_and_time",
                    "move_sitting",
                    "give_attempts",
                    "set_zone",
                    "set_slip_days",
                    "list_decisions",
                    "list_submissions",
                    "rejudge_withdrawn",
                    "make_draft",
                    "state_start",
                    "take_jury_accounts",
                    "list_users",
                    "merge_users",
                    "reset_key",
                    "remove_account",
                    "give_key",
                    "choose_data_folder",
                    "choose_cache",
                    "choose_listen_address",
                    "back_up",
                    "check_installation",
                    "start_daemon",
                    "check_broker_address",
                    "check_broker_credentials",
                    "check_broker_certificates"};
}
static_assert(names_of(Remedy{}).size() == static_cast<size_t>(Remedy::CheckBrokerCertificates) + 1);

struct Message {
  Message() = default;
  Message(std::string words, Remedy what_to_do = Remedy::None) : text{std::move(words)}, remedy{what_to_do} {}
  Message(const char* words, Remedy what_to_do = Remedy::None) : text{words}, remedy{what_to_do} {}

  [[nodiscard]] bool empty() const { return text.empty(); }
  auto operator<=>(const Message&) const = default;

  std::string text;
  Remedy remedy = Remedy::None;
};
using Messages = std::vector<Message>;

/// Where a daemon or a worker tells its operator what happens.
using Log = std::function<void(const Message&)>;

/// Says where or in what the message came up, and keeps its remedy.
inline Message prefixed(const std::string& prefix, const Message& message) {
  return {prefix + message.text, message.remedy};
}

inline std::vector<std::string> texts_of(const Messages& messages) {
  std::vector<std::string> texts;
  texts.reserve(messages.size());
  for (const Message& message : messages) texts.push_back(message.text);
  return texts;
}

}  // namespace judge
