#include "judge/grading/solution.hpp"

#include <fmt/core.h>

#include "judge/files/hash.hpp"
#include "judge/grading/compare.hpp"
#include "judge/grading/helper.hpp"
#include "judge/model/unicode.hpp"
#include "judge/wire/json.hpp"

namespace judge {
namespace {

Recipe recipe_for(Workbench& bench, const Revision& revision, const std::string& language_id, const Files& files) {
  Recipe recipe{bench.toolchain(language_id)};
  const Language& language = recipe.toolchain->language;
  for (const auto& [word, flags] : revision.rules.flags)
    if (language.answers_to(word)) append(recipe.flags, flags);

  Files supplied;
  for (const auto& [word, stored] : revision.supplied)
    if (word.empty() || language.answers_to(word)) append(supplied, read_stored(bench, stored));
  std::erase_if(supplied, [&](const File& file) {
    return bench.languages().of_file(file.name) && !language.is_source(file.name);
  });
  recipe.layout = lay_out(language, files, supplied);
  return recipe;
}

/// A traceback names the exception last in Python and first in Java.
std::string both_ends(const std::string& errors) {
  constexpr size_t kEach = 1000;
  if (errors.size() <= 2 * kEach) return valid_utf8(errors);
  return valid_utf8(shorten(errors, kEach) + "\n" + errors.substr(errors.size() - kEach));
}

}  // namespace

Solution::Solution(Workbench& bench, const Revision& revision, const std::string& language, const Files& files,
                   std::stop_token stop)
    : bench_{bench},
      revision_{revision},
      stop_{std::move(stop)},
      recipe_{recipe_for(bench, revision, language, files)} {
  const Rules& rules = revision.rules;
  limits_ = rules.limits_for(recipe_.toolchain->language.native);
  all_in_ = limits_.memory != rules.limits.memory;
  conditions_ =
      hash_of_parts({recipe_.key(), to_json(rules.comparison),
                     fmt::format("{} {} {} {}", limits_.time.count(), limits_.memory, limits_.output, all_in_)});
}

Hash Solution::key_of(const Test& test) const {
  return hash_of_parts({conditions_, test.input, test.answer}).substr(0, 32);
}

std::optional<std::string> Solution::compile() {
  const Build built = build(bench_, recipe_, stop_);
  if (!built.succeeded) return built.message;
  executable_.emplace(bench_, recipe_, built);
  return {};
}

bool Solution::compile_for_diagnosis() {
  recipe_.diagnostic = true;
  return !compile();
}

Solution::Run Solution::run(const sandbox::Input& input, const Fd& answer) const {
  const sandbox::Request request = executable_->request(limits_, all_in_);
  Run run;
  const sandbox::Report& report = run.report = bench_.sandbox().run(request, input, run.output, {stop_});
  TestResult& result = run.result;
  result.time = std::chrono::ceil<Millis>(report.cpu);
  result.memory_kb = static_cast<int64_t>(report.peak_memory / kKiB);

  if (const auto failure = failure_of(report, request.limits, recipe_.toolchain->language.out_of_memory)) {
    result.verdict = failure->verdict;
    result.message = "the program " + failure->message;
    if (failure->verdict == Verdict::JE) throw std::runtime_error{result.message};
  } else {
    Compared compared = compare(answer, run.output.file(), revision_.rules.comparison);
    result.verdict = compared.verdict;
    result.difference = std::move(compared.difference);
    if (result.verdict == Verdict::PE)
      result.message = "the output has the right words, with other spaces or line breaks";
    if (result.verdict == Verdict::WA && report.output_size == 0) result.message = "the program printed nothing";
  }
  if (result.verdict != Verdict::AC)
    result.errors = both_ends(in_authors_terms(report.errors, recipe_.layout, executable_->folder()));
  return run;
}

TestResult Solution::run(const Test& test) const {
  return run(sandbox::Input{bench_.open(test.input)}, bench_.open(test.answer)).result;
}

}  // namespace judge
