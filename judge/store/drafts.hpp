#pragma once

#include "judge/model/draft.hpp"
#include "judge/store/sqlite.hpp"

namespace judge::store {

std::optional<Draft> find_draft(Connection& db, const std::string& user, const std::string& problem);
/// In place of their last one.
void put_draft(Connection& db, const std::string& user, const std::string& problem, const Draft& draft);

}  // namespace judge::store
