#include "judge/grading/tasks/gradescope_results.hpp"

#include <boost/json/parse.hpp>
#include <boost/regex.hpp>
#include <cmath>

#include "judge/grading/tasks/attempt.hpp"
#include "judge/model/errors.hpp"
#include "judge/model/unicode.hpp"

namespace judge {
namespace {

using JsonObject = boost::json::object;

std::string text_at(const JsonObject& object, std::string_view key, const std::string& otherwise = "") {
  const boost::json::value* value = object.if_contains(key);
  return value && value->is_string() ? std::string{value->get_string()} : otherwise;
}

/// Some autograders write their numbers as strings.
std::optional<double> number_at(const JsonObject& object, std::string_view key) {
  constexpr double kLargestScore = 1e9;
  const boost::json::value* value = object.if_contains(key);
  if (!value) return {};
  const std::optional<double> number =
      value->is_number() ? value->to_number<double>() : parse_number(text_at(object, key));
  if (!number || !std::isfinite(*number)) return {};
  return std::clamp(*number, -kLargestScore, kLargestScore);
}

/// A word that is unknown hides it, since a slip must not give a test away.
Visibility visibility_at(const JsonObject& object, std::string_view key, Visibility otherwise) {
  const std::string word = text_at(object, key);
  return word.empty() ? otherwise : parse_name<Visibility>(word).value_or(Visibility::Never);
}

/// All is shown as plain text.
std::string plain_output(std::string text, const std::string& format) {
  constexpr size_t kLongestOutput = 4000;
  static const boost::regex kColour{R"(\x1b\[[\d;]*[mK])"};
  static const boost::regex kLineBreak{R"(<(br ?/?|/p|/div|/li|/tr|/h\d)>)", boost::regex::icase};
  static const boost::regex kTag{R"(</?[A-Za-z][^<>]{0,500}>)"};
  text = boost::regex_replace(both_ends(text, 4 * kLongestOutput), kColour, "");
  if (format == "html" || format == "simple_format") {
    text = boost::regex_replace(boost::regex_replace(text, kLineBreak, "\n"), kTag, "");
    for (const auto& [entity, sign] :
         {std::pair{"&lt;", "<"}, {"&gt;", ">"}, {"&quot;", "\""}, {"&nbsp;", " "}, {"&amp;", "&"}})
      text = replace_all(std::move(text), entity, sign);
  }
  return both_ends(std::string{trim(text)}, kLongestOutput);
}

TestResult autograders_test(const JsonObject& test, const JsonObject& root, size_t number) {
  constexpr size_t kLongestName = 200;
  const std::string name{trim(text_at(test, "number") + " " + text_at(test, "name"))};
  const std::string format = text_at(test, "output_format", text_at(root, "test_output_format"));
  TestResult result{
      .name = name.empty() ? std::to_string(number) : printable(shorten(name, kLongestName)),
      .sample = true,
      .message = plain_output(text_at(test, "output"), format),
      .points = number_at(test, "score"),
      .max_points = number_at(test, "max_score"),
      .kind = TestKind::Case,
      .visibility = visibility_at(test, "visibility", visibility_at(root, "visibility", Visibility::Always))};
  const std::string status = text_at(test, "status");
  const bool has_lost_points = result.points.value_or(0) < result.max_points.value_or(0);
  const bool has_passed = status.empty() ? !has_lost_points : status == "passed";
  result.verdict = has_passed ? Verdict::AC : Verdict::WA;
  return result;
}

}  // namespace

AutograderResults read_autograder_results(const std::string& json) {
  constexpr size_t kMostTests = 1000;
  boost::system::error_code error;
  const boost::json::value value =
      boost::json::parse(json, error, {}, {.max_depth = 64, .allow_trailing_commas = true, .allow_invalid_utf8 = true});
  if (error || !value.is_object()) throw InputError{"its results.json is not a JSON object"};
  const JsonObject& root = value.get_object();

  AutograderResults results{.printed = visibility_at(root, "stdout_visibility", Visibility::Never)};
  const boost::json::value* tests = root.if_contains("tests");
  const bool has_tests = tests && tests->is_array();
  if (has_tests && tests->get_array().size() > kMostTests)
    throw InputError{"its results.json has more than " + counted(kMostTests, "test")};
  if (!has_tests && !number_at(root, "score")) throw InputError{"its results.json has neither `score` nor `tests`"};
  if (has_tests)
    for (const boost::json::value& test : tests->get_array())
      if (test.is_object())
        results.tests.push_back(autograders_test(test.get_object(), root, results.tests.size() + 1));
  for (const TestResult& test : results.tests) {
    results.score += test.points.value_or(0);
    results.max_score += std::max(test.max_points.value_or(0), 0.0);
  }
  results.score = std::max(number_at(root, "score").value_or(results.score), 0.0);

  const std::string output = plain_output(text_at(root, "output"), text_at(root, "output_format", "simple_format"));
  if (!output.empty())
    results.tests.push_back({.name = "The autograder says",
                             .sample = true,
                             .message = output,
                             .kind = TestKind::Case,
                             .visibility = visibility_at(root, "visibility", Visibility::Always)});
  return results;
}

}  // namespace judge
