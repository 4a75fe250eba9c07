#include <fmt/core.h>

#include <boost/regex.hpp>
#include <pugixml.hpp>

#include "judge/model/errors.hpp"
#include "judge/problem/formats.hpp"
#include "judge/problem/native.hpp"

namespace judge {
namespace {

using pugi::xml_node;

/// Fills a pattern like tests/%02d, without handing it to printf.
Path numbered(const std::string& pattern, size_t number, const Path& file) {
  boost::smatch match;
  if (!boost::regex_match(pattern, match, boost::regex{R"(([^%]*)%0?(\d?)d([^%]*))"}))
    refuse_feature(file, "the path pattern `" + pattern + "`");
  return file.parent_path() /
         fmt::format("{}{:0{}}{}", match[1].str(), number, parse_integer(match[2].str()).value_or(1), match[3].str());
}

ProgramSource asset(xml_node source, xml_node root, const Path& folder, const Languages& languages) {
  ProgramSource program = program_at(folder / source.attribute("path").value(), languages);
  for (const xml_node resource : root.child("files").child("resources").children("file"))
    if (const Path path = folder / resource.attribute("path").value(); languages.at(program.language).is_header(path))
      program.files.push_back({path.filename(), path});
  return program;
}

Group polygon_groups(xml_node testset, const std::vector<xml_node>& tests, const Path& file) {
  std::vector<size_t> all;
  Group tree;
  for (size_t i = 0; i < tests.size(); ++i) {
    all.push_back(i);
    const std::string name = tests[i].attribute("group").value();
    auto group = std::ranges::find(tree.members, name, &Group::name);
    if (group == tree.members.end()) group = tree.members.insert(group, Group{.name = name});
    group->members.push_back({.points = tests[i].attribute("points").as_double(), .test = i});
    group->points += group->members.back().points;
  }
  for (Group& group : tree.members) {
    const xml_node rules = testset.child("groups").find_child_by_attribute("group", "name", group.name.c_str());
    if (std::string_view{rules.attribute("points-policy").value()} == "complete-group") {
      group.scoring = Scoring::All;
      group.points = rules.attribute("points").as_double(group.points);
    }
    for (const xml_node need : rules.child("dependencies").children("dependency"))
      group.needs.emplace_back(need.attribute("group").value());
    tree.points += group.points;
  }
  if (tree.points == 0) return group_of_tests("", 100, Scoring::All, all);
  require_earlier_needs(tree, file);
  return tree;
}

std::vector<Verdict> verdicts_of_tag(const std::string& tag) {
  using enum Verdict;
  if (tag == "main") return {AC};
  if (tag == "rejected") return {WA, PE, TLE, MLE, OLE, RE};
  std::vector<Verdict> verdicts;
  for (const auto& [word, verdict] : {std::pair{"accepted", AC},
                                      {"wrong-answer", WA},
                                      {"presentation", WA},
                                      {"time-limit", TLE},
                                      {"memory-limit", MLE},
                                      {"failed", JE}})
    if (has(tag, word)) verdicts.push_back(verdict);
  return verdicts;
}

void read_assets(xml_node root, const Path& folder, const Languages& languages, Problem& problem) {
  const xml_node assets = root.child("assets");
  const auto source_of = [](xml_node node) { return node.child("source"); };
  for (const auto& [duty, source] : {std::pair{Duty::Checker, source_of(assets.child("checker"))},
                                     {Duty::Interactor, source_of(assets.child("interactor"))},
                                     {Duty::Validator, source_of(assets.child("validators").child("validator"))}})
    if (source) problem.programs[duty] = asset(source, root, folder, languages);
  std::vector<Example> examples;
  for (const xml_node solution : assets.child("solutions").children("solution")) {
    const std::string path = source_of(solution).attribute("path").value();
    const bool python2 = std::string_view{source_of(solution).attribute("type").value()} == "python.2";
    examples.push_back({path, python2 ? "python2" : "", source_files(folder / path),
                        verdicts_of_tag(solution.attribute("tag").value())});
  }
  problem.examples = [examples] { return examples; };
}

}  // namespace

void read_polygon(const Path& folder, const Surroundings& surroundings, Problem& problem) {
  const Path file = folder / "problem.xml";
  const std::string text = read_text(file, 16 * kMiB);
  pugi::xml_document document;
  if (const auto parsed = document.load_string(text.c_str()); !parsed)
    throw InputError{fmt::format("{}:{}: this is not valid XML ({})", file.native(),
                                 std::count(text.begin(), text.begin() + parsed.offset, '\n') + 1,
                                 parsed.description())};
  const xml_node root = document.child("problem");
  const xml_node judging = root.child("judging");
  const xml_node testset = judging.find_child_by_attribute("testset", "name", "tests");
  if (judging.attribute("run-count").as_int(1) != 1) refuse_feature(file, "running a solution twice (multi-pass)");
  for (const xml_node resource : root.child("files").child("resources").children("file"))
    if (resource.child("assets").find_child_by_attribute("asset", "name", "solution"))
      refuse_feature(file, "a grader that is compiled with solutions");

  const std::map<std::string, std::string> codes{{"english", "en"}, {"chinese", "zh"}, {"russian", "ru"}};
  for (const xml_node name : root.child("names").children("name")) {
    const std::string language = name.attribute("language").value();
    problem.title[codes.contains(language) ? codes.at(language) : language] = name.attribute("value").value();
  }
  Rules& rules = problem.rules;
  rules.limits = {Millis{testset.child("time-limit").text().as_int()},
                  testset.child("memory-limit").text().as_ullong()};
  if (rules.limits.time <= Millis{0} || rules.limits.memory < 4 * kMiB)
    throw InputError{file.string() + ": the test set `tests` needs a time-limit and a memory-limit"};
  rules.input_file = checked_file_name(judging.attribute("input-file").value(), file);
  rules.output_file = checked_file_name(judging.attribute("output-file").value(), file);
  rules.protocol = {ProtocolKind::Testlib, Scores::Required};

  std::vector<xml_node> tests;
  for (const xml_node test : testset.child("tests").children("test")) {
    tests.push_back(test);
    TestSource& source = problem.tests.emplace_back(
        TestSource{.name = std::to_string(tests.size()), .sample = test.attribute("sample").as_bool()});
    source.input = numbered(testset.child_value("input-path-pattern"), tests.size(), file);
    source.answer = numbered(testset.child_value("answer-path-pattern"), tests.size(), file);
    if (!fs::exists(*source.input) || !fs::exists(*source.answer))
      throw InputError{file.string() + ": test " + source.name +
                       " is missing, as in a standard package; download the full one for Linux"};
    if (test.attribute("group"))
      source.rules.validator_arguments = {"--testset", "tests", "--group", test.attribute("group").value()};
  }
  rules.scoring = polygon_groups(testset, tests, file);
  read_assets(root, folder, surroundings.languages, problem);
}

}  // namespace judge
