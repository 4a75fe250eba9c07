#pragma once
// The use cases of Judge0's API. Each viewer has only their own executions, whatever their role.

#include "judge/judge0/callback_hosts.hpp"
#include "judge/service/judge0/offer.hpp"
#include "judge/store/executions.hpp"

namespace judge::judge0 {

struct Settings {
  Millis keep = std::chrono::days{1};  ///< After an execution has finished.
  Strings callback_hosts;
};

/// Whether the key may speak for many people: a site's, or one of the staff's.
bool is_for_many(const Viewer& viewer);

struct Ticket {
  int64_t id = 0;
  std::string token;
};

struct Page {
  std::vector<StoredExecution> executions;
  int64_t total = 0;
};

using Tally = store::ExecutionCounts;

struct Load {
  size_t queued = 0, running = 0, slots = 0, failed = 0;
};

/// From its making, the course's workers take executions. Safe to use from any thread.
class Desk {
 public:
  /// Throws an InputError.
  Desk(Course& course, const Settings& settings);

  [[nodiscard]] Offer& offer() { return offer_; }
  [[nodiscard]] const CallbackHosts& callback_hosts() const { return callback_hosts_; }

  /// All or nothing, and on the disk when it returns.
  std::vector<Ticket> add(const Viewer& viewer, const std::vector<Execution>& executions);
  [[nodiscard]] Subscription when_finished(int64_t id, std::function<void()> listener);

  // Without `whole`, they leave out what was sent. They refuse to read more at once than the viewer may hold.
  std::vector<std::optional<StoredExecution>> find(const Viewer& viewer, const Strings& tokens, bool whole);
  Page list(const Viewer& viewer, int64_t skip, int64_t most, bool whole);

  /// Returns it whole. Throws an InputError unless it has finished.
  std::optional<StoredExecution> remove(const Viewer& viewer, const std::string& token);

  Tally tally(const Viewer& viewer);
  Load load(const Viewer& viewer);

 private:
  Course& course_;
  Millis keep_;
  CallbackHosts callback_hosts_;
  Offer offer_;
  Rate students_rate_{120, "runs"};
};

}  // namespace judge::judge0
