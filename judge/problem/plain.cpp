// A bare folder of inputs and answers, with no file of settings.
#include "judge/model/errors.hpp"
#include "judge/problem/formats.hpp"
#include "judge/problem/native.hpp"
#include "judge/problem/pairing.hpp"

namespace judge {

std::vector<Path> files_among_tests(const Path& folder) {
  std::vector<Path> files = entries_of(folder);
  std::erase_if(files, [](const Path& path) {
    const bool is_part_of_test = path.extension() == ".files" || path.extension() == ".expected";
    if (!fs::is_directory(path) || is_part_of_test) return false;
    return !may_list(path) || standard_tests(path).empty();
  });
  return files;
}

void read_plain(const Path& folder, const Surroundings& surroundings, Problem& problem) {
  const GivenLimits& given = surroundings.given;
  if (!given.time || !given.memory)
    throw InputError{
        folder.string() + " has tests and no limits; give a time limit and a memory limit, or make a problem of it",
        Remedy::StateLimits};
  problem.given = given;
  problem.rules.limits = {.time = *given.time, .memory = *given.memory};
  problem.tests = tests_in_folder(folder);
  if (const auto input = unpaired_input(folder, problem.tests))
    throw InputError{input->string() + " has no answer; add its .out file, or remove it"};
  problem.rules.scoring = tree_without_groups(Scoring::Each, all_test_indices(problem.tests.size()));
  warn_of_unused(files_among_tests(folder), folder, surroundings.languages, problem);
}

}  // namespace judge
