// Verifying a problem and auditing its accepted submissions, and what those found.
#include "judge/service/problems/new_test.hpp"
#include "judge/service/problems/state.hpp"
#include "judge/service/problems/verifying.hpp"
#include "judge/service/submissions/audit.hpp"
#include "judge/web/problems/manage_views.hpp"

namespace judge::web {
namespace {

Object verified_example_view(const Verification::Example& example) {
  Strings expected;
  for (const Verdict verdict : example.expected) expected.push_back(name_of(verdict));
  return {{"path", example.path},
          {"expected", join(expected, ", ")},
          {"got", example.verdict ? Value{verdict_view(example.verdict)} : Value{}},
          {"took", example.skipped ? "" : format_duration(example.time)},
          {"wrong", !example.ok && !example.skipped},
          {"skipped", example.skipped.value_or("")}};
}

Object verification_view(const PastVerification& made, const std::string& zone) {
  const Verification& report = made.report;
  List examples;
  for (const Verification::Example& example : report.submissions) examples.push_back(verified_example_view(example));
  return {{"when", time_view(made.at, zone)},
          {"sound", report.ok},
          {"tally", report.ok ? counted(report.tests, "test") : counted(report.errors.size(), "error")},
          {"errors", texts(report.errors)},
          {"warnings", texts(report.warnings)},
          {"notes", texts(report.notes)},
          {"has_examples", !examples.empty()},
          {"examples", std::move(examples)}};
}

Object audit_view(const PageCall& call, const std::string& id) {
  const AuditProgress audit = audit_progress(call.course, call.viewer, id);
  List caught;
  for (const AuditReport::Caught& one : audit.report.caught) {
    const Counterexample& found = one.counterexample;
    caught.push_back({{"submission", one.id},
                      {"user", name_and_id(one.user, one.name)},
                      {"got", verdict_view(std::optional{found.verdict})},
                      {"input", found.input},
                      {"expected", found.expected},
                      {"actual", found.actual},
                      {"caution", caution_about(found)},
                      {"is_cut", found.is_cut},
                      {"covered", audit.covered.contains(one.id)}});
  }
  const ProblemSource source = caught.empty() ? ProblemSource{} : problem_source(call.course, call.viewer, id);
  return {{"has_accepted", audit.accepted > 0},
          {"accepted", counted(audit.accepted, "accepted submission")},
          {"audited", audit.report.audited},
          {"any_audited", audit.report.audited > 0},
          {"waiting", audit.waiting > 0 ? counted(audit.waiting, "submission") : ""},
          {"caught_count", caught.size()},
          {"caught", std::move(caught)},
          {"note", audit.report.notes.contains(id) ? audit.report.notes.at(id) : ""},
          {"takes_tests", source.edits_tests},
          {"has_groups", !source.groups.empty()},
          {"groups", choices(source.groups, source.groups.empty() ? "" : source.groups.back())}};
}

Response get_problem_checks(PageCall& call) {
  const std::string& id = call.captured.at(0);
  const Verifying verifying = verifying_of(call.course, call.viewer, id);
  return manage_page(call, "manage-checks", "checks",
                     {{"verifying", verifying.running},
                      {"examples_done", verifying.done},
                      {"examples_total", verifying.total > 0 ? Value{verifying.total} : Value{}},
                      {"verify_error", verifying.error ? verifying.error->text : ""},
                      {"outdated", verifying.outdated},
                      {"verified", verifying.last ? Value{verification_view(*verifying.last, call.zone)} : Value{}},
                      {"audit", audit_view(call, id)}});
}

Response post_verify_form(PageCall& call) {
  start_verifying(call.course, call.viewer, call.captured.at(0));
  return redirect(manage_link(call.captured.at(0), "checks"));
}

Response post_audit_form(PageCall& call) {
  start_audit(call.course, call.viewer, call.captured.at(0));
  return redirect(manage_link(call.captured.at(0), "checks"));
}

Response post_caught_form(PageCall& call) {
  add_caught_input(
      call.course, call.viewer,
      {.submission = parse_integer(call.form.field("submission")).value_or(0), .group = call.filled("group")});
  return redirect(manage_link(call.captured.at(0), "checks", {{"saved", "1"}}));
}

}  // namespace

PageRoutes problem_check_pages() {
  return {{"GET", "/problems/{id}/manage/checks", Action::ReadSecrets, get_problem_checks},
          {"POST", "/problems/{id}/manage/verify", Action::SetWork, post_verify_form},
          {"POST", "/problems/{id}/manage/audit", Action::ManageQueue, post_audit_form},
          {"POST", "/problems/{id}/manage/caught", Action::SetWork, post_caught_form}};
}

}  // namespace judge::web
