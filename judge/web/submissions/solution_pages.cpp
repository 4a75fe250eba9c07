// The form under a statement, which submits a solution, tries it out, or saves it as a draft. Whatever comes of it but
// a submission is a page that has the form again, as it was sent. A script takes only that page's `#answer`.

#include "judge/http/api.hpp"
#include "judge/service/problems/problems.hpp"
#include "judge/service/submissions/drafts.hpp"
#include "judge/service/submissions/submit.hpp"
#include "judge/service/submissions/trial.hpp"
#include "judge/web/site_views.hpp"
#include "judge/web/submissions/solve_form.hpp"
#include "judge/web/submissions/trial_view.hpp"

namespace judge::web {
namespace {

/// What is left out of it comes to be in `warnings`.
SolutionUpload upload_in(const PageCall& call, Messages& warnings) {
  return {.problem = call.captured.at(0),
          .assignment = call.form.field("assignment"),
          .language = sent_language(call),
          .language_is_confirmed = call.filled("confirmed_language").has_value(),
          .files = call.form.files,
          .pasted = sent_text(call, "source"),
          .encoding = call.filled("encoding").value_or(""),
          .on_warning = [&warnings](const Message& warning) { warnings.push_back(warning); }};
}

Response form_with_fault(const PageCall& call, const std::string& title, const std::exception& error,
                         Value question = {}) {
  const http::Fault fault = http::fault_of(error, call.log);
  Response response = call.frame.page(
      "solve", title,
      {{"solve", sent_form_view(call)}, {"error", fault.message.text}, {"question", std::move(question)}});
  response.status = fault.status;
  if (fault.retry_after) response.headers["retry-after"] = std::to_string(fault.retry_after);
  return response;
}

Response post_solution(PageCall& call) try {
  Messages warnings;
  const SubmitOptions options{.idempotency_key = call.form.field("request"), .waited = call.waited()};
  require_chosen_assignment(call);
  const SubmissionId id = submit_upload(call.course, call.viewer, upload_in(call, warnings), options);
  if (!warnings.empty()) call.notices.leave(call.session, warnings);
  return redirect(submission_link(id));
} catch (const LanguageDoubt& doubt) {
  return form_with_fault(call, "Which language is it?", doubt, language_question_view(call, doubt));
} catch (const std::exception& error) {
  return form_with_fault(call, "Not submitted", error);
}

/// Answers when the trial has ended, and withdraws it if the browser leaves before that.
class TrialFeed final : public http::Feed {
 public:
  TrialFeed(const PageCall& call, ProblemSummary problem, Object form, StartedTrial trial, Messages warnings)
      : course_{call.course},
        identify_{call.identify},
        frame_{call.frame},
        problem_{std::move(problem)},
        form_{std::move(form)},
        trial_{std::move(trial)},
        warnings_{std::move(warnings)} {}
  TrialFeed(const TrialFeed&) = delete;
  TrialFeed& operator=(const TrialFeed&) = delete;
  ~TrialFeed() override { withdraw_trial(course_, trial_.ticket); }

  void start(std::function<void()> wake) override {
    subscription_ = course_.events().listen(trial_.ticket.id, {.on_finished = std::move(wake)});
  }

  Piece next(bool closing) override try {
    identify_();  // Throws if the session has ended.
    const bool ready = trial_.ticket.outcome.wait_for(Millis{0}) == std::future_status::ready;
    if (!ready && !closing && now() < deadline_) return {};
    const Judgement outcome = ready ? trial_.ticket.outcome.get() : Judgement{.verdict = Verdict::JE};
    return {.bytes = page_for(outcome).body, .last = true};
  } catch (const InputError& error) {
    const Frame bare{frame_.templates};
    return {.bytes = bare.page("error", "Not signed in", {{"error", error.what()}}).body, .last = true, .status = 401};
  }

 private:
  [[nodiscard]] Response page_for(const Judgement& outcome) const {
    Messages warnings = warnings_;
    if (outcome.verdict != Verdict::AC && !trial_.doubt.empty()) warnings.push_back(trial_.doubt);
    const Object trial =
        with(trial_view(outcome, problem_), {{"warnings", texts(warnings)}, {"tried_files", join(trial_.files, ", ")}});
    return frame_.page("solve", "Trial", {{"solve", form_}, {"trial", trial}});
  }

  Course& course_;
  std::function<Viewer()> identify_;
  Frame frame_;
  ProblemSummary problem_;
  Object form_;
  StartedTrial trial_;
  Messages warnings_;
  Time deadline_ = now() + std::chrono::minutes{2};
  Events::Subscription subscription_;
};

Response post_trial(PageCall& call) try {
  const RevisionPtr revision = open_problem(call.course, call.viewer, call.captured.at(0), Purpose::Attempt);
  ProblemSummary problem = describe_problem(call.course, *revision);
  Object form = sent_form_view(call);
  std::optional<std::string> input;
  if (call.asked("on") == "input") input = call.form.field("input");
  Messages warnings;
  StartedTrial trial = start_trial(call.course, call.viewer, upload_in(call, warnings), input);
  return {.headers = {{"content-type", "text/html; charset=utf-8"}},
          .feed = std::make_shared<TrialFeed>(call, std::move(problem), std::move(form), std::move(trial),
                                              std::move(warnings))};
} catch (const std::exception& error) {
  return form_with_fault(call, "Not tried", error);
}

/// Tells the `saved-at` of the draft that is stored now. If that is not the one that was sent, its code is the body.
Response post_draft(PageCall& call) {
  const auto time_in = [&](const char* field) {
    return Time{Millis{parse_integer(call.form.field(field)).value_or(0)}};
  };
  const DraftSaving saving = save_draft(call.course, call.viewer, call.captured.at(0),
                                        {.source = sent_text(call, "source"),
                                         .language = sent_language(call),
                                         .input = sent_text(call, "input"),
                                         .based_on = parse_integer(call.form.field("based_on"))},
                                        {.opened_at = time_in("opened_at"), .last_seen = time_in("saved_at")});
  return {.status = saving.is_saved ? 200U : 409U,
          .headers = {{"content-type", "text/plain; charset=utf-8"},
                      {"saved-at", std::to_string(saving.stored.saved_at.time_since_epoch().count())}},
          .body = saving.is_saved ? "saved\n" : saving.stored.source};
}

}  // namespace

PageRoutes solution_pages() {
  return {{"POST", "/problems/{id}", Action::Submit, post_solution},
          {"POST", "/problems/{id}/trial", Action::Submit, post_trial},
          {"POST", "/problems/{id}/draft", Action::Submit, post_draft}};
}

}  // namespace judge::web
