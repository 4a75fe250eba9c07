#include "judge/feedback/jury.hpp"

#include <ranges>

#include "judge/feedback/learn.hpp"
#include "judge/files/hash.hpp"
#include "judge/model/errors.hpp"
#include "judge/wire/json.hpp"

namespace judge {
namespace {

/// On a small input. A solution that fills a large table first takes longer, whatever its language.
constexpr Millis kQuickRun{30};

/// Of a program that takes this long on the smallest test.
Millis hasty_time(std::chrono::microseconds usual) { return Millis{250} + (4 * std::chrono::ceil<Millis>(usual)); }

std::set<Hash> contents_of(const Program& program) {
  std::set<Hash> contents;
  for (const StoredFile& file : program.files) contents.insert(file.content);
  return contents;
}

/// How the cache notes that the reference gave no answer.
constexpr std::string_view kCrashed{"\0crashed", 8};

}  // namespace

Jury::Jury(Judgehost& judgehost, const Revision& revision, const std::stop_token& stop)
    : judgehost_{judgehost},
      revision_{revision},
      without_checker_{revision},
      stop_{stop},
      smallest_tests_{tests_by_size(judgehost, revision)},
      validators_{judgehost, revision, ProgramKind::Validator, stop} {
  constexpr size_t kTestsToPass = 6;
  smallest_tests_.resize(std::min(smallest_tests_.size(), kTestsToPass));
  without_checker_.programs.clear();
  for (const Test& test : revision.tests)
    if (test.rules.check == CheckKind::None) rules_.rules = test.rules;

  Revision programs{{.rules = revision.rules}};
  programs.rules.scoring = {};
  programs.programs = revision.programs;
  programs.more_validators = revision.more_validators;
  programs.accepted = revision.accepted;
  programs.supplied = revision.supplied;
  programs.tests = {rules_};
  identity_ = hash_of(to_json(programs));

  for (const Program& program : revision.accepted)
    if (auto juror = juror_for(program.name, program)) jurors_.push_back(std::move(*juror));
  std::ranges::stable_sort(jurors_, std::greater{}, &Juror::is_quick);
}

std::optional<Jury::Juror> Jury::juror_for(const std::string& name, const Program& program, bool has_checks) const {
  const auto all = judgehost_.languages().all();
  const auto language = std::ranges::find(all, program.language, &Language::id);
  if (language == all.end() || (has_checks && (*language)->diagnose.empty())) return {};
  return Juror{.name = name + (has_checks ? " with run-time checks" : ""),
               .program = program,
               .has_checks = has_checks,
               .is_quick = (*language)->native};
}

/// Null if it cannot be built here.
std::unique_ptr<Solution> Jury::built(const Juror& juror, const Revision& revision) try {
  auto solution = std::make_unique<Solution>(Attempted{.judgehost = judgehost_,
                                                       .revision = revision,
                                                       .language = juror.program.language,
                                                       .files = read_stored(judgehost_, juror.program.files),
                                                       .stop = stop_});
  const bool has_compiled = juror.has_checks ? solution->compile_for_diagnosis() : !solution->compile();
  return has_compiled ? std::move(solution) : nullptr;
} catch (const InputError&) {
  return nullptr;
}

bool Jury::is_ready(Juror& juror) {
  if (juror.has_say == false) return false;
  if (!juror.solution) juror.solution = built(juror, revision_);
  if (!juror.solution) juror.has_say = false;
  return juror.solution != nullptr;
}

bool Jury::has_say(Juror& juror) {
  if (is_ready(juror) && !juror.has_say)
    juror.has_say = std::ranges::all_of(smallest_tests_, [&](const Test* test) {
      const TestResult result = juror.solution->run(*test, RunMode::Plain).result;
      if (test == smallest_tests_.front()) juror.usual_time = result.time;
      return result.verdict == Verdict::AC;
    });
  return *juror.has_say;
}

const std::string& Jury::obstacle() {
  if (obstacle_) return *obstacle_;
  obstacle_ = revision_.programs.contains(ProgramKind::Reference) ? seat_reference() : seat_stand_in();
  if (obstacle_->empty()) obstacle_ = fault_on_smallest_tests();
  return *obstacle_;
}

std::string Jury::seat_reference() try {
  const Program& reference = revision_.programs.at(ProgramKind::Reference);
  reference_.emplace(judgehost_, reference, ProgramKind::Reference, revision_.rules.limits, stop_);
  answering_files_ = contents_of(reference);
  checked_answerer_ = juror_for("the reference", reference, /*has_checks=*/true);
  // A reference may be a brute force, so it always gets a second.
  if (!smallest_tests_.empty())
    time_to_answer_ +=
        hasty_time(reference_->run({}, sandbox::Input{judgehost_.open(smallest_tests_.front()->input)}).report.cpu);
  return "";
} catch (const InputError& error) {
  return error.what();
}

std::string Jury::seat_stand_in() {
  const Juror* quickest = nullptr;
  for (Juror& juror : jurors_) {
    if (quickest && quickest->usual_time <= kQuickRun) break;
    if (has_say(juror) && (!quickest || juror.usual_time < quickest->usual_time)) quickest = &juror;
  }
  if (revision_.accepted.empty())
    return "it has no right solution to give the answers; add `reference: FILE` to problem.yaml";
  if (!quickest) return "none of its accepted solutions passes its smallest tests here";
  stand_in_ = built(*quickest, without_checker_);
  answering_files_ = contents_of(quickest->program);
  checked_answerer_ = juror_for(quickest->name, quickest->program, /*has_checks=*/true);
  time_to_answer_ = hasty_time(quickest->usual_time);
  identity_ = hash_of_parts({identity_, quickest->name});
  return "";
}

/// The reference's output will stand in for answer files, so it must be fit to.
std::string Jury::fault_on_smallest_tests() {
  const Checker checker{judgehost_, revision_, stop_};
  for (const Test* test : smallest_tests_) {
    const Fd input = judgehost_.open(test->input);
    const Fd stored = judgehost_.open(test->answer);
    const Answer own = answer(read_all(input));
    if (own.took_too_long) continue;
    if (!own.content) return "the reference crashes on test " + test->name;
    if (size_of(stored) == 0) continue;
    TestResult result;
    checker.check(test->rules, sandbox::Input{input}, stored, judgehost_.open(*own.content), result);
    if (result.verdict != Verdict::AC) return "the reference does not give the stored answer to test " + test->name;
    const bool is_searched = test->rules.comparison.value_or(revision_.rules.comparison).by == CompareBy::Contains;
    if (is_searched && words_of(read_all(stored)) != words_of(read_all(judgehost_.open(*own.content))))
      return "its answers are only a part of what the reference prints";
  }
  return "";
}

Test Jury::rules_within(Millis time, const Solution& solution) const {
  Test test = rules_;
  const Limits usual = revision_.rules.limits_for(solution.recipe().toolchain->language.native);
  test.rules.limits = rules_.rules.limits.value_or(usual);
  test.rules.limits->time = std::min(test.rules.limits->time, time);
  return test;
}

Test Jury::hasty_rules(const Solution& solution) const {
  if (smallest_tests_.empty()) return rules_within(time_to_answer_, solution);
  return rules_within(hasty_time(solution.run(*smallest_tests_.front(), RunMode::Plain).report.cpu), solution);
}

Jury::Answer Jury::fresh_answer(const std::string& input) {
  const auto answer_by = [&](const std::optional<Verdict>& failure, const sandbox::Output& output) -> Answer {
    if (failure) return {.took_too_long = failure == Verdict::TLE};
    return {.content = judgehost_.cache().put(output.file())};
  };
  if (reference_) {
    const Helper::Result result = reference_->run_within(time_to_answer_, sandbox::Input{input});
    return answer_by(result.failure ? std::optional{result.failure->verdict} : std::nullopt, result.output);
  }
  const Run run =
      stand_in_->run(sandbox::Input{input}, sandbox::Input{}.reader(), rules_within(time_to_answer_, *stand_in_));
  const bool has_ended_well = contains(std::array{Verdict::AC, Verdict::WA, Verdict::PE}, run.result.verdict);
  return answer_by(has_ended_well ? std::nullopt : run.result.verdict, run.output);
}

// A class is tried on the same inputs, so the answers are kept.
Jury::Answer Jury::answer(const std::string& input) {
  Cache& cache = judgehost_.cache();
  const Hash key = hash_of_parts({"answer", identity_, input});
  if (const auto known = cache.recall(key)) return *known == hash_of(kCrashed) ? Answer{} : Answer{.content = known};
  Answer fresh = fresh_answer(input);
  if (!fresh.took_too_long) cache.note(key, fresh.content ? *fresh.content : cache.put(kCrashed));
  return fresh;
}

bool Jury::has_say(size_t validator) {
  const auto takes = [&](const Test* test) {
    const Strings arguments = arguments_for_validator(*validators_.programs()[validator], test->rules);
    return !validators_.objection(validator, sandbox::Input{judgehost_.open(test->input)}, arguments);
  };
  const auto [known, is_new] = validator_has_say_.try_emplace(validator, false);
  try {
    if (is_new) known->second = smallest_tests_.empty() || std::ranges::any_of(smallest_tests_, takes);
  } catch (const InputError&) {
    return false;  // It does not compile, or its language is missing.
  }
  return known->second;
}

bool Jury::has_validator() {
  return std::ranges::any_of(std::views::iota(size_t{0}, validators_.programs().size()),
                             [&](size_t which) { return has_say(which); });
}

bool Jury::is_valid(const std::string& input) {
  const std::vector<const Program*> programs = validators_.programs();
  for (size_t which = 0; which < programs.size(); ++which) {
    std::set<Strings> tried;
    const auto takes_as = [&](const Test& test) {
      const Strings arguments = arguments_for_validator(*programs[which], test.rules);
      return tried.insert(arguments).second && !validators_.objection(which, sandbox::Input{input}, arguments);
    };
    if (has_say(which) && std::ranges::none_of(revision_.tests | std::views::reverse, takes_as)) return false;
  }
  return true;
}

Jury::Vote Jury::vote_of(Juror& juror, const std::string& input, const Fd& answer) {
  if (!is_ready(juror)) return Vote::None;
  const TestResult result = juror.solution->run(sandbox::Input{input}, answer, rules_).result;
  if (result.time > kQuickRun) juror.is_quick = false;
  if (result.verdict == Verdict::AC) return Vote::Agrees;
  return has_say(juror) ? Vote::Objects : Vote::None;
}

Jury::Opinion Jury::opinion(const std::string& input, const Fd& answer, Panel panel) {
  Opinion opinion;
  for (Juror& juror : jurors_) {
    const Vote vote = panel == Panel::Quick && !juror.is_quick ? Vote::None : vote_of(juror, input, answer);
    if (vote == Vote::Objects) return {.dissenter = juror.name};
    const bool is_other_solution = contents_of(juror.program) != answering_files_;
    if (vote == Vote::Agrees && is_other_solution && !opinion.is_seconded) opinion.is_seconded = has_say(juror);
  }
  // With nothing to compare a lone solution with, its checks are the only sign that an input is beyond it.
  const bool needs_checks = panel == Panel::Whole && !opinion.is_seconded && checked_answerer_;
  if (needs_checks && vote_of(*checked_answerer_, input, answer) == Vote::Objects)
    opinion.dissenter = checked_answerer_->name;
  return opinion;
}

}  // namespace judge
