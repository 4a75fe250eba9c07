#include "judge/classroom/people/evidence.hpp"

#include <functional>

#include "judge/classroom/people/names.hpp"
#include "judge/classroom/people/suggestions.hpp"

namespace judge {
namespace {

bool any_id_differs(const Person& person, const User& user,
                    const std::function<bool(const std::string&)>& issuer_counts) {
  return std::ranges::any_of(person.identities, [&](const Identity& identity) {
    return issuer_counts(identity.issuer) && differ_in(identity.issuer, person.identities, user.identities);
  });
}

bool has_student_number(const Identities& identities) {
  return std::ranges::count(identities, issuer::kNumber, &Identity::issuer) > 0;
}

bool is_number_in_assignment(const Identity& identity) {
  return identity.issuer.starts_with(issuer::moodle_assignment(""));
}

}  // namespace

bool is_site_numbering(const std::string& issuer) {
  return issuer == issuer::kCanvas || issuer == issuer::kBrightspace;
}

bool may_be_row_number(const std::string& id) {
  constexpr size_t kMostDigits = 3;
  return id.size() <= kMostDigits && parse_integer(id);
}

bool is_real_name(const std::string& name) { return !name.empty() && !is_participant_word(name); }

std::string name_or_label(const Person& person) {
  if (!person.name.empty()) return is_real_name(person.name) ? person.name : "";
  return person.labels.empty() ? "" : personal_name({.id = person.labels.front()});
}

bool names_are_unrelated(const Person& person, const User& user) {
  return is_real_name(person.name) && is_real_name(user.name) && !share_a_word(person.name, user.name);
}

bool lasting_id_differs(const Person& person, const User& user) {
  const auto is_lasting = [](const std::string& by) { return by == issuer::kNumber || is_site_numbering(by); };
  return any_id_differs(person, user, is_lasting);
}

bool personal_id_differs(const Person& person, const User& user) {
  return any_id_differs(person, user, issues_personal_ids);
}

bool participant_number_differs(const Person& person, const User& user) {
  return any_id_differs(person, user, issuer::is_moodle);
}

bool ids_may_differ(const Person& row, const User& user) {
  const bool row_has_id = has_student_number(row.identities) || !row.labels.empty();
  if (!row_has_id) return false;
  const bool has_id_of_unknown_issuer = user.id != user.name && contains(unclaimed_ids(user), user.id);
  return has_student_number(user.identities) || has_id_of_unknown_issuer;
}

bool had_number_in_other_assignment(const Person& person, const User& user) {
  if (std::ranges::none_of(person.identities, is_number_in_assignment)) return false;
  return std::ranges::any_of(user.identities, [&](const Identity& identity) {
    const bool is_same_number = is_number_in_assignment(identity) && identity.subject == person.participant;
    return is_same_number && !contains(person.identities, identity);
  });
}

UsersInLabel users_in_label(const std::string& label, const UserIndex& index) {
  constexpr size_t kLongId = 5;
  UsersInLabel found;
  for (const std::string& part : parts_of_label(label)) {
    for (const User* user : index.with_name(part))
      if (!user->provisional && !user->name.empty()) found.by_name.insert(user);
    const bool cannot_be_name = part.find_first_of("0123456789@") != std::string::npos;
    for (const UserIndex::Handle& handle : index.handles_like(part)) {
      if (handle.user->provisional || !handle.user->is_student() || is_site_numbering(handle.issuer)) continue;
      if (is_same_name(part, handle.user->name)) continue;  // A name is no second piece of evidence.
      found.by_id.insert(handle.user);
      if (handle.text.size() >= kLongId && cannot_be_name) found.by_long_id.insert(handle.user);
    }
  }
  return found;
}

}  // namespace judge
