#include "judge/service/submissions/trial.hpp"

#include "judge/files/encoding.hpp"
#include "judge/grading/trial.hpp"
#include "judge/model/errors.hpp"
#include "judge/service/problems/problems.hpp"
#include "judge/service/rights.hpp"

namespace judge {
namespace {

std::string checked_trial_input(std::string input) {
  if (input.size() > kMaxTrialInput)
    throw InputError{"an input to try may have " + format_size(kMaxTrialInput) + "; shorten it", Refusal::TooLarge};
  if (!input.empty() && !input.ends_with('\n')) input += '\n';
  return clean_text(input);
}

}  // namespace

StartedTrial start_trial(Course& course, const Viewer& viewer, const SolutionUpload& upload,
                         std::optional<std::string> input) {
  require(viewer, Action::Submit, viewer.user);
  const RevisionPtr revision = open_problem(course, viewer, upload.problem, Purpose::Attempt);
  if (revision->rules.task.is_output_only())
    throw InputError{upload.problem + " is output-only, so there is no program to try; submit the answers instead"};
  course.submission_rate.charge(viewer, now());
  Entry entry = entry_of(upload, *revision, course.languages());
  if (input) input = checked_trial_input(std::move(*input));
  const bool is_program = revision->rules.task.kind == TaskKind::Program;
  if (input && !is_program)
    throw InputError{entry.problem + " has tests of its own, and reads no input; try it without one"};
  const auto is_sample_run = [](const Test& test) { return test.sample && test.rules.check == CheckKind::None; };
  if (!input && std::ranges::none_of(revision->tests, is_sample_run))
    throw InputError{entry.problem + " has no samples; " +
                     (is_program ? "try an input of your own" : "submit it instead")};
  entry.user = viewer.user;
  entry = checked_entry(course, *revision, std::move(entry));

  StartedTrial trial{.files = names_in(entry.files)};
  if (const auto doubt = language_doubt(upload, *revision, course.languages())) trial.doubt = message_of(*doubt);
  Task task{.revision = revision, .language = entry.language, .files = std::move(entry.files)};
  trial.ticket = course.dispatcher.trials().add(viewer.user, std::move(task), {.input = std::move(input)});
  course.dispatcher.wake_and_preempt_feedback();
  return trial;
}

void withdraw_trial(Course& course, const Trials::Ticket& ticket) { course.dispatcher.trials().withdraw(ticket.id); }

}  // namespace judge
