#include "judge/service/judge0/desk.hpp"

#include <fmt/core.h>

#include <boost/uuid/random_generator.hpp>
#include <boost/uuid/uuid_io.hpp>

#include "judge/judge0/limits.hpp"
#include "judge/judge0/reply.hpp"
#include "judge/service/judge0/expiry.hpp"
#include "judge/service/queue/status.hpp"
#include "judge/service/rights.hpp"
#include "judge/wire/json.hpp"

namespace judge::judge0 {
namespace {

using store::Connection;

store::ExecutionScope scope_of(const Viewer& viewer) {
  require(viewer, Action::Submit, viewer.user);
  return {.user = viewer.user, .moment = now()};
}

/// In the queue, and in one reply.
Bytes most_held_by(const Viewer& viewer) { return is_for_many(viewer) ? 128 * kMiB : 16 * kMiB; }

/// `running` is from before the database was read, so that a status never goes back.
std::vector<std::optional<StoredExecution>> read_rows(Connection& db, const Viewer& viewer,
                                                      const std::vector<store::ExecutionRow>& rows,
                                                      const std::set<int64_t>& running, bool whole) {
  const Bytes most = most_held_by(viewer);
  Bytes size = 0;
  for (const store::ExecutionRow& row : rows) size += row.size;
  if (rows.size() > 1 && size > most)
    throw InputError{"these submissions hold more than " + format_size(most) + "; ask for fewer at once"};

  std::vector<std::optional<StoredExecution>> found;
  for (const store::ExecutionRow& row : rows) {
    auto& stored = found.emplace_back(store::read_execution(db, row.id, whole));
    if (stored && !stored->finished_at && running.contains(row.id)) stored->result.status = ExecutionStatus::Processing;
  }
  return found;
}

void require_room_in_queue(Connection& db, const Viewer& viewer, const std::vector<store::NewExecution>& more) {
  store::Backlog backlog = store::unfinished_executions_of(db, viewer.user);
  for (const store::NewExecution& execution : more) backlog.size += execution.json.size();
  if (backlog.count + more.size() > kMostQueued || backlog.size > most_held_by(viewer))
    throw InputError{"queue is full", Refusal::Busy};
}

}  // namespace

bool is_for_many(const Viewer& viewer) { return may(viewer, Action::ExceedQuotas) || viewer.judge0_client; }

Desk::Desk(Course& course, const Settings& settings)
    : course_{course}, keep_{settings.keep}, callback_hosts_{settings.callback_hosts}, offer_{course} {
  course.dispatcher.executions().open(keep_);
}

std::vector<Ticket> Desk::add(const Viewer& viewer, const std::vector<Execution>& executions) {
  const store::ExecutionScope scope = scope_of(viewer);
  require_room_on_disk(course_);
  // One that no worker ever takes goes too.
  const Time expires_at = scope.moment + std::max<Millis>(keep_, std::chrono::days{7});
  std::vector<store::NewExecution> rows;
  rows.reserve(executions.size());
  for (const Execution& execution : executions)
    rows.push_back({.token = to_string(boost::uuids::random_generator{}()),
                    .user = viewer.user,
                    .language = execution.method.language,
                    .language_id = execution.language_id,
                    .created_at = scope.moment,
                    .expires_at = expires_at,
                    .json = to_json(execution)});
  std::vector<Ticket> tickets;
  tickets.reserve(rows.size());
  course_.database.write([&](Connection& db) {
    require_room_in_queue(db, viewer, rows);
    if (!is_for_many(viewer)) students_rate_.charge(viewer, scope.moment, std::ssize(rows));
    for (const store::NewExecution& row : rows)
      tickets.push_back({.id = store::add_execution(db, row), .token = row.token});
  });
  course_.dispatcher.wake();
  return tickets;
}

Subscription Desk::when_finished(int64_t id, std::function<void()> listener) {
  return course_.dispatcher.executions().on_finished.add([id, listener = std::move(listener)](const ExecuteJob& job) {
    if (job.id == id) listener();
  });
}

std::vector<std::optional<StoredExecution>> Desk::find(const Viewer& viewer, const Strings& tokens, bool whole) {
  const store::ExecutionScope scope = scope_of(viewer);
  const std::set<int64_t> running = course_.dispatcher.executions().running();
  return course_.database.read([&](Connection& db) {
    std::vector<store::ExecutionRow> rows;
    rows.reserve(tokens.size());
    for (const std::string& token : tokens)
      rows.push_back(store::find_execution(db, scope, token).value_or(store::ExecutionRow{}));
    return read_rows(db, viewer, rows, running, whole);
  });
}

Page Desk::list(const Viewer& viewer, int64_t skip, int64_t most, bool whole) {
  const store::ExecutionScope scope = scope_of(viewer);
  const std::set<int64_t> running = course_.dispatcher.executions().running();
  return course_.database.read([&](Connection& db) {
    Page page{.total = store::count_executions(db, scope)};
    for (auto& stored : read_rows(db, viewer, store::list_executions(db, scope, skip, most), running, whole))
      page.executions.push_back(std::move(*stored));
    return page;
  });
}

std::optional<StoredExecution> Desk::remove(const Viewer& viewer, const std::string& token) {
  std::optional<StoredExecution> stored = std::move(find(viewer, {token}, /*whole=*/true).front());
  if (!stored) return {};
  if (!stored->finished_at)
    throw InputError{fmt::format("submission cannot be deleted because its status is {} ({})",
                                 static_cast<int>(stored->result.status), description_of(stored->result.status))};
  course_.database.write([&](Connection& db) { store::remove_execution(db, stored->id); });
  return stored;
}

Tally Desk::tally(const Viewer& viewer) {
  const store::ExecutionScope scope = scope_of(viewer);
  return course_.database.read([&](Connection& db) { return store::tally_executions(db, scope); });
}

Load Desk::load(const Viewer& viewer) {
  const ServiceStatus status = read_status(course_, viewer);
  const Executions& executions = course_.dispatcher.executions();
  const store::QueueSize size = executions.size();
  return {.queued = size.queued,
          .running = size.running,
          .slots = status.own_slots + status.remote_slots,
          .failed = executions.failed()};
}

}  // namespace judge::judge0
