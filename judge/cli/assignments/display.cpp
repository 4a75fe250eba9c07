#include "judge/cli/assignments/display.hpp"

#include "judge/classroom/assignments/deadlines.hpp"

namespace judge::cli {
namespace {

std::string time_or_dash(std::optional<Time> time, const std::string& zone) {
  return time ? format_local_time(*time, zone) : "-";
}

Deadlines deadlines_shown(const ShownAssignment& a) { return a.grade ? a.grade->deadlines : deadlines_of(a, {}); }

std::string state_of(const ShownAssignment& a) {
  if (!a.exam) return name_of(a.phase);
  return name_of(a.phase) + (a.released ? " exam, released" : " exam");
}

std::string points_of(std::optional<double> earned, double most) {
  return (earned ? format_score(*earned) + " of " : "") + format_score(most);
}

std::string grade_in(const ShownAssignment& a) {
  if (!a.grade) return format_score(a.max_score());
  return a.grade->excused ? "excused" : total_text(a.grade->total, false) + " of " + format_score(a.max_score());
}

std::vector<Spans> policy_rows(const ShownAssignment& a) {
  const Deadlines own = deadlines_shown(a);
  std::vector<Spans> rows{{"", "opens", time_or_dash(own.opens, a.zone)},
                          {"", "due", time_or_dash(own.due, a.zone)},
                          {"", "closes", time_or_dash(own.closes, a.zone)},
                          {"", "late penalty", a.late_percent > 0 ? late_penalty_text(a) : "-"}};
  if (a.grace > Millis{0}) rows.push_back({"", "grace", format_span(a.grace)});
  if (a.grade && a.grade->slip_days_available > 0)
    rows.push_back(
        {"", "slip days",
         std::to_string(a.grade->slip_days) + " of " + std::to_string(a.grade->slip_days_available) + " used"});
  if (!a.grade && a.slip_days) rows.push_back({"", "slip days", "at most " + std::to_string(*a.slip_days)});
  if (const auto attempts = a.grade ? a.grade->attempts_allowed : a.attempts)
    rows.push_back({"", "attempts", std::to_string(*attempts) + " at each problem"});
  rows.push_back({"", "counts", "the " + name_of(a.count) + " submission"});
  if (a.weight) rows.push_back({"", "weight", format_score(*a.weight)});
  if (!a.category.empty()) rows.push_back({"", "category", a.category});
  return rows;
}

Span record_of(const Decision& d, const std::string& zone) {
  std::string text = d.by + ", " + format_local_time(d.at, zone);
  if (d.undone_at) text += "; undone by " + d.undone_by + ", " + format_local_time(*d.undone_at, zone);
  if (!d.no_effect.empty()) text += "; no effect: " + d.no_effect;
  return {text, Style::Dim};
}

void print_decisions(const Terminal& out, const std::vector<Decision>& decisions, const std::string& zone) {
  std::vector<Spans> rows;
  rows.reserve(decisions.size());
  for (const Decision& d : decisions)
    rows.push_back({"",
                    name_and_id(d.user, d.name),
                    {decision_text(d, zone), d.undone_at ? Style::Dim : Style::Plain},
                    d.reason,
                    record_of(d, zone)});
  if (!rows.empty()) out.line({{"Decisions", Style::Bold}});
  out.table(rows, "l");
}

void print_students_grade(const Terminal& out, const ShownAssignment& a, bool dropped) {
  const Grade& grade = *a.grade;
  out.line();
  out.line({{a.name + ": " + grade_in(a), Style::Bold},
            " (" + state_of(a),
            grade.deadlines.first() ? "; deadline " + format_local_time(*grade.deadlines.first(), a.zone) : "",
            a.weight ? "; weight " + format_score(*a.weight) : "",
            dropped ? "; dropped as one of the lowest)" : ")"});
  out.block(join(grade.explanation, "\n"), "  ");
  if (!grade.notes.empty())
    out.line({"  ", {"Notes: " + join(grade.notes, "; "), grade.flagged ? Style::Warning : Style::Dim}});
  // The explanation has the rest, as the student sees it.
  for (const Decision& d : a.decisions) {
    const bool has_staff_reason = is_allowance(d) && !d.reason.empty();
    if (!d.undone_at && !has_staff_reason) continue;
    std::string text = decision_text(d, a.zone);
    if (!d.reason.empty()) text += ": " + d.reason;
    out.line({"  ", {text + " (" + record_of(d, a.zone).text + ")", Style::Dim}});
  }
}

}  // namespace

void print_assignment(const Terminal& out, const ShownAssignment& a) {
  out.line({{a.name + (a.title.empty() ? "" : ": " + a.title), Style::Bold}, " (" + state_of(a) + ")"});
  std::vector<Spans> rows;
  rows.reserve(a.parts.size());
  for (size_t i = 0; i < a.parts.size(); ++i) {
    const Grade::Part own = a.grade ? a.grade->parts[i] : Grade::Part{};
    rows.push_back(
        {"", a.parts[i].problem, own.excused ? "excused" : points_of(own.score, a.parts[i].points) + " points"});
  }
  append(rows, policy_rows(a));
  if (a.grade) rows.push_back({"", "grade", grade_in(a), join(a.grade->notes, "; ")});
  out.table(rows, "l");
  if (a.grade) {
    out.line({{"How it comes about", Style::Bold}});
    out.block(join(a.grade->explanation, "\n"), "  ");
  }
  print_decisions(out, a.decisions, a.zone);
}

void print_assignments(const Terminal& out, const std::vector<ShownAssignment>& assignments) {
  std::vector<Spans> rows{headings({"name", "state", "due", "closes", "points", "problems"})};
  for (const ShownAssignment& a : assignments)
    rows.push_back({a.name, state_of(a), time_or_dash(deadlines_shown(a).due, a.zone),
                    time_or_dash(deadlines_shown(a).closes, a.zone), grade_in(a), join(a.problems(), ", ")});
  out.table(rows, "llllrl");
}

void print_student(const Terminal& out, const StudentRecord& record) {
  const User& user = record.user;
  out.line(
      {{name_and_id(user.id, user.name), Style::Bold}, user.aliases.empty() ? "" : "  " + join(user.aliases, " ")});
  if (record.assignments.empty()) {
    out.line({user.is_student() ? "The course has no assignments." : "Staff have no grades."});
    return;
  }
  for (const ShownAssignment& a : record.assignments) print_students_grade(out, a, contains(record.dropped, a.name));
  out.line();
  out.line(
      {{"Term: " + total_text(record.total, record.excused) + " of " + format_score(record.max_score), Style::Bold},
       ", over the assignments that have opened",
       record.slip_days_left ? "; " + counted(static_cast<size_t>(*record.slip_days_left), "slip day") + " left" : ""});
}

}  // namespace judge::cli
