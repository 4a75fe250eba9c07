// The two protocols by which checkers and interactors answer, and Hydro's ways of reading them.
#include "judge/grading/ruling.hpp"

#include <boost/regex.hpp>

#include "judge/model/unicode.hpp"

namespace judge {
namespace {

using Texts = std::map<std::string, std::string>;

// testlib's exit codes.
constexpr int kTestlibWrongAnswer = 1;
constexpr int kTestlibPoints = 7;
/// A presentation error, more output than was expected, and an unexpected end of the output.
constexpr std::array kTestlibBadFormat{2, 4, 8};

constexpr double kHundredPercent = 100;
constexpr size_t kLongestRuling = 500;

Ruling broken(const std::string& what) { return {.verdict = Verdict::JE, .message = what}; }

/// For a testlib checker whose words are no ruling.
Ruling missing_ruling(int exit_code, const std::string& errors) {
  if (exit_code == 0) return broken("said nothing");
  return broken("ended with exit code " + std::to_string(exit_code) + ": " + brief_message(errors));
}

/// A score up to 1 is a fraction, and a larger one a percentage.
double implied_whole(double score) { return score > 1 ? kHundredPercent : 1; }

Ruling with_icpc_score(Ruling ruling, const Texts& files, Scores scores) {
  const bool absolute = files.contains("score.txt");
  const bool relative = files.contains("score_multiplier.txt");
  const bool accepted = ruling.verdict == Verdict::AC;
  if (!absolute && !relative) {
    if (accepted && scores == Scores::Required) return broken("accepted without writing score.txt");
    return ruling;
  }
  if (scores == Scores::None || !accepted) return broken("wrote a score where there can be none");
  const auto value = parse_number(trim(files.at(absolute ? "score.txt" : "score_multiplier.txt")));
  const bool is_fraction = value && *value >= 0 && *value <= 1;
  if (value && absolute && !relative)
    ruling.points = value;
  else if (is_fraction && !absolute)
    ruling.fraction = value;
  else
    return broken("wrote a score that makes no sense");
  return ruling;
}

/// In Hydro, an accepted output earns all, and a rejected one what score.txt says.
Ruling with_hydro_score(Ruling ruling, const Texts& files) {
  if (ruling.verdict != Verdict::AC && files.contains("score.txt"))
    ruling.points = parse_number(trim(files.at("score.txt")));
  return ruling;
}

/// A validator adds to its messages in each pass, so the reason for a rejection is at their end.
std::string last_words_of(std::string_view text) {
  text = trim(text);
  if (text.size() <= kLongestRuling) return valid_utf8(std::string{text});
  text.remove_prefix(text.size() - kLongestRuling);
  if (const size_t line_end = text.find('\n'); line_end != std::string_view::npos) text.remove_prefix(line_end);
  return "..." + valid_utf8(std::string{text});
}

Ruling ruling_with_next_pass(int exit_code, bool is_multi_pass) {
  if (!is_multi_pass) return broken("wrote nextpass.in, but the problem does not say that it is multi-pass");
  if (exit_code != kIcpcExitAccepted) return broken("rejected the output, and yet wrote nextpass.in");
  return {.verdict = Verdict::AC};
}

Ruling icpc_ruling(int exit_code, const Texts& files, const Protocol& protocol, bool is_multi_pass) {
  if (files.contains(kNextPassFile)) return ruling_with_next_pass(exit_code, is_multi_pass);
  Ruling ruling{.verdict = exit_code == kIcpcExitAccepted ? Verdict::AC : Verdict::WA};
  for (const char* name : {"teammessage.txt", "judgemessage.txt"})
    if (files.contains(name) && ruling.message.empty())
      ruling.message = is_multi_pass ? last_words_of(files.at(name)) : brief_message(files.at(name));
  if (files.contains("judgemessage.txt")) ruling.judge_message = files.at("judgemessage.txt");
  if (protocol.hydro) return with_hydro_score(std::move(ruling), files);
  return with_icpc_score(std::move(ruling), files, protocol.scores);
}

/// Less than the whole is a wrong answer.
Ruling partial_ruling(std::optional<double> value, double whole, const std::string& said) {
  if (!value || *value < 0 || *value > whole) return broken("gave a score that makes no sense: " + said);
  return {.verdict = *value == whole ? Verdict::AC : Verdict::WA, .fraction = *value / whole, .message = said};
}

/// Where points are required, as in Polygon, any score above 0 passes the test.
Ruling points_ruling(std::optional<double> value, const Protocol& protocol, const std::string& said) {
  if (!value || *value < 0) return broken("gave a score that makes no sense: " + said);
  const bool required = protocol.scores == Scores::Required;
  if (required && !protocol.percent)
    return {.verdict = *value > 0 ? Verdict::AC : Verdict::WA, .points = value, .message = said};
  Ruling ruling = partial_ruling(value, protocol.percent ? kHundredPercent : implied_whole(*value), said);
  if (required && ruling.verdict == Verdict::WA && *value > 0) ruling.verdict = Verdict::AC;
  return ruling;
}

/// The exit code of a partial score can be any of the others, and an uncaught exception's is that of a wrong answer,
/// so the words decide, and the code must agree with them. Nothing if this line rejects nothing and gives no score.
std::optional<Ruling> ruling_of_testlib_line(const std::string& line, int exit_code, const Protocol& protocol) {
  const std::string said = brief_message(line);
  const Strings words = words_of(replace_all(replace_all(said, "(", " "), ")", " "));
  // Like `partially correct (40) ...`, and `points 0.4 ...`.
  if (said.starts_with("partially correct (") && words.size() > 2)
    return partial_ruling(parse_number(words[2]), kHundredPercent, said);
  if (said.starts_with("points ") && words.size() > 1 && exit_code == kTestlibPoints)
    return points_ruling(parse_number(words[1]), protocol, said);

  const bool is_wrong = said.starts_with("wrong answer") && exit_code == kTestlibWrongAnswer;
  const bool says_bad_format = said.starts_with("wrong output format") || said.starts_with("unexpected eof");
  if (is_wrong || (says_bad_format && contains(kTestlibBadFormat, exit_code)))
    return Ruling{.verdict = Verdict::WA, .message = said};
  return {};
}

/// The last line of standard error that is a ruling decides.
Ruling testlib_ruling(const sandbox::Report& report, const Protocol& protocol) {
  Strings last_first = lines_of(trim(report.errors));
  std::ranges::reverse(last_first);
  for (const std::string& line : last_first)
    if (auto ruling = ruling_of_testlib_line(line, report.exit_code, protocol)) return std::move(*ruling);

  const bool was_silent = last_first.empty() && report.output_size == 0;
  if (report.exit_code != 0 || was_silent) return missing_ruling(report.exit_code, report.errors);
  if (!last_first.empty() && last_first.front().starts_with("wrong "))
    return broken("ended with exit code 0, though it said: " + brief_message(last_first.front()));
  return {.verdict = Verdict::AC};
}

/// Applies each `score(N)` and `status(N)` that starts a line of the message, or follows another.
Ruling with_hydro_operations(Ruling ruling, std::string message) {
  static const boost::regex kOperation{R"(^\s*(?<name>status|score)\((?<number>\d{1,9})\)\s*(?<rest>[^\n]*))"};
  static const std::map<std::string, Verdict> kStatuses{{"1", Verdict::AC},  {"2", Verdict::WA},  {"3", Verdict::TLE},
                                                        {"4", Verdict::MLE}, {"5", Verdict::OLE}, {"6", Verdict::RE},
                                                        {"31", Verdict::PE}};
  boost::smatch match;
  while (boost::regex_search(message, match, kOperation)) {
    const bool is_score = match["name"] == "score";
    const std::string number = match["number"].str();
    message = match["rest"].str();
    if (is_score) {
      ruling.points = parse_number(number);
      continue;
    }
    if (!kStatuses.contains(number)) return broken("said status(" + number + "), which is not supported");
    if (!ruling.fraction) ruling.fraction = ruling.verdict == Verdict::AC ? 1 : 0;  // The score stays.
    ruling.verdict = kStatuses.at(number);
  }
  return ruling;
}

/// Hydro goes by the first words alone. It takes them off the message before it looks for operations, except after
/// `ok` and after `points` that are less than full: there an operation must start a line of its own.
Ruling hydro_ruling(int exit_code, const std::string& errors) {
  static const boost::regex kStart{
      R"(\A(?:(?<ok>ok)(?:\s|\z)|(?<wrong>wrong answer|wrong output format|unexpected eof)|)"
      R"(partially correct \((?<part>[^)]*)\)|points (?<points>\S+)))"};
  const std::string said = brief_message(errors);
  boost::smatch match;
  if (!boost::regex_search(errors, match, kStart)) {
    Ruling ruling = with_hydro_operations({.verdict = Verdict::WA, .message = said}, errors);
    // Hydro would count a checker that crashes against the solution.
    if (ruling.points || ruling.fraction || (exit_code == 0 && !said.empty())) return ruling;
    return missing_ruling(exit_code, errors);
  }
  if (match["ok"].matched) return with_hydro_operations({.verdict = Verdict::AC}, errors);
  if (match["wrong"].matched) return with_hydro_operations({.verdict = Verdict::WA, .message = said}, match.suffix());

  const bool points = match["points"].matched;
  const auto value = parse_number(match[points ? "points" : "part"].str());
  Ruling ruling = partial_ruling(value, implied_whole(value.value_or(0)), said);
  if (ruling.verdict == Verdict::JE) return ruling;
  if (!points) ruling.verdict = Verdict::WA;
  const bool keeps_first_words = points && ruling.verdict != Verdict::AC;
  return with_hydro_operations(ruling, keeps_first_words ? errors : match.suffix().str());
}

}  // namespace

std::string brief_message(std::string_view text) { return valid_utf8(shorten(trim(text), kLongestRuling)); }

Ruling read_ruling(const Helper::Result& run, const Texts& files, const Protocol& protocol, bool is_multi_pass) {
  const sandbox::Report& report = run.report;
  // An exit code other than 0 counts as RE, but here it is part of the answer.
  const bool broke_a_limit = run.failure && run.failure->verdict != Verdict::RE;
  if (broke_a_limit || report.signal != 0 || report.killed != sandbox::Kill::None) return broken(run.complaint());
  if (protocol.hydro && protocol.kind == ProtocolKind::Testlib) return hydro_ruling(report.exit_code, report.errors);
  if (protocol.kind == ProtocolKind::Testlib) return testlib_ruling(report, protocol);
  if (report.exit_code == kIcpcExitAccepted || report.exit_code == kIcpcExitRejected)
    return icpc_ruling(report.exit_code, files, protocol, is_multi_pass);
  return broken("ended with exit code " + std::to_string(report.exit_code) +
                ", not 42 or 43: " + brief_message(report.errors));
}

}  // namespace judge
