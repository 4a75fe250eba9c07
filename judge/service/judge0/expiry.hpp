#pragma once

#include "judge/service/course.hpp"

namespace judge::judge0 {

/// Past this, a user's oldest results go before their time.
inline constexpr Bytes kRoomOfEachUser = kGiB;

/// Removes executions as they expire, until the course is told to stop.
void keep_removing_expired(Course& course);

}  // namespace judge::judge0
