#pragma once
// Keeps executions from taking the room that the course needs.

#include "judge/service/course.hpp"

namespace judge::judge0 {

/// Throws an InputError if the disk is nearly full, well before the course's own intake stops.
void require_room_on_disk(Course& course);

/// Removes a few that have expired. Without any, and if all together take more than `room` or the disk is nearly
/// full, it removes the oldest results of the user who has the most. Returns whether there may be more to remove.
bool remove_some_executions(Course& course, Bytes room = 2 * kGiB);

/// Until the course is told to stop.
void keep_removing_expired(Course& course);

}  // namespace judge::judge0
