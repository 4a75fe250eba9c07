#include <fmt/core.h>
#include <pwd.h>

#include "judge/cli/terminal.hpp"
#include "judge/service/assignments/assignments.hpp"
#include "judge/service/assignments/decisions.hpp"
#include "judge/service/assignments/grade_exports.hpp"
#include "judge/service/assignments/grades.hpp"
#include "judge/service/backend.hpp"
#include "judge/service/classes/batch.hpp"
#include "judge/service/course/settings.hpp"
#include "judge/service/people/accounts.hpp"
#include "judge/service/problems/export.hpp"
#include "judge/service/problems/problems.hpp"
#include "judge/service/problems/verify.hpp"
#include "judge/service/queue/cancel.hpp"
#include "judge/service/queue/rejudge.hpp"
#include "judge/service/removal.hpp"
#include "judge/service/submissions/feedback.hpp"
#include "judge/service/submissions/query.hpp"
#include "judge/service/submissions/submit.hpp"

namespace judge::cli {
namespace {

Viewer viewer_at_keyboard() {
  const passwd* account = ::getpwuid(::geteuid());
  return {.user = account ? account->pw_name : "me", .role = Role::Staff};
}

class LocalBackend final : public Backend {
 public:
  explicit LocalBackend(Course& course) : course_{course} {
    course.catalog.on_warning([](const Message& warning) { Terminal{stderr}.warn(warning); });
  }

  const Languages& languages() override { return course_.bench.languages(); }
  Strings problem_ids() override { return course_.catalog.ids(); }
  ProblemList problems() override { return list_problems(course_, teacher_); }
  ProblemSummary problem(const std::string& name) override { return inspect_problem(course_, teacher_, name); }
  std::string solve(const std::string& problem, const std::string& input, const std::string& encoding) override {
    return judge::solve(course_, teacher_, problem, input, encoding);
  }
  Verification verify(const std::string& problem, const OnProgress& on_progress) override {
    course_.catalog.on_warning({});  // They are among its findings.
    return judge::verify(course_, teacher_, problem, on_progress);
  }

  std::string admit(const std::string& problem, bool replace) override {
    return course_.publisher.admit(problem, replace);
  }
  ExportedProblem export_problem(const std::string& id, const Path& folder) override {
    return judge::export_problem(course_, teacher_, id, folder);
  }

  Submission submit(const Entry& entry, const OnTest& on_test) override {
    course_.bench.sandbox();  // Without one, refuse before anything is stored.
    const SubmissionId id = judge::submit(course_, teacher_, entry);
    const auto subscription = course_.dispatcher.events().listen(id, {.on_test = on_test});
    try {
      judge_here(course_, {id});
    } catch (const sandbox::Cancelled&) {
      if (!cancel({.id = id}, false).submissions.empty())
        Terminal{stderr}.line(
            {fmt::format("Submission {0} is withdrawn; `judge rejudge --id {0}` brings it back.", id)});
      throw;
    }
    return show(id, {.standing = true});
  }

  std::string grade(Batch batch, const OnProgress& on_progress) override {
    course_.bench.sandbox();
    const QueuedBatch queued = queue_batch(course_, teacher_, std::move(batch));
    judge_here(course_, queued.submissions, on_progress);
    return queued.name;
  }

  void explain(const std::vector<SubmissionId>& ids, bool audit, const OnProgress& on_progress) override {
    queue_feedback(course_, teacher_, ids, audit);
    judge_here(course_, ids, on_progress, store::JobKind::Feedback);
  }

  Cancellation cancel(const Filter& filter, bool dry_run) override {
    return cancel_jobs(course_, teacher_, filter, dry_run);
  }

  GradedBatch preview(Batch batch) override { return preview_batch(course_, teacher_, std::move(batch)); }
  GradedBatch batch(const std::string& name, Extras extras) override {
    return read_batch(course_, teacher_, name, extras);
  }
  std::vector<BatchProgress> batches() override { return list_batches(course_, teacher_); }
  Removal remove_batch(const std::string& name, bool dry_run) override {
    return judge::remove_batch(course_, teacher_, name, dry_run);
  }

  Rejudge rejudge(const RejudgeRequest& request, const OnProgress& on_progress) override {
    course_.bench.sandbox();
    const QueuedRejudge queued = queue_rejudge(course_, teacher_, request);
    judge_here(course_, queued.submissions, on_progress,
               request.dry_run ? store::JobKind::Trial : store::JobKind::Judge);
    Rejudge done = read_rejudge(course_, teacher_, queued.id);
    done.warnings = queued.warnings;
    return done;
  }

  Page list(const Filter& filter) override { return list_submissions(course_, teacher_, filter); }
  Submission show(SubmissionId id, Extras extras) override { return show_submission(course_, teacher_, id, extras); }

  UserList users() override { return list_users(course_, teacher_); }
  std::vector<Doubt> doubts() override { return list_doubts(course_, teacher_); }
  User add_account(const User& user) override { return judge::add_account(course_, teacher_, user); }
  UserList import_accounts(const std::vector<User>& roster, bool reset) override {
    return judge::import_accounts(course_, teacher_, roster, reset);
  }
  User reset_key(const std::string& user) override { return judge::reset_key(course_, teacher_, user); }
  User remove_account(const std::string& user) override { return judge::remove_account(course_, teacher_, user); }
  User merge_users(const std::string& from, const std::string& into) override {
    return judge::merge_users(course_, teacher_, from, into);
  }
  UserList confirm_users(const Strings& users) override { return judge::confirm_users(course_, teacher_, users); }

  Settings settings() override { return read_settings(course_); }
  ShownSettings change_settings(const SettingsChange& change) override {
    return judge::change_settings(course_, teacher_, change);
  }

  ShownAssignment add_assignment(const Assignment& assignment, bool replace) override {
    return judge::add_assignment(course_, teacher_, assignment, replace);
  }
  AssignmentList assignments() override { return list_assignments(course_, teacher_); }
  ShownAssignment assignment(const std::string& name) override { return show_assignment(course_, teacher_, name); }
  Removal remove_assignment(const std::string& name, bool dry_run) override {
    return judge::remove_assignment(course_, teacher_, name, dry_run);
  }
  ShownAssignment release(const std::string& exam) override { return release_exam(course_, teacher_, exam); }
  Decision decide(const Decision& decision) override { return judge::decide(course_, teacher_, decision); }
  Decision undo(int64_t decision) override { return judge::undo(course_, teacher_, decision); }
  Grades grades(const std::string& assignment, GradeOptions options) override {
    return read_grades(course_, teacher_, assignment, options);
  }
  StudentRecord student(const std::string& user) override { return read_student(course_, teacher_, user); }
  void record_export(const std::string& assignment, const GradeExport& made) override {
    judge::record_export(course_, teacher_, assignment, made);
  }
  TermExport record_export(const TermExport& made) override { return judge::record_export(course_, teacher_, made); }

 private:
  Course& course_;
  Viewer teacher_ = viewer_at_keyboard();
};

}  // namespace

std::unique_ptr<Backend> local_backend(Course& course) { return std::make_unique<LocalBackend>(course); }

}  // namespace judge::cli
