#pragma once

// What `serve` and `worker` share as processes that run for long.

#include "judge/cli/context.hpp"
#include "judge/cluster/broker.hpp"

namespace judge::cli {

Options nats_options();
/// Empty if no broker is named.
std::optional<cluster::BrokerOptions> broker_options(const Context& context);

/// Lines with the time, on standard error.
cluster::Log log_of(const Context& context);
/// Returns whether `stop` has fired.
bool wait_until(const std::stop_token& stop, Millis longest);
/// Runs `drain` with a token that fires after a minute.
void drain_for_a_minute(const std::function<void(const std::stop_token&)>& drain);

}  // namespace judge::cli
