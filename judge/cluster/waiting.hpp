#pragma once

#include <functional>
#include <stop_token>

#include "judge/files/sleep.hpp"

namespace judge::cluster {

enum class Ending : uint8_t { InTime, Interrupted };

/// For library code that blocks without a time limit. Runs `call` on a thread of its own, and makes its system calls
/// fail once `timeout` is over or `stop` fires. After a stop it may be left running, as in a name look-up, which
/// nothing interrupts; so it must own all that it uses.
Ending call_with_deadline(std::function<void()> call, Millis timeout, const std::stop_token& stop);

}  // namespace judge::cluster
