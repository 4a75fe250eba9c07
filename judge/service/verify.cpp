#include "judge/service/verify.hpp"

#include <fmt/core.h>

#include <future>

#include "judge/grading/checker.hpp"
#include "judge/grading/grade.hpp"
#include "judge/grading/prepare.hpp"
#include "judge/grading/producer.hpp"
#include "judge/model/errors.hpp"
#include "judge/service/submit.hpp"

namespace judge {
namespace {

void check_inputs(Course& course, const Revision& revision, Verification& report) try {
  Producer validator{course.bench, revision, Duty::Validator, course.stop};
  if (!validator.exists())
    report.notes.emplace_back(
        "Inputs are not checked, and counterexamples are not made small, without a validator: add `validator: FILE`.");
  for (const Test& test : validator.exists() ? revision.tests : std::vector<Test>{})
    if (const auto objection =
            objection_to(validator, sandbox::Input{course.bench.open(test.input)}, test.rules.validator_arguments))
      report.errors.push_back("The validator refuses test " + test.name + ": " + *objection);
} catch (const InputError& error) {
  report.errors.emplace_back(error.what());
}

void check_answers(Course& course, const Revision& revision, Verification& report) {
  Producer reference{course.bench, revision, Duty::Reference, course.stop};
  const Checker checker{course.bench, revision, course.stop};
  for (const Test& test : reference.exists() && !checker.is_interactive() ? revision.tests : std::vector<Test>{}) {
    try {
      const Hash own = reference.output({}, test.input);
      TestResult result;
      checker.check(test.rules, sandbox::Input{course.bench.open(test.input)}, course.bench.open(test.answer),
                    course.bench.open(own), result);
      if (result.verdict != Verdict::AC && !result.difference)
        report.errors.push_back("On test " + test.name +
                                ", the checker does not accept the reference: " + result.message);
      if (const auto& d = result.difference)
        report.errors.push_back(
            fmt::format("On test {}, line {} of the stored answer is `{}`, and the reference says `{}`.", test.name,
                        d->line, d->expected.value_or(""), d->actual.value_or("")));
    } catch (const InputError& error) {
      report.errors.push_back("On test " + test.name + ", " + error.what());
    }
  }
}

void check_generator(Course& course, const Revision& revision, Verification& report) {
  Producer generator{course.bench, revision, Duty::Generator, course.stop};
  Producer reference{course.bench, revision, Duty::Reference, course.stop};
  Producer validator{course.bench, revision, Duty::Validator, course.stop};
  if (!generator.exists() || !reference.exists()) {
    report.notes.push_back(std::string{"Students get no counterexamples: "} + kHowToAddGenerator + ".");
    return;
  }
  for (const std::string size : {"1", "3", "10", "100"}) {
    try {
      const Hash input = generator.output({"1", size}, {});
      reference.output({}, input);
      if (const auto objection =
              validator.exists() ? objection_to(validator, sandbox::Input{course.bench.open(input)}) : std::nullopt)
        throw InputError{"the validator refuses the input: " + *objection};
    } catch (const InputError& error) {
      report.errors.push_back(fmt::format("With seed 1 and size {}, {}", size, error.what()));
    }
  }
}

Verification::Example judge_example(Course& course, const RevisionPtr& revision, const Example& example) {
  Verification::Example outcome{.path = example.name, .expected = example.verdicts};
  Entry entry{.user = "author", .problem = revision->id, .language = example.language};
  try {
    if (example.verdicts.empty()) throw InputError{"its folder expects no verdict"};
    for (const SourceFile& file : example.files)
      entry.files.push_back({file.name, read_file(file.path, kMaxSubmissionSize)});
    entry = vetted(course, *revision, std::move(entry));
  } catch (const InputError& error) {
    outcome.skipped = error.what();
    return outcome;
  }
  const Judgement judgement = grade(course.bench, {revision, entry.language, entry.files}, {.stop = course.stop});
  outcome.verdict = judgement.verdict;
  outcome.score = judgement.score;
  outcome.time = judgement.time;
  outcome.limit = revision->rules.limits_for(course.bench.languages().at(entry.language).native).time;
  outcome.message = judgement.message;
  const bool full = judgement.score >= judgement.max_score - 1e-6;
  outcome.ok = contains(example.verdicts, *judgement.verdict) &&
               (example.score == ExpectedScore::Any || full == (example.score == ExpectedScore::Full));
  if (judgement.verdict == Verdict::AC)
    outcome.message = format_score(*judgement.score) + " of " + format_score(judgement.max_score) + " points";
  return outcome;
}

void check_examples(Course& course, const RevisionPtr& revision, const std::vector<Example>& examples,
                    const OnProgress& on_progress, Verification& report) {
  report.submissions.resize(examples.size());
  std::atomic<size_t> next = 0;
  std::atomic<size_t> done = 0;
  std::vector<std::future<void>> workers(course.bench.jobs());
  for (auto& worker : workers)
    worker = std::async(std::launch::async, [&] {
      for (size_t i = 0; (i = next++) < examples.size(); on_progress(++done, examples.size()))
        report.submissions[i] = judge_example(course, revision, examples[i]);
    });
  for (auto& worker : workers) worker.get();

  for (const Verification::Example& example : report.submissions) {
    if (example.verdict && !example.ok)
      report.errors.push_back(fmt::format("{} gets {}: {}", example.path, name_of(*example.verdict), example.message));
    if (example.ok && example.score >= revision->rules.scoring.points && example.time * 2 > example.limit)
      report.warnings.push_back(fmt::format("{} takes {} of the limit of {}; allow at least twice its time.",
                                            example.path, format_duration(example.time),
                                            format_duration(example.limit)));
  }
  if (examples.empty())
    report.notes.emplace_back(
        "No solution is tried: put right and wrong ones in submissions/AC/, submissions/WA/ and so on.");
}

}  // namespace

Verification verify(Course& course, const std::string& problem, const OnProgress& on_progress) {
  Verification report{.problem = problem};
  try {
    const Problem loaded = course.catalog.load(problem);
    const auto revision = std::make_shared<const Revision>(course.catalog.prepared(loaded));
    report.problem = loaded.id;
    report.tests = revision->tests.size();
    report.time_limit = revision->rules.limits.time;
    check_inputs(course, *revision, report);
    check_answers(course, *revision, report);
    check_generator(course, *revision, report);
    check_examples(course, revision, loaded.examples(), on_progress, report);
  } catch (const InputError& error) {
    if (error.refusal == Refusal::NotFound) throw;
    report.errors.emplace_back(error.what());
  }
  report.ok = report.errors.empty();
  return report;
}

}  // namespace judge
