#pragma once

#include "judge/model/assignment.hpp"
#include "judge/model/errors.hpp"

namespace judge {

/// The most that a problem or a weight may be worth.
inline constexpr double kMostPoints = 1e6;

/// A fault in one key of an assignment. Whoever read the assignment from a file can find the line by it.
struct AssignmentKeyError : InputError {
  /// The message is the key and then the complaint.
  AssignmentKeyError(const char* faulty_key, const std::string& complaint)
      : InputError{"`" + std::string{faulty_key} + "` " + complaint}, key{faulty_key} {}

  const char* key;
};

/// Throws an AssignmentKeyError if it contradicts itself, however it was made.
void check_assignment(const Assignment& assignment);

}  // namespace judge
