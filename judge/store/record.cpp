#include "judge/store/record.hpp"

namespace judge::store {

void add_to_record(Connection& db, const RecordEntry& entry) {
  db.run("INSERT INTO record (made_at, made_by, kind, subject, user, what) VALUES (?, ?, ?, ?, ?, ?)",
         {entry.at, entry.by, entry.kind, entry.subject, entry.user, entry.what});
}

RecordPage read_record(Connection& db, const RecordFilter& filter) {
  constexpr const char* kQuery = R"sql(
    SELECT id, made_at, made_by, kind, subject, user, what, (SELECT name FROM users WHERE id = record.user)
    FROM record
    WHERE kind = coalesce(?, kind) AND subject = coalesce(?, subject) AND user = coalesce(?, user)
      AND made_by = coalesce(?, made_by) AND id < ?
    ORDER BY id DESC
    LIMIT ?)sql";
  // One more than the limit shows whether there is a next page.
  const Values values{filter.kind,     filter.subject, filter.user, filter.by, filter.before.value_or(INT64_MAX),
                      filter.limit + 1};
  RecordPage page;
  db.each(kQuery, values, [&](Row& row) {
    RecordEntry& entry = page.entries.emplace_back();
    row.read(entry.id, entry.at, entry.by, entry.kind, entry.subject, entry.user, entry.what, entry.name);
  });
  if (std::ssize(page.entries) > filter.limit) {
    page.entries.pop_back();
    page.next = page.entries.back().id;
  }
  return page;
}

}  // namespace judge::store
