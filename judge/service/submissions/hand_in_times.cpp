#include "judge/service/submissions/hand_in_times.hpp"

#include "judge/classroom/moodle.hpp"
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
  auto next = std::ranges::find(all, id, &Submission::id);
  if (next != all.begin() && store::contents_of(db, std::prev(next)->id) == contents) return false;
  for (; next != all.end() && next->batch && !has_own_time(*next) && store::contents_of(db, next->id) == contents;
       ++next)
    store::set_time(db, next->id, {.submitted_at = stated, .late = next->late, .stated = true});
  return true;
}

}  // namespace

void check_hand_in_time(std::optional<Time> stated, Time moment, const std::string& zone) {
  if (stated && *stated > moment)
    throw InputError{"the time of handing in, " + format_local_time(*stated, zone) +
                     ", is still to come; check the date"};
}

// A list that is newer than the download may tell of newer work, and then this work keeps its time.
void date_known_work(Connection& db, SubmissionId id, const Entry& entry, bool knows_deadline, Time moment) {
  const Submission known = store::listed_submission(db, id);
  bool believed = entry.late && !known.submitted_at && known.paths == entry.paths;
  if (entry.submitted_at && has_own_time(known))  // With the deadline, the same words give the time in the right zone.
    believed =
        knows_deadline && entry.late == known.late && abs(*entry.submitted_at - *known.submitted_at) <= kWidestZoneGap;
  else if (entry.submitted_at)
    believed = could_date_from(known, *entry.submitted_at, moment);
  if (believed) store::set_time(db, id, {.submitted_at = entry.submitted_at, .late = entry.late});
}

void share_time_with_copies(Connection& db, SubmissionId id, const Entry& entry, Time moment) {
  const Submission own = store::listed_submission(db, id);
  const auto tells_of = [&](const Submission& dated, const Submission& copy) {
    if (!dated.submitted_at || !could_date_from(copy, *dated.submitted_at, moment)) return false;
    return has_own_time(dated) || (!copy.submitted_at && dated.id < copy.id);
  };
  for (const Submission& other : work_beside(db, own)) {
    const bool own_tells = tells_of(own, other);
    if (!other.batch || (!own_tells && !tells_of(other, own)) || !store::has_files(db, other.id, entry.files)) continue;
    const Submission& dated = own_tells ? own : other;
    store::set_time(db, own_tells ? other.id : own.id,
                    {.submitted_at = dated.submitted_at, .late = dated.late, .stated = dated.time_stated});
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
  if (last.batch || last.withdrawn || !last.time_stated || *last.submitted_at <= *entry.submitted_at ||
      last.language != entry.language || !store::has_files(db, last.id, entry.files))
    return {};
  store::set_time(db, last.id, {.submitted_at = entry.submitted_at, .stated = true});
  return last.id;
}

}  // namespace judge
