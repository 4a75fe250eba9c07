#include "judge/grading/tasks/unit_tests.hpp"

#include "judge/files/hash.hpp"
#include "judge/language/libraries.hpp"
#include "judge/language/shell.hpp"
#include "judge/language/step.hpp"
#include "judge/model/errors.hpp"
#include "judge/wire/json.hpp"

namespace judge {
namespace {

constexpr Bytes kLongestReport = 4 * kMiB;

std::unique_ptr<Suite> suite_for(const Attempted& attempted, const std::vector<SuiteFile>& files) {
  const Framework framework = attempted.revision.rules.task.framework;
  if (framework == Framework::Junit) return java_suite(attempted, files);
  if (framework == Framework::Unittest || framework == Framework::Pytest) return python_suite(attempted, files);
  return cpp_suite(attempted, files);
}

/// What is wrong with a case that did not pass.
void note_case_report(const CaseReport& report, const Strings& out_of_memory, TestResult& result) {
  const std::string message{trim(report.message)};
  result.verdict = Verdict::RE;
  switch (report.end) {
    case CaseEnd::Passed: result.verdict = Verdict::AC; return;
    case CaseEnd::Failed:
      result.verdict = Verdict::WA;
      result.message = message.empty() ? "the case failed" : message;
      break;
    case CaseEnd::Skipped:
      result.verdict = Verdict::WA;
      result.message = UnitTests::kSkipped;
      break;
    case CaseEnd::Crashed:
      result.message = message;
      if (std::ranges::any_of(out_of_memory, [&](const std::string& words) { return has("\n" + message, words); }))
        result.verdict = Verdict::MLE;
      break;
    case CaseEnd::Unbuilt: result.message = "the case does not compile with this solution:\n" + message; break;
    case CaseEnd::Unwritten:
      result.message = "the case needs `" + message + "`, which the solution does not define";
      break;
  }
  result.message = both_ends(result.message);
}

}  // namespace

UnitTests::UnitTests(const Attempted& attempted)
    : attempted_{attempted}, files_{files_of_suite(attempted)}, suite_{suite_for(attempted_, files_)} {
  Judgehost& judgehost = attempted.judgehost;
  const Rules& rules = attempted.revision.rules;
  const auto toolchain = judgehost.toolchain(attempted.language);
  Files used;
  Files teachers;
  Files data;
  const Rules deciding{.limits = rules.limits,
                       .other_languages = rules.other_languages,
                       .flags = rules.flags,
                       .task = {.framework = rules.task.framework, .allows_processes = rules.task.allows_processes}};
  Strings facts{"unit tests", toolchain->identity, to_json(deciding),
                to_json(attempted.revision.files_for(FileRole::Libraries)), suite_->driver_version()};
  for (const SuiteFile& file : files_) {
    const File plain{.name = file.path, .bytes = file.text};
    append(facts, {file.path, file.text, std::to_string(static_cast<int>(file.origin))});
    if (!file.is_code()) data.push_back(plain);
    if (file.origin == SuiteFile::Origin::Supplied) teachers.push_back(plain);
    if (file.origin == SuiteFile::Origin::Solution && file.is_used) used.push_back(plain);
  }
  conditions_ = hash_of_parts(facts);
  data_ = store_files(judgehost, data);

  Recipe checked{.toolchain = toolchain, .layout = layout_of_folder(attempted, used, store_files(judgehost, teachers))};
  add_libraries(read_stored(judgehost, attempted.revision.files_for(FileRole::Libraries)), checked);
  layout_ = std::move(checked.layout);
}

RunPlan UnitTests::execute(const std::optional<std::string>& name, const std::string& secret, RunMode mode,
                           Run& run) const {
  Judgehost& judgehost = attempted_.judgehost;
  const Rules& rules = attempted_.revision.rules;
  Limits limits = rules.limits_for(judgehost.languages().at(attempted_.language).native);
  if (!name) limits.time = std::max<Millis>(limits.time, std::chrono::seconds{30});

  const sandbox::Folder folder = folder_with(judgehost, suite_->program_files(), data_);
  sandbox::Request request = suite_->request(name, limits);
  request.folder = folder.path();
  request.leavings = sandbox::Leavings::Nothing;
  give_scratch_space(request, kSolutionScratch);
  if (rules.task.allows_processes) give_shell(judgehost, request);

  RunPlan plan = plan_run(judgehost, request, mode, attempted_.stop);
  run.report = judgehost.sandbox().run(plan.request, sandbox::Input{secret}, run.output, plan.turn);
  run.report.errors = in_guests_terms(run.report.errors, folder.path());
  return plan;
}

Run UnitTests::run(const Test& test, RunMode mode) const {
  const Strings& out_of_memory = attempted_.judgehost.languages().at(attempted_.language).out_of_memory;
  const std::string secret = random_hex(16);
  Run finished;
  const RunPlan plan = execute(test.name, secret, mode, finished);
  const std::string output = in_guests_terms(read_all(finished.output.file(), kLongestReport), plan.request.folder);
  Run run{.result = {.kind = TestKind::Case}, .report = finished.report};  // Its output has the secret.
  note_usage(plan, run);

  std::optional<CaseReport> report = report_in(output, secret);
  std::string errors = run.report.errors;
  CaseReport unfinished;
  suite_->read_frameworks_words(report ? *report : unfinished, errors);
  const bool has_exited = run.report.signal == 0 && run.report.killed == sandbox::Kill::None;
  const bool has_failed = note_failure(plan, out_of_memory, run);
  if (!report && has_exited && (!has_failed || run.result.verdict == Verdict::RE)) {
    run.result.verdict = Verdict::RE;
    run.result.message = "the program exited before the case had ended";
  } else if (!has_failed) {
    note_case_report(*report, out_of_memory, run.result);
  }
  if (run.result.verdict != Verdict::AC) run.result.errors = both_ends(errors);
  return run;
}

Strings UnitTests::list_cases() const {
  const bool takes_secret = !suite_->cases_in_plain_listing("").has_value();
  const std::string secret = takes_secret ? random_hex(16) : "";
  Run run;
  const RunPlan plan = execute(/*name=*/{}, secret, RunMode::Plain, run);
  const std::string output = in_guests_terms(read_all(run.output.file(), kLongestReport), plan.request.folder);
  Strings listed;
  std::string fault = run.report.errors;
  if (!takes_secret) {
    if (run.report.succeeded()) listed = *suite_->cases_in_plain_listing(output);
  } else if (const auto report = report_in(output, secret); report && report->end == CaseEnd::Passed) {
    listed = lines_of(report->message);
  } else if (report) {
    fault = report->message;
  }

  Strings cases;
  for (const std::string& name : listed)
    if (!name.empty() && !contains(cases, name)) cases.push_back(name);
  if (cases.empty())
    throw InputError{"with the reference, " + name_of(attempted_.revision.rules.task.framework) + " finds no cases" +
                     (trim(fault).empty() ? "; check `framework` and `files`" : ":\n" + both_ends(fault))};
  return cases;
}

}  // namespace judge
