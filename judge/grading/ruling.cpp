// The two protocols by which checkers and interactors answer.
#include "judge/grading/checker.hpp"
#include "judge/model/unicode.hpp"

namespace judge {
namespace {

using Texts = std::map<std::string, std::string>;

std::string brief(std::string_view text) { return valid_utf8(shorten(trim(text), 500)); }
Ruling broken(const std::string& what) { return {.message = what}; }

Ruling with_icpc_score(Ruling ruling, const Texts& files, Scores scores) {
  const bool absolute = files.contains("score.txt");
  const bool relative = files.contains("score_multiplier.txt");
  const bool accepted = ruling.verdict == Verdict::AC;
  if (!absolute && !relative)
    return accepted && scores == Scores::Required ? broken("accepted without writing score.txt") : ruling;
  if (scores == Scores::None || !accepted) return broken("wrote a score where there can be none");
  const auto value = parse_number(trim(files.at(absolute ? "score.txt" : "score_multiplier.txt")));
  if (!value || (absolute && relative) || (relative && (*value < 0 || *value > 1)))
    return broken("wrote a score that makes no sense");
  (absolute ? ruling.points : ruling.fraction) = value;
  return ruling;
}

Ruling icpc_ruling(int exit_code, const Texts& files, Scores scores) {
  if (files.contains("nextpass.in")) return broken("asked for another pass, and multi-pass problems are not supported");
  Ruling ruling{exit_code == 42 ? Verdict::AC : Verdict::WA};
  for (const char* name : {"teammessage.txt", "judgemessage.txt"})
    if (files.contains(name) && ruling.message.empty()) ruling.message = brief(files.at(name));
  return with_icpc_score(std::move(ruling), files, scores);
}

Ruling partial_ruling(std::optional<double> value, double scale, Scores scores, const std::string& said) {
  if (value && *value >= 0 && scores == Scores::Required)
    return {*value > 0 ? Verdict::AC : Verdict::WA, {}, value, said};
  if (!value || *value < 0 || *value > scale) return broken("gave a score that makes no sense: " + said);
  return {*value == scale ? Verdict::AC : Verdict::WA, *value / scale, {}, said};
}

/// The exit code of a partial score can be any of the others, and an uncaught exception's is that of a wrong answer,
/// so the words decide, and the code must agree with them.
Ruling testlib_ruling(int exit_code, const std::string& errors, bool printed, Scores scores) {
  Strings lines = lines_of(trim(errors));
  std::ranges::reverse(lines);
  for (const std::string& line : lines) {
    const std::string said = brief(line);
    const Strings words = words_of(replace_all(replace_all(said, "(", " "), ")", " "));
    if (said.starts_with("partially correct (") && words.size() > 2)
      return partial_ruling(parse_number(words[2]), 100, Scores::Optional, said);
    if (said.starts_with("points ") && words.size() > 1 && exit_code == 7) {
      const auto value = parse_number(words[1]);
      return partial_ruling(value, value > 1 ? 100 : 1, scores, said);
    }
    if (said.starts_with("wrong answer") && exit_code == 1) return {.verdict = Verdict::WA, .message = said};
    if ((said.starts_with("wrong output format") || said.starts_with("unexpected eof")) &&
        contains(std::array{2, 4, 8}, exit_code))
      return {.verdict = Verdict::WA, .message = said};
  }
  if (exit_code == 0 && (printed || !lines.empty())) return {.verdict = Verdict::AC};
  return broken(exit_code ? "ended with exit code " + std::to_string(exit_code) + ": " + brief(errors)
                          : "said nothing");
}

}  // namespace

Ruling read_ruling(const Helper::Result& run, const Texts& files, const Protocol& protocol) {
  const sandbox::Report& report = run.report;
  const bool exited = report.signal == 0 && report.killed == sandbox::Kill::None &&
                      (!run.failure || run.failure->verdict == Verdict::RE);
  if (!exited) return broken(run.complaint());
  if (protocol.kind == ProtocolKind::Testlib)
    return testlib_ruling(report.exit_code, report.errors, report.output_size > 0, protocol.scores);
  if (report.exit_code == 42 || report.exit_code == 43) return icpc_ruling(report.exit_code, files, protocol.scores);
  return broken("ended with exit code " + std::to_string(report.exit_code) + ", not 42 or 43: " + brief(report.errors));
}

}  // namespace judge
