// The course's record of who changed what, and when.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "judge/model/message.hpp"
#include "judge/model/names.hpp"
#include "judge/model/units.hpp"

namespace judge {

enum class RecordKind : uint8_t { Grade, Deadline, Assignment, Problem, Account, Course };
constexpr auto names_of(RecordKind) {
  return std::array{"grade", "deadline", "assignment", "problem", "account", "course"};
}

struct RecordEntry {
  RecordKind kind = RecordKind::Course;
  std::string subject;  ///< The assignment, batch or problem that it is about, if any.
  std::string user;     ///< Whose grade, deadline or account it is, if it is one person's.
  std::string what;     ///< Such as "changed the time limit from 1 s to 2 s".
  std::string by;       ///< Empty where nobody is known, as for an edit to a problem's folder.
  Time at;
  int64_t id = 0;
  std::string name;  ///< The user's. It is not stored.
};

struct RecordFilter {
  std::optional<RecordKind> kind;
  std::optional<std::string> subject, user, by;
  std::optional<int64_t> before;  ///< An entry's id.
  int64_t limit = 100;
};

struct RecordPage {
  std::vector<RecordEntry> entries;  ///< Newest first.
  std::optional<int64_t> next;       ///< The `before` of the next page.
};

}  // namespace judge
