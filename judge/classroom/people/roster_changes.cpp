#include "judge/classroom/people/roster_changes.hpp"

namespace judge {

Strings changes_in(const RosterPreview::Row& row) {
  Strings changes;
  if (!row.before && row.takes_over.empty()) changes.emplace_back("new");
  for (const std::string& former : row.takes_over) changes.push_back("has handed in work as " + former);
  const User before = row.before.value_or(User{});
  if (!before.name.empty() && before.name != row.user.name) changes.push_back("was called " + before.name);
  if (row.before && before.section != row.user.section)
    changes.push_back(before.section.empty() ? "had no section" : "was in " + before.section);
  if (before.has_account && !before.is_student()) changes.push_back("stays " + name_of(before.role));
  if (row.gets_key) changes.emplace_back(before.has_account ? "loses their key, and gets a new one" : "gets a key");
  return changes;
}

}  // namespace judge
