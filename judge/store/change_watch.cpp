#include "judge/store/change_watch.hpp"

namespace judge::store {

ChangeWatch::ChangeWatch(const Database& database) : db_{database.file()}, seen_{last_rows()} {}

ChangeWatch::LastRows ChangeWatch::last_rows() {
  return {.judgement = db_.one<int64_t>("SELECT max(id) FROM judgements").value_or(0),
          .record = db_.one<int64_t>("SELECT max(id) FROM record").value_or(0)};
}

bool ChangeWatch::has_changed() {
  const std::optional<int64_t> version = db_.one<int64_t>("PRAGMA data_version");
  return std::exchange(version_, version) != version;
}

Strings ChangeWatch::touched_users() {
  constexpr const char* kQuery = R"sql(
    SELECT user FROM judgements CROSS JOIN submissions ON submissions.id = submission WHERE judgements.id > ?
    UNION SELECT +user FROM record WHERE id > ?)sql";
  const LastRows before = std::exchange(seen_, last_rows());
  return db_.all<std::string>(kQuery, {before.judgement, before.record});
}

}  // namespace judge::store
