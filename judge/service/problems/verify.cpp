#include "judge/service/problems/verify.hpp"

#include <fmt/core.h>

#include "judge/feedback/learn.hpp"
#include "judge/grading/producer.hpp"
#include "judge/inputs/notation.hpp"
#include "judge/model/errors.hpp"
#include "judge/service/problems/reference_check.hpp"
#include "judge/service/problems/verify_examples.hpp"
#include "judge/service/rights.hpp"

namespace judge {
namespace {

void run_validator(Course& course, const Problem& problem, const Revision& revision, Producer& validators, size_t which,
                   Verification& report) {
  const Program& program = *validators.programs().at(which);
  const std::string title = program.name.empty() ? "The validator" : "The validator " + program.name;
  if (!program.name.empty() && !course.has_language(program.language)) {
    report.warnings.emplace_back(fmt::format("{} is not run: {} is not installed.", title, program.language));
    return;
  }
  try {
    for (size_t i = 0; i < revision.tests.size(); ++i) {
      if (revision.tests[i].rules.check != CheckKind::None) continue;
      std::vector<TestSource::Alias> uses{{problem.tests[i].name, problem.tests[i].rules}};
      append(uses, problem.tests[i].aliases);
      std::set<Strings> tried;
      for (const auto& [name, rules] : uses) {
        const Strings arguments = arguments_for_validator(program, rules);
        if (!tried.insert(arguments).second) continue;
        const sandbox::Input input{course.judgehost.open(revision.tests[i].input)};
        if (const auto objection = validators.objection(which, input, arguments))
          report.errors.emplace_back(fmt::format("{} refuses test {}: {}", title, name, *objection));
      }
    }
  } catch (const InputError& error) {
    report.errors.emplace_back(program.name.empty() ? error.what() : program.name + ": " + error.what());
  }
}

void check_inputs(Course& course, const Problem& problem, const Revision& revision, Verification& report) {
  for (const auto& [name, reason] : problem.unrun_validators)
    report.warnings.emplace_back(fmt::format("The validator {} is not run: {}.", name, reason));
  Producer validators{course.judgehost, revision, ProgramKind::Validator, course.stop};
  if (!validators.exists() && problem.unrun_validators.empty())
    report.notes.emplace_back(revision.generates_inputs()
                                  ? "Inputs are not checked, and counterexamples are not made small, without a "
                                    "validator: add `validator: FILE`."
                                  : "Inputs are not checked without a validator: add `validator: FILE`.");
  for (size_t which = 0; which < validators.programs().size(); ++which)
    run_validator(course, problem, revision, validators, which, report);
}

void check_generator(Course& course, const Revision& revision, Verification& report) {
  Producer generator{course.judgehost, revision, ProgramKind::Generator, course.stop};
  Producer reference{course.judgehost, revision, ProgramKind::Reference, course.stop};
  Producer validator{course.judgehost, revision, ProgramKind::Validator, course.stop};
  for (const std::string size : {"1", "3", "10", "100"}) {
    try {
      const Hash input = generator.output({"1", size}, {});
      reference.output({}, input);
      if (const auto objection = objection_to(validator, sandbox::Input{course.judgehost.open(input)}))
        throw InputError{"the validator refuses the input: " + *objection};
    } catch (const InputError& error) {
      report.errors.emplace_back(fmt::format("With seed 1 and size {}, {}", size, error.what()));
    }
  }
}

void check_input_format(Course& course, const Revision& revision, Verification& report) {
  std::string obstacle = obstacle_of_kind(revision);
  if (obstacle.empty()) {
    Jury jury{course.judgehost, revision, course.stop};
    obstacle = format_in_use(course.judgehost, revision, jury, course.stop).obstacle;
  }
  if (!obstacle.empty())
    report.notes.emplace_back("Students get no counterexamples, since " + obstacle + ".");
  else if (revision.input_format.empty())
    report.notes.emplace_back(
        "Counterexamples are made from the format that the tests show. For inputs of your own, add `input_format` or "
        "`generator: FILE`.");
  if (revision.input_format.empty() || revision.input_format == inputs::kNoFormat) return;
  if (const auto misfit = first_misfit(course.judgehost, revision, inputs::parse_format(revision.input_format)))
    report.warnings.emplace_back("The " + *misfit + ".");
}

}  // namespace

Verification verify(Course& course, const Viewer& viewer, const std::string& problem, const OnProgress& on_progress) {
  require(viewer, Action::ReadSecrets);
  Verification report{.problem = problem};
  try {
    const Problem loaded = course.catalog.load(problem);
    const auto revision = std::make_shared<const Revision>(course.catalog.prepared(
        loaded, course.stop, [&](const Message& warning) { report.warnings.push_back(warning); }));
    report.problem = loaded.id;
    report.tests = revision->tests.size();
    report.time_limit = revision->rules.limits.time;
    const bool has_plain_runs = revision->rules.task.has_plain_runs();
    if (has_plain_runs || revision->programs.contains(ProgramKind::Validator))
      check_inputs(course, loaded, *revision, report);
    for (const std::string& fault : faults_of_reference(course, *revision)) report.errors.emplace_back(fault);
    if (has_plain_runs && revision->generates_inputs())
      check_generator(course, *revision, report);
    else if (has_plain_runs || revision->rules.task.is_multi_pass())
      check_input_format(course, *revision, report);
    verify_examples(course, loaded, revision, on_progress, report);
  } catch (const InputError& error) {
    if (error.refusal == Refusal::NotFound) throw;
    report.errors.push_back(message_of(error));
  }
  report.ok = report.errors.empty();
  return report;
}

}  // namespace judge
