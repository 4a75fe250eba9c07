// The form under a statement, which submits a solution or tries it out.

#include "judge/service/problems/problems.hpp"
#include "judge/service/submissions/submit.hpp"
#include "judge/service/submissions/trial.hpp"
#include "judge/web/site_views.hpp"

namespace judge::web {
namespace {

/// What is left out of it comes to be in `warnings`.
SolutionUpload upload_in(PageCall& call, Messages& warnings) {
  return {.problem = call.captured.at(0),
          .assignment = call.form.field("assignment"),
          .language = call.form.field("language"),
          .files = std::move(call.form.files),
          .pasted = call.form.field("source"),
          .encoding = call.filled("encoding").value_or(""),
          .on_warning = [&warnings](const Message& warning) { warnings.push_back(warning); }};
}

Response post_solution(PageCall& call) {
  Messages warnings;
  const SubmissionId id = submit_upload(call.course, call.viewer, upload_in(call, warnings), {.waited = call.waited()});
  if (!warnings.empty()) call.notices.leave(call.session, warnings);
  return redirect(submission_link(id));
}

Object trial_view(const Judgement& outcome, const ProblemSummary& problem) {
  List runs;
  for (const TestResult& test : outcome.tests) {
    const auto sample = std::ranges::find(problem.samples, test.name, &ProblemSummary::Sample::name);
    const bool is_sample = sample != problem.samples.end();
    const bool is_run = test.kind == TestKind::Run;
    const Object ran{{"verdict", "OK"}, {"meaning", "It ran to its end"}, {"tone", "wait"}};
    runs.push_back(with(is_run && !is_sample && test.verdict == Verdict::AC ? ran : verdict_view(test.verdict),
                        {{"name", test.name_and_title()},
                         {"is_run", is_run},
                         {"usage", usage_text(test.time, test.memory_kb)},
                         {"why", test.verdict == Verdict::JE ? "" : test.message},
                         {"expected", is_sample ? sample->answer : ""},
                         {"output", test.output},
                         {"errors", test.errors}}));
  }
  return {{"runs", std::move(runs)},
          {"complaint", outcome.verdict == Verdict::CE ? outcome.message : ""},
          {"failed", outcome.verdict == Verdict::JE}};
}

/// Answers when the trial has ended, and withdraws it if the browser leaves before that.
class TrialFeed final : public http::Feed {
 public:
  TrialFeed(const PageCall& call, ProblemSummary problem, Trials::Ticket ticket, Messages warnings)
      : course_{call.course},
        identify_{call.identify},
        frame_{call.frame},
        problem_{std::move(problem)},
        ticket_{std::move(ticket)},
        warnings_{std::move(warnings)} {}
  TrialFeed(const TrialFeed&) = delete;
  TrialFeed& operator=(const TrialFeed&) = delete;
  ~TrialFeed() override { withdraw_trial(course_, ticket_); }

  void start(std::function<void()> wake) override {
    subscription_ = course_.events().listen(ticket_.id, {.on_finished = std::move(wake)});
  }

  Piece next(bool closing) override try {
    identify_();  // Throws if the session has ended.
    const bool ready = ticket_.outcome.wait_for(Millis{0}) == std::future_status::ready;
    if (!ready && !closing && now() < deadline_) return {};
    const Judgement outcome = ready ? ticket_.outcome.get() : Judgement{.verdict = Verdict::JE};
    const Object view = with(trial_view(outcome, problem_), {{"warnings", texts(warnings_)}});
    return {.bytes = frame_.page("trial", "Trial", view).body, .last = true};
  } catch (const InputError& error) {
    const Frame bare{frame_.templates};
    return {.bytes = bare.page("error", "Not signed in", {{"error", error.what()}}).body, .last = true, .status = 401};
  }

 private:
  Course& course_;
  std::function<Viewer()> identify_;
  Frame frame_;
  ProblemSummary problem_;
  Trials::Ticket ticket_;
  Messages warnings_;
  Time deadline_ = now() + std::chrono::minutes{2};
  Events::Subscription subscription_;
};

Response post_trial(PageCall& call) {
  const RevisionPtr revision = open_problem(call.course, call.viewer, call.captured.at(0), Purpose::Attempt);
  ProblemSummary problem = describe_problem(call.course, *revision);
  std::optional<std::string> input;
  if (call.asked("on") == "input") input = call.form.field("input");
  Messages warnings;
  Trials::Ticket ticket = start_trial(call.course, call.viewer, upload_in(call, warnings), input);
  return {.headers = {{"content-type", "text/html; charset=utf-8"}},
          .feed = std::make_shared<TrialFeed>(call, std::move(problem), std::move(ticket), std::move(warnings))};
}

}  // namespace

PageRoutes solution_pages() {
  return {{"POST", "/problems/{id}", Action::Submit, post_solution},
          {"POST", "/problems/{id}/trial", Action::Submit, post_trial}};
}

}  // namespace judge::web
