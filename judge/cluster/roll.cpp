#include "judge/cluster/roll.hpp"

#include "judge/store/workers.hpp"

namespace judge::cluster {

bool Roll::hear(const WorkerInfo& worker) {
  const std::scoped_lock lock{mutex_};
  auto& [known, when] = heard_[worker.name];
  const bool news = known.slots != worker.slots || known.languages != worker.languages;
  known = worker;
  when = now();
  return news;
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
    slots.all += last.first.slots;
    for (const std::string& language : last.first.languages) slots.by_language[language] += last.first.slots;
  }
  return slots;
}

}  // namespace judge::cluster
