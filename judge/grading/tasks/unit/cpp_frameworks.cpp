#include "judge/grading/tasks/unit/cpp_frameworks.hpp"

#include <fmt/core.h>

#include <boost/regex.hpp>

namespace judge {
namespace {

bool has_system_header(const std::string& name) { return fs::exists("/usr/include/" + name); }

std::string with_backslashes_before(std::string_view special, const std::string& name) {
  std::string escaped;
  for (const char c : name) escaped += has(special, {&c, 1}) ? std::string{'\\', c} : std::string{c};
  return escaped;
}

/// A suite's line ends in a dot, and its cases follow, indented. A comment may end either.
Strings gtest_cases(const std::string& listing) {
  Strings cases;
  std::string suite;
  for (const std::string& line : lines_of(listing)) {
    const std::string name{trim(line.substr(0, line.find("  #")))};
    if (!line.starts_with(' '))
      suite = name.ends_with('.') ? name : "";
    else if (!suite.empty() && !has(fmt::format("/{}/{}", suite, name), "/DISABLED_"))
      cases.push_back(suite + name);
  }
  return cases;
}

/// The names stand between the first two rules.
Strings doctest_cases(const std::string& listing) {
  Strings cases;
  int rules = 0;
  for (const std::string& line : lines_of(listing)) {
    if (line.starts_with("======"))
      ++rules;
    else if (rules == 1)
      cases.push_back(line);
  }
  return cases;
}

/// A tree, indented by four spaces for each level, in which a star marks what is enabled.
Strings boost_cases(const std::string& listing) {
  constexpr size_t kIndent = 4;
  const Strings lines = lines_of(listing);
  const auto depth_of = [&](size_t line) {
    return line < lines.size() ? lines[line].find_first_not_of(' ') / kIndent : 0;
  };
  Strings cases;
  Strings path;
  for (size_t i = 0; i < lines.size(); ++i) {
    const Strings words = words_of(lines[i].substr(0, lines[i].find(": ")));
    if (words.empty() || depth_of(i) > path.size()) continue;
    const std::string name = join(words, " ");
    path.resize(depth_of(i));
    path.push_back(name.substr(0, name.find('*')));
    if (name.ends_with('*') && depth_of(i + 1) <= depth_of(i)) cases.push_back(join(path, "/"));
  }
  return cases;
}

}  // namespace

CppFramework CppFramework::of(Framework kind, const Strings& teachers) {
  for (const std::string& path : teachers) {
    const std::string name = name_of_file(path);
    const std::string header = '"' + path + '"';
    if (kind == Framework::Catch2 && name == "catch_amalgamated.hpp")
      return {.kind = kind, .is_catch3 = true, .header = header, .has_own_main = true};
    if ((kind == Framework::Catch2 && name == "catch.hpp") || (kind == Framework::Doctest && name == "doctest.h"))
      return {.kind = kind, .header = header};
  }
  if (kind == Framework::Catch2 && has_system_header("catch2/catch_all.hpp"))
    return {.kind = kind, .is_catch3 = true, .header = "<catch2/catch_all.hpp>"};
  if (kind == Framework::Catch2) return {.kind = kind, .header = "<catch2/catch.hpp>"};
  if (kind == Framework::Doctest) return {.kind = kind, .header = "<doctest/doctest.h>"};
  if (kind == Framework::Boost) return {.kind = kind, .header = "<boost/test/unit_test.hpp>"};
  return {.kind = kind, .header = "<gtest/gtest.h>"};
}

std::string CppFramework::adapted(std::string teachers_source) const {
  static const boost::regex kAsksForMain{
      R"(^[ \t]*#[ \t]*define[ \t]+(CATCH_CONFIG_MAIN|DOCTEST_CONFIG_IMPLEMENT_WITH_MAIN|BOOST_TEST_(MODULE|MAIN|DYN_LINK))\b[^\n]*)"};
  static const boost::regex kIncludesIt{
      R"(^[ \t]*#[ \t]*include[ \t]*[<"]([\w./]*catch(_amalgamated)?\.hpp|catch2/[\w/]+\.hpp|[\w./]*doctest\.h|boost/test/included/unit_test\.hpp)[>"])"};
  if (!has_own_main) teachers_source = boost::regex_replace(teachers_source, kAsksForMain, "");
  if (is_bundled() || (has_own_main && kind == Framework::Boost)) return teachers_source;
  return boost::regex_replace(teachers_source, kIncludesIt, "#include " + header);
}

std::string CppFramework::main_source() const {
  if (has_own_main || is_catch3) return "";
  if (kind == Framework::Catch2) return "#define CATCH_CONFIG_MAIN\n#include " + header + "\n";
  if (kind == Framework::Doctest) return "#define DOCTEST_CONFIG_IMPLEMENT_WITH_MAIN\n#include " + header + "\n";
  if (kind == Framework::Boost)
    return "#define BOOST_TEST_MODULE tests\n#include <boost/test/included/unit_test.hpp>\n";
  return "";
}

Strings CppFramework::libraries() const {
  // The framework's `main` is always linked, so that a solution cannot put its own in that place.
  const auto with_main = [&](const std::string& main, const Strings& others) {
    Strings all = has_own_main ? Strings{} : Strings{"-Wl,--whole-archive", main, "-Wl,--no-whole-archive"};
    append(all, others);
    return all;
  };
  if (is_catch3 && !is_bundled()) return with_main("-lCatch2Main", {"-lCatch2"});
  if (kind != Framework::Gtest) return {};
  if (has_system_header("gmock/gmock.h")) return with_main("-lgmock_main", {"-lgmock", "-lgtest"});
  return with_main("-lgtest_main", {"-lgtest"});
}

std::string CppFramework::prelude_for(const std::string& source) const {
  // Only comments and standard headers come before it, and those may be in any order.
  static const boost::regex kStart{
      R"(\A(?:\s++|//[^\n\\]*+\n|/\*(?:[^*]|\*(?!/))*+\*/|#include\s*<\w+>)*+#include\s*[<"]([\w/.]+)[>"])"};
  boost::smatch first;
  const std::string start = source.substr(0, 4 * kKiB);
  if (is_bundled() || !boost::regex_search(start, first, kStart)) return "";
  const std::string included = "<" + first[1].str() + ">";
  const bool is_framework = included == header || (kind == Framework::Gtest && included == "<gmock/gmock.h>");
  return is_framework ? "#include " + included + "\n" : "";
}

Strings CppFramework::arguments_to_list() const {
  if (is_catch3) return {"--list-tests", "--verbosity", "quiet", "--order", "decl"};
  if (kind == Framework::Catch2) return {"--list-test-names-only"};
  if (kind == Framework::Doctest) return {"--list-test-cases", "--no-version", "--no-colors"};
  if (kind == Framework::Boost) return {"--list_content", "--report_sink=stdout"};
  return {"--gtest_list_tests"};
}

Strings CppFramework::cases_in(const std::string& listing) const {
  if (kind == Framework::Gtest) return gtest_cases(listing);
  if (kind == Framework::Doctest) return doctest_cases(listing);
  if (kind == Framework::Boost) return boost_cases(listing);
  Strings cases = lines_of(listing);
  for (std::string& name : cases)
    if (name.starts_with("\"#") && name.ends_with('"')) name = name.substr(1, name.size() - 2);
  return cases;
}

Strings CppFramework::arguments_to_run(const std::string& name) const {
  if (kind == Framework::Gtest) return {"--gtest_filter=" + name, "--gtest_color=no"};
  if (kind == Framework::Doctest)
    return {"--test-case=" + with_backslashes_before(",\\", name), "--case-sensitive", "--no-version", "--no-colors"};
  if (kind == Framework::Boost) return {"--run_test=" + name, "--catch_system_errors=no", "--color_output=no"};
  // A name that starts with a dash would be taken for an option.
  const std::string pattern = with_backslashes_before(name.starts_with('-') ? ",[]\\\"~-" : ",[]\\\"~", name);
  if (is_catch3) return {pattern, "--colour-mode", "none"};
  return {pattern, "--warn", "NoTests", "--use-colour", "no"};
}

bool CppFramework::has_run_a_case(const std::string& printed) const {
  if (kind == Framework::Gtest) return has(printed, "[  PASSED  ] 1 test");
  return kind != Framework::Doctest || !boost::regex_search(printed, boost::regex{R"(test cases: +0 \|)"});
}

std::string CppFramework::gist_of(const std::string& printed) {
  static const boost::regex kNoise{
      R"(^(Running main\(\) from|Note: Google Test filter|\[[ =A-Z-]{10}\]| *\d+ FAILED TEST|[-=.~]{70}|Filters: |Randomness seeded|)"
      R"(\S+ is a Catch2? v|Run with -\? for|test cases: |assertions: |\[doctest\]|Running 1 test case|\*\*\* \d+ failure)[^\n]*\n?)"};
  static const boost::regex kEmptyLines{R"(\n{3,})"};
  return std::string{trim(boost::regex_replace(boost::regex_replace(printed, kNoise, ""), kEmptyLines, "\n\n"))};
}

}  // namespace judge
