// Requests to a platform.
#pragma once

#include <functional>

#include "judge/lti/addresses.hpp"
#include "judge/model/errors.hpp"

namespace judge::lti {

struct Call {
  std::string method = "GET";
  std::string url;
  Parameters headers;  ///< Names are in lower case.
  std::string body;
};

struct Answer {
  unsigned status = 0;
  std::string reason;  ///< From the status line, where Moodle says why.
  std::string link;    ///< That header.
  std::string body;
};

/// Makes one request, within limits of time and size, and follows no redirect. Throws if there is no answer.
using Send = std::function<Answer(const Call&)>;

/// A call that did not do what it should.
struct Failure : InputError {
  enum class Kind : uint8_t {
    Outage,   ///< Other calls would probably fail too, and all may work later.
    Fault,    ///< The platform has failed at this URL, and may do better at others or later.
    Early,    ///< This one may work in a moment.
    Refusal,  ///< This one fails until somebody changes something.
  };

  Failure(const std::string& message, Kind which, unsigned answered = 0)
      : InputError{message, Refusal::Conflict}, kind{which}, status{answered} {}

  Kind kind;
  unsigned status;  ///< Zero if there was no answer.
};

/// Only ever to one of the platform's own addresses. Throws a Failure, which says that it could not `do_what`, unless
/// the answer is a success.
Answer call(const Send& send, const Platform& platform, const std::string& do_what, const Call& request);

}  // namespace judge::lti
