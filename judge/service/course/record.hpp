// Who changed a grade, a deadline, a problem or an account, and when.
#pragma once

#include <map>

#include "judge/model/grade.hpp"
#include "judge/model/record.hpp"
#include "judge/service/course.hpp"

namespace judge {

/// Call it in the transaction that makes the change. It fills in who and when, and leaves out an entry that says
/// nothing.
void put_on_record(store::Connection& db, const Course& course, const Viewer& viewer, RecordEntry entry);

/// One on a submission's score. Its subject is the assignment, or else the batch, or else the problem.
RecordEntry entry_about(const Submission& submission, std::string what);

/// One on a user's account.
RecordEntry entry_about(const User& user, std::string what);
/// Of their name, section and role.
std::vector<RecordEntry> user_changes(const User& before, const User& after);

/// An entry for each student whose grade has moved. `cause` is such as "by removing hw1".
void put_on_record(store::Connection& db, const Course& course, const Viewer& viewer,
                   const std::vector<GradeMove>& moves, const std::string& cause);

/// "changed the name from Ann to Anne", or that it was set or removed. Empty if both are the same.
std::string change_text(const std::string& what, const std::string& before, const std::string& after);

/// Takes kind, subject, user, by, before and limit; anything else is an InputError.
RecordFilter parse_record_filter(const std::map<std::string, std::string>& text);

RecordPage read_record(Course& course, const Viewer& viewer, RecordFilter filter);

}  // namespace judge
