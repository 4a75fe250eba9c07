#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "sandbox/launcher/scratch_gauge.hpp"
#include "sandbox/launcher/spawn.hpp"
#include "sandbox/launcher/usage.hpp"

namespace sandbox {

/// A running guest, from its start to its report. Destroying it ends it, with all that it started.
class Guest {
 public:
  /// Makes the process, with these as its descriptors 0 to 2.
  using Start = std::function<Spawned(std::array<int, 3> streams)>;

  struct Streams {
    Fd input, output;
    Fd errors;  ///< A file for all of standard error. Without one, the report has a part of it.
  };

  Guest(const Request& request, std::shared_ptr<const View> view, Streams streams, const Start& start);
  Guest(const Guest&) = delete;
  Guest& operator=(const Guest&) = delete;
  ~Guest();

  [[nodiscard]] bool running() const { return static_cast<bool>(process_.ended); }
  [[nodiscard]] const Request& request() const { return request_; }
  [[nodiscard]] const Report& report() const { return report_; }

  // For `poll`; each is -1 while there is nothing to wait for.
  [[nodiscard]] int end_descriptor() const { return process_.ended.get(); }
  [[nodiscard]] int errors_descriptor() const { return errors_.get(); }
  [[nodiscard]] int unread_descriptor() const { return running() ? -1 : input_.get(); }

  /// Measures it, and kills it if it is past a limit. `partner` is the other guest of a pair, or itself.
  void enforce_limits(const Guest& partner);
  void kill(Kill reason);
  /// Returns whether there may be more to read right away.
  bool read_errors();
  /// Throws away what its partner still writes to it, so that the partner meets neither SIGPIPE nor a full pipe.
  void discard_input();
  /// Reaps it and completes the report.
  void finish(bool ended_first);
  /// Only now does its partner see the end of its output.
  void close_output() { output_ = Fd{}; }
  [[nodiscard]] bool output_is_open() const { return static_cast<bool>(output_); }
  /// Whether it has done nothing for a while.
  [[nodiscard]] bool is_idle() const;

 private:
  [[nodiscard]] std::vector<pid_t> processes(const Guest& partner) const;
  [[nodiscard]] uint64_t output_size() const;
  void count_idle_time(const std::vector<pid_t>& processes, Micros wall);
  [[nodiscard]] bool is_past_scratch_space(const std::vector<pid_t>& processes, Micros wall);
  [[nodiscard]] bool is_past_wall_limit(const Guest& partner, Micros wall) const;
  void keep_errors(std::string_view text);
  void kill_processes() const noexcept;
  void reap() noexcept;

  const Request& request_;
  std::shared_ptr<const View> view_;
  Fd input_, output_, error_file_, errors_;
  Spawned process_;
  Fd proc_folder_;
  Micros started_;
  Micros last_busy_{};
  Micros idle_{};
  std::optional<Micros> last_asleep_;  ///< When the last reading was, if it found every thread asleep.
  std::optional<ScratchGauge> scratch_;
  Micros next_scratch_reading_{};
  std::string last_errors_;
  bool errors_cut_ = false;
  Report report_;
};

}  // namespace sandbox
