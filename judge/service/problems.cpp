#include "judge/service/problems.hpp"

#include "judge/files/encoding.hpp"
#include "judge/grading/helper.hpp"
#include "judge/grading/prepare.hpp"
#include "judge/model/errors.hpp"
#include "judge/model/unicode.hpp"

namespace judge {

ProblemList list_problems(Course& course) {
  ProblemList list;
  for (const std::string& id : course.catalog.ids()) {
    try {
      list.problems.push_back(summary_of(course.catalog.specification(id)));
      list.problems.back().statement.clear();
    } catch (const InputError& error) {
      list.problems.push_back({.id = id, .error = error.what()});
    }
  }
  return list;
}

ProblemSummary describe_problem(Course& course, const Revision& revision) {
  constexpr size_t kLongestSample = 16 * kKiB;
  const auto text_of = [&](const Hash& content) {
    return valid_utf8(shorten(read_all(course.bench.open(content), kLongestSample + 1), kLongestSample));
  };
  ProblemSummary summary = summary_of(revision);
  for (const Test& test : revision.tests)
    if (test.sample) summary.samples.push_back({test.name, text_of(test.input), text_of(test.answer)});
  return summary;
}

std::string solve(Course& course, const std::string& problem, const std::string& input) {
  const Problem loaded = course.catalog.load(problem);
  const auto programs = prepare_programs(course.bench, loaded, course.stop);
  if (!programs.contains(Duty::Reference))
    throw InputError{loaded.id + " has no reference; add `reference: FILE` to its problem.yaml"};
  const sandbox::Input cleaned{loaded.raw_tests ? input : clean_text(input)};
  const Helper::Result result =
      Helper{course.bench, programs.at(Duty::Reference), Duty::Reference, loaded.rules.limits, course.stop}.run(
          {}, cleaned);
  if (result.failure) throw InputError{"on this input, the reference " + result.complaint()};
  return read_all(result.output.file());
}

ProblemSummary create_problem(Course& course, const Path& folder, const Materials& materials) {
  const bool existed = fs::exists(folder);
  if (existed && (!fs::is_directory(folder) || !fs::is_empty(folder)))
    throw InputError{folder.string() + " is already there; choose a new name or an empty folder", Refusal::Conflict};
  try {
    write_problem(folder, materials);
    return summary_of(prepare(course.bench, course.catalog.load(folder / ""), course.stop));
  } catch (...) {
    for (const Path& made : existed ? entries_of(folder) : std::vector{folder}) sandbox::remove_tree(made);
    throw;
  }
}

}  // namespace judge
