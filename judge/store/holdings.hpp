// What a course has in it, so that one can be told from another, and an earlier state of it from a fuller one.
#pragma once

#include <map>
#include <set>

#include "judge/store/sqlite.hpp"

namespace judge::store {

struct Holdings {
  std::optional<std::string> course_id;  ///< Schema 1 has none.
  /// The keys of the records that a course never loses, by their kind, such as "submission".
  std::map<std::string, std::set<std::string>> records;
  std::set<std::string> users, former_users;
};

/// Reads a database of any schema up to the current one.
Holdings holdings_of(Connection& db);

/// Compares the course ids. If one has no id, they must share a submission, unless `earlier` has none at all.
bool are_of_one_course(const Holdings& earlier, const Holdings& later);

/// What `earlier` has and `later` has never had, such as "2 submissions".
Strings lacking_in(const Holdings& later, const Holdings& earlier);

}  // namespace judge::store
