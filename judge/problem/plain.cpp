#include <boost/regex.hpp>
#include <numeric>

#include "judge/model/errors.hpp"
#include "judge/problem/formats.hpp"
#include "judge/problem/native.hpp"

namespace judge {

std::vector<TestSource> paired_tests(const Path& folder) {
  struct Naming {
    boost::regex input;
    Strings answers;
    std::string name;
  };
  static const std::vector<Naming> kNamings{
      {boost::regex{R"((.+)\.in(\.txt)?)", boost::regex::icase}, {"$1.out$2", "$1.ans$2", "$1.out", "$1.ans"}, "$1"},
      {boost::regex{R"(input(\d+)\.txt)", boost::regex::icase}, {"output$1.txt"}, "$1"},
      {boost::regex{R"((.+)\.in(\d+))", boost::regex::icase}, {"$1.ou$2", "$1.out$2"}, "$1$2"},
      {boost::regex{R"((.*\d)\.txt)", boost::regex::icase}, {"$1.out", "$1.ans", "$1.txt"}, "$1"}};
  const std::vector<Path> files = entries_of(folder);
  std::map<std::string, Path> by_name;
  for (const Path& file : files) by_name[lower(file.filename().native())] = file;
  std::vector<TestSource> tests;
  for (const Path& file : files) {
    const std::string name = file.filename();
    boost::smatch match;
    const auto naming =
        std::ranges::find_if(kNamings, [&](const Naming& n) { return boost::regex_match(name, match, n.input); });
    if (naming == kNamings.end()) continue;
    for (const std::string& form : naming->answers) {
      const std::string same = lower(match.format(form));
      const std::string answer =
          by_name.contains(same) && same != lower(name) ? same : replace_all(same, "input", "output");
      if (!by_name.contains(answer) || answer == lower(name)) continue;
      tests.push_back({.name = match.format(naming->name),
                       .sample = lower(name).starts_with("sample"),
                       .input = file,
                       .answer = by_name.at(answer)});
      break;
    }
  }
  return tests;
}

std::vector<Path> files_among_tests(const Path& folder) {
  std::vector<Path> files = entries_of(folder);
  std::erase_if(files, [](const Path& path) {
    if (!fs::is_directory(path) || path.extension() == ".files" || path.extension() == ".expected") return false;
    return ::access(path.c_str(), R_OK) != 0 || paired_tests(path).empty();
  });
  return files;
}

void read_plain(const Path& folder, const Surroundings& surroundings, Problem& problem) {
  const GivenLimits& given = surroundings.given;
  if (!given.time || !given.memory)
    throw InputError{folder.string() + " has tests and no limits; give a time limit and a memory limit",
                     Remedy::StateLimits};
  problem.given = given;
  problem.rules.limits = {*given.time, *given.memory};
  problem.tests = paired_tests(folder);
  for (const Path& file : entries_of(folder))
    if (extension_of(file) == ".in" && !std::ranges::count(problem.tests, file, &TestSource::input))
      throw InputError{file.string() + " has no answer; add its .out file, or remove it"};
  std::vector<size_t> all(problem.tests.size());
  std::iota(all.begin(), all.end(), 0);
  problem.rules.scoring = group_of_tests("", 100, Scoring::Each, all);
  warn_of_unused(files_among_tests(folder), folder, surroundings.languages, problem);
}

}  // namespace judge
