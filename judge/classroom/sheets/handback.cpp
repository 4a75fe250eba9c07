#include "judge/classroom/sheets/handback.hpp"

#include <fmt/core.h>

#include "judge/model/unicode.hpp"

namespace judge {
namespace {

std::string indented(const std::string& text) {
  std::string all;
  for (const std::string& line : lines_of(text)) all.append("    ").append(line).append("\n");
  return all;
}

std::string test_text(const TestResult& test) {
  if (!test.verdict) return test.message.empty() ? "" : "  " + test.name + ":\n" + indented(test.message);
  std::string text = fmt::format("  {:<4}{:<26}", name_of(*test.verdict), test.name);
  if (test.memory_kb > 0 || test.kind == TestKind::Run)
    text += fmt::format(" {:>5} ms {:>9}", test.time.count(), format_size(static_cast<Bytes>(test.memory_kb) * kKiB));
  if (test.max_points) text += " " + format_score(test.points.value_or(0)) + " of " + format_score(*test.max_points);
  text += (test.title.empty() ? "" : "  " + test.title) + "\n";
  text += indented(test.message);
  if (const auto& difference = test.difference)
    text += indented(fmt::format("line {}\nexpected  {}\nyours     {}", difference->line,
                                 difference->expected.value_or("(end of output)"),
                                 difference->actual.value_or("(end of output)")));
  return text + indented(test.errors);
}

std::string marks_text(const std::vector<Mark>& marks) {
  std::string text;
  for (const Mark& mark : marks)
    text += fmt::format("  {}: {}\n{}", mark.name, mark_text(mark), indented(mark.comment));
  return text;
}

std::string comments_text(const std::vector<LineComment>& comments) {
  std::string text;
  for (const LineComment& comment : comments)
    text += fmt::format("  {}, line {}:\n{}", comment.file, comment.line, indented(comment.text));
  return text;
}

std::string submission_text(const Submission& submission, const std::string& title) {
  const Judgement& judgement = submission.judgement;
  if (!judgement.verdict) return "\n" + title + ": not judged yet\n";
  std::string text = fmt::format("\n{}: {}", title, meaning_of(*judgement.verdict));
  if (judgement.score)
    text += fmt::format(", {} of {} points", format_score(*judgement.score), format_score(judgement.max_score));
  text += "\n";
  if (!judgement.first_failure()) text += indented(judgement.message);  // Otherwise the tests' own lines tell.
  if (submission.feedback) text += "\n" + indented(feedback_text(*submission.feedback)) + "\n";
  text += marks_text(judgement.marks) + comments_text(submission.comments);
  for (const GroupResult& group : judgement.groups)
    if (group.max_score > 0)
      text +=
          fmt::format("  group {}: {} of {}\n", group.name, format_score(group.score), format_score(group.max_score));
  for (const TestResult& test : judgement.tests) text += test_text(test);
  return text;
}

std::string grade_text(const Sheet& sheet, const Sheet::Row& student) {
  const auto score_line = [](std::optional<double> score, double most, bool excused) -> std::string {
    if (excused) return "excused\n";
    return score ? format_score(*score) + " of " + format_score(most) + "\n" : "none\n";
  };
  std::string text = "\nGrade: " + score_line(student.total, sheet.max_score, student.excused);
  for (size_t i = 0; i < sheet.columns.size(); ++i) {
    const Sheet::Cell& cell = student.cells[i];
    text += indented(sheet.columns[i].name + ": " + score_line(cell.score, sheet.columns[i].max_score, cell.excused));
  }
  return text + indented(join(student.notes, "\n")) + "\nHow it comes about:\n" +
         indented(join(student.explanation, "\n")) + "\nWhat the tests found:\n";
}

}  // namespace

std::string handback_text(const Sheet& sheet, const Sheet::Row& student, const std::vector<Submission>& submissions) {
  std::string text = student.name() + "\n" + sheet.title + "\n";
  if (sheet.by_policy) text += grade_text(sheet, student);
  for (const Submission& submission : submissions) {
    std::string title = submission.problem;
    const bool is_set_twice = std::ranges::count(submissions, submission.problem, &Submission::problem) > 1;
    if (is_set_twice && submission.assignment) title += " in " + *submission.assignment;
    text += submission_text(submission, title);
  }
  if (submissions.empty()) text += "\nNothing of yours was graded.\n";
  return printable_lines(text);
}

std::string portable_name(const std::string& name) {
  constexpr size_t kLongestName = 120;
  std::string safe = shorten(printable(name), kLongestName);
  std::ranges::replace_if(safe, [](char c) { return has("/\\:*?\"<>|", std::string{c}); }, '_');
  const bool is_windows_device = contains(words_of("con prn aux nul com1 lpt1"), lower(safe));
  const bool is_hidden_or_option = safe.starts_with('.') || safe.starts_with('-');
  if (safe.empty() || is_windows_device || is_hidden_or_option) safe.insert(0, "_");
  return safe;
}

}  // namespace judge
