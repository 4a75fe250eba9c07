// The columns of course sites' gradebooks, and what has been sent to them.
#pragma once

#include "judge/model/lti.hpp"
#include "judge/store/sqlite.hpp"

namespace judge::store {

/// Those that the platforms still have, in connected courses, and that are for an assignment.
std::vector<lti::LineItem> line_items_in_use(Connection& db);

/// As a launch gives it. One that names no assignment keeps the one that it has. Returns the assignment.
std::string put_launched_line_item(Connection& db, const lti::LineItem& item);
/// As the platform's whole list gives them.
void put_listed_line_items(Connection& db, int64_t course, const std::vector<lti::LineItem>& items);

std::optional<lti::Sending> find_sending(Connection& db, int64_t line_item, const std::string& subject);
/// Does nothing if the line item's platform has been removed.
void put_sending(Connection& db, int64_t line_item, const std::string& subject, const lti::Sending& sending);

/// What has failed in that course is due at once.
void end_retry_waits(Connection& db, int64_t course);
/// What that course has accepted is sent once more.
void doubt_sendings(Connection& db, int64_t course);

}  // namespace judge::store
