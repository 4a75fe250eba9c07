#pragma once

#include "judge/model/account.hpp"
#include "judge/service/course.hpp"

namespace judge {

inline constexpr size_t kMaxNameLength = 200;
inline constexpr size_t kMostQueuedByOneUser = 60;

bool is_valid_name(std::string_view name);
/// Refuses a name that is empty, too long, or has control characters. Returns it as composed UTF-8.
std::string checked_name(std::string_view what, std::string_view name);

/// Of a time that staff give for work that they pass on.
void check_hand_in_time(std::optional<Time> stated, Time moment, const std::string& zone);

/// Checks an entry and settles its language. Throws an InputError if it cannot be judged; that is never a verdict.
Entry vetted(Course& course, const Revision& revision, Entry entry);

/// Stores an entry and queues it; it is on the disk when this returns. Without a user it is the viewer's own, and only
/// staff may name another, or say when it was handed in. With an `idempotency_key`, a repeat of the same entry returns
/// the first one's id. The time that it has `waited` in the server does not make it late.
SubmissionId submit(Course& course, const Viewer& viewer, Entry entry, const std::string& idempotency_key = "",
                    Millis waited = {});

/// Queues a run on the samples, or on `input`, that does not count and is not stored.
Trials::Ticket start_trial(Course& course, const Viewer& viewer, Entry entry, std::optional<std::string> input);

}  // namespace judge
