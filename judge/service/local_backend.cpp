#include "judge/service/local_backend.hpp"

#include "judge/service/assignments/assignments.hpp"
#include "judge/service/assignments/decisions.hpp"
#include "judge/service/assignments/grade_exports.hpp"
#include "judge/service/assignments/grades.hpp"
#include "judge/service/classes/batch.hpp"
#include "judge/service/classes/results.hpp"
#include "judge/service/course/record.hpp"
#include "judge/service/course/settings.hpp"
#include "judge/service/lti/platforms.hpp"
#include "judge/service/lti/status.hpp"
#include "judge/service/people/accounts.hpp"
#include "judge/service/people/users.hpp"
#include "judge/service/problems/changes.hpp"
#include "judge/service/problems/export.hpp"
#include "judge/service/problems/infer.hpp"
#include "judge/service/problems/new_test.hpp"
#include "judge/service/problems/problems.hpp"
#include "judge/service/problems/state.hpp"
#include "judge/service/problems/verify.hpp"
#include "judge/service/queue/cancel.hpp"
#include "judge/service/queue/local_judging.hpp"
#include "judge/service/queue/rejudge.hpp"
#include "judge/service/submissions/comments.hpp"
#include "judge/service/submissions/marks.hpp"
#include "judge/service/submissions/query.hpp"
#include "judge/service/submissions/regrades.hpp"
#include "judge/service/submissions/submit.hpp"

namespace judge {
namespace {

/// So that a machine without one refuses before anything is stored.
void require_sandbox(Course& course) { course.judgehost.sandbox(); }

}  // namespace

std::optional<std::string> LocalBackend::why_read_only() { return course_.database.why_read_only(); }

std::string LocalBackend::stated_encoding(const std::string& problem) {
  return judge::stated_encoding(course_, problem);
}

const Languages& LocalBackend::languages() { return course_.languages(); }

Strings LocalBackend::problem_ids() { return course_.catalog.ids(); }

ProblemList LocalBackend::problems() { return list_problems(course_, viewer_); }

ProblemSummary LocalBackend::judged_problem(const std::string& id) {
  const RevisionPtr revision = course_.publisher.for_reading(id);
  return revision ? summary_of(*revision) : ProblemSummary{.id = id};
}

Files LocalBackend::starter_code(const std::string& problem) { return starter_code_of(course_, viewer_, problem); }

ProblemSummary LocalBackend::problem(const std::string& name) { return inspect_problem(course_, viewer_, name); }

std::string LocalBackend::solve(const std::string& problem, const std::string& input, const std::string& encoding) {
  return judge::solve(course_, viewer_, problem, input, encoding);
}

Verification LocalBackend::verify(const std::string& problem, const OnProgress& on_progress) {
  course_.on_warning({});  // They are among its findings.
  return judge::verify(course_, viewer_, problem, on_progress);
}

InferredFormat LocalBackend::infer(const std::string& problem) { return infer_input_format(course_, viewer_, problem); }

std::string LocalBackend::add_problem(const std::string& problem, bool replace) {
  return course_.publisher.add_problem(problem, replace);
}

ProblemState LocalBackend::problem_state(const std::string& id) { return judge::problem_state(course_, viewer_, id); }

ProblemState LocalBackend::upload_problem(ProblemUpload upload) {
  const StartedChange change = start_adding_problem(course_, viewer_, std::move(upload));
  await_change(course_, change);
  return problem_state(change.problem);
}

std::string LocalBackend::add_caught_input(const CaughtInput& caught) {
  return judge::add_caught_input(course_, viewer_, caught);
}

ExportedProblem LocalBackend::export_problem(const std::string& id, const Path& folder) {
  return judge::export_problem(course_, viewer_, id, folder);
}

Submission LocalBackend::submit(const Entry& entry, const OnTest& on_test) {
  require_sandbox(course_);
  const SubmissionId id = judge::submit(course_, viewer_, entry);
  const auto subscription = course_.events().listen(id, {.on_test = on_test});
  try {
    judge_locally(course_, {id});
  } catch (const sandbox::Cancelled&) {
    const bool was_queued = !cancel({.id = id}, /*dry_run=*/false).submissions.empty();
    if (was_queued) throw SubmissionWithdrawn{id};
    throw;
  }
  return show(id, {.worth = true});
}

std::string LocalBackend::grade(Batch batch, const OnProgress& on_progress) {
  require_sandbox(course_);
  const QueuedBatch queued = queue_batch(course_, viewer_, std::move(batch));
  judge_locally(course_, queued.submissions, on_progress);
  return queued.name;
}

void LocalBackend::explain(const std::vector<SubmissionId>& ids, FeedbackKind kind, const OnProgress& on_progress) {
  queue_feedback(course_, viewer_, ids, kind);
  judge_locally(course_, ids, on_progress, store::JobKind::Feedback);
}

Cancellation LocalBackend::cancel(const Filter& filter, bool dry_run) {
  return cancel_jobs(course_, viewer_, filter, dry_run);
}

GradedBatch LocalBackend::preview(Batch batch) { return preview_batch(course_, viewer_, std::move(batch)); }

ClassResults LocalBackend::results(const ResultsRequest& request) { return read_results(course_, viewer_, request); }

std::vector<BatchProgress> LocalBackend::batches() { return list_batches(course_, viewer_); }

Removal LocalBackend::remove_batch(const std::string& name, bool dry_run) {
  return judge::remove_batch(course_, viewer_, name, dry_run);
}

Rejudge LocalBackend::rejudge(const RejudgeRequest& request, const OnProgress& on_progress) {
  require_sandbox(course_);
  const QueuedRejudge queued = queue_rejudge(course_, viewer_, request);
  judge_locally(course_, queued.submissions, on_progress,
                request.dry_run ? store::JobKind::DryRun : store::JobKind::Judge);
  return read_rejudge(course_, viewer_, queued);
}

Page LocalBackend::list(const Filter& filter) { return list_submissions(course_, viewer_, filter); }

Submission LocalBackend::show(SubmissionId id, Extras extras) { return show_submission(course_, viewer_, id, extras); }

Submission LocalBackend::mark(SubmissionId id, const MarkChange& change) {
  return mark_submission(course_, viewer_, id, {change});
}

LineComment LocalBackend::add_comment(const LineComment& comment) {
  return judge::add_comment(course_, viewer_, comment);
}

LineComment LocalBackend::edit_comment(int64_t id, const std::string& text) {
  return judge::edit_comment(course_, viewer_, id, text);
}

LineComment LocalBackend::remove_comment(int64_t id) { return judge::remove_comment(course_, viewer_, id); }

RegradeList LocalBackend::regrades(bool only_open) { return list_regrades(course_, viewer_, only_open); }

Regrade LocalBackend::ask_for_regrade(SubmissionId id, const std::string& reason) {
  return judge::ask_for_regrade(course_, viewer_, id, reason);
}

Regrade LocalBackend::answer_regrade(int64_t id, const std::string& answer) {
  return judge::answer_regrade(course_, viewer_, id, answer);
}

UserList LocalBackend::users() { return list_users(course_, viewer_); }

std::vector<Doubt> LocalBackend::doubts() { return list_doubts(course_, viewer_); }

User LocalBackend::add_account(const User& user) { return judge::add_account(course_, viewer_, user); }

UserList LocalBackend::import_accounts(const std::vector<User>& roster, bool reset) {
  return judge::import_accounts(course_, viewer_, roster, reset);
}

RosterPreview LocalBackend::preview_roster(const std::vector<User>& roster, bool reset) {
  return judge::preview_roster(course_, viewer_, roster, reset);
}

User LocalBackend::change_user(const std::string& user, const UserChange& change) {
  return judge::change_user(course_, viewer_, user, change);
}

User LocalBackend::reset_key(const std::string& user) { return reset_keys(course_, viewer_, {user}).users.front(); }

User LocalBackend::remove_account(const std::string& user) { return judge::remove_account(course_, viewer_, user); }

User LocalBackend::merge_users(const std::string& from, const std::string& into) {
  return judge::merge_users(course_, viewer_, from, into, /*dry_run=*/false).user;
}

UserList LocalBackend::confirm_users(const Strings& users) { return judge::confirm_users(course_, viewer_, users); }

Settings LocalBackend::settings() { return read_settings(course_); }

ShownSettings LocalBackend::change_settings(const SettingsChange& change) {
  return judge::change_settings(course_, viewer_, change);
}

RecordPage LocalBackend::record(const std::map<std::string, std::string>& filter) {
  return read_record(course_, viewer_, parse_record_filter(filter));
}

ShownAssignment LocalBackend::add_assignment(const Assignment& assignment, bool replace) {
  return judge::add_assignment(course_, viewer_, assignment, replace);
}

AssignmentList LocalBackend::assignments() { return list_assignments(course_, viewer_); }

ShownAssignment LocalBackend::assignment(const std::string& name) { return show_assignment(course_, viewer_, name); }

Removal LocalBackend::remove_assignment(const std::string& name, bool dry_run) {
  return judge::remove_assignment(course_, viewer_, name, dry_run);
}

ShownAssignment LocalBackend::release(const std::string& assignment) {
  return release_grades(course_, viewer_, assignment);
}

Decision LocalBackend::decide(const Decision& decision) { return judge::decide(course_, viewer_, decision); }

Decision LocalBackend::undo(int64_t decision) { return judge::undo(course_, viewer_, decision); }

StudentRecord LocalBackend::student(const std::string& user) { return read_student(course_, viewer_, user); }

void LocalBackend::record_export(const std::string& assignment, const GradeExport& made) {
  judge::record_export(course_, viewer_, assignment, made);
}

TermExport LocalBackend::record_export(const TermExport& made) { return judge::record_export(course_, viewer_, made); }

lti::Status LocalBackend::lti_status() { return read_lti_status(course_, viewer_); }

lti::SiteGrades LocalBackend::site_grades(const std::string& assignment) {
  return read_site_grades(course_, viewer_, assignment);
}

lti::Invitation LocalBackend::invite_platform(const lti::Invitation& wanted) {
  return judge::invite_platform(course_, viewer_, wanted);
}

lti::Platform LocalBackend::add_platform(const lti::Platform& platform) {
  return judge::add_platform(course_, viewer_, platform);
}

lti::Platform LocalBackend::remove_platform(int64_t id) { return judge::remove_platform(course_, viewer_, id); }

lti::SiteCourse LocalBackend::connect_site_course(int64_t id, bool connected) {
  return judge::connect_site_course(course_, viewer_, id, connected);
}

lti::SiteCourse LocalBackend::sync_site_course(int64_t id, bool resend) {
  return judge::sync_site_course(course_, viewer_, id, resend);
}

}  // namespace judge
