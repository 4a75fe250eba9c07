// Extensions and adjustments.

#include "judge/model/dates.hpp"
#include "judge/service/assignments/assignments.hpp"
#include "judge/service/assignments/decisions.hpp"
#include "judge/web/page_call.hpp"

namespace judge::web {
namespace {

Response back_to(PageCall& call, const Decision& decision) {
  call.notices.leave(call.session, decision.warnings);
  return redirect(target_of({"assignments", decision.assignment}) + "#decisions");
}

Response decided(PageCall& call, Decision decision) {
  decision.assignment = call.captured.at(0);
  decision.user = call.form.field("user");
  decision.reason = call.form.field("reason");
  return back_to(call, decide(call.course, call.viewer, decision));
}

Response post_extension(PageCall& call) {
  if (const auto attempts = call.filled("attempts")) {
    if (call.filled("time")) throw InputError{"give more time or more attempts, one at a time"};
    return decided(call, {.kind = DecisionKind::Attempts, .attempts = parse_integer(*attempts)});
  }
  if (!call.filled("time")) throw InputError{"say how much more time they get, like 2d, or until when"};
  const std::string zone = show_assignment(call.course, call.viewer, call.captured.at(0)).zone;
  Decision extension = parse_extension(*call.filled("time"), zone);
  if (const auto from = call.filled("from")) extension.opens = read_exact_time(*from, zone);
  return decided(call, extension);
}

Response post_adjustment(PageCall& call) {
  Decision decision{.kind = parse_name<DecisionKind>(call.form.field("kind")).value_or(DecisionKind::Score)};
  if (decision.kind == DecisionKind::Score)
    decision = parse_points(call.form.field("score"));
  else if (call.filled("score"))
    throw InputError{"to excuse or void takes no points; empty that field, or choose to give points"};
  decision.problem = call.filled("problem");
  return decided(call, decision);
}

Response post_undo(PageCall& call) { return back_to(call, undo(call.course, call.viewer, call.number())); }

}  // namespace

PageRoutes decision_pages() {
  return {{"POST", "/assignments/{name}/extend", Action::Decide, post_extension},
          {"POST", "/assignments/{name}/adjust", Action::Decide, post_adjustment},
          {"POST", "/decisions/{id}/undo", Action::Decide, post_undo}};
}

}  // namespace judge::web
