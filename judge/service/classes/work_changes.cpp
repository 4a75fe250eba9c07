#include "judge/service/classes/work_changes.hpp"

#include <fmt/core.h>

#include "judge/classroom/sequences.hpp"
#include "judge/store/users.hpp"

namespace judge {
namespace {

std::string owner_in_words(store::Connection& db, const std::string& user) {
  return name_and_id(user, store::find_user(db, user).value().name);
}

Message warning_of_move(store::Connection& db, const WorkChange& change) {
  const Submission& work = change.before;
  return fmt::format("submission {} for {} moves from {} to {}", work.id, work.problem, owner_in_words(db, work.user),
                     owner_in_words(db, change.new_user));
}

std::string change_in_words(store::Connection& db, const WorkChange& change) {
  const std::string work = fmt::format("submission {} for {}", change.before.id, change.before.problem);
  const std::string successor = change.successor ? fmt::format("submission {}", *change.successor) : "";
  if (change.kind == WorkChange::Kind::Moved)
    return fmt::format("moved {} from {} to {}", work, owner_in_words(db, change.before.user),
                       owner_in_words(db, change.new_user));
  if (change.kind == WorkChange::Kind::Followed) return fmt::format("added {} as an attempt after {}", successor, work);
  return change.successor ? fmt::format("replaced {} with {}", work, successor) : "withdrew " + work;
}

}  // namespace

Messages warnings_before(store::Connection& db, const WorkChanges& changes) {
  constexpr size_t kMostPaths = 3;
  constexpr size_t kMostReplaced = 20;
  Messages warnings;
  Strings replaced;
  for (const WorkChange& change : changes) {
    const Submission& work = change.before;
    const std::string whose =
        fmt::format("submission {} of {} for {}", work.id, owner_in_words(db, work.user), work.problem);
    if (change.kind == WorkChange::Kind::Moved) warnings.push_back(warning_of_move(db, change));
    if (change.kind == WorkChange::Kind::Replaced) replaced.push_back(whose);
    if (change.kind == WorkChange::Kind::Withdrawn)
      warnings.emplace_back(fmt::format("{} would stop counting, since the download is read otherwise now: {}", whose,
                                        join_first(kMostPaths, work.paths)),
                            Remedy::MapFiles);
  }
  if (!replaced.empty()) warnings.emplace_back("newer work would replace " + join_first(kMostReplaced, replaced));
  return warnings;
}

Messages warnings_after(store::Connection& db, const WorkChanges& changes) {
  Messages warnings;
  for (const WorkChange& change : changes) {
    if (change.kind == WorkChange::Kind::Moved) warnings.push_back(warning_of_move(db, change));
    if (change.kind == WorkChange::Kind::Withdrawn)
      warnings.emplace_back(
          fmt::format("submission {} of {} no longer counts, since the download is read otherwise now; if it should, "
                      "give the earlier lists again, and say the same about the files",
                      change.before.id, change.before.user),
          Remedy::MapFiles);
  }
  return warnings;
}

std::vector<RecordEntry> entries_about(store::Connection& db, const WorkChanges& changes, const std::string& batch) {
  std::vector<RecordEntry> entries;
  for (const WorkChange& change : changes) {
    const std::string what = change_in_words(db, change) + ", by grading a download as the batch " + batch;
    entries.push_back({.kind = RecordKind::Grade, .user = change.before.user, .what = what});
    if (change.kind == WorkChange::Kind::Moved)
      entries.push_back({.kind = RecordKind::Grade, .user = change.new_user, .what = what});
  }
  return entries;
}

}  // namespace judge
