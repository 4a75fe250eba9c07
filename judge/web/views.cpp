#include "judge/web/views.hpp"

#include <fmt/core.h>

#include "judge/language/source_text.hpp"
#include "judge/model/account.hpp"
#include "judge/model/answer_files.hpp"
#include "judge/model/unicode.hpp"
#include "judge/web/submissions/output_views.hpp"

namespace judge::web {
namespace {

std::string heading_of(const TestResult& test) {
  if (!test.verdict || test.verdict == Verdict::AC) return test.name_and_title();
  if (test.kind == TestKind::Check) return "Failed the check " + test.name;
  return std::string{meaning_of(*test.verdict)} + " on test " + test.name_and_title();
}

Object test_view(const TestResult& test) {
  std::string name = test.name_and_title();
  if (test.max_points) name += " " + format_score(test.points.value_or(0)) + "/" + format_score(*test.max_points);
  return with(verdict_view(test.verdict),
              {{"name", name}, {"usage", test.memory_kb > 0 ? usage_text(test.time, test.memory_kb) : ""}});
}

Object failure_view(const TestResult& test) {
  const bool has_lines = has(test.message, "\n");
  Object view{{"heading", heading_of(test)},
              {"sentence", has_lines ? "" : test.message},
              {"lines", has_lines ? test.message : ""},
              {"errors", test.errors}};
  if (test.difference) view["difference"] = difference_view(*test.difference);
  return view;
}

Object input_view(const FailingInput& input) { return {{"text", input.text}, {"size", format_size(input.size)}}; }

Object feedback_view(const Feedback& feedback) {
  List hints;
  for (const std::string& hint : feedback.hints) hints.push_back({{"text", hint}});
  Object view{{"hints", std::move(hints)}, {"note", feedback.note}};
  view["obstacle"] = feedback.obstacle.empty() ? "" : no_counterexamples_because(feedback.obstacle);
  if (const auto& found = feedback.counterexample) {
    const Marked marked = marks_to_tell_apart(found->expected, found->actual);
    view["counterexample"] = Object{{"input", found->input},
                                    {"expected", output_view(found->expected, marked)},
                                    {"actual", output_view(found->actual, marked)},
                                    {"caution", caution_about(*found)}};
  }
  if (const auto& crash = feedback.crash)
    view["crash"] = Object{{"file", crash->file},
                           {"line", crash->line ? Value{*crash->line} : Value{}},
                           {"code", crash->code},
                           {"message", crash->message},
                           {"detail", crash->detail}};
  return view;
}

Object comment_view(const LineComment& comment) {
  return {{"comment_id", comment.id}, {"line", comment.line}, {"text", comment.text}, {"by", comment.by}};
}

/// Empty if the crash was elsewhere, as in a driver that the problem supplies. That may also have this file's name.
std::optional<int> line_of_crash(const Submission& submission, const File& file, const Strings& lines) {
  const Crash crash = submission.feedback.value_or(Feedback{}).crash.value_or(Crash{});
  if (crash.file != file.name || !crash.line || *crash.line < 1 || *crash.line > std::ssize(lines)) return {};
  const bool is_same_code =
      valid_utf8(shorten(lines[static_cast<size_t>(*crash.line - 1)], Crash::kLongestCode)) == crash.code;
  return is_same_code ? crash.line : std::nullopt;
}

/// An answer file may be far too large for a page.
Strings shown_lines_of(const Submission& submission, const File& file, const std::string& encoding) {
  constexpr size_t kLongestAnswer = 2 * kKiB;
  if (submission.language != kOutputOnlyLanguage || file.bytes.size() <= kLongestAnswer)
    return lines_of(shown_source(file, encoding));
  Strings lines = lines_of(shown_source({.name = file.name, .bytes = shorten(file.bytes, kLongestAnswer)}, encoding));
  lines.push_back("(This is the start of its " + format_size(file.bytes.size()) + ".)");
  return lines;
}

/// The file in pieces, each of which ends at a line that has comments, or at the end.
Object source_view(const Submission& submission, const File& file, const std::string& encoding) {
  const Strings lines = shown_lines_of(submission, file, encoding);
  const std::optional<int> crashed_at = line_of_crash(submission, file, lines);

  std::map<int64_t, List> comments_after{{std::ssize(lines), {}}};
  for (const LineComment& comment : submission.comments)
    if (comment.file == file.name)
      comments_after[std::min(comment.line, std::ssize(lines))].push_back(comment_view(comment));

  List pieces;
  int64_t start = 0;
  for (auto& [end, comments] : comments_after) {
    const Strings own{lines.begin() + start, lines.begin() + end};
    pieces.push_back(
        with(code_view(file.name, own, static_cast<int>(start) + 1, crashed_at), {{"comments", std::move(comments)}}));
    start = end;
  }
  return {{"name", file.name}, {"pieces", std::move(pieces)}};
}

}  // namespace

Object verdict_view(const std::optional<Verdict>& verdict) {
  if (!verdict) return {{"verdict", "…"}, {"meaning", "Waiting"}, {"tone", "wait"}};
  const char* bad = verdict == Verdict::JE || verdict == Verdict::CE ? "warn" : "bad";
  return {{"verdict", name_of(*verdict)},
          {"meaning", std::string{meaning_of(*verdict)}},
          {"tone", verdict == Verdict::AC ? "good" : bad}};
}

Object verdict_view(const Submission& submission) {
  if (submission.withdrawn) return {{"verdict", "–"}, {"meaning", "Withdrawn"}, {"tone", "wait"}};
  if (!submission.stranded.empty() && !submission.judgement.verdict)
    return {{"verdict", "!"}, {"meaning", "No worker can run it"}, {"tone", "warn"}};
  return verdict_view(submission.judgement.verdict);
}

Object with(Object object, Object more) {
  more.merge(object);
  return more;
}

std::string score_text(const std::optional<double>& score) { return score ? format_score(*score) : ""; }
std::string usage_text(Millis time, int64_t memory_kb) {
  return fmt::format("{} ms, {}", time.count(), format_size(static_cast<Bytes>(memory_kb) * kKiB));
}

Value time_view(std::optional<Time> time, const std::string& zone) {
  return time ? Value{Object{{"iso", format_time(*time)}, {"local", format_local_time(*time, zone)}}} : Value{};
}

Object code_view(const std::string& name, const Strings& lines, int first_line, std::optional<int> marked_line) {
  // Numbers in one column and code in another keep the page small, and the numbers out of what is copied.
  std::string numbers;
  std::string before;
  std::string marked;
  std::string after;
  int number = first_line;
  for (const std::string& line : lines) {
    numbers.append(std::to_string(number)).append("\n");
    std::string* part = &before;
    if (marked_line && number == *marked_line) part = &marked;
    if (marked_line && number > *marked_line) part = &after;
    part->append(line).append("\n");
    ++number;
  }
  return {{"name", name}, {"numbers", numbers}, {"code", before}, {"marked", marked}, {"rest", after}};
}

Object submission_view(const Submission& submission, const std::string& encoding) {
  const Judgement& judgement = submission.judgement;
  List tests;
  for (const TestResult& test : judgement.tests)
    if (test.verdict) tests.push_back(test_view(test));
  List groups;
  for (const GroupResult& group : judgement.groups)
    if (group.max_score > 0)
      groups.push_back(with(verdict_view(group.verdict),
                            {{"name", group.name}, {"score", group.score}, {"max_score", group.max_score}}));
  List files;
  for (const File& file : submission.files.value_or(Files{})) files.push_back(source_view(submission, file, encoding));

  List failures;
  for (const TestResult* test : judgement.explained_tests()) {
    Object view = failure_view(*test);
    if (submission.failing_input && submission.failing_input->test == test->name)
      view["failing_input"] = input_view(*submission.failing_input);
    failures.push_back(std::move(view));
  }
  return with(verdict_view(submission),
              {{"id", submission.id},
               {"user", name_and_id(submission.user, submission.name)},
               {"problem", submission.problem},
               {"language", submission.language},
               {"score", score_text(judgement.score)},
               {"max_score", judgement.max_score},
               {"usage", judgement.memory_kb ? usage_text(judgement.time, judgement.memory_kb) : ""},
               {"message", judgement.first_failure() ? "" : judgement.message},
               {"failures", std::move(failures)},
               {"close_calls", judgement.close_calls()},
               {"feedback", submission.feedback ? Value{feedback_view(*submission.feedback)} : Value{}},

               {"groups", std::move(groups)},
               {"tests", std::move(tests)},
               {"files", std::move(files)}});
}

}  // namespace judge::web
