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
      {boost::regex{R"((.*\d)\.txt)", boost::regex::icase}, {"$1.out", "$1.ans"}, "$1"}};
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
    const auto answer = std::ranges::find_if(
        naming->answers, [&](const std::string& form) { return by_name.contains(lower(match.format(form))); });
    if (answer != naming->answers.end())
      tests.push_back({.name = match.format(naming->name),
                       .sample = lower(name).starts_with("sample"),
                       .input = file,
                       .answer = by_name.at(lower(match.format(*answer)))});
  }
  return tests;
}

void read_plain(const Path& folder, const Surroundings& surroundings, Problem& problem) {
  const GivenLimits& given = surroundings.given;
  if (!given.time || !given.memory)
    throw InputError{folder.string() + " has tests and no limits; give them, like --time 1s --memory 256MB"};
  problem.given = given;
  problem.rules.limits = {*given.time, *given.memory};
  problem.tests = paired_tests(folder);
  for (const Path& file : entries_of(folder))
    if (extension_of(file) == ".in" && !std::ranges::count(problem.tests, file, &TestSource::input))
      throw InputError{file.string() + " has no answer; add its .out file, or remove it"};
  std::vector<size_t> all(problem.tests.size());
  std::iota(all.begin(), all.end(), 0);
  problem.rules.scoring = group_of_tests("", 100, Scoring::Each, all);
}

}  // namespace judge
