// A trial lets a student see what their program prints. It does not count, and is not stored.
#pragma once

#include "judge/model/account.hpp"
#include "judge/service/course.hpp"
#include "judge/service/submissions/entries.hpp"

namespace judge {

struct StartedTrial {
  Trials::Ticket ticket;
  Strings files;  ///< The names of those that it has.
  Message doubt;  ///< Says so if the code looks like another language, which would explain a failure.
};

/// Queues a run on the samples, or on `input`.
StartedTrial start_trial(Course& course, const Viewer& viewer, const SolutionUpload& upload,
                         std::optional<std::string> input);

/// For one that nobody waits for any more.
void withdraw_trial(Course& course, const Trials::Ticket& ticket);

}  // namespace judge
