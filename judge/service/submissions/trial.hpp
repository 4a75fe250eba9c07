// A trial lets a student see what their program prints. It does not count, and is not stored.
#pragma once

#include "judge/model/account.hpp"
#include "judge/service/course.hpp"
#include "judge/service/submissions/entries.hpp"

namespace judge {

/// Queues a run on the samples, or on `input`.
Trials::Ticket start_trial(Course& course, const Viewer& viewer, const SolutionUpload& upload,
                           std::optional<std::string> input);

/// For one that nobody waits for any more.
void withdraw_trial(Course& course, const Trials::Ticket& ticket);

}  // namespace judge
