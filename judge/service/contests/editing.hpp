// What the use cases that change a contest share. All of it runs within their transactions.
#pragma once

#include "judge/service/course.hpp"

namespace judge {

/// Throws an InputError if there is none.
ContestSetup known_contest(store::Connection& db, const std::string& name);
/// Throws an InputError if an assignment has it.
void require_free_name(store::Connection& db, const std::string& name);
void require_known_languages(const Course& course, const Strings& languages);

/// Both clean its names, and throw an InputError if anything is wrong with it.
void clean_and_check(ContestSetup& setup);
void check_and_store(store::Connection& db, ContestSetup& setup);

/// In words; empty if both are the same.
std::string changes_to_contest(const Contest& before, const Contest& after, const std::string& zone);
void put_contest_on_record(store::Connection& db, const Course& course, const Viewer& viewer,
                           const std::string& contest, const std::string& what);

}  // namespace judge
