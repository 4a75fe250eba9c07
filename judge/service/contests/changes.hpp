// Use cases that set contests up.
#pragma once

#include "judge/model/grade.hpp"
#include "judge/service/course.hpp"

namespace judge {

/// Sets a contest with its teams and accounts. Its problems may come later. A team without an account gets one.
///
/// With `replace` it may be there already. It then keeps its submissions, its clarifications, its disqualifications,
/// and the teams that are not named again.
ShownContest put_contest(Course& course, const Viewer& viewer, ContestImport contest, bool replace);

/// With `MustBe`, one that is there already is refused.
enum class IfMissing : uint8_t { Refuse, Create, MustBe };
ShownContest change_contest(Course& course, const Viewer& viewer, const std::string& name, const ContestChange& change,
                            IfMissing if_missing = IfMissing::Refuse);

/// It goes out of sight, and its passwords stop working. Setting it again brings all of it back.
Removal remove_contest(Course& course, const Viewer& viewer, const std::string& name, bool dry_run);

// For use cases that change a contest in a transaction of their own.

/// Throws an InputError if there is none.
ContestSetup known_contest(store::Connection& db, const std::string& name);
/// Cleans its names, and throws an InputError if anything is wrong with it.
void check_and_store(store::Connection& db, ContestSetup& setup);
void put_contest_on_record(store::Connection& db, const Course& course, const Viewer& viewer,
                           const std::string& contest, const std::string& what);

}  // namespace judge
