#include "judge/service/people/enrolment.hpp"

#include "judge/classroom/people/names.hpp"
#include "judge/model/unicode.hpp"
#include "judge/service/names.hpp"
#include "judge/store/batches.hpp"
#include "judge/store/users.hpp"

namespace judge {
namespace {

/// No user can have it, for its control character.
std::string parked_id(const std::string& id) { return "\t" + id; }

void move_user(store::Connection& db, const std::string& from, const std::string& into) {
  if (!store::find_user(db, into)) store::put_user(db, {.id = into, .provisional = true});
  store::merge_users(db, from, into);
}

}  // namespace

Enrolment enrol_roster(store::Connection& db, std::vector<User> roster, const std::vector<User>& known) {
  if (roster.empty()) return {};
  for (User& user : roster) {
    user.judge0_client = false;
    user.id = checked_name("id on the roster", user.id);
    if (!user.name.empty()) user.name = checked_name("name on the roster", user.name);
    user.section = printable(shorten(user.section, kMaxNameLength));  // Canvas joins all of a student's sections.
  }
  Enrolment enrolment = enrol(roster, known);
  // One's old id can be another's new one, so all step aside before anyone moves in.
  for (const auto& [from, into] : enrolment.moves) move_user(db, from, parked_id(from));
  for (User& user : enrolment.users) {
    // A gradebook's "Ash, Ann" is no reason to stop calling her Ann Ash.
    if (const auto before = store::find_user(db, user.id);
        before && has(user.name, ",") && is_same_name(before->name, user.name))
      user.name = before->name;
    store::put_user(db, user);
  }
  for (const auto& [from, into] : enrolment.moves) {
    move_user(db, parked_id(from), into);
    if (!store::find_user(db, from)) store::add_alias(db, into, from);
  }
  // Whoever tried a problem at the keyboard is on no roster, and in no class either.
  for (const Doubt& doubt : enrolment.doubts)
    if (!doubt.candidates.empty() || store::is_in_any_batch(db, doubt.user)) store::add_doubt(db, doubt);
  return enrolment;
}

Matching identify_students(store::Connection& db, const Batch& batch, const std::string& batch_name,
                           const std::optional<std::string>& assignment) {
  Matching matching = match_students(batch, moodle_issuers_of(batch_name, assignment), store::all_users(db));
  for (const auto& [student, user] : matching.users) store::put_user(db, user);
  // One who has other work may have been taken for a namesake then, so that work stays where it is.
  for (const auto& [former, user] : matching.formers) {
    if (store::has_work_elsewhere(db, former, batch_name, assignment)) continue;
    const bool went_by_name = store::find_user(db, former).value().name == former;
    store::merge_users(db, former, user);
    if (!went_by_name) store::add_alias(db, user, former);  // It took more than the name to tell who they are.
  }
  for (const Doubt& doubt : matching.doubts) store::add_doubt(db, doubt);
  return matching;
}

void merge_and_remember(store::Connection& db, const User& source, const User& target) {
  store::merge_users(db, source.id, target.id);
  User remembered{.id = target.id, .aliases = {source.id}, .provisional = target.provisional};
  // Next week's download has the name again, under another number.
  if (!source.name.empty() && !is_same_name(source.name, target.name) && !is_participant_word(source.name))
    remembered.identities = {{issuer::kName, source.name}};
  store::put_user(db, remembered);
}

}  // namespace judge
