// The launcher's side of a fork server; sandbox/fork_server/protocol.hpp tells what that is.
#pragma once

#include <optional>

#include "sandbox/launcher/guest.hpp"
#include "sandbox/streams.hpp"

namespace sandbox {

/// What all of a launcher's fork servers start with.
struct ForkSetting {
  Path library;
  // An interpreter examines its streams as it starts, so they are of the kind that the copies will have.
  Input input;
  Output output;
};

/// Destroying it ends the server, and not its copies.
class ForkServer {
 public:
  struct Gone : std::exception {};

  /// Waits until the server is ready, has failed or is past the request's limits, or until `owner` has an event.
  ForkServer(const Request& request, Views& views, const Filters& filters, const ForkSetting& setting, int owner);

  [[nodiscard]] bool serves(const Request& request) const { return is_ready_ && request == served_; }
  [[nodiscard]] const std::shared_ptr<const View>& view() const { return view_; }

  /// A copy with `streams` as its descriptors 0 to 2. Throws `Gone` if the server has ended.
  Spawned fork(std::array<int, 3> streams);

 private:
  /// Holds the server to its limits meanwhile.
  bool await_readiness(int owner);
  /// Empty once the server and any copy that has not answered are gone.
  [[nodiscard]] std::optional<pid_t> read_answer() const;

  const Request served_;
  const Request own_;  ///< The same, with the library.
  const Filters& filters_;
  std::shared_ptr<const View> view_;
  Fd socket_;
  std::optional<Guest> server_;
  Micros start_up_cpu_{};
  bool is_ready_ = false;
};

}  // namespace sandbox
