#include "judge/service/submissions/kept_feedback.hpp"

#include "judge/feedback/counterexample_search.hpp"
#include "judge/store/contents.hpp"
#include "judge/store/problems.hpp"
#include "judge/store/submissions.hpp"
#include "judge/wire/json.hpp"

namespace judge {
namespace {

/// What feedback uses of a revision, apart from the failing test.
std::string feedback_inputs_of(Revision revision) {
  Revision inputs{{.rules = std::move(revision.rules)}};
  inputs.rules.scoring = {};
  inputs.programs = std::move(revision.programs);
  inputs.more_validators = std::move(revision.more_validators);
  inputs.supplied = std::move(revision.supplied);
  inputs.accepted = std::move(revision.accepted);
  inputs.input_format = std::move(revision.input_format);
  return to_json(inputs);
}

bool fits_revision(store::Connection& db, const store::Explained& earlier, const Revision& revision) {
  if (earlier.judgement.revision == revision.hash) return true;
  if (shows_hidden_test(db, earlier.feedback, revision)) return false;
  if (!store::find_manifest(db, earlier.judgement.revision)) return false;
  const Revision before = store::read_revision(db, earlier.judgement.revision);
  // Other tests give another format, which may find what this one did not.
  const bool can_answer = revision.programs.contains(ProgramKind::Reference) || !revision.accepted.empty();
  const bool has_searched = earlier.feedback.tried > 0 || !earlier.feedback.obstacle.empty();
  const bool rests_on_tests =
      can_answer && has_searched && !revision.generates_inputs() && !earlier.feedback.counterexample;
  if (rests_on_tests && !std::ranges::equal(before.tests, revision.tests, {}, &Test::input, &Test::input)) return false;
  return feedback_inputs_of(before) == feedback_inputs_of(revision);
}

bool fail_alike(const Judgement& a, const Judgement& b) {
  if (a.verdict != b.verdict || a.toolchain != b.toolchain) return false;
  const TestResult* first = a.first_failure();
  const TestResult* second = b.first_failure();
  if (!first || !second) return first == second && a.message == b.message;
  return first->key == second->key && first->sample == second->sample;
}

}  // namespace

bool shows_hidden_test(store::Connection& db, const Feedback& feedback, const Revision& revision) {
  if (!feedback.counterexample) return false;
  const std::string& input = feedback.counterexample->input;
  const Strings tests = store::small_contents(db, hidden_inputs(revision), longest_respacing_of(input));
  return std::ranges::any_of(tests, [&](const std::string& test) { return words_of(test) == words_of(input); });
}

void add_judgement_with_feedback(store::Connection& db, SubmissionId id, const Judgement& judgement,
                                 const Revision* revision, Renewal renewal) {
  const std::optional<store::Explained> earlier = store::last_explained(db, id);
  const std::optional<store::WithdrawnJob> awaited = store::withdraw_job(db, id, store::JobKind::Feedback);
  const bool was_accepted = (awaited || earlier) && store::listed_submission(db, id).judgement.verdict == Verdict::AC;
  store::add_judgement(db, id, judgement);
  if (judgement.verdict == Verdict::JE) return;

  const bool has_feedback = earlier && earlier->feedback.note != kNotLookedInto;
  if (has_feedback && fail_alike(earlier->judgement, judgement) && fits_revision(db, *earlier, *revision)) {
    store::set_feedback(db, id, earlier->feedback);
    return;
  }
  const bool was_audited = was_accepted && (awaited || earlier->judgement.verdict == Verdict::AC);
  const bool is_due = judgement.verdict == Verdict::AC ? was_audited : revision->feedback;
  if (!is_due) return;
  if (awaited)
    store::enqueue(db, store::feedback_job(store::listed_submission(db, id), awaited->runner));
  else if (renewal == Renewal::All)
    store::enqueue(db, store::feedback_job(store::listed_submission(db, id), /*runner=*/std::nullopt));
}

bool has_outdated_feedback(store::Connection& db, SubmissionId id, const Revision& revision) {
  const Submission submission = store::find_submission(db, id, {.tests = false}).value();
  return submission.feedback && !fits_revision(db, {submission.judgement, *submission.feedback}, revision);
}

}  // namespace judge
