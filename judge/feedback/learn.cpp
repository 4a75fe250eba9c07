#include "judge/feedback/learn.hpp"

#include <fmt/core.h>

#include "judge/files/hash.hpp"
#include "judge/inputs/generate.hpp"
#include "judge/inputs/input_text.hpp"
#include "judge/inputs/notation.hpp"
#include "judge/model/errors.hpp"
#include "judge/model/unicode.hpp"
#include "judge/wire/json.hpp"

namespace judge {
namespace {

/// Leaving out the largest can only make a format narrower.
std::vector<const Test*> tests_to_read(Judgehost& judgehost, const Revision& revision) {
  constexpr Bytes kLargestTest = 8 * kMiB;
  constexpr Bytes kMostInAll = 48 * kMiB;
  std::vector<const Test*> tests;
  Bytes total = 0;
  for (const Test* test : tests_by_size(judgehost, revision)) {
    const Bytes size = size_of(judgehost.open(test->input));
    total += size;
    if (size > kLargestTest || total > kMostInAll) break;
    tests.push_back(test);
  }
  return tests;
}

InferredFormat remembered(Judgehost& judgehost, Strings basis, const std::stop_token& stop,
                          const std::function<InferredFormat()>& work_out) {
  basis.emplace_back(inputs::kLearnerVersion);
  const Hash key = hash_of_parts(basis);
  const KeyLocks::Lock only_one_thread = judgehost.steps_under_way().lock(key, stop);
  const Hash content = judgehost.cache().remember(key, [&] { return judgehost.cache().put(to_json(work_out())); });
  return from_json<InferredFormat>(read_all(judgehost.open(content)));
}

Strings test_files_of(const Revision& revision) {
  Strings contents;
  for (const Test& test : revision.tests) append(contents, {test.input, test.answer});
  return contents;
}

InferredFormat infer_from_tests(Judgehost& judgehost, const Revision& revision, inputs::Reach reach,
                                const std::stop_token& stop) {
  const std::vector<const Test*> tests = tests_to_read(judgehost, revision);
  InferredFormat learnt{.tests = tests.size(),
                        .unread_tests = tests_by_size(judgehost, revision).size() - tests.size()};
  const auto read = [&](size_t index) {
    if (stop.stop_requested()) throw sandbox::Cancelled{};
    return read_all(judgehost.open(tests[index]->input));
  };
  try {
    if (tests.empty()) throw inputs::Unlearnable{"it has no test that is small enough to read"};
    learnt.input_format = inputs::infer_format({.size = tests.size(), .read = read}, reach);
  } catch (const inputs::Unlearnable& error) {
    learnt.obstacle = error.what();
  } catch (const InputError& error) {
    learnt.obstacle = std::string{"the notation cannot say what its tests have: "} + error.what();
  }
  return learnt;
}

/// Two are enough if one has many cases, as in old contests.
bool has_enough_tests(Judgehost& judgehost, const Revision& revision) {
  constexpr Bytes kManyCases = 1000;
  const std::vector<const Test*> tests = tests_by_size(judgehost, revision);
  return tests.size() > 2 || (tests.size() == 2 && size_of(judgehost.open(tests.back()->input)) >= kManyCases);
}

/// Right programs crash or disagree where an input breaks a promise. If they often do, the format lacks one, and then
/// the inputs that they happen to agree on cannot be trusted either.
std::string doubt_of_jury(Judgehost& judgehost, const inputs::Format& format, Jury& jury) {
  constexpr int64_t kInputs = 60;
  constexpr size_t kFewestInputs = 12;  // For a slow reference.
  constexpr size_t kForWholePanel = 3;
  std::set<std::string> tried;
  size_t faults = 0;
  size_t answered = 0;
  std::string example;
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds{4};
  const auto has_seen_enough = [&] {
    return tried.size() >= kFewestInputs && std::chrono::steady_clock::now() > deadline;
  };
  for (int64_t seed = 0; seed < kInputs && !has_seen_enough(); ++seed) {
    const auto made = inputs::generate(format, seed, 1 + (seed % 6)).values;
    const std::string input = made ? inputs::text_of(*made) : "";
    if (!made || !tried.insert(input).second) continue;
    const Jury::Answer answer = jury.answer(input);
    std::optional<std::string> dissenter;
    if (answer.content) {
      dissenter = jury.opinion(input, judgehost.open(*answer.content),
                               answered < kForWholePanel ? Jury::Panel::Whole : Jury::Panel::Quick)
                      .dissenter;
      ++answered;
    } else if (!answer.took_too_long) {
      dissenter = "the reference";
    }
    if (dissenter && faults++ == 0)
      example =
          fmt::format("{} fails on `{}`", *dissenter, shorten(replace_all(std::string{trim(input)}, "\n", " / "), 80));
  }
  if (tried.empty()) return "no small input could be made that has its format";
  if (4 * faults <= tried.size()) return "";
  return fmt::format(
      "right solutions crash or disagree on {} of {} inputs of that format, so it lacks a promise of the statement "
      "({})",
      faults, tried.size(), example);
}

/// Where there is a validator, it has the last word on each input.
std::string doubt_of_trials(Judgehost& judgehost, const Revision& revision, const std::string& format, Jury& jury,
                            const std::stop_token& stop) {
  if (jury.has_validator()) return "";
  Strings basis = test_files_of(revision);
  append(basis, {"tried format", format, jury.identity()});
  const auto try_it = [&] {
    return InferredFormat{.obstacle = doubt_of_jury(judgehost, inputs::parse_format(format), jury)};
  };
  return remembered(judgehost, basis, stop, try_it).obstacle;
}

}  // namespace

std::vector<const Test*> tests_by_size(Judgehost& judgehost, const Revision& revision) {
  std::map<std::pair<Bytes, Hash>, const Test*> by_size;
  for (const Test& test : revision.tests)
    if (test.rules.check == CheckKind::None)
      by_size.try_emplace({size_of(judgehost.open(test.input)), test.input}, &test);
  std::vector<const Test*> tests;
  tests.reserve(by_size.size());
  for (const auto& [size, test] : by_size) tests.push_back(test);
  return tests;
}

std::string obstacle_of_kind(const Revision& revision) {
  const auto has_arguments = [](const Test& test) { return !test.rules.arguments.empty(); };
  if (revision.rules.task.is_multi_pass()) return "it is multi-pass";
  if (revision.rules.task.is_output_only()) return "it is output-only";
  if (!revision.rules.task.has_plain_runs()) return "its tests are more than an input";
  if (revision.programs.contains(ProgramKind::Interactor)) return "it is interactive";
  if (revision.generates_inputs()) return "";
  if (std::ranges::any_of(revision.tests, has_arguments)) return "its tests have arguments";
  const auto has_pattern = [&](const Test& test) {
    return test.rules.comparison.value_or(revision.rules.comparison).by == CompareBy::Regex;
  };
  if (std::ranges::any_of(revision.tests, has_pattern)) return "its answers are patterns, which a solution cannot give";
  return "";
}

InferredFormat learn_format(Judgehost& judgehost, const Revision& revision, inputs::Reach reach,
                            const std::stop_token& stop) {
  Strings basis = test_files_of(revision);
  append(basis, {"input format", std::to_string(static_cast<int>(reach))});
  return remembered(judgehost, basis, stop, [&] { return infer_from_tests(judgehost, revision, reach, stop); });
}

InferredFormat learn_and_try_format(Judgehost& judgehost, const Revision& revision, Jury& jury,
                                    const std::stop_token& stop) {
  InferredFormat learnt = learn_format(judgehost, revision, inputs::Reach::LikeTests, stop);
  if (!has_enough_tests(judgehost, revision))
    learnt.obstacle = "it has too few different tests to tell what all inputs have in common";
  if (learnt.obstacle.empty()) learnt.obstacle = jury.obstacle();
  if (learnt.obstacle.empty()) learnt.obstacle = doubt_of_trials(judgehost, revision, learnt.input_format, jury, stop);
  return learnt;
}

InferredFormat format_in_use(Judgehost& judgehost, const Revision& revision, Jury& jury, const std::stop_token& stop) {
  const std::string& stated = revision.input_format;
  if (stated == inputs::kNoFormat) return {.obstacle = "its `input_format` is `none`"};
  if (!jury.obstacle().empty()) return {.obstacle = jury.obstacle()};
  if (stated.empty()) return learn_and_try_format(judgehost, revision, jury, stop);
  Strings basis = test_files_of(revision);
  append(basis, {"stated format", stated});
  InferredFormat format = remembered(judgehost, basis, stop, [&]() -> InferredFormat {
    // The author may have narrowed it on purpose, but the tests must have its layout.
    const auto misfit = first_misfit(judgehost, revision, inputs::parse_layout(stated));
    return {.input_format = stated, .obstacle = misfit.value_or("")};
  });
  if (format.obstacle.empty()) format.obstacle = doubt_of_trials(judgehost, revision, stated, jury, stop);
  return format;
}

std::optional<std::string> first_misfit(Judgehost& judgehost, const Revision& revision, const inputs::Format& format) {
  for (const Test* test : tests_to_read(judgehost, revision))
    if (const auto misfit = inputs::misfit_of(format, read_all(judgehost.open(test->input))))
      return fmt::format("test {} does not fit `input_format`: {}", test->name, *misfit);
  return {};
}

inputs::AnswerShape shape_of_answers(Judgehost& judgehost, const Revision& revision) {
  constexpr Bytes kRead = 16 * kKiB;
  inputs::AnswerShape shape;
  for (const Test* test : tests_by_size(judgehost, revision)) {
    std::string answer = read_all(judgehost.open(test->answer), kRead);
    if (answer.size() == kRead && answer.find_first_of(" \n") != std::string::npos)
      answer.resize(answer.find_last_of(" \n"));
    shape.add(answer);
  }
  return shape;
}

}  // namespace judge
