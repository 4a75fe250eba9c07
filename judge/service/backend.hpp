#pragma once

#include "judge/classroom/sheets/class_results.hpp"
#include "judge/language/language.hpp"
#include "judge/model/batch.hpp"
#include "judge/model/errors.hpp"
#include "judge/model/grade.hpp"
#include "judge/model/lti.hpp"
#include "judge/model/problem_change.hpp"
#include "judge/model/problem_export.hpp"
#include "judge/model/query.hpp"
#include "judge/model/record.hpp"
#include "judge/model/rejudge.hpp"
#include "judge/model/reports.hpp"
#include "judge/model/settings.hpp"
#include "judge/model/text.hpp"
#include "judge/service/contests/backend.hpp"
#include "judge/service/submissions/feedback.hpp"

namespace judge {

/// A course as one viewer can use it: a `LocalBackend` calls the use cases, and the command line's remote one asks a
/// daemon. A workflow of several use cases is written once, over this.
class Backend {
 public:
  virtual ~Backend() = default;

  /// Empty if it can be written, or if that is not known.
  virtual std::optional<std::string> why_read_only() = 0;

  virtual const Languages& languages() = 0;
  virtual Strings problem_ids() = 0;
  virtual ProblemList problems() = 0;
  /// Of a problem's solutions; empty if it states none, or if that is not known.
  virtual std::string stated_encoding(const std::string& problem) = 0;

  /// The last good revision of one of the course's problems, without samples. Of a broken one, only the id is known.
  virtual ProblemSummary judged_problem(const std::string& id) = 0;
  /// What students hand back with a whole folder, and is no sign of copying.
  virtual Files starter_code(const std::string& problem) = 0;

  // These take an id, or locally a path too, and record nothing in the course.
  virtual ProblemSummary problem(const std::string& name) = 0;
  virtual std::string solve(const std::string& problem, const std::string& input, const std::string& encoding) = 0;
  virtual Verification verify(const std::string& problem, const OnProgress& on_progress) = 0;
  virtual InferredFormat infer(const std::string& problem) = 0;

  /// Makes a problem, named by id or path, ready for submissions. Returns its id.
  virtual std::string add_problem(const std::string& problem, bool replace) = 0;
  virtual ProblemState problem_state(const std::string& id) = 0;
  /// Gives the course a copy of its own, and returns when that is published. The caller shows the warnings.
  virtual ProblemState upload_problem(ProblemUpload upload) = 0;
  /// Returns the file of the new test's input.
  virtual std::string add_caught_input(const CaughtInput& caught) = 0;
  /// Into a new or empty folder on this machine. The caller shows the warnings.
  virtual ExportedProblem export_problem(const std::string& id, const Path& folder) = 0;

  // These return when the verdicts are in.
  virtual Submission submit(const Entry& entry, const OnTest& on_test) = 0;
  virtual std::string grade(Batch batch, const OnProgress& on_progress) = 0;  ///< Returns the batch's name.
  virtual Rejudge rejudge(const RejudgeRequest& request, const OnProgress& on_progress) = 0;

  /// Returns when they have that feedback.
  virtual void explain(const std::vector<SubmissionId>& ids, FeedbackKind kind, const OnProgress& on_progress) = 0;

  virtual Cancellation cancel(const Filter& filter, bool dry_run) = 0;

  virtual GradedBatch preview(Batch batch) = 0;
  virtual ClassResults results(const ResultsRequest& request) = 0;
  virtual std::vector<BatchProgress> batches() = 0;
  virtual Removal remove_batch(const std::string& name, bool dry_run) = 0;
  virtual Page list(const Filter& filter) = 0;
  virtual Submission show(SubmissionId id, Extras extras) = 0;
  virtual Submission mark(SubmissionId id, const MarkChange& change) = 0;
  virtual LineComment add_comment(const LineComment& comment) = 0;
  virtual LineComment edit_comment(int64_t id, const std::string& text) = 0;
  virtual LineComment remove_comment(int64_t id) = 0;
  virtual RegradeList regrades(bool only_open) = 0;
  virtual Regrade ask_for_regrade(SubmissionId id, const std::string& reason) = 0;
  virtual Regrade answer_regrade(int64_t id, const std::string& answer) = 0;

  virtual UserList users() = 0;
  virtual std::vector<Doubt> doubts() = 0;
  virtual User add_account(const User& user) = 0;
  virtual UserList import_accounts(const std::vector<User>& roster, bool reset) = 0;
  virtual RosterPreview preview_roster(const std::vector<User>& roster, bool reset) = 0;
  virtual User change_user(const std::string& user, const UserChange& change) = 0;
  virtual User reset_key(const std::string& user) = 0;
  virtual User remove_account(const std::string& user) = 0;
  virtual User merge_users(const std::string& from, const std::string& into) = 0;
  virtual UserList confirm_users(const Strings& users) = 0;

  virtual Settings settings() = 0;
  virtual ShownSettings change_settings(const SettingsChange& change) = 0;
  /// `filter` is as `parse_record_filter` takes it.
  virtual RecordPage record(const std::map<std::string, std::string>& filter) = 0;

  virtual ShownAssignment add_assignment(const Assignment& assignment, bool replace) = 0;
  virtual AssignmentList assignments() = 0;
  virtual ShownAssignment assignment(const std::string& name) = 0;
  virtual Removal remove_assignment(const std::string& name, bool dry_run) = 0;
  virtual ShownAssignment release(const std::string& assignment) = 0;
  virtual Decision decide(const Decision& decision) = 0;
  virtual Decision undo(int64_t decision) = 0;
  virtual StudentRecord student(const std::string& user) = 0;
  virtual void record_export(const std::string& assignment, const GradeExport& made) = 0;
  virtual TermExport record_export(const TermExport& made) = 0;

  virtual lti::Status lti_status() = 0;
  virtual lti::SiteGrades site_grades(const std::string& assignment) = 0;
  virtual lti::Invitation invite_platform(const lti::Invitation& wanted) = 0;
  virtual lti::Platform add_platform(const lti::Platform& platform) = 0;
  virtual lti::Platform remove_platform(int64_t id) = 0;
  virtual lti::SiteCourse connect_site_course(int64_t id, bool connected) = 0;
  virtual lti::SiteCourse sync_site_course(int64_t id, bool resend) = 0;

  /// It must not outlive this.
  virtual std::unique_ptr<ContestBackend> contests() = 0;
};

/// In which a time that names no zone is meant: the assignment's, or else the course's.
inline std::string zone_for(Backend& backend, const std::optional<std::string>& assignment) {
  if (!assignment) return backend.settings().zone;
  try {
    return backend.assignment(*assignment).zone;
  } catch (const InputError& error) {
    const auto is_it = [&](const ShownContest& shown) { return shown.contest.name == assignment; };
    if (error.refusal != Refusal::NotFound || std::ranges::none_of(backend.contests()->list().contests, is_it)) throw;
    return backend.settings().zone;
  }
}

}  // namespace judge
