// Answers that wait for a submission. Each ends as soon as its viewer may no longer see it.
#pragma once

#include "judge/http/route.hpp"

namespace judge::http {

struct Awaited {
  SubmissionId id = 0;
  Extras extras;
  Millis patience{};
  bool with_feedback = false;
  Messages warnings;  ///< About the request.
};

/// The submission as JSON, once it is judged or the patience is over.
std::shared_ptr<Feed> verdict_feed(const Call& call, Awaited awaited);

Response server_sent_events(std::shared_ptr<Feed> feed);

/// A comment now and then keeps proxies from closing a quiet stream, and shows when its client has gone.
class Heartbeat {
 public:
  /// Empty if it is not. The first is due at once.
  std::string if_due();

 private:
  std::optional<std::chrono::steady_clock::time_point> last_;
};

/// Server-sent events: `test` for each as it finishes, and then `done` with the submission.
Response event_stream(const Call& call, SubmissionId id);

}  // namespace judge::http
