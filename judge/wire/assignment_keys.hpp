#pragma once

#include "judge/model/grade.hpp"
#include "judge/model/settings.hpp"
#include "judge/wire/binding.hpp"

namespace judge {

void describe(auto& bind, Settings& v) {
  bind.if_set("zone", v.zone);
  bind("slip_days", v.slip_days);
  bind("drop_lowest", v.drop_lowest);
}

void describe(auto& bind, SettingsChange& v) {
  bind.if_set("zone", v.zone);
  bind.if_set("slip_days", v.slip_days);
  bind.if_set("drop_lowest", v.drop_lowest);
}

void describe(auto& bind, GradeMove& v) {
  bind("assignment", v.assignment);
  bind("user", v.user);
  bind.if_set("name", v.name);
  bind("before", v.before);
  bind("after", v.after);
}

void describe(auto& bind, ShownSettings& v) {
  describe(bind, static_cast<Settings&>(v));
  bind.if_set("warnings", v.warnings);
  bind.if_set("moves", v.moves);
}

void describe(auto& bind, Removal& v) {
  bind("name", v.name);
  bind("dry_run", v.dry_run);
  bind("submissions", v.submissions);
  bind("moves", v.moves);
}

void describe(auto& bind, Assignment::Part& v) {
  bind("problem", v.problem);
  bind("points", v.points);
}

void describe(auto& bind, Assignment& v) {
  bind("name", v.name);
  bind.if_set("title", v.title);
  bind("problems", v.parts);
  bind("opens", v.opens);
  bind("due", v.due);
  bind("closes", v.closes);
  bind.if_set("zone", v.zone);
  bind("late_percent", v.late_percent);
  bind("late_period_ms", v.late_period);
  if (v.late_period) bind.if_set("late_period_days", v.late_period->days);
  bind("grace_ms", v.grace);
  bind.if_set("slip_days", v.slip_days);
  bind.if_set("attempts", v.attempts);
  bind("count", v.count);
  bind.if_set("weight", v.weight);
  bind.if_set("category", v.category);
  bind("exam", v.exam);
  bind("released", v.released);
  bind("scoreboard", v.scoreboard);
}

void describe(auto& bind, Decision& v) {
  bind("id", v.id);
  bind("assignment", v.assignment);
  bind("user", v.user);
  bind.if_set("name", v.name);
  bind("kind", v.kind);
  bind.if_set("problem", v.problem);
  bind.if_set("score", v.score);
  bind.if_set("submission", v.submission);
  bind.if_set("share", v.share);
  bind.if_set("extra_ms", v.extra);
  if (v.extra) bind.if_set("extra_days", v.extra->days);
  bind.if_set("until", v.until);
  bind.if_set("opens", v.opens);
  bind.if_set("attempts", v.attempts);
  bind("reason", v.reason);
  bind("by", v.by);
  bind("at", v.at);
  bind.if_set("undone_at", v.undone_at);
  bind.if_set("undone_by", v.undone_by);
  bind.if_set("no_effect", v.no_effect);
  bind.if_set("warnings", v.warnings);
}

void describe(auto& bind, Grade::Part& v) {
  bind("problem", v.problem);
  bind("score", wire::Shown{v.score});
  bind("submission", v.submission);
  bind("late", v.late);
  bind("excused", v.excused);
  bind("judged", wire::Shown{v.judged});
  bind("penalty_percent", v.penalty_percent);
  bind.if_set("kept", v.kept);
  bind.if_set("overruled", v.overruled);
  bind.if_set("undated", v.undated);
  bind.if_set("submitted_at", v.submitted_at);
  bind.if_set("attempt", v.attempt);
  bind("attempts", v.attempts);
  bind.if_set("marked", v.marked);
  bind.if_set("unmarked", v.unmarked);
}

void describe(auto& bind, Grade& v) {
  bind("user", v.user.id);
  bind.if_set("name", v.user.name);
  bind.if_set("aliases", v.user.aliases);
  bind.if_set("identities", v.user.identities);
  bind.if_set("section", v.user.section);
  bind("opens", v.deadlines.opens);
  bind("due", v.deadlines.due);
  bind("closes", v.deadlines.closes);
  bind("problems", v.parts);
  bind("total", wire::Shown{v.total});
  bind("exact_total", v.total);  // Read last, so that a client adds up and scales as the daemon does.
  bind("absent", v.absent);
  bind("excused", v.excused);
  bind.if_set("void", v.voided);
  bind.if_set("attempts_allowed", v.attempts_allowed);
  bind.if_set("slip_days", v.slip_days);
  bind.if_set("slip_days_available", v.slip_days_available);
  bind("explanation", v.explanation);
  bind("notes", v.notes);
  bind.if_set("flagged", v.flagged);
}

void describe(auto& bind, GradeChange& v) {
  bind("user", v.user);
  bind.if_set("name", v.name);
  bind("published", v.published);
  bind("total", v.total);
  bind.if_set("excused", v.excused);
  bind.if_set("keepable", v.keepable);
}

void describe(auto& bind, Grades& v) {
  bind("assignment", v.assignment);
  bind("students", v.students);
  bind("submissions", v.submissions);
  bind("published_at", v.published_at);
  bind("changes", v.changes);
}

void describe(auto& bind, GradeExport& v) {
  bind("totals", v.totals);
  bind("no_lower", v.no_lower);
  bind.if_set("falls", v.falls);
}

void describe(auto& bind, TermExport& v) {
  bind("assignments", v.assignments);
  bind("totals", v.totals);
  bind("max_score", v.max_score);
  bind("draft", v.draft);
  bind("falls", v.falls);
}

void describe(auto& bind, ShownAssignment& v) {
  describe(bind, static_cast<Assignment&>(v));
  bind("phase", v.phase);
  bind.if_set("grade", v.grade);
  bind.if_set("decisions", v.decisions);
  bind.if_set("warnings", v.warnings);
  bind.if_set("moves", v.moves);
}

void describe(auto& bind, AssignmentList& v) { bind("assignments", v.assignments); }

void describe(auto& bind, Scoreboard::Row& v) {
  bind("rank", v.rank);
  bind("name", v.name);
  bind("scores", v.scores);
  bind("total", v.total);
  bind.if_set("own", v.own);
}

void describe(auto& bind, Scoreboard& v) {
  bind("assignment", v.assignment);
  bind("rows", v.rows);
}

void describe(auto& bind, Term& v) {
  bind("assignments", v.assignments);
  bind("max_score", v.max_score);
  std::map<std::string, wire::Shown> totals;
  for (auto& [user, total] : v.totals) totals.emplace(user, wire::Shown{total});
  bind("totals", totals);
  bind.if_set("dropped", v.dropped);
}

void describe(auto& bind, StudentRecord& v) {
  bind("user", v.user);
  bind("assignments", v.assignments);
  bind("total", wire::Shown{v.total});
  bind("max_score", v.max_score);
  bind.if_set("excused", v.excused);
  bind.if_set("dropped", v.dropped);
  bind.if_set("slip_days_left", v.slip_days_left);
}

}  // namespace judge
