// The conversation with a launcher, over one SOCK_SEQPACKET socket:
//
//   launcher -> Answer    once, when it is ready or cannot start
//   owner    -> Order     one guest with the descriptors of its streams, or a pair without any
//   owner    -> Order     empty, at any time: cancels the run under way, if there is one
//   launcher -> Answer    a report for each guest, or why they could not be run
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "sandbox/fd.hpp"
#include "sandbox/request.hpp"

namespace sandbox {

struct Order {
  std::vector<Request> guests;
  std::vector<Fd> descriptors;
};

struct Answer {
  std::vector<Report> reports;
  std::string failure;
  int failure_errno = 0;  ///< Lets the owner tell a full disk from a fault.
};

/// With up to four descriptors. Sets errno if it fails.
bool send_packet(int socket, std::string packet, std::span<const int> descriptors);

/// Receiving yields nothing once the other side is gone; sending then throws.
class Channel {
 public:
  explicit Channel(Fd socket) : socket_{std::move(socket)} {}

  void send_order(std::vector<Request> guests, std::span<const int> descriptors = {}) const;
  /// Does not throw: a launcher that is gone has nothing to cancel.
  void cancel() const noexcept;
  void send_answer(Answer answer) const;
  [[nodiscard]] std::optional<Order> receive_order() const;
  [[nodiscard]] std::optional<Answer> receive_answer() const;

  [[nodiscard]] int descriptor() const { return socket_.get(); }

 private:
  Fd socket_;
};

}  // namespace sandbox
