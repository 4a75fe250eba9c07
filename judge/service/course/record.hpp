// Who changed a grade, a deadline, a problem or an account, and when.
#pragma once

#include <map>

#include "judge/model/record.hpp"
#include "judge/service/course.hpp"

namespace judge {

/// Call it in the transaction that makes the change. It fills in who and when.
void put_on_record(store::Connection& db, const Course& course, const Viewer& viewer, RecordEntry entry);

/// Takes kind, subject, user, by, before and limit; anything else is an InputError.
RecordFilter parse_record_filter(const std::map<std::string, std::string>& text);

RecordPage read_record(Course& course, const Viewer& viewer, RecordFilter filter);

}  // namespace judge
