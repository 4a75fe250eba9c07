#include "sandbox/machine_turns.hpp"

#include <thread>

namespace sandbox {
namespace {

using Clock = std::chrono::steady_clock;  // The same for all processes.

constexpr std::chrono::minutes kLongestWaitForTurn{2};
constexpr std::chrono::hours kIgnoredFor{1};
constexpr std::chrono::milliseconds kTurnPollInterval{5};

// An offset holds the kind of claim, then the millisecond at which it lapses, then a number that tells apart those of
// one sandbox. It is far beyond the end of any file.
constexpr int kKindShift = 56;
constexpr int kTimeShift = 12;
constexpr off_t kFirstClaimByte = off_t{1} << 62;

off_t byte_for(int kind, Clock::time_point lapse) {
  const off_t milliseconds = std::chrono::floor<std::chrono::milliseconds>(lapse).time_since_epoch().count();
  return kFirstClaimByte + (off_t{kind} << kKindShift) + (milliseconds << kTimeShift);
}

void set_lock(int file, int16_t type, off_t byte) {
  const struct flock lock{.l_type = type, .l_whence = SEEK_SET, .l_start = byte, .l_len = 1};
  ::fcntl(file, F_OFD_SETLK, &lock);
}

}  // namespace

MachineTurns::Claim::Claim(const Fd& file, off_t byte) : file_{file.get()}, byte_{byte} {
  if (file_ >= 0) set_lock(file_, F_RDLCK, byte_);
}

MachineTurns::Claim::~Claim() {
  if (file_ >= 0) set_lock(file_, F_UNLCK, byte_);
}

MachineTurns::MachineTurns(const Path& file) {
  if (!file.empty()) file_ = Fd{::open(file.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK)};
}

MachineTurns::Claim MachineTurns::claim(Kind kind, Micros lasting) {
  const off_t number = claims_made_++ % (1 << kTimeShift);
  return {file_, byte_for(static_cast<int>(kind), Clock::now() + lasting) + number};
}

bool MachineTurns::others_claim(Kind kind) const {
  constexpr std::chrono::hours kLongestClaim{24};
  const Clock::time_point now = Clock::now();
  const off_t first = byte_for(static_cast<int>(kind), now);
  struct flock lock{.l_type = F_WRLCK,
                    .l_whence = SEEK_SET,
                    .l_start = first,
                    .l_len = byte_for(static_cast<int>(kind), now + kLongestClaim) - first};
  // A longer lock is another program's, on the whole file.
  return file_ && ::fcntl(file_.get(), F_OFD_GETLK, &lock) == 0 && lock.l_type != F_UNLCK &&
         lock.l_start >= kFirstClaimByte;
}

MachineTurns::Claim MachineTurns::claim_when_nobody_is_alone(Kind kind, Micros lasting, const std::stop_token& stop) {
  const Clock::time_point deadline = Clock::now() + kLongestWaitForTurn;
  while (true) {
    {
      Claim own = claim(kind, lasting);  // First, so that of two at the same moment at least one sees the other.
      if (!others_claim(Kind::Alone) || stop.stop_requested() || Clock::now() < ignores_others_until_.load())
        return own;
    }
    if (Clock::now() > deadline) ignores_others_until_ = Clock::now() + kIgnoredFor;
    // Two that have made way for each other must not stay in step.
    std::this_thread::sleep_for(kTurnPollInterval + Micros{::getpid() % 1000});
  }
}

MachineTurns::Claim MachineTurns::run_beside_others(const std::stop_token& stop) {
  return claim_when_nobody_is_alone(Kind::Running, kGraceForOtherSandboxes, stop);
}

MachineTurns::Claim MachineTurns::run_alone(Micros longest_run, const std::stop_token& stop) {
  // Those who waited for the last run alone go first, or a series of such runs would keep them waiting.
  if (file_) std::this_thread::sleep_for(2 * kTurnPollInterval);
  Claim own = claim_when_nobody_is_alone(Kind::Alone, kGraceForOtherSandboxes + longest_run, stop);
  const Clock::time_point deadline = Clock::now() + kGraceForOtherSandboxes;
  while (others_claim(Kind::Running) && !stop.stop_requested() && Clock::now() < deadline)
    std::this_thread::sleep_for(kTurnPollInterval);
  return own;
}

}  // namespace sandbox
