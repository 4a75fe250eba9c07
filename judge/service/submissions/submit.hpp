#pragma once

#include "judge/model/account.hpp"
#include "judge/service/course.hpp"
#include "judge/service/submissions/entries.hpp"

namespace judge {

inline constexpr size_t kMostQueuedByOneUser = 60;

struct SubmitOptions {
  std::string idempotency_key;  ///< A repeat of the same entry under it returns the first one's id.
  Millis waited{};              ///< In the server, which does not make it late.
  OnWarning on_warning;         ///< Hears of an entry's files that are left out.
};

/// Stores an entry and queues it; it is on the disk when this returns. Without a user it is the viewer's own, and only
/// staff may name another, or say when it was handed in.
SubmissionId submit(Course& course, const Viewer& viewer, Entry entry, const SubmitOptions& options = {});
/// Its idempotency key covers what the form holds, so changed code under the same key is a new submission. Throws a
/// LanguageDoubt before anything counts.
SubmissionId submit_upload(Course& course, const Viewer& viewer, const SolutionUpload& upload,
                           const SubmitOptions& options);

}  // namespace judge
