#include "judge/grading/checker.hpp"

#include "judge/grading/compare.hpp"

namespace judge {
namespace {

constexpr const char* kInputFile = "judge.in";
constexpr const char* kAnswerFile = "judge.ans";
constexpr const char* kOutputFile = "judge.out";

Strings file_arguments_for(ProtocolKind protocol) {
  if (protocol == ProtocolKind::Testlib) return {kInputFile, kOutputFile, kAnswerFile};
  return {kInputFile, kAnswerFile, "./"};  // The last is the folder for its feedback files.
}

/// One run of a checker or an interactor, in a folder with its program and the test's files.
struct CheckerRun {
  CheckerRun(Judgehost& judgehost, const Helper& helper, const Protocol& problems_protocol, const TestRules& rules,
             const sandbox::Input& input, const Fd& answer)
      : protocol{problems_protocol},
        is_secret{rules.secret},
        folder{judgehost.sandbox().folder()},
        request{helper.request_in(folder)} {
    sandbox::copy_all(input.reader(), folder.create(kInputFile));
    folder.share(answer, kAnswerFile);
    request.permissions = sandbox::kTool;
    request.limits.scratch = 128 * kMiB;
    append(request.argv, file_arguments_for(protocol.kind));
    append(request.argv, rules.checker_arguments);
  }

  [[nodiscard]] std::map<std::string, std::string> feedback_files() const {
    std::map<std::string, std::string> files;
    for (const char* name : {"judgemessage.txt", "teammessage.txt", "score.txt", "score_multiplier.txt", "nextpass.in"})
      if (fs::is_regular_file(folder.path() / name))
        files[name] = read_all(Fd::open(folder.path() / name, O_RDONLY), 16 * kKiB);
    return files;
  }

  [[nodiscard]] Ruling ruling(Helper::Result& result, ProgramKind kind) const {
    result.failure = failure_of(result.report, request.limits);
    std::map<std::string, std::string> files = feedback_files();
    Ruling found = read_ruling(result, files, protocol);
    // Only what is written for the team is sure not to give a secret input away.
    if (found.verdict != Verdict::JE) {
      if (is_secret) found.message = brief_message(files["teammessage.txt"]);
      return found;
    }
    const std::string who = "the problem's " + name_of(kind);
    if (is_secret) return {.verdict = Verdict::JE, .message = who + " failed"};
    found.message = who + " " + found.message;
    return found;
  }

  Protocol protocol;
  bool is_secret;
  sandbox::Folder folder;
  sandbox::Request request;
};

}  // namespace

void apply(const Ruling& ruling, TestResult& result) {
  result.verdict = ruling.verdict;
  result.fraction = ruling.fraction;
  result.points = ruling.points;
  result.judge_message = ruling.judge_message;
  if (ruling.verdict != Verdict::AC) result.message = ruling.message;
}

Checker::Checker(Judgehost& judgehost, const Revision& revision, const std::stop_token& stop)
    : judgehost_{judgehost}, rules_{revision.rules}, stop_{stop} {
  Limits limits = rules_.limits;
  if (const auto& promised = rules_.checker_limits) {
    // A helper multiplies the time that it is given, so this divides it, rounding up.
    limits.time = std::max(limits.time, (promised->time / Helper::kTimeFactor) + Millis{1});
    limits.memory = std::max(limits.memory, promised->memory);
  }
  if (revision.programs.contains(ProgramKind::Checker))
    checker_.emplace(judgehost, revision.programs.at(ProgramKind::Checker), ProgramKind::Checker, limits, stop);
  if (revision.programs.contains(ProgramKind::Interactor))
    interactor_.emplace(judgehost, revision.programs.at(ProgramKind::Interactor), ProgramKind::Interactor, limits,
                        stop);
}

void Checker::check(const TestRules& rules, const sandbox::Input& input, const Fd& answer, const Fd& output,
                    TestResult& result) const {
  if (rules.any_output) {
    result.verdict = Verdict::AC;
    return;
  }
  if (checker_) {
    apply(run_checker(rules, input, answer, output, Silence::IsFault), result);
    return;
  }
  Compared compared = compare(answer, output, rules.comparison.value_or(rules_.comparison));
  result.verdict = compared.verdict;
  result.difference = std::move(compared.difference);
  result.message = std::move(compared.message);
  if (result.verdict == Verdict::PE)
    result.message = "the output has the right words, with other spaces or line breaks";
  if (result.verdict == Verdict::WA && size_of(output) == 0) result.message = "the program printed nothing";
}

Ruling Checker::run_checker(const TestRules& rules, const sandbox::Input& input, const Fd& answer, const Fd& output,
                            Silence silence) const {
  const CheckerRun run{judgehost_, *checker_, rules_.protocol, rules, input, answer};
  // A testlib checker finds the output in a file, and an ICPC one reads it from standard input.
  const bool testlib = rules_.protocol.kind == ProtocolKind::Testlib;
  if (testlib) sandbox::copy_all(output, run.folder.create(kOutputFile));
  const sandbox::Input standard_input = testlib ? sandbox::Input{} : sandbox::Input{output};
  Helper::Result result;
  result.report = judgehost_.sandbox().run(run.request, standard_input, result.output, {.stop = stop_});
  const bool was_silent = testlib && result.report.succeeded() && result.report.errors.empty();
  if (was_silent && silence == Silence::Accepts) return {.verdict = Verdict::AC};
  return run.ruling(result, ProgramKind::Checker);
}

Checker::Dialogue Checker::interact(const sandbox::Request& solution, const TestRules& rules,
                                    const sandbox::Input& input, const Fd& answer, const sandbox::Turn& turn) const {
  constexpr std::chrono::seconds kTimeToRule{5};
  CheckerRun run{judgehost_, *interactor_, rules_.protocol, rules, input, answer};
  run.request.approving_exit = rules_.protocol.kind == ProtocolKind::Testlib ? 0 : kIcpcExitAccepted;
  run.request.patient = true;
  run.request.limits.wall = solution.limits.wall + kTimeToRule;

  const auto [of_solution, of_interactor] = judgehost_.sandbox().run_pair(solution, run.request, turn);
  Helper::Result result{.report = of_interactor};
  Dialogue dialogue{.solution = of_solution,
                    .ruling = run.ruling(result, ProgramKind::Interactor),
                    .ruled_first = of_interactor.ended_first || of_interactor.killed != sandbox::Kill::None};
  if (checker_ && dialogue.ruling.verdict == Verdict::AC && of_solution.succeeded()) {
    const Path written = run.folder.path() / kOutputFile;
    const Fd output = fs::exists(written) ? Fd::open(written, O_RDONLY) : sandbox::Input{}.reader();
    dialogue.ruling = run_checker(rules, input, answer, output, Silence::Accepts);
  }
  return dialogue;
}

}  // namespace judge
