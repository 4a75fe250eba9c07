#include "judge/service/status.hpp"

#include "judge/store/workers.hpp"

namespace judge {

Capacity capacity_of(Course& course) {
  Capacity capacity{.slots = course.slots};
  if (!course.has_workers) return capacity;
  course.database.read([&](store::Connection& db) {
    capacity.workers = store::present_workers(db, now());
    capacity.stranded = store::waiting_languages(db);
  });
  Strings served = course.slots > 0 ? course.bench.installed_languages() : Strings{};
  for (const WorkerInfo& worker : capacity.workers) {
    capacity.slots += worker.slots;
    append(served, worker.languages);
  }
  std::erase_if(capacity.stranded, [&](const std::string& language) { return contains(served, language); });
  return capacity;
}

}  // namespace judge
