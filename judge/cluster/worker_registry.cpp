#include "judge/cluster/worker_registry.hpp"

#include "judge/cluster/protocol.hpp"
#include "judge/store/workers.hpp"

namespace judge::cluster {

std::optional<WorkerInfo> WorkerRegistry::update(const WorkerInfo& worker) {
  const std::scoped_lock lock{mutex_};
  Entry& entry = workers_[worker.name];
  entry.seen_at = now();
  WorkerInfo before = std::exchange(entry.worker, worker);
  const bool is_unchanged =
      before.slots == worker.slots && before.languages == worker.languages && before.declined == worker.declined;
  if (is_unchanged) return {};
  return before;
}

void WorkerRegistry::save() {
  std::unique_lock lock{mutex_};
  const auto workers = workers_;
  lock.unlock();
  if (workers.empty()) return;
  database_.write([&](store::Connection& db) {
    for (const auto& [name, entry] : workers) store::put_worker(db, entry.worker, entry.seen_at);
  });
}

Slots WorkerRegistry::slots() {
  const std::scoped_lock lock{mutex_};
  const Time cutoff = now() - timeout_;
  std::erase_if(workers_, [&](const auto& item) { return item.second.seen_at < cutoff; });
  Slots slots;
  for (const auto& [name, entry] : workers_) {
    const WorkerInfo& worker = entry.worker;
    slots.total += worker.slots;
    for (const std::string& language : worker.languages) {
      const std::string queue = queue_of(language, worker.definitions.at(language));
      slots.by_language[language][queue] += worker.slots;
    }
  }
  return slots;
}

}  // namespace judge::cluster
