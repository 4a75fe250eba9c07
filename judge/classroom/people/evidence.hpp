// What speaks for or against a person being a certain user. `recognise` weighs these.
#pragma once

#include "judge/classroom/people/recognition.hpp"

namespace judge {

/// Canvas and Brightspace number their users themselves. Those numbers are small, and equal other ids by chance.
bool is_site_numbering(const std::string& issuer);

/// Such an id may count the rows of one list, and mean somebody else in the next.
bool may_be_row_number(const std::string& id);

/// Neither empty, nor what Moodle calls everyone under anonymous marking.
bool is_real_name(const std::string& name);

/// Their real name, or a label that could be a name; else empty.
std::string name_or_label(const Person& person);

/// Both have real names, with no word in common.
bool names_are_unrelated(const Person& person, const User& user);

// Each of these says that both have an id from one issuer, and that it is not the same.

/// A student number or a site's own. People change their logins and addresses, and keep these.
bool lasting_id_differs(const Person& person, const User& user);
/// Any but Moodle's participant numbers.
bool personal_id_differs(const Person& person, const User& user);
bool participant_number_differs(const Person& person, const User& user);

/// Both have a student number, or an id of unknown issuer that may be one. If so, they may be two people.
bool ids_may_differ(const Person& row, const User& user);

/// The user had the person's participant number in another assignment, where it may have meant anybody.
bool had_number_in_other_assignment(const Person& person, const User& user);

/// The users whom parts of a label like `Jane Doe - s123` point to.
struct UsersInLabel {
  std::set<const User*> by_name, by_id;
  std::set<const User*> by_long_id;  ///< By an id that is too long to be there by chance.
};
UsersInLabel users_in_label(const std::string& label, const UserIndex& index);

}  // namespace judge
