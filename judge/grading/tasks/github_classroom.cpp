#include "judge/grading/tasks/github_classroom.hpp"

#include "judge/files/hash.hpp"
#include "judge/grading/compare.hpp"
#include "judge/language/shell.hpp"
#include "judge/language/step.hpp"
#include "judge/wire/json.hpp"

namespace judge {

GithubClassroom::GithubClassroom(const Attempted& attempted) : attempted_{attempted} {
  Judgehost& judgehost = attempted.judgehost;
  const Revision& revision = attempted.revision;
  const std::vector<StoredFile> teachers = supplied_for(revision, judgehost.languages().at(attempted.language));
  const Files own = solution_beside(attempted, teachers);
  FileTree tree{teachers};
  tree.add(store_files(judgehost, own));
  files_ = tree.files();
  layout_ = layout_of_folder(attempted, own, teachers);

  Strings facts{"classroom", judgehost.toolchain(kShellLanguage)->identity, to_json(files_),
                to_json(Rules{.limits = revision.rules.limits})};
  for (const Test& test : revision.tests) append(facts, {test.input, to_json(test.rules)});
  conditions_ = hash_of_parts(facts);
}

Run GithubClassroom::run(const Test& test, RunMode /*mode*/) const {
  const std::vector<Test>& tests = attempted_.revision.tests;
  const auto position = static_cast<size_t>(std::ranges::find(tests, test.name, &Test::name) - tests.begin());
  const std::scoped_lock lock{mutex_};
  if (!folder_) folder_ = folder_with(attempted_.judgehost, /*fixed=*/{}, files_);
  while (results_.size() <= position) results_.push_back(run_next(tests.at(results_.size())));
  return {.result = results_[position]};
}

TestResult GithubClassroom::run_next(const Test& test) const {
  Judgehost& judgehost = attempted_.judgehost;
  const Limits limits = test.rules.limits.value_or(attempted_.revision.rules.limits);
  // Returns whether it ended well. The result then has only its usage.
  const auto run_line = [&](const std::string& line, const sandbox::Input& input, Run& run) {
    const RunPlan plan =
        plan_run(judgehost, shell_request(judgehost, line, folder_->path(), limits), RunMode::Plain, attempted_.stop);
    run.report = judgehost.sandbox().run(plan.request, input, run.output, plan.turn);
    note_usage(plan, run);
    run.result.kind = TestKind::Case;
    run.result.errors = both_ends(in_guests_terms(run.report.errors, folder_->path()));
    if (!note_failure(plan, /*out_of_memory=*/{}, run)) return true;
    const std::string printed = in_guests_terms(read_all(run.output.file(), kMiB), folder_->path());
    run.result.message = "`" + std::string{trim(line)} + "`: " + run.result.message;
    if (!trim(printed).empty()) run.result.message += "\n" + both_ends(std::string{trim(printed)});
    // What is past the bound must not stay, or each test could add as much again.
    if (run.report.killed == sandbox::Kill::Scratch) folder_ = folder_with(judgehost, /*fixed=*/{}, files_);
    return false;
  };

  if (Run setup; !trim(test.rules.setup).empty() && !run_line(test.rules.setup, sandbox::Input{}, setup))
    return setup.result;
  Run run;
  if (!run_line(test.rules.command, sandbox::Input{judgehost.open(test.input)}, run)) return run.result;
  Compared compared;
  if (!test.rules.any_output)
    compared = compare(judgehost.open(test.answer), run.output.file(), test.rules.comparison.value());
  run.result.verdict = compared.verdict;
  run.result.message = std::move(compared.message);
  run.result.difference = std::move(compared.difference);
  if (compared.verdict == Verdict::AC) run.result.errors.clear();
  return run.result;
}

}  // namespace judge
