#pragma once

#include <stop_token>

#include "judge/lti/calls.hpp"

namespace judge::http {

/// How the daemon reaches course sites. `stop` ends a call that is under way.
lti::Send platform_sender(std::stop_token stop);

}  // namespace judge::http
