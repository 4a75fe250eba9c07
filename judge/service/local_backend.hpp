#pragma once

#include "judge/service/backend.hpp"
#include "judge/service/course.hpp"

namespace judge {

/// Ctrl-C came before the submission had its verdict, and it has left the queue.
struct SubmissionWithdrawn : sandbox::Cancelled {
  explicit SubmissionWithdrawn(SubmissionId submission) : id{submission} {}

  SubmissionId id;
};

/// The methods that wait for verdicts run workers of their own, so they are for a command and not for a daemon.
class LocalBackend final : public Backend {
 public:
  LocalBackend(Course& course, Viewer viewer) : course_{course}, viewer_{std::move(viewer)} {}

  std::optional<std::string> why_read_only() override;
  std::string stated_encoding(const std::string& problem) override;

  const Languages& languages() override;
  Strings problem_ids() override;
  ProblemList problems() override;
  Files starter_code(const std::string& problem) override;
  ProblemSummary judged_problem(const std::string& id) override;
  ProblemSummary problem(const std::string& name) override;
  std::string solve(const std::string& problem, const std::string& input, const std::string& encoding) override;
  Verification verify(const std::string& problem, const OnProgress& on_progress) override;
  InferredFormat infer(const std::string& problem) override;

  std::string add_problem(const std::string& problem, bool replace) override;
  ProblemState problem_state(const std::string& id) override;
  ProblemState upload_problem(ProblemUpload upload) override;
  std::string add_caught_input(const CaughtInput& caught) override;
  ExportedProblem export_problem(const std::string& id, const Path& folder) override;

  Submission submit(const Entry& entry, const OnTest& on_test) override;
  std::string grade(Batch batch, const OnProgress& on_progress) override;
  void explain(const std::vector<SubmissionId>& ids, FeedbackKind kind, const OnProgress& on_progress) override;

  Cancellation cancel(const Filter& filter, bool dry_run) override;

  GradedBatch preview(Batch batch) override;
  ClassResults results(const ResultsRequest& request) override;
  std::vector<BatchProgress> batches() override;
  Removal remove_batch(const std::string& name, bool dry_run) override;

  Rejudge rejudge(const RejudgeRequest& request, const OnProgress& on_progress) override;

  Page list(const Filter& filter) override;
  Submission show(SubmissionId id, Extras extras) override;
  Submission mark(SubmissionId id, const MarkChange& change) override;
  LineComment add_comment(const LineComment& comment) override;
  LineComment edit_comment(int64_t id, const std::string& text) override;
  LineComment remove_comment(int64_t id) override;
  RegradeList regrades(bool only_open) override;
  Regrade ask_for_regrade(SubmissionId id, const std::string& reason) override;
  Regrade answer_regrade(int64_t id, const std::string& answer) override;

  UserList users() override;
  std::vector<Doubt> doubts() override;
  User add_account(const User& user) override;
  UserList import_accounts(const std::vector<User>& roster, bool reset) override;
  RosterPreview preview_roster(const std::vector<User>& roster, bool reset) override;
  User change_user(const std::string& user, const UserChange& change) override;
  User reset_key(const std::string& user) override;
  User remove_account(const std::string& user) override;
  User merge_users(const std::string& from, const std::string& into) override;
  UserList confirm_users(const Strings& users) override;

  Settings settings() override;
  ShownSettings change_settings(const SettingsChange& change) override;
  RecordPage record(const std::map<std::string, std::string>& filter) override;

  ShownAssignment add_assignment(const Assignment& assignment, bool replace) override;
  AssignmentList assignments() override;
  ShownAssignment assignment(const std::string& name) override;
  Removal remove_assignment(const std::string& name, bool dry_run) override;
  ShownAssignment release(const std::string& assignment) override;
  Decision decide(const Decision& decision) override;
  Decision undo(int64_t decision) override;
  StudentRecord student(const std::string& user) override;
  void record_export(const std::string& assignment, const GradeExport& made) override;
  TermExport record_export(const TermExport& made) override;

  lti::Status lti_status() override;
  lti::SiteGrades site_grades(const std::string& assignment) override;
  lti::Invitation invite_platform(const lti::Invitation& wanted) override;
  lti::Platform add_platform(const lti::Platform& platform) override;
  lti::Platform remove_platform(int64_t id) override;
  lti::SiteCourse connect_site_course(int64_t id, bool connected) override;
  lti::SiteCourse sync_site_course(int64_t id, bool resend) override;

  std::unique_ptr<ContestBackend> contests() override { return local_contests(course_, viewer_); }

 private:
  Course& course_;
  Viewer viewer_;
};

}  // namespace judge
