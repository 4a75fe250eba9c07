#pragma once

#include <stop_token>
#include <string>
#include <thread>

namespace judge::cli {

/// Turns the first SIGINT, SIGTERM or SIGHUP into a stop request, so that work unwinds and cleans up. The same signal
/// again ends the process at once; the sandbox cleans up after that too. Ctrl-Z waits for a write to
/// the course to end. There is at most one at a time.
class Interrupts {
 public:
  Interrupts();
  Interrupts(const Interrupts&) = delete;
  Interrupts& operator=(const Interrupts&) = delete;
  ~Interrupts();

  [[nodiscard]] std::stop_token token() const { return source_.get_token(); }
  /// The signal that came, or 0.
  static int signal();

 private:
  std::stop_source source_;
  std::jthread listener_;
};

/// While it lives, those signals first print a line on standard error. There is at most one at a time.
class InterruptNotice {
 public:
  explicit InterruptNotice(const std::string& line);
  InterruptNotice(const InterruptNotice&) = delete;
  InterruptNotice& operator=(const InterruptNotice&) = delete;
  ~InterruptNotice();
};

}  // namespace judge::cli
