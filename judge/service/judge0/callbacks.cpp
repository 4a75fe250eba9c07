#include "judge/service/judge0/callbacks.hpp"

#include "judge/judge0/limits.hpp"
#include "judge/judge0/reply.hpp"
#include "judge/wire/binding.hpp"

namespace judge::judge0 {

using namespace std::chrono_literals;

Callbacks::Callbacks(Course& course, const CallbackHosts& hosts, Put put, Log log)
    : course_{course}, hosts_{hosts}, put_{std::move(put)}, log_{std::move(log)} {
  constexpr size_t kSenders = 8;
  if (hosts.empty()) return;
  subscription_ = course.dispatcher.executions().on_finished.add([this](const ExecuteJob& job) {
    if (!job.execution || !job.execution->callback_url) return;
    const std::scoped_lock lock{mutex_};
    ++announced_;
    finished_.notify_one();
  });
  for (size_t i = 0; i < kSenders; ++i)
    threads_.emplace_back([this](const std::stop_token& stop) { keep_sending(stop); });
}

void Callbacks::keep_sending(const std::stop_token& stop) {
  std::unique_lock lock{mutex_};
  while (!stop.stop_requested()) {
    const uint64_t seen = announced_;
    lock.unlock();
    const bool has_sent = send_next();
    lock.lock();
    if (!has_sent) finished_.wait_for(lock, stop, 1s, [&] { return announced_ != seen; });
  }
}

bool Callbacks::send_next() try {
  store::Database& database = course_.database;
  const auto next = [](store::Connection& db) { return store::next_callback(db, now()); };
  if (!database.read(next)) return false;
  const std::optional<int64_t> id = database.write([&](store::Connection& db) {
    const std::optional<int64_t> due = next(db);
    if (due) store::begin_callback(db, *due, kCallbackTries, now() + (2 * kCallbackTimeout));
    return due;
  });
  if (!id) return false;
  const auto stored =
      database.read([&](store::Connection& db) { return store::read_execution(db, *id, /*whole=*/true); });
  const bool is_settled = !stored || deliver(*stored);
  database.write([&](store::Connection& db) {
    store::reschedule_callback(db, *id, is_settled ? std::nullopt : std::optional<Time>{now() + 2s});
  });
  return true;
} catch (const std::exception&) {
  return false;  // The status tells what is wrong with the database.
}

bool Callbacks::deliver(const StoredExecution& stored) try {
  const std::string& url = stored.execution.callback_url.value();
  const bool is_still_listed = hosts_.objection_to(url).empty();
  if (is_still_listed) put_(url, wire::serialise(reply_with(stored, Shape{"", /*in_base64=*/true}, {})));
  return true;
} catch (const std::exception& error) {
  if (now() > logged_at_.load() + 1min) {
    logged_at_ = now();
    log_(std::string{"a callback for Judge0's API got no answer: "} + error.what());
  }
  return false;
}

}  // namespace judge::judge0
