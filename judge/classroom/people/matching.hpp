// What a roster and a download change about a course's users.
#pragma once

#include <map>

#include "judge/model/batch.hpp"

namespace judge {

struct Enrolment {
  std::vector<User> users;  ///< One for each row of the roster, under the id that the course has or will have for them.
  /// New ids for provisional users: that of the row that they turn out to be, or another if a row needs theirs.
  std::map<std::string, std::string> moves;
  std::vector<Doubt> doubts;
};

/// A row who is a listed user already keeps that user's id, in whatever format this roster is.
Enrolment enrol(const std::vector<User>& roster, const std::vector<User>& known);

struct Matching {
  std::map<std::string, User> users;  ///< By the student's id in the batch, with the names and ids to record.
  /// Provisional users who stood for one of these students, with the user that the student is now.
  std::map<std::string, std::string> formers;
  std::vector<Doubt> doubts;
};

/// Gives each student of a batch their permanent id. One who cannot be told for sure becomes a provisional user, and is
/// a doubt if the course has anyone whom they might be. The batch's roster must be among the `known` already.
/// `moodle_issuers` are those under which its participant numbers count.
Matching match_students(const Batch& batch, const Strings& moodle_issuers, const std::vector<User>& known);

/// Those of a batch, which may be for an assignment, or of an assignment alone.
Strings moodle_issuers_of(const std::optional<std::string>& batch, const std::optional<std::string>& assignment);

}  // namespace judge
