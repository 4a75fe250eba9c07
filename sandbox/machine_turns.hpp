// Lets a guest run alone among those of all sandboxes on the machine, whichever users run them.
//
// A sandbox makes a claim known by a read lock on one byte of a file that all of them can read. The kernel drops the
// lock if its process dies, and the byte's offset says when the claim lapses, in case its process is suspended. Guests
// cannot take locks.
#pragma once

#include <sys/types.h>

#include <atomic>
#include <optional>
#include <stop_token>

#include "sandbox/fd.hpp"
#include "sandbox/request.hpp"

namespace sandbox {

/// How long after its start another sandbox's guest can hold up one that is to run alone.
inline constexpr std::chrono::seconds kGraceForOtherSandboxes{10};

/// Safe to use from any number of threads. It does not see its own claims.
class MachineTurns {
 public:
  /// Lasts until it is destroyed.
  class Claim {
   public:
    Claim(const Fd& file, off_t byte);
    Claim(Claim&& from) noexcept : file_{std::exchange(from.file_, -1)}, byte_{from.byte_} {}
    Claim& operator=(Claim&&) = delete;
    ~Claim();

   private:
    int file_;
    off_t byte_;
  };

  /// With an empty path, or on a file system without locks, nothing waits.
  explicit MachineTurns(const Path& file);

  // Neither waits once `stop` has fired. Anyone can forge a claim, so after a wait of two minutes for another's run
  // alone, such claims are ignored for an hour.

  /// Waits until no other sandbox runs a guest alone.
  [[nodiscard]] Claim run_beside_others(const std::stop_token& stop);
  /// Waits until no other sandbox runs a guest, and keeps them waiting for up to `longest_run`.
  [[nodiscard]] Claim run_alone(Micros longest_run, const std::stop_token& stop);

 private:
  enum class Kind : uint8_t { Running, Alone };

  Claim claim(Kind kind, Micros lasting);
  /// Claims, unless another sandbox is to run alone; then it tries again.
  Claim claim_when_nobody_is_alone(Kind kind, Micros lasting, const std::stop_token& stop);
  [[nodiscard]] bool others_claim(Kind kind) const;

  Fd file_;
  std::atomic<off_t> claims_made_ = 0;
  std::atomic<std::chrono::steady_clock::time_point> ignores_others_until_;
};

}  // namespace sandbox
