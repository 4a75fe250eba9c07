#include "judge/grading/checker_run.hpp"

namespace judge {
namespace {

constexpr const char* kInputFile = "judge.in";
constexpr const char* kAnswerFile = "judge.ans";
constexpr const char* kOutputFile = "judge.out";

Strings file_arguments_for(ProtocolKind protocol) {
  if (protocol == ProtocolKind::Testlib) return {kInputFile, kOutputFile, kAnswerFile};
  return {kInputFile, kAnswerFile, "./"};  // The last is the folder for its feedback files.
}

}  // namespace

CheckerRun::CheckerRun(Judgehost& judgehost, const Helper& helper, const Rules& rules, const TestRules& test,
                       const sandbox::Input& input, const Fd& answer)
    : rules_{rules},
      is_secret_{test.secret},
      folder_{judgehost.sandbox().folder()},
      request_{helper.request_in(folder_)} {
  sandbox::copy_all(input.reader(), folder_.create(kInputFile));
  folder_.share(answer, kAnswerFile);
  request_.permissions = sandbox::kTool;
  request_.limits.scratch = 128 * kMiB;
  // It may change or remove what it wrote in an earlier pass.
  if (rules.task.is_multi_pass()) request_.leavings = sandbox::Leavings::AllChanges;
  append(request_.argv, file_arguments_for(rules.protocol.kind));
  append(request_.argv, test.checker_arguments);
}

void CheckerRun::put_output(const Fd& output) const { sandbox::copy_all(output, folder_.create(kOutputFile)); }

Fd CheckerRun::written_output() const {
  const Path written = folder_.path() / kOutputFile;
  return fs::exists(written) ? Fd::open(written, O_RDONLY) : sandbox::Input{}.reader();
}

std::map<std::string, std::string> CheckerRun::feedback_files() const {
  const Bytes longest = rules_.task.is_multi_pass() ? kMiB : 16 * kKiB;  // The last pass's words come last.
  std::map<std::string, std::string> files;
  for (const char* name : {"judgemessage.txt", "teammessage.txt", "score.txt", "score_multiplier.txt", kNextPassFile})
    if (fs::is_regular_file(folder_.path() / name))
      files[name] = read_all(Fd::open(folder_.path() / name, O_RDONLY), longest);
  return files;
}

Ruling CheckerRun::ruling(Helper::Result& result, ProgramKind kind) const {
  result.failure = failure_of(result.report, request_.limits);
  std::map<std::string, std::string> files = feedback_files();
  Ruling found = read_ruling(result, files, rules_.protocol, rules_.task.is_multi_pass());
  // Only what is written for the team is sure not to give a secret input away.
  if (found.verdict != Verdict::JE) {
    if (is_secret_) found.message = brief_message(files["teammessage.txt"]);
    return found;
  }
  const std::string who = "the problem's " + name_of(kind);
  if (is_secret_) return {.verdict = Verdict::JE, .message = who + " failed"};
  found.message = who + " " + found.message;
  return found;
}

std::optional<sandbox::Input> CheckerRun::start_next_pass() const {
  const Path next = folder_.path() / kNextPassFile;
  if (!fs::is_regular_file(next)) return {};
  sandbox::Input input{Fd::open(next, O_RDONLY)};
  fs::remove(next);
  sandbox::remove_tree(folder_.path() / kInputFile);
  sandbox::copy_all(input.reader(), folder_.create(kInputFile));
  return input;
}

}  // namespace judge
