#include "judge/feedback/learn.hpp"

#include <fmt/core.h>

#include "judge/files/hash.hpp"
#include "judge/inputs/generate.hpp"
#include "judge/inputs/input_text.hpp"
#include "judge/inputs/notation.hpp"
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

InferredFormat remembered(Judgehost& judgehost, const Strings& basis, const std::stop_token& stop,
                          const std::function<InferredFormat()>& work_out) {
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
std::string doubt_of_jury(Judgehost& judgehost, const Revision& revision, const inputs::Format& format, Jury& jury) {
  constexpr int64_t kInputs = 60;
  constexpr size_t kForWholePanel = 3;
  const inputs::AnswerShape shape = shape_of_answers(judgehost, revision);
  std::set<std::string> tried;
  size_t faults = 0;
  size_t usable = 0;
  std::string example;
  for (int64_t seed = 0; seed < kInputs; ++seed) {
    const auto made = inputs::generate(format, seed, 1 + (seed % 6)).values;
    const std::string input = made ? inputs::text_of(*made) : "";
    if (!made || !tried.insert(input).second) continue;
    const Jury::Answer answer = jury.answer(input);
    std::optional<std::string> dissenter;
    if (answer.content && shape.allows(read_all(judgehost.open(*answer.content)))) {
      dissenter = jury.dissenter(input, judgehost.open(*answer.content),
                                 usable < kForWholePanel ? Jury::Panel::Whole : Jury::Panel::Quick);
      ++usable;
    } else if (!answer.content && !answer.took_too_long) {
      dissenter = "the reference";
    }
    if (dissenter && faults++ == 0)
      example =
          fmt::format("{} fails on `{}`", *dissenter, shorten(replace_all(std::string{trim(input)}, "\n", " / "), 80));
  }
  if (usable == 0 && faults == 0)
    return "the reference's answers to inputs of that format are unlike those of the tests";
  if (4 * faults <= tried.size()) return "";
  return fmt::format(
      "right solutions crash or disagree on {} of {} inputs of that format, so it lacks a promise of the statement "
      "({})",
      faults, tried.size(), example);
}

}  // namespace

std::vector<const Test*> tests_by_size(Judgehost& judgehost, const Revision& revision) {
  std::map<std::pair<Bytes, Hash>, const Test*> by_size;
  for (const Test& test : revision.tests)
    if (test.rules.check == CheckKind::None)
      by_size.try_emplace({size_of(judgehost.open(test.input)), test.input}, &test);
  std::vector<const Test*> tests;
  for (const auto& [size, test] : by_size) tests.push_back(test);
  return tests;
}

std::string obstacle_of_kind(const Revision& revision) {
  const auto has_arguments = [](const Test& test) { return !test.rules.arguments.empty(); };
  if (!revision.rules.task.has_plain_runs() || std::ranges::any_of(revision.tests, has_arguments))
    return "its tests are more than an input";
  if (revision.programs.contains(ProgramKind::Interactor)) return "it is interactive";
  if (revision.rules.comparison.by == CompareBy::Regex) return "its answers are patterns, which a solution cannot give";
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
  if (!learnt.obstacle.empty() || jury.has_validator()) return learnt;
  Strings basis = test_files_of(revision);
  append(basis, {"tried format", learnt.input_format, jury.identity()});
  return remembered(judgehost, basis, stop, [&] {
    learnt.obstacle = doubt_of_jury(judgehost, revision, inputs::parse_format(learnt.input_format), jury);
    return learnt;
  });
}

InferredFormat format_in_use(Judgehost& judgehost, const Revision& revision, Jury& jury, const std::stop_token& stop) {
  const std::string& stated = revision.input_format;
  if (stated == inputs::kNoFormat) return {.obstacle = "its `input_format` is `none`"};
  if (std::string obstacle = jury.obstacle(); !obstacle.empty()) return {.obstacle = std::move(obstacle)};
  if (stated.empty()) return learn_and_try_format(judgehost, revision, jury, stop);
  Strings basis = test_files_of(revision);
  append(basis, {"stated format", stated});
  return remembered(judgehost, basis, stop, [&]() -> InferredFormat {
    // The author may have narrowed it on purpose, but the tests must have its layout.
    const auto misfit = first_misfit(judgehost, revision, inputs::parse_layout(stated));
    return {.input_format = stated, .obstacle = misfit.value_or("")};
  });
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
