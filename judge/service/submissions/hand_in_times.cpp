#include "judge/service/submissions/hand_in_times.hpp"

#include <span>
#include "judge/classroom/downloads/moodle.hpp"
#include "judge/model/errors.hpp"
#include "judge/store/queries.hpp"
#include "judge/store/submissions.hpp"

namespace judge {
namespace {

using store::Connection;

bool has_own_time(const Submission& submission) { return submission.submitted_at && !submission.time_stated; }

/// Work that we had before that time was handed in before it too, and was then only saved again.
bool could_date_from(const Submission& undated, Time time, Time moment) {
  return !has_own_time(undated) && (time <= undated.received_at || time > moment);
}

/// The user's work on the same problem for the same assignment, in the order in which it was stored.
std::vector<ListedSubmission> work_beside(Connection& db, const Submission& own) {
  if (!own.assignment) return {{own}};
  auto all = store::query(db, {.user = own.user, .problem = own.problem, .assignment = own.assignment}).submissions;
  std::ranges::sort(all, {}, &Submission::id);
  return all;
}

/// Returns whether the time is about this work. Then it is about the later repeats of the work too.
bool take_stated_time(Connection& db, SubmissionId id, store::DownloadId download, Time stated) {
  const Submission own = store::listed_submission(db, id);
  if (has_own_time(own) || store::download_of(db, id) != download) return false;
  const std::vector<ListedSubmission> all = work_beside(db, own);
  const std::string contents = store::contents_of(db, id);
  const auto has_same_files = [&](const Submission& other) { return store::contents_of(db, other.id) == contents; };
  const auto place = std::ranges::find(all, id, &Submission::id);
  const bool repeats_earlier_work = place != all.begin() && has_same_files(*std::prev(place));
  if (repeats_earlier_work) return false;
  for (const Submission& next : std::span{place, all.end()}) {
    if (!next.batch || has_own_time(next) || !has_same_files(next)) break;
    store::set_time(db, next.id, {.submitted_at = stated, .late = next.late, .stated = true});
  }
  return true;
}

/// A list that is newer than the download may tell of newer work, and then the stored work keeps its time.
bool is_time_of(const Submission& known, const Entry& entry, bool knows_deadline, Time moment) {
  if (!entry.submitted_at) return entry.late && !known.submitted_at && known.paths == entry.paths;
  if (!has_own_time(known)) return could_date_from(known, *entry.submitted_at, moment);
  // With the deadline, the same words give the time in the right zone.
  return knows_deadline && entry.late == known.late && abs(*entry.submitted_at - *known.submitted_at) <= kWidestZoneGap;
}

/// Whether `copy` should get the time of `dated`, if they have the same files.
bool gives_time_to(const Submission& dated, const Submission& copy, Time moment) {
  if (!dated.submitted_at || !could_date_from(copy, *dated.submitted_at, moment)) return false;
  return has_own_time(dated) || (!copy.submitted_at && dated.id < copy.id);
}

void copy_time(Connection& db, const Submission& from, const Submission& to) {
  store::set_time(db, to.id, {.submitted_at = from.submitted_at, .late = from.late, .stated = from.time_stated});
}

}  // namespace

void check_hand_in_time(std::optional<Time> stated, Time moment, const std::string& zone) {
  if (stated && *stated > moment)
    throw InputError{"the time of handing in, " + format_local_time(*stated, zone) +
                     ", is still to come; check the date"};
}

void date_known_work(Connection& db, SubmissionId id, const Entry& entry, bool knows_deadline, Time moment) {
  if (is_time_of(store::listed_submission(db, id), entry, knows_deadline, moment))
    store::set_time(db, id, {.submitted_at = entry.submitted_at, .late = entry.late});
}

void share_time_with_copies(Connection& db, SubmissionId id, const Entry& entry, Time moment) {
  const Submission own = store::listed_submission(db, id);
  for (const Submission& other : work_beside(db, own)) {
    const bool gives = gives_time_to(own, other, moment);
    const bool gets = gives_time_to(other, own, moment);
    if (!gives && !gets) continue;
    if (!other.batch || !store::has_files(db, other.id, entry.files)) continue;
    if (gives)
      copy_time(db, own, other);
    else
      copy_time(db, other, own);
  }
}

Messages state_time(Connection& db, const std::vector<SubmissionId>& ids, store::DownloadId download, Time stated) {
  size_t left = 0;
  for (const SubmissionId id : ids)
    if (!take_stated_time(db, id, download, stated)) ++left;
  if (left == 0) return {};
  return {"the time that you gave is not used for " + counted(left, "submission") +
          " whose own is known, or whose files came before"};
}

std::optional<SubmissionId> backdate_same_work(Connection& db, const Entry& entry) {
  if (entry.assignment.empty()) return {};
  const auto all = work_beside(db, {.user = entry.user, .problem = entry.problem, .assignment = entry.assignment});
  if (all.empty()) return {};
  const Submission& last = all.back();
  const bool was_entered_by_staff = last.time_stated && !last.batch && !last.withdrawn;
  if (!was_entered_by_staff || *last.submitted_at <= *entry.submitted_at) return {};
  if (last.language != entry.language || !store::has_files(db, last.id, entry.files)) return {};
  store::set_time(db, last.id, {.submitted_at = entry.submitted_at, .stated = true});
  return last.id;
}

}  // namespace judge
