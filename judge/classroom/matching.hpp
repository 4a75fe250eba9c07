#pragma once

#include <map>

#include "judge/model/batch.hpp"

namespace judge {

struct Matching {
  std::map<std::string, User> users;  ///< By the student's id in the batch, with the names and aliases to record.
  std::vector<Doubt> doubts;
};

/// Gives each student of a batch their permanent id: by an id or alias that a user has, else by a name that only one
/// user and only this student have. The roster's users are tried before the course's others. A student who might be
/// one of several, or whose name is only close, stays a user of their own and is listed as a doubt.
Matching match_students(const std::vector<Student>& students, const std::vector<User>& roster,
                        const std::vector<User>& known);

/// The forms in which course sites write one name: `Jane Doe`, `Doe, Jane` and `doejane` all have one in common.
Strings name_keys(const std::string& name);

/// Finds users by what a course site or a spreadsheet calls them.
class Directory {
 public:
  explicit Directory(const std::vector<User>& users);

  [[nodiscard]] const User* with_id(const std::string& id_or_alias) const;
  [[nodiscard]] std::vector<const User*> with_name(const std::string& name) const;

 private:
  std::map<std::string, const User*> ids_;
  std::multimap<std::string, const User*> names_;
};

}  // namespace judge
