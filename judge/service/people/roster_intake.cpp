#include "judge/service/people/roster_intake.hpp"

#include "judge/service/course/record.hpp"
#include "judge/service/people/enrolment.hpp"
#include "judge/store/users.hpp"

namespace judge {
namespace {

RosterPreview enrol_and_compare(store::Connection& db, std::vector<User> roster, bool reset) {
  const std::vector<User> known = store::all_users(db);
  std::map<std::string, User> unlisted;
  for (const User& user : known) unlisted[user.id] = user;
  const Enrolment enrolment = enrol_roster(db, std::move(roster), known);
  std::map<std::string, Strings> taken_over;
  for (const auto& [from, into] : enrolment.moves) {
    taken_over[into].push_back(from);
    unlisted.erase(from);
  }

  RosterPreview preview;
  preview.rows.reserve(enrolment.users.size());
  for (const User& enrolled : enrolment.users) {
    RosterPreview::Row row{.user = store::find_user(db, enrolled.id).value(), .takes_over = taken_over[enrolled.id]};
    if (auto before = unlisted.extract(enrolled.id)) row.before = std::move(before.mapped());
    row.gets_key = reset || !row.user.has_account;
    preview.rows.push_back(std::move(row));
  }
  preview.doubts = store::open_doubts(db);
  for (const User& user : known)
    if (unlisted.contains(user.id) && user.has_account && user.is_student()) preview.unlisted.push_back(user);
  return preview;
}

}  // namespace

RosterPreview take_in_roster(store::Connection& db, const Course& course, const Viewer& viewer,
                             std::vector<User> roster, bool reset) {
  if (roster.empty()) return {};
  RosterPreview taken = enrol_and_compare(db, std::move(roster), reset);
  for (const RosterPreview::Row& row : taken.rows) {
    for (const std::string& former : row.takes_over)
      put_on_record(db, course, viewer, entry_about(row.user, "matched them by a roster to the work of " + former));
    for (const RecordEntry& entry : user_changes(row.before.value_or(row.user), row.user))
      put_on_record(db, course, viewer, entry);
  }
  return taken;
}

}  // namespace judge
