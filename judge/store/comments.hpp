// Comments by staff on lines of code.
#pragma once

#include "judge/model/submission.hpp"
#include "judge/store/sqlite.hpp"

namespace judge::store {

/// Returns its id.
int64_t add_comment(Connection& db, const LineComment& comment);
std::optional<LineComment> find_comment(Connection& db, int64_t id);
/// Its text, and who wrote that when.
void rewrite_comment(Connection& db, const LineComment& comment);
void remove_comment(Connection& db, int64_t id);
/// All on the work for that assignment.
void withhold_comments(Connection& db, const std::string& assignment, bool withheld);

/// With those on the user's other hand-ins of the same files for the same assignment, as after a second download.
std::vector<LineComment> comments_on(Connection& db, const Submission& submission);

}  // namespace judge::store
