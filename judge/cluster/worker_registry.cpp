#include "judge/cluster/worker_registry.hpp"

#include "judge/cluster/protocol.hpp"
#include "judge/store/workers.hpp"

namespace judge::cluster {

std::optional<WorkerInfo> Roll::hear(const WorkerInfo& worker) {
  const std::scoped_lock lock{mutex_};
  auto& [known, when] = heard_[worker.name];
  when = now();
  WorkerInfo before = std::exchange(known, worker);
  if (before.slots == worker.slots && before.languages == worker.languages && before.declined == worker.declined)
    return {};
  return before;
}

void Roll::save() {
  std::unique_lock lock{mutex_};
  const auto heard = heard_;
  lock.unlock();
  if (heard.empty()) return;
  database_.write([&](store::Connection& db) {
    for (const auto& [name, last] : heard) store::put_worker(db, last.first, last.second);
  });
}

Roll::Slots Roll::slots() {
  const std::scoped_lock lock{mutex_};
  std::erase_if(heard_, [&, moment = now()](const auto& entry) { return entry.second.second + patience_ < moment; });
  Slots slots;
  for (const auto& [name, last] : heard_) {
    const WorkerInfo& worker = last.first;
    slots.all += worker.slots;
    for (const std::string& language : worker.languages)
      slots.by_language[language][queue_of(language, worker.definitions.at(language))] += worker.slots;
  }
  return slots;
}

}  // namespace judge::cluster
