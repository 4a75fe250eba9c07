#include "judge/cli/remote_backend.hpp"

#include <thread>

#include "judge/classroom/sheets/results_json.hpp"
#include "judge/cli/contests/remote_contests.hpp"
#include "judge/cli/interrupts.hpp"
#include "judge/cli/older_results.hpp"
#include "judge/files/archive.hpp"
#include "judge/files/hash.hpp"
#include "judge/http/remote.hpp"
#include "judge/model/errors.hpp"
#include "judge/model/filter_text.hpp"
#include "judge/model/reports.hpp"
#include "judge/service/problems/export.hpp"
#include "judge/wire/bodies.hpp"

namespace judge::cli {
namespace {

std::string switch_text(bool is_on) { return is_on ? "1" : "0"; }

class RemoteBackend final : public Backend {
 public:
  RemoteBackend(const std::string& url, const std::string& key) : remote_{url, key} {}

  std::optional<std::string> why_read_only() override { return {}; }  // A daemon refuses to start on such a course.
  std::string stated_encoding(const std::string&) override { return ""; }

  const Languages& languages() override {
    if (languages_) return *languages_;
    std::vector<Language> known;
    auto list = remote_.get<LanguageList>({"languages"});
    append(list.languages, list.secondary_languages);
    known.reserve(list.languages.size());
    for (const auto& own : list.languages)
      known.push_back({.id = own.id,
                       .name = own.name,
                       .family = own.family,
                       .variant = own.variant,
                       .secondary = own.secondary,
                       .accessory = own.accessory,
                       .on_request = own.on_request,
                       .extensions = own.extensions,
                       .headers = own.headers});
    return languages_.emplace(Languages::known_as(std::move(known)));
  }

  Strings problem_ids() override {
    Strings ids;
    for (const ProblemSummary& problem : problems().problems) ids.push_back(problem.id);
    return ids;
  }

  ProblemList problems() override { return remote_.get<ProblemList>({"problems"}); }
  ProblemSummary judged_problem(const std::string& id) override {
    if (!summaries_.contains(id))
      for (const ProblemSummary& listed : problems().problems) summaries_.try_emplace(listed.id, listed);
    return summaries_.contains(id) ? summaries_.at(id) : ProblemSummary{.id = id};
  }
  Files starter_code(const std::string& problem) override {
    if (!judged_problem(problem).whole_folder) return {};
    return remote_.get<FileList>({"problems", problem, "starter"}).files;
  }
  ProblemSummary problem(const std::string& name) override {
    return remote_.get<ProblemSummary>({"problems", own_problem(name)});
  }
  std::string solve(const std::string& problem, const std::string& input, const std::string& encoding) override {
    return remote_.post<Solved>({"problems", own_problem(problem), "solve"}, SolveBody{input, encoding}).answer;
  }
  Verification verify(const std::string& problem, const OnProgress&) override {
    return remote_.post<Verification>({"problems", own_problem(problem), "verify"}, FilterText{});
  }

  InferredFormat infer(const std::string& problem) override {
    return remote_.post<InferredFormat>({"problems", own_problem(problem), "infer"}, FilterText{});
  }

  std::string add_problem(const std::string& name, bool replace) override {
    if (replace) refuse_foreign_problem();
    const ProblemSummary summary = problem(name);
    summaries_[summary.id] = summary;
    return summary.id;
  }

  ProblemState problem_state(const std::string& id) override {
    return remote_.get<ProblemState>({"problems", id, "publishing"});
  }

  ProblemState upload_problem(ProblemUpload upload) override {
    const InterruptNotice notice{"interrupted; a problem that has reached the daemon goes on being published"};
    auto state = remote_.post<ProblemState>({"problems"}, upload);
    const std::string change = state.change;
    while (state.state == Publishing::InProgress && state.change == change) {
      std::this_thread::sleep_for(std::chrono::seconds{1});
      state = problem_state(state.id);
    }
    if (state.change != change)
      throw Error{"the daemon restarted, or somebody changed " + state.id + " meanwhile; look at the problem"};
    if (state.error) throw InputError{*state.error};
    return state;
  }

  std::string add_caught_input(const CaughtInput& caught) override {
    return remote_.post<CaughtInput>({"caught-inputs"}, caught).saved;
  }

  ExportedProblem export_problem(const std::string& id, const Path& folder) override {
    return unpack_problem(remote_.get<PackedProblem>({"problems", id, "export"}), folder);
  }

  Submission submit(const Entry& entry, const OnTest& on_test) override {
    const InterruptNotice notice{
        "interrupted; a submission that has reached the daemon goes on and counts. `judge verdicts` lists it"};
    SubmissionBody body{entry};
    // Answers may be larger than a request.
    if (judged_problem(entry.problem).output_only) body.files = {{.name = "answers.zip", .bytes = zipped(entry.files)}};
    const auto queued = remote_.post<Submission>({"submissions"}, body, {{"idempotency-key", random_hex(16)}});
    return show(remote_.follow(queued.id, on_test).id, {.worth = true});
  }

  std::string grade(Batch batch, const OnProgress& on_progress) override {
    const auto queued = remote_.post<BatchProgress>({"batches"}, batch);
    wait_for<BatchProgress>({"batches", queued.name, "progress"}, on_progress);
    return queued.name;
  }

  void explain(const std::vector<SubmissionId>& ids, FeedbackKind kind, const OnProgress& on_progress) override {
    const std::string wanted = kind == FeedbackKind::Audit ? "audit" : "explain";
    const auto ask = [&](SubmissionId id, int seconds_to_wait) {
      return remote_.get<Submission>({"submissions", std::to_string(id)},
                                     {{wanted, "1"}, {"wait", std::to_string(seconds_to_wait)}});
    };
    for (const SubmissionId id : ids) ask(id, 0);  // So that all are queued before we wait for the first.
    size_t done = 0;
    while (done < ids.size()) {
      if (!ask(ids[done], 60).explaining) ++done;
      if (on_progress) on_progress(done, ids.size());
    }
  }

  Cancellation cancel(const Filter& filter, bool dry_run) override {
    return remote_.post<Cancellation>({"cancellations"}, text_of(filter), {}, {{"dry_run", switch_text(dry_run)}});
  }

  GradedBatch preview(Batch batch) override {
    return remote_.post<GradedBatch>({"batches"}, batch, {}, {{"dry_run", "1"}});
  }
  ClassResults results(const ResultsRequest& request) override {
    http::Fields query{{"of_batch", switch_text(request.of_batch)},
                       {"term", switch_text(request.whole_term)},
                       {"tests", switch_text(request.tests)},
                       {"source", switch_text(request.options.files)},
                       {"no_lower", switch_text(request.options.no_lower)}};
    if (request.batch) query["batch"] = *request.batch;
    if (!request.assignments.empty()) query["assignments"] = to_json(request.assignments);
    ResultLinesReader reader;
    try {
      remote_.get_in_pieces({"results"}, query, [&](std::string_view piece) {
        if (piece.empty()) reader = {};
        reader.add(piece);
      });
    } catch (const InputError& error) {
      if (error.refusal != Refusal::NotFound || request.whole_term) throw;
      // If it is the batch or an assignment that is unknown, those routes say so too.
      return results_from_older_routes(remote_, request);
    }
    return std::move(reader).finish();
  }
  std::vector<BatchProgress> batches() override { return remote_.get<BatchList>({"batches"}).batches; }
  Removal remove_batch(const std::string& name, bool dry_run) override {
    return remote_.remove<Removal>({"batches", name}, {{"dry_run", switch_text(dry_run)}});
  }

  Rejudge rejudge(const RejudgeRequest& request, const OnProgress& on_progress) override {
    FilterText fields = text_of(request.filter);
    if (request.force) fields["force"] = "true";
    if (request.dry_run) fields["dry_run"] = "true";
    if (request.withdrawn) fields["withdrawn"] = "true";
    const auto queued = remote_.post<Rejudge>({"rejudges"}, fields);
    auto done = wait_for<Rejudge>({"rejudges", std::to_string(queued.id)}, on_progress);
    done.warnings = queued.warnings;
    return done;
  }

  Page list(const Filter& filter) override {
    constexpr int64_t kEverything = 1'000'000'000;
    const int64_t wanted = filter.limit.value_or(kEverything);
    Page all{.next = filter.cursor};
    Filter rest = filter;
    do {
      rest.cursor = all.next;
      rest.limit = wanted - std::ssize(all.submissions);
      const auto page = remote_.get<Page>({"submissions"}, text_of(rest));
      append(all.submissions, page.submissions);
      all.next = page.next;
      all.warnings = page.warnings;
    } while (all.next && std::ssize(all.submissions) < wanted);
    return all;
  }

  Submission show(SubmissionId id, Extras extras) override {
    return remote_.get<Submission>({"submissions", std::to_string(id)}, {{"source", switch_text(extras.files)},
                                                                         {"history", switch_text(extras.history)},
                                                                         {"standing", switch_text(extras.worth)},
                                                                         {"input", switch_text(extras.input)}});
  }

  Submission mark(SubmissionId id, const MarkChange& change) override {
    if (!change.score) return remote_.remove<Submission>({"submissions", std::to_string(id), "marks", change.name});
    return remote_.post<Submission>({"submissions", std::to_string(id), "marks"}, change);
  }
  LineComment add_comment(const LineComment& comment) override {
    return remote_.post<LineComment>({"submissions", std::to_string(comment.submission), "comments"}, comment);
  }
  LineComment edit_comment(int64_t id, const std::string& text) override {
    return remote_.post<LineComment>({"comments", std::to_string(id)}, FilterText{{"text", text}});
  }
  LineComment remove_comment(int64_t id) override {
    return remote_.remove<LineComment>({"comments", std::to_string(id)});
  }
  RegradeList regrades(bool only_open) override {
    return remote_.get<RegradeList>({"regrades"}, {{"all", switch_text(!only_open)}});
  }
  Regrade ask_for_regrade(SubmissionId id, const std::string& reason) override {
    return remote_.post<Regrade>({"submissions", std::to_string(id), "regrades"}, FilterText{{"reason", reason}});
  }
  Regrade answer_regrade(int64_t id, const std::string& answer) override {
    return remote_.post<Regrade>({"regrades", std::to_string(id), "answer"}, FilterText{{"answer", answer}});
  }

  UserList users() override { return remote_.get<UserList>({"users"}); }
  std::vector<Doubt> doubts() override { return remote_.get<DoubtList>({"doubts"}).doubts; }
  User add_account(const User& user) override { return remote_.post<User>({"users"}, user); }
  UserList import_accounts(const std::vector<User>& roster, bool reset) override {
    return remote_.post<UserList>({"roster"}, UserList{roster}, {}, {{"reset", switch_text(reset)}});
  }
  RosterPreview preview_roster(const std::vector<User>& roster, bool reset) override {
    return remote_.post<RosterPreview>({"roster", "preview"}, UserList{roster}, {}, {{"reset", switch_text(reset)}});
  }
  User change_user(const std::string& user, const UserChange& change) override {
    return remote_.post<User>({"users", user}, change);
  }
  User reset_key(const std::string& user) override { return remote_.post<User>({"users", user, "key"}, FilterText{}); }
  User remove_account(const std::string& user) override { return remote_.remove<User>({"users", user, "key"}); }
  User merge_users(const std::string& from, const std::string& into) override {
    return remote_.post<User>({"users", from, "merge"}, FilterText{{"into", into}});
  }
  UserList confirm_users(const Strings& users) override { return remote_.post<UserList>({"confirmations"}, users); }

  Settings settings() override { return settings_of(remote_); }
  ShownSettings change_settings(const SettingsChange& change) override {
    return remote_.post<ShownSettings>({"course"}, change);
  }
  RecordPage record(const FilterText& filter) override { return remote_.get<RecordPage>({"record"}, filter); }

  ShownAssignment add_assignment(const Assignment& assignment, bool replace) override {
    return remote_.post<ShownAssignment>({"assignments"}, assignment, {}, {{"replace", switch_text(replace)}});
  }
  AssignmentList assignments() override { return remote_.get<AssignmentList>({"assignments"}); }
  ShownAssignment assignment(const std::string& name) override {
    return remote_.get<ShownAssignment>({"assignments", name});
  }
  Removal remove_assignment(const std::string& name, bool dry_run) override {
    return remote_.remove<Removal>({"assignments", name}, {{"dry_run", switch_text(dry_run)}});
  }
  ShownAssignment release(const std::string& assignment) override {
    return remote_.post<ShownAssignment>({"assignments", assignment, "release"}, FilterText{});
  }
  Decision decide(const Decision& decision) override {
    return remote_.post<Decision>({"assignments", decision.assignment, "decisions"}, decision);
  }
  Decision undo(int64_t decision) override { return remote_.remove<Decision>({"decisions", std::to_string(decision)}); }
  StudentRecord student(const std::string& user) override { return remote_.get<StudentRecord>({"users", user}); }
  void record_export(const std::string& assignment, const GradeExport& made) override {
    remote_.post<GradeExport>({"assignments", assignment, "exports"}, made);
  }
  TermExport record_export(const TermExport& made) override {
    return remote_.post<TermExport>({"term", "exports"}, made);
  }

  std::unique_ptr<ContestBackend> contests() override { return remote_contests(remote_); }

  lti::Status lti_status() override { return remote_.get<lti::Status>({"lti"}); }
  lti::SiteGrades site_grades(const std::string& assignment) override {
    return remote_.get<lti::SiteGrades>({"lti", "grades"}, {{"assignment", assignment}});
  }
  lti::Invitation invite_platform(const lti::Invitation& wanted) override {
    return remote_.post<lti::Invitation>({"lti", "invitation"}, wanted);
  }
  lti::Platform add_platform(const lti::Platform& platform) override {
    return remote_.post<lti::Platform>({"lti", "platforms"}, platform);
  }
  lti::Platform remove_platform(int64_t id) override {
    return remote_.remove<lti::Platform>({"lti", "platforms", std::to_string(id)});
  }
  lti::SiteCourse connect_site_course(int64_t id, bool connected) override {
    const Strings path{"lti", "courses", std::to_string(id), "connection"};
    return connected ? remote_.post<lti::SiteCourse>(path, http::Fields{}) : remote_.remove<lti::SiteCourse>(path);
  }
  lti::SiteCourse sync_site_course(int64_t id, bool resend) override {
    return remote_.post<lti::SiteCourse>({"lti", "courses", std::to_string(id), "sync"}, http::Fields{}, /*headers=*/{},
                                         {{"resend", switch_text(resend)}});
  }

 private:
  [[noreturn]] void refuse_foreign_problem() {
    throw InputError{
        "a server judges only its own problems; add this one with `judge problem add`, or name one by its id: " +
        join(problem_ids(), ", ")};
  }
  std::string own_problem(const std::string& name) {
    if (has(name, "/")) refuse_foreign_problem();
    return name;
  }

  template <class State>
  State wait_for(const Strings& path, const OnProgress& on_progress) {
    const InterruptNotice notice{"interrupted; the daemon goes on with this work, unless `judge cancel` withdraws it"};
    constexpr Millis kLongestPause{250};
    Millis pause{20};
    while (true) {
      auto state = remote_.get<State>(path);
      on_progress(state.done, state.total);
      if (state.done == state.total) return state;
      std::this_thread::sleep_for(pause);
      pause = std::min(pause * 2, kLongestPause);
    }
  }

  http::Remote remote_;
  std::optional<Languages> languages_;
  std::map<std::string, ProblemSummary> summaries_;  ///< Those that the daemon has sent, by id.
};

}  // namespace

std::unique_ptr<Backend> remote_backend(const std::string& url, const std::string& key) {
  return std::make_unique<RemoteBackend>(url, key);
}

}  // namespace judge::cli
