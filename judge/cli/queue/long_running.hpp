#pragma once

// What `serve` and `worker` share as processes that run for long.

#include "judge/cli/context.hpp"
#include "judge/cluster/broker.hpp"
#include "judge/files/sleep.hpp"

namespace judge::cli {

Options nats_options();
/// Empty if no broker is named.
std::optional<cluster::BrokerOptions> broker_options(const Context& context);

/// An error about a command line, without those of its `words` that hold credentials for NATS.
std::string without_credentials(std::string message, const Strings& words);

/// Lines with the time, on standard error.
Log log_of(const Context& context);
/// Runs `drain` with a token that fires after a minute.
void drain_for_a_minute(const std::function<void(const std::stop_token&)>& drain);

}  // namespace judge::cli
