// Extensions and adjustments.

#include "judge/model/dates.hpp"
#include "judge/service/assignments/assignments.hpp"
#include "judge/service/assignments/decisions.hpp"
#include "judge/web/visit.hpp"

namespace judge::web {
namespace {

Response back_to(Visit& visit, const Decision& decision) {
  visit.notices.leave(visit.session, decision.warnings);
  return redirect(target_of({"assignments", decision.assignment}) + "#decisions");
}

Response decided(Visit& visit, Decision decision) {
  decision.assignment = visit.captured.at(0);
  decision.user = visit.form.field("user");
  decision.reason = visit.form.field("reason");
  return back_to(visit, decide(visit.course, visit.viewer, decision));
}

Response post_extension(Visit& visit) {
  if (const auto attempts = visit.filled("attempts")) {
    if (visit.filled("time")) throw InputError{"give more time or more attempts, one at a time"};
    return decided(visit, {.kind = DecisionKind::Attempts, .attempts = parse_integer(*attempts)});
  }
  const std::string zone = show_assignment(visit.course, visit.viewer, visit.captured.at(0)).zone;
  Decision extension = parse_extension(visit.filled("time").value_or(""), zone);
  if (const auto from = visit.filled("from")) extension.opens = read_exact_time(*from, zone);
  return decided(visit, extension);
}

Response post_adjustment(Visit& visit) {
  Decision decision{.kind = parse_name<DecisionKind>(visit.form.field("kind")).value_or(DecisionKind::Score)};
  if (decision.kind == DecisionKind::Score) decision = parse_points(visit.form.field("score"));
  decision.problem = visit.filled("problem");
  return decided(visit, decision);
}

Response post_undo(Visit& visit) { return back_to(visit, undo(visit.course, visit.viewer, visit.number())); }

}  // namespace

PageRoutes decision_pages() {
  return {{"POST", "/assignments/{name}/extend", Action::Decide, post_extension},
          {"POST", "/assignments/{name}/adjust", Action::Decide, post_adjustment},
          {"POST", "/decisions/{id}/undo", Action::Decide, post_undo}};
}

}  // namespace judge::web
