// Students can use the problems in the folders that the daemon serves. A backup has no folders, so these records say
// which problems those were.
#pragma once

#include "judge/store/sqlite.hpp"

namespace judge::store {

/// The folders in which the last daemon looked for problems, in its order.
std::vector<Path> served_problem_dirs(Connection& db);
void set_served_problem_dirs(Connection& db, const std::vector<Path>& problem_dirs);

/// The problems that are on offer without a folder, because they were when this course was backed up.
Strings restored_offers(Connection& db);
/// Does nothing for a problem that has no revision.
void add_restored_offer(Connection& db, const std::string& problem);
void remove_restored_offer(Connection& db, const std::string& problem);

}  // namespace judge::store
