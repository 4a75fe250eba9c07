#pragma once

#include <sys/types.h>

#include <optional>
#include <string>
#include <vector>

#include "sandbox/channel.hpp"

namespace sandbox {

/// A run of the launcher program, in a session of its own, with a socket as its standard input. It ends when the
/// socket closes, so it never outlives its owner; the destructor waits for that.
class Process {
 public:
  /// The process holds `kept` open for as long as it lives, as its standard output.
  Process(const Path& program, std::vector<std::string> arguments, const Fd& kept = Fd{});
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  [[nodiscard]] const Channel& channel() const { return *channel_; }

 private:
  std::optional<Channel> channel_;
  pid_t pid_ = 0;
};

}  // namespace sandbox
