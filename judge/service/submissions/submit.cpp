#include "judge/service/submissions/submit.hpp"

#include <fmt/core.h>

#include "judge/files/hash.hpp"
#include "judge/model/errors.hpp"
#include "judge/service/assignments/admission.hpp"
#include "judge/service/contests/admission.hpp"
#include "judge/service/course/record.hpp"
#include "judge/service/course/settings.hpp"
#include "judge/service/names.hpp"
#include "judge/service/people/lookup.hpp"
#include "judge/service/problems/problems.hpp"
#include "judge/service/rights.hpp"
#include "judge/service/submissions/hand_in_times.hpp"
#include "judge/store/queries.hpp"
#include "judge/store/settings.hpp"
#include "judge/store/submissions.hpp"

namespace judge {
namespace {

void require_same(store::Connection& db, SubmissionId earlier, const Entry& entry) {
  const Submission first = store::find_submission(db, earlier).value();
  if (first.user != entry.user || first.problem != entry.problem || first.language != entry.language ||
      !store::has_files(db, earlier, entry.files))
    throw InputError{
        fmt::format("that Idempotency-Key was used for submission {}, which is different; use a new key", earlier),
        Refusal::Conflict};
}

/// The submission that an earlier request with the same idempotency key made.
std::optional<SubmissionId> repeated_submission(store::Connection& db, const store::Intake& intake) {
  if (!intake.key) return {};
  return store::submission_with_key(db, *intake.key);
}

/// Of all in a form that could change its verdict or what it counts for.
Hash hash_of_upload(const SolutionUpload& upload) {
  Strings parts;
  parts.reserve(upload.files.size());
  for (const File& file : upload.files) parts.push_back(hash_of_parts({file.name, file.bytes}));
  std::ranges::sort(parts);
  append(parts, {upload.problem, upload.assignment, upload.language, upload.encoding, upload.pasted});
  return hash_of_parts(parts);
}

/// A form keeps its key while its code changes. Going back to earlier code is no repeat, as the latest may be what
/// counts.
Hash key_for_upload(store::Connection& db, const Hash& of_form, const SolutionUpload& upload, const std::string& user) {
  const Page latest = store::query(db, {.user = user, .problem = upload.problem, .limit = 1});
  Hash key = hash_of_parts({of_form, hash_of_upload(upload)});
  while (const auto earlier = store::submission_with_key(db, key)) {
    if (!latest.submissions.empty() && latest.submissions.front().id == *earlier) break;
    key = hash_of_parts({key, "again"});
  }
  return key;
}

void require_room_in_queue(store::Connection& db, const Viewer& viewer, const std::string& user) {
  if (may(viewer, Action::ExceedQuotas) || store::live_jobs_of(db, user) < kMostQueuedByOneUser) return;
  throw InputError{fmt::format("{} of your submissions are waiting already; send this again when one is judged",
                               kMostQueuedByOneUser),
                   Refusal::TooFast};
}

/// `deed` is what staff did to a student's submission.
void note_entry_by_staff(store::Connection& db, const Course& course, const Viewer& viewer, const std::string& deed,
                         SubmissionId id) {
  const ListedSubmission own = store::listed_submission(db, id);
  if (own.user == viewer.user || !own.assignment) return;
  const std::string time = format_local_time(own.submitted_at.value_or(own.received_at), store::settings(db).zone);
  put_on_record(db, course, viewer,
                entry_about(own, fmt::format("{} submission {}, as handed in at {}", deed, id, time)));
}

/// With an `upload`, the entry's files are taken from that, once it is known what the problem wants of them.
SubmissionId accept_entry(Course& course, const Viewer& viewer, Entry entry, const SubmitOptions& options,
                          const SolutionUpload* upload) {
  // Whose it is, and when it was handed in.
  const Time arrival = course.clock() - options.waited;
  const std::optional<Time> stated = entry.submitted_at;
  if (stated) {
    require(viewer, Action::StateTime);
    check_hand_in_time(stated, course.clock(), read_settings(course).zone);
  }
  entry.submitted_at = stated.value_or(arrival);
  entry.user = checked_name("user's name", entry.user.empty() ? viewer.user : entry.user);
  require(viewer, Action::Submit, entry.user);
  course.require_writable_disk();
  const bool is_for_another = entry.user != viewer.user;
  // Staff may later correct the time of whatever they enter for a student.
  store::Intake intake{.received_at = arrival, .time_stated = is_for_another};
  if (!options.idempotency_key.empty()) intake.key = hash_of_parts({"request", viewer.user, options.idempotency_key});

  // What it is for. A repeat of a request that came in time stays in time.
  Time first_arrival = arrival;
  std::optional<SubmissionId> repeated;
  course.database.read([&](store::Connection& db) {
    if (is_for_another) entry.user = user_meant(db, entry.user).value_or(entry.user);
    if (upload && intake.key) intake.key = key_for_upload(db, *intake.key, *upload, entry.user);
    repeated = repeated_submission(db, intake);
    if (repeated) first_arrival = store::listed_submission(db, *repeated).received_at;
    entry.assignment = require_open_assignment(db, viewer, entry, stated.value_or(first_arrival));
  });
  const RevisionPtr revision = open_problem(course, viewer, entry.problem, Purpose::Attempt, first_arrival);
  if (upload) {
    if (const auto doubt = language_doubt(*upload, *revision, course.languages()); doubt && !repeated)
      throw LanguageDoubt{*doubt};
    Entry uploaded = entry_of(*upload, *revision, course.languages());
    if (repeated && upload->on_warning) upload->on_warning("this had arrived already, and counts only once");
    entry.language = std::move(uploaded.language);
    entry.files = std::move(uploaded.files);
  }
  entry = checked_entry(course, *revision, std::move(entry), options.on_warning);

  // The submission and its job are stored together, or not at all.
  const SubmissionId id = course.database.write([&](store::Connection& db) {
    if (const auto earlier = repeated_submission(db, intake)) {
      if (!upload) require_same(db, *earlier, entry);
      return *earlier;
    }
    if (const auto corrected = stated ? backdate_same_work(db, entry) : std::nullopt) {
      note_contest_run(db, entry, *corrected);
      note_entry_by_staff(db, course, viewer, "backdated", *corrected);
      return *corrected;
    }
    require_an_attempt(db, entry);
    require_language_of_contest(db, entry, course.languages());
    require_room_in_queue(db, viewer, entry.user);
    const SubmissionId added = store::add_submission(db, entry, intake);
    note_contest_run(db, entry, added);
    store::enqueue(db, {.submission = added,
                        .revision = revision->hash,
                        .cause = "submit",
                        .owner = entry.user,
                        .runner = course.dispatcher.runner()});
    note_entry_by_staff(db, course, viewer, "entered", added);
    return added;
  });
  course.dispatcher.wake_and_preempt_feedback();
  return id;
}

}  // namespace

SubmissionId submit(Course& course, const Viewer& viewer, Entry entry, const SubmitOptions& options) {
  course.submission_rate.charge(viewer, now());
  return accept_entry(course, viewer, std::move(entry), options, /*upload=*/nullptr);
}

SubmissionId submit_upload(Course& course, const Viewer& viewer, const SolutionUpload& upload,
                           const SubmitOptions& options) {
  course.submission_rate.charge(viewer, now());  // First, since finding the program among the files takes work.
  return accept_entry(course, viewer,
                      {.user = upload.user,
                       .problem = upload.problem,
                       .submitted_at = upload.submitted_at,
                       .assignment = upload.assignment},
                      options, &upload);
}

}  // namespace judge
