#include "judge/grading/solution.hpp"

#include <fmt/core.h>

#include "judge/files/hash.hpp"
#include "judge/grading/helper.hpp"
#include "judge/language/adapt.hpp"
#include "judge/model/unicode.hpp"
#include "judge/wire/json.hpp"

namespace judge {
namespace {

/// Students hand in copies of samples with their code. A program that reads such a file when it is there, and standard
/// input otherwise, must not find it here.
Files without_samples(Files files, const Revision& revision, const Languages& languages) {
  if (std::ranges::none_of(files, [&](const File& file) { return languages.is_code(file.name); })) return files;
  std::erase_if(files, [&](const File& file) {
    if (languages.is_code(file.name) || trim(file.bytes).empty()) return false;
    const Hash input = hash_of(std::string{trim(clean_text(file.bytes))} + "\n");
    return std::ranges::any_of(revision.tests, [&](const Test& test) { return test.sample && test.input == input; });
  });
  return files;
}

Recipe recipe_for(Judgehost& judgehost, const Revision& revision, const std::string& language_id, const Files& files) {
  Recipe recipe{.toolchain = judgehost.toolchain(language_id)};
  const Language& language = recipe.toolchain->language;
  for (const auto& [word, flags] : revision.rules.flags)
    if (language.answers_to(word)) append(recipe.flags, flags);

  Files supplied;
  for (const auto& [word, stored] : revision.supplied)
    if (word.empty() || language.answers_to(word)) append(supplied, read_stored(judgehost, stored));
  std::erase_if(supplied, [&](const File& file) {
    return judgehost.languages().of_file(file.name) && !language.is_source(file.name);
  });
  const Rules& rules = revision.rules;
  recipe.layout =
      lay_out(language, without_samples(files, revision, judgehost.languages()), supplied,
              {.problem = revision.id, .encoding = rules.encoding, .reserved = {rules.input_file, rules.output_file}});
  return recipe;
}

/// A traceback names the exception last in Python and first in Java.
std::string both_ends(const std::string& errors) {
  constexpr size_t kEach = 1000;
  if (errors.size() <= 2 * kEach) return valid_utf8(errors);
  return valid_utf8(shorten(errors, kEach) + "\n" + errors.substr(errors.size() - kEach));
}

/// An interactor's rejection outranks the crash or the time-out that it causes.
bool interactor_decides(const Checker::Dialogue& dialogue, const std::optional<Failure>& failure) {
  if (!failure || dialogue.solution.killed == sandbox::Kill::Partner) return true;
  return dialogue.ruled_first && dialogue.ruling.verdict != Verdict::AC;
}

}  // namespace

Solution::Solution(Judgehost& judgehost, const Revision& revision, const std::string& language, const Files& files,
                   std::stop_token stop)
    : judgehost_{judgehost},
      revision_{revision},
      stop_{std::move(stop)},
      recipe_{recipe_for(judgehost, revision, language, files)} {
  const Rules& rules = revision.rules;
  limits_ = rules.limits_for(recipe_.toolchain->language.native);
  memory_includes_allowance_ = limits_.memory != rules.limits.memory;
  const Rules checking{.limits = limits_,
                       .comparison = rules.comparison,
                       .protocol = rules.protocol,
                       .input_file = rules.input_file,
                       .output_file = rules.output_file};
  Strings parts{recipe_.key(), to_json(checking), fmt::format("{}", memory_includes_allowance_)};
  for (const ProgramKind kind : {ProgramKind::Checker, ProgramKind::Interactor})
    parts.push_back(revision.programs.contains(kind) ? to_json(revision.programs.at(kind)) : "");
  conditions_ = hash_of_parts(parts);
}

Hash Solution::key_of(const Test& test) const {
  constexpr size_t kKeyDigits = 32;
  return hash_of_parts({conditions_, test.input, test.answer, to_json(test.rules)}).substr(0, kKeyDigits);
}

std::optional<std::string> Solution::compile() {
  Build built = build(judgehost_, recipe_, stop_);
  if (!built.succeeded) return built.message;
  for (const File& resource : recipe_.layout.resources) {
    const auto clashes = [&](const StoredFile& made) { return paths_clash(made.name, resource.name); };
    if (std::ranges::none_of(built.files, clashes))
      built.files.push_back({.name = resource.name, .content = judgehost_.cache().put(resource.bytes)});
  }
  executable_.emplace(judgehost_, recipe_, built);
  if (!checker_) checker_.emplace(judgehost_, revision_, stop_);
  return {};
}

bool Solution::compile_for_diagnosis() {
  recipe_.diagnostic = true;
  const std::optional<std::string> complaint = compile();
  return !complaint;
}

void Solution::execute(const RunPlan& plan, const sandbox::Input& input, Run& run) const {
  const Rules& rules = revision_.rules;
  if (rules.input_file.empty() && rules.output_file.empty())
    run.report = judgehost_.sandbox().run(plan.request, input, run.output, plan.turn);
  else
    execute_with_files(plan, input, run);
}

void Solution::execute_with_files(const RunPlan& plan, const sandbox::Input& input, Run& run) const {
  const Rules& rules = revision_.rules;
  const sandbox::Folder folder = judgehost_.sandbox().folder();
  executable_->copy_to(folder);
  sandbox::Request request = plan.request;
  request.folder = folder.path();
  request.writable_file = rules.output_file;
  if (!rules.input_file.empty()) sandbox::copy_all(input.reader(), folder.create(rules.input_file));
  if (!rules.output_file.empty()) std::ignore = folder.create(rules.output_file);
  const sandbox::Input nothing;
  const sandbox::Output ignored;
  const sandbox::Input& standard_input = rules.input_file.empty() ? input : nothing;
  const sandbox::Output& standard_output = rules.output_file.empty() ? run.output : ignored;
  run.report = judgehost_.sandbox().run(request, standard_input, standard_output, plan.turn);
  if (rules.output_file.empty()) return;
  // The guest's write to a full disk fails, and its output would pass for a wrong one.
  if (fs::space(folder.path()).available < kMiB)
    throw std::system_error{ENOSPC, std::generic_category(), "cannot write in " + request.folder};
  sandbox::copy_all(Fd::open(folder.path() / rules.output_file, O_RDONLY), run.output.file());
}

Solution::RunPlan Solution::plan_for(const TestRules& rules) const {
  RunPlan plan{.request = executable_->request(rules.limits.value_or(limits_), memory_includes_allowance_),
               .turn = {.stop = stop_}};
  append(plan.request.argv, rules.arguments);
  plan.judged_by = plan.request.limits;
  return plan;
}

Solution::Run Solution::attempt(const RunPlan& plan, const sandbox::Input& input, const Fd& answer,
                                const TestRules& rules) const {
  Run run;
  std::optional<Checker::Dialogue> dialogue;
  if (checker_->is_interactive()) {
    dialogue = checker_->interact(plan.request, rules, input, answer, plan.turn);
    run.report = dialogue->solution;
  } else {
    execute(plan, input, run);
  }
  const sandbox::Report& report = run.report;
  TestResult& result = run.result;
  result.time = std::chrono::ceil<Millis>(report.cpu);
  result.memory_kb = static_cast<int64_t>(report.peak_memory / kKiB);

  const auto failure = failure_of(report, plan.judged_by, recipe_.toolchain->language.out_of_memory);
  if (dialogue && interactor_decides(*dialogue, failure)) {
    apply(dialogue->ruling, result);
  } else if (failure) {
    result.verdict = failure->verdict;
    result.message = "the program " + failure->message;
    if (failure->verdict == Verdict::JE) throw std::runtime_error{result.message};
  } else {
    checker_->check(rules, input, answer, run.output.file(), result);
  }
  if (result.verdict != Verdict::AC)
    result.errors = both_ends(in_authors_terms(report.errors, recipe_.layout, executable_->folder()));
  return run;
}

Solution::Run Solution::run(const sandbox::Input& input, const Fd& answer, const TestRules& rules) const {
  return attempt(plan_for(rules), input, answer, rules);
}

TestResult Solution::run(const Test& test) const {
  const sandbox::Input input{judgehost_.open(test.input)};
  const Fd answer = judgehost_.open(test.answer);
  RunPlan plan = plan_for(test.rules);
  plan.request.limits.cpu = with_room_for_load(plan.judged_by.cpu);
  {
    // Its output is freed before the second run.
    Run first = attempt(plan, input, answer, test.rules);
    if (!load_may_have_decided(first.report, plan.judged_by, plan.request.limits)) return std::move(first.result);
  }
  plan.request.limits = plan.judged_by;
  plan.turn.alone = true;
  TestResult result = attempt(plan, input, answer, test.rules).result;
  result.rerun_alone = true;
  return result;
}

}  // namespace judge
