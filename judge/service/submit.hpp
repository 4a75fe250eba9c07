#pragma once

#include "judge/service/course.hpp"

namespace judge {

inline constexpr size_t kMaxNameLength = 200;

/// Refuses a name that is empty, too long, or has control characters. Returns it as composed UTF-8.
std::string checked_name(std::string_view what, std::string_view name);

/// Checks an entry and settles its language. Throws an InputError if it cannot be judged; that is never a verdict.
Entry vetted(Course& course, const Revision& revision, Entry entry);

/// Stores an entry and queues it. It is on the disk when this returns.
SubmissionId submit(Course& course, Entry entry);

}  // namespace judge
