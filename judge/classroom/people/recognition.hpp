// Which user is this? An answer is certain, or else it is a list of candidates for the teacher to choose from.
#pragma once

#include <set>

#include "judge/classroom/people/user_index.hpp"

namespace judge {

/// Someone as a download or a list describes them.
struct Person {
  std::string name;         ///< Empty if they have only a label.
  Identities identities;    ///< With Moodle's participant numbers under their issuers.
  Strings labels;           ///< Ids whose issuer is unknown, such as a folder's name.
  std::string participant;  ///< Moodle's number for them, wherever it is from.
  Strings problems;         ///< Those that they handed in. Two labels can be one user's if these do not overlap.
};

Person person_of(const User& user);

struct Recognition {
  const User* user = nullptr;
  /// A provisional user who stood for this very person until now.
  const User* former = nullptr;
  /// Who they might be, if no user was found, or only a provisional one.
  std::vector<const User*> candidates;
};

struct RecognitionOptions {
  /// The ids of the users on the roster at hand. A name that is unique among them is enough.
  std::set<std::string> roster;
  /// The people are a roster's rows, so one whose id differs from a namesake's may well be somebody else.
  bool are_rows = false;
};

/// One result for each person. Ids of one issuer decide first, then labels, then a name that only one user and only
/// this person have. Evidence that contradicts itself decides nothing. The time grows with the number of people.
std::vector<Recognition> recognise(const std::vector<Person>& people, const std::vector<User>& users,
                                   const RecognitionOptions& options = {});

}  // namespace judge
