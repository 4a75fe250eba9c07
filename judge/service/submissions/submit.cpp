#include "judge/service/submissions/submit.hpp"

#include <fmt/core.h>

#include "judge/files/encoding.hpp"
#include "judge/files/hash.hpp"
#include "judge/grading/trial.hpp"
#include "judge/model/errors.hpp"
#include "judge/model/unicode.hpp"
#include "judge/service/assignments/admission.hpp"
#include "judge/service/course/settings.hpp"
#include "judge/service/people/lookup.hpp"
#include "judge/service/problems/problems.hpp"
#include "judge/service/rights.hpp"
#include "judge/service/submissions/hand_in_times.hpp"
#include "judge/store/submissions.hpp"

namespace judge {
namespace {

void check_files(const Files& files) {
  constexpr size_t kLongestPath = 1024;
  if (files.empty()) throw InputError{"there is no file to judge"};
  if (files.size() > kMaxSubmissionFiles)
    throw InputError{fmt::format("these are {} files, and a submission may have {}", files.size(), kMaxSubmissionFiles),
                     Refusal::TooLarge};
  Bytes size = 0;
  for (const File& file : files) {
    if (file.name.empty() || file.name.size() > kLongestPath)
      throw InputError{fmt::format("a file's name must have 1 to {} bytes", kLongestPath)};
    size += file.bytes.size();
  }
  if (size > kMaxSubmissionSize)
    throw InputError{fmt::format("the files come to {}, and a submission may have {}; hand in only the source",
                                 format_size(size), format_size(kMaxSubmissionSize)),
                     Refusal::TooLarge};
}

void require_same(store::Connection& db, SubmissionId earlier, const Entry& entry) {
  const Submission first = store::find_submission(db, earlier).value();
  if (first.user != entry.user || first.problem != entry.problem || first.language != entry.language ||
      !store::has_files(db, earlier, entry.files))
    throw InputError{
        fmt::format("that Idempotency-Key was used for submission {}, which is different; use a new key", earlier),
        Refusal::Conflict};
}

}  // namespace

bool is_valid_name(std::string_view name) {
  const std::string clean = clean_name(trim(name));
  return !clean.empty() && clean.size() <= kMaxNameLength && printable(clean) == clean;
}

std::string checked_name(std::string_view what, std::string_view name) {
  std::string clean = clean_name(trim(name));
  if (!is_valid_name(clean))
    throw InputError{fmt::format("the {} `{}` must have 1 to {} bytes, and no control characters", what,
                                 shorten(clean, 60), kMaxNameLength)};
  return clean;
}

void check_hand_in_time(std::optional<Time> stated, Time moment, const std::string& zone) {
  if (stated && *stated > moment)
    throw InputError{"the time of handing in, " + format_local_time(*stated, zone) +
                     ", is still to come; check the date"};
}

Entry vetted(Course& course, const Revision& revision, Entry entry) {
  entry.user = checked_name("user's name", entry.user);
  check_files(entry.files);
  for (File& file : entry.files) file.name = clean_name(file.name);
  entry.language = course.bench.language_for(revision.rules, entry.language, names_in(entry.files)).id;
  course.require_language(entry.language);
  return entry;
}

SubmissionId submit(Course& course, const Viewer& viewer, Entry entry, const std::string& idempotency_key,
                    Millis waited) {
  const Time arrival = course.clock() - waited;
  const std::optional<Time> stated = entry.submitted_at;
  if (stated) require(viewer, Action::StateTime);
  if (stated) check_hand_in_time(stated, course.clock(), read_settings(course).zone);
  entry.submitted_at = stated.value_or(arrival);
  entry.user = checked_name("user's name", entry.user.empty() ? viewer.user : entry.user);
  require(viewer, Action::Submit, entry.user);
  course.require_room();
  store::Intake intake{.received_at = arrival, .time_stated = entry.user != viewer.user};
  if (!idempotency_key.empty()) intake.key = hash_of_parts({"request", viewer.user, idempotency_key});

  // A repeat of a request that came in time stays in time.
  const Time moment = course.database.read([&](store::Connection& db) {
    if (entry.user != viewer.user) entry.user = user_meant(db, entry.user).value_or(entry.user);
    const auto earlier = intake.key ? store::submission_with_key(db, *intake.key) : std::nullopt;
    const Time first = earlier ? store::listed_submission(db, *earlier).received_at : arrival;
    entry.assignment = assignment_for(db, viewer, entry, stated.value_or(first));
    return first;
  });
  const RevisionPtr revision = open_problem(course, viewer, entry.problem, Purpose::Attempt, moment);
  entry = vetted(course, *revision, std::move(entry));

  const SubmissionId id = course.database.write([&](store::Connection& db) {
    if (const auto earlier = intake.key ? store::submission_with_key(db, *intake.key) : std::nullopt) {
      require_same(db, *earlier, entry);
      return *earlier;
    }
    if (const auto corrected = stated ? backdate_same_work(db, entry) : std::nullopt) return *corrected;
    require_an_attempt(db, entry);
    if (!may(viewer, Action::ExceedQuotas) && store::live_jobs_of(db, entry.user) >= kMostQueuedByOneUser)
      throw InputError{fmt::format("{} of your submissions are waiting already; send this again when one is judged",
                                   kMostQueuedByOneUser),
                       Refusal::TooFast};
    const SubmissionId added = store::add_submission(db, entry, intake);
    store::enqueue(db, {.submission = added,
                        .revision = revision->hash,
                        .cause = "submit",
                        .owner = entry.user,
                        .runner = course.dispatcher.runner()});
    return added;
  });
  course.dispatcher.make_way();
  return id;
}

Trials::Ticket start_trial(Course& course, const Viewer& viewer, Entry entry, std::optional<std::string> input) {
  require(viewer, Action::Submit, viewer.user);
  if (input && input->size() > kMaxTrialInput)
    throw InputError{"an input to try may have " + format_size(kMaxTrialInput) + "; shorten it", Refusal::TooLarge};
  if (input) input = clean_text(input->ends_with('\n') || input->empty() ? *input : *input + "\n");
  const RevisionPtr revision = open_problem(course, viewer, entry.problem, Purpose::Attempt);
  if (!input && std::ranges::none_of(revision->tests, &Test::sample))
    throw InputError{entry.problem + " has no samples; try an input of your own"};
  entry.user = viewer.user;
  entry = vetted(course, *revision, std::move(entry));
  Trials::Ticket ticket = course.dispatcher.trials().add(
      viewer.user, {.revision = revision, .language = entry.language, .files = std::move(entry.files)},
      {.input = std::move(input)});
  course.dispatcher.make_way();
  return ticket;
}

}  // namespace judge
