#include "judge/store/workers.hpp"

#include "judge/wire/json.hpp"

namespace judge::store {

void put_worker(Connection& db, const WorkerInfo& worker, Time seen) {
  db.run(
      "INSERT OR REPLACE INTO workers (name, slots, languages, declined, seen_at, executes) VALUES (?, ?, ?, ?, ?, ?)",
      {worker.name, worker.slots, to_json(worker.languages), to_json(worker.declined), seen,
       !worker.course_languages.empty()});
  constexpr std::chrono::days kForgottenAfter{7};
  db.run("DELETE FROM workers WHERE seen_at < ?", {Time{seen - kForgottenAfter}});
}

std::vector<WorkerInfo> present_workers(Connection& db, Time moment) {
  constexpr std::chrono::seconds kAbsentAfter{15};
  constexpr const char* kQuery = R"sql(
    SELECT name, slots, languages, declined FROM workers
    WHERE slots > 0 AND seen_at > ?
    ORDER BY name)sql";
  std::vector<WorkerInfo> workers;
  db.each(kQuery, {Time{moment - kAbsentAfter}}, [&](Row& row) {
    workers.push_back({.name = row.next<std::string>(),
                       .slots = row.next<size_t>(),
                       .languages = from_json<Strings>(row.next<std::string>()),
                       .declined = from_json<std::map<std::string, std::string>>(row.next<std::string>())});
  });
  return workers;
}

bool some_worker_has(Connection& db, const std::string& language) {
  return db.one<bool>("SELECT 1 FROM workers, json_each(languages) WHERE value = ? LIMIT 1", {language}).has_value();
}

bool some_worker_executes(Connection& db, const std::string& language) {
  return db.one<bool>("SELECT 1 FROM workers, json_each(languages) WHERE value = ? AND executes LIMIT 1", {language})
      .has_value();
}

}  // namespace judge::store
