#include "judge/problem/polygon.hpp"

#include <fmt/core.h>

#include <boost/regex.hpp>

#include "judge/files/confinement.hpp"
#include "judge/model/errors.hpp"
#include "judge/problem/native.hpp"
#include "judge/problem/statement/packages.hpp"

namespace judge {
namespace {

using pugi::xml_node;

/// Fills a pattern like tests/%02d, without handing it to printf.
Path numbered(const std::string& pattern, size_t number, const Path& file) {
  boost::smatch match;
  if (!boost::regex_match(pattern, match, boost::regex{R"((?<before>[^%]*)%0?(?<width>\d?)d(?<after>[^%]*))"}))
    refuse_feature(file, "the path pattern `" + pattern + "`");
  const int64_t width = parse_integer(match["width"].str()).value_or(1);
  Path path =
      file.parent_path() / fmt::format("{}{:0{}}{}", match["before"].str(), number, width, match["after"].str());
  Confinement::check(path);
  return path;
}

bool is_python2_source(xml_node source) { return std::string_view{source.attribute("type").value()} == "python.2"; }

/// With the headers among the package's resources, such as testlib.h.
ProgramSource polygon_program(xml_node source, xml_node root, const Path& folder, const Languages& languages) {
  const Path main_file = folder / source.attribute("path").value();
  if (is_python2_source(source)) refuse_feature(main_file, "Python 2");
  ProgramSource program = program_at(main_file, languages);
  for (const xml_node resource : root.child("files").child("resources").children("file"))
    if (const Path path = folder / resource.attribute("path").value(); languages.at(program.language).is_header(path))
      program.files.push_back({.name = path.filename(), .path = path});
  return program;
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
  if (const std::string type = assets.child("checker").attribute("type").as_string("testlib"); type != "testlib")
    refuse_feature(folder / "problem.xml", "the checker type `" + type + "`");
  if (const xml_node source = assets.child("checker").child("source"))
    problem.programs[ProgramKind::Checker] = polygon_program(source, root, folder, languages);
  if (const xml_node source = assets.child("interactor").child("source"))
    problem.programs[ProgramKind::Interactor] = polygon_program(source, root, folder, languages);
  for (const xml_node validator : assets.child("validators").children("validator")) {
    const xml_node source = validator.child("source");
    const auto read = [&] { return polygon_program(source, root, folder, languages); };
    add_validator(Path{source.attribute("path").value()}.filename(), read, problem);
  }
  std::vector<Example> examples;
  for (const xml_node solution : assets.child("solutions").children("solution")) {
    const xml_node source = solution.child("source");
    const std::string path = source.attribute("path").value();
    examples.push_back({.name = path,
                        .language = is_python2_source(source) ? "python2" : "",
                        .files = source_files(folder / path),
                        .verdicts = verdicts_of_tag(solution.attribute("tag").value())});
  }
  problem.examples = [examples] { return examples; };
}

bool checker_or_interactor_mentions(const Problem& problem, const Strings& words) {
  return std::ranges::any_of(std::array{ProgramKind::Checker, ProgramKind::Interactor}, [&](ProgramKind kind) {
    return problem.programs.contains(kind) && mentions_any(problem.programs.at(kind), words);
  });
}

/// A statement may show other text for a sample than its files, and for an interactive one it always does.
void show_polygon_example(const std::string& name, size_t number, const Path& folder, Problem& problem) {
  std::vector<Path> statements{folder / "statements/english"};
  for (const char* place : {"statements", "statement-sections"}) append(statements, entries_of(folder / place));
  for (const Path& statement : statements) {
    const Path input = statement / fmt::format("example.{:02}", number);
    if (!fs::exists(input)) continue;
    show_files(name, input, Path{input}.concat(".a"), problem);
    return;
  }
}

void read_polygon_tests(xml_node testset, const Path& file, Problem& problem) {
  // A checker is told its test's group only if it asks, as an old testlib takes that for the name of a file to write.
  const bool asks_for_group = checker_or_interactor_mentions(problem, {".group()", ".testset()"});
  size_t samples = 0;
  for (const xml_node test : testset.child("tests").children("test")) {
    const size_t number = problem.tests.size() + 1;
    TestSource source{.name = std::to_string(number),
                      .sample = test.attribute("sample").as_bool(),
                      .input = numbered(testset.child_value("input-path-pattern"), number, file),
                      .answer = numbered(testset.child_value("answer-path-pattern"), number, file)};
    if (!fs::exists(*source.input) || !fs::exists(*source.answer))
      throw InputError{fmt::format("{}: test {} is missing, as in a standard package; download the full one for Linux",
                                   file.native(), number)};
    Strings arguments{"--testset", "tests"};
    if (const auto group = test.attribute("group")) {
      append(arguments, {"--group", group.value()});
      source.rules.validator_arguments = arguments;
    }
    if (asks_for_group && !problem.programs.contains(ProgramKind::Interactor))
      source.rules.checker_arguments = arguments;
    if (source.sample) {
      ++samples;
      show_polygon_example(source.name, samples, file.parent_path(), problem);
    }
    problem.tests.push_back(std::move(source));
  }
  if (asks_for_group && problem.programs.contains(ProgramKind::Interactor))
    refuse_feature(file, "an interactive problem that asks for its test's group");
  if (const auto count = testset.child("test-count").text(); count && count.as_ullong() != problem.tests.size())
    throw InputError{fmt::format("{}: `test-count` is {}, and it lists {}; download the package again", file.native(),
                                 count.get(), counted(problem.tests.size(), "test"))};
}

/// Empty if solutions use the standard `stream`.
std::string polygon_stream_file(xml_node judging, const char* attribute, const std::string& stream, const Path& file) {
  const std::string name = judging.attribute(attribute).value();
  return name == stream ? "" : checked_file_name(name, file);
}

pugi::xml_document read_problem_xml(const Path& file, Problem& problem) {
  const std::string text = read_own_text(file, 16 * kMiB, problem);
  pugi::xml_document document;
  const pugi::xml_parse_result parsed = document.load_string(text.c_str());
  if (!parsed) {
    const auto line = std::count(text.begin(), text.begin() + parsed.offset, '\n') + 1;
    throw InputError{fmt::format("{}:{}: this is not valid XML ({})", file.native(), line, parsed.description())};
  }
  // The parser stops at a NUL without complaint.
  if (contains(text, '\0') || document.first_child() != document.last_child())
    throw InputError{file.string() + " has more after its `problem` element, which would be lost; download it again"};
  return document;
}

void refuse_polygon_features(xml_node root, const Path& file) {
  if (root.child("judging").attribute("run-count").as_int(1) != 1)
    refuse_feature(file, "running a solution twice (multi-pass)");
  for (const xml_node resource : root.child("files").child("resources").children("file"))
    if (resource.child("assets").find_child_by_attribute("asset", "name", "solution"))
      refuse_feature(file, "a grader that is compiled with solutions");
}

Translations read_polygon_titles(xml_node root) {
  Translations titles;
  for (const xml_node name : root.child("names").children("name"))
    titles[polygon_language_code(name.attribute("language").value())] = name.attribute("value").value();
  return titles;
}

Limits read_polygon_limits(xml_node testset, const Path& file) {
  const Limits limits{.time = Millis{testset.child("time-limit").text().as_int()},
                      .memory = testset.child("memory-limit").text().as_ullong()};
  if (limits.time <= Millis{0} || limits.memory < kLeastMemory)
    throw InputError{file.string() + ": the test set `tests` needs a time-limit and a memory-limit"};
  return limits;
}

}  // namespace

void read_polygon(const Path& folder, const Surroundings& surroundings, Problem& problem) {
  const Path file = folder / "problem.xml";
  const pugi::xml_document document = read_problem_xml(file, problem);
  const xml_node root = document.child("problem");
  const xml_node judging = root.child("judging");
  const xml_node testset = judging.find_child_by_attribute("testset", "name", "tests");
  refuse_polygon_features(root, file);

  problem.title = read_polygon_titles(root);
  Rules& rules = problem.rules;
  rules.limits = read_polygon_limits(testset, file);
  rules.input_file = polygon_stream_file(judging, "input-file", "stdin", file);
  rules.output_file = polygon_stream_file(judging, "output-file", "stdout", file);
  rules.protocol = {.kind = ProtocolKind::Testlib,
                    .scores = Scores::Required,
                    .percent = judging.attribute("treat-points-from-checker-as-percent").as_bool()};
  for (const xml_node other : judging.children("testset"))
    if (const std::string name = other.attribute("name").value(); name != "tests" && name != "pretests")
      problem.warn(fmt::format("{}: the test set `{}` is ignored; only `tests` is judged", file.native(), name));

  read_assets(root, folder, surroundings.languages, problem);
  read_polygon_tests(testset, file, problem);
  const bool partial = checker_or_interactor_mentions(problem, words_of("quitp points _pc partially"));
  read_polygon_groups(testset, partial, file, rules);
  read_polygon_statements(root, folder, problem);
}

}  // namespace judge
