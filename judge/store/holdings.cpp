#include "judge/store/holdings.hpp"

#include <array>

namespace judge::store {
namespace {

constexpr const char* kSubmissionKind = "submission";

/// A kind of record that a course never loses.
struct LastingRecord {
  const char* kind;
  const char* keys_query;
  const char* newer_table = nullptr;  ///< The one that it reads, if schema 1 lacks that.
};

// A key has the time as well as the id, because two copies of a course give the same next id to different records.
constexpr std::array<LastingRecord, 10> kLastingRecords{{
    {.kind = kSubmissionKind, .keys_query = "SELECT id || ' ' || received_at FROM submissions"},
    {.kind = "verdict", .keys_query = "SELECT id || ' ' || judged_at FROM judgements"},
    {.kind = "decision", .keys_query = "SELECT id || ' ' || made_at FROM decisions"},
    {.kind = "undone decision",
     .keys_query = "SELECT id || ' ' || undone_at FROM decisions WHERE undone_at IS NOT NULL"},
    {.kind = "export", .keys_query = "SELECT id || ' ' || made_at FROM exports"},
    {.kind = "assignment", .keys_query = "SELECT name FROM assignments"},
    {.kind = "problem", .keys_query = "SELECT id FROM problems"},
    {.kind = "recorded change", .keys_query = "SELECT id || ' ' || made_at FROM record", .newer_table = "record"},
    {.kind = "regrade request", .keys_query = "SELECT id || ' ' || asked_at FROM regrades", .newer_table = "regrades"},
    {.kind = "clarification",
     .keys_query = "SELECT id || ' ' || made_at FROM clarifications",
     .newer_table = "clarifications"},
}};

std::set<std::string> keys_from(Connection& db, const char* query) {
  const Strings keys = db.all<std::string>(query);
  return {keys.begin(), keys.end()};
}

bool has_table_named(Connection& db, const char* name) {
  return db.one<bool>("SELECT 1 FROM sqlite_schema WHERE name = ?", {name}).has_value();
}

size_t count_lacking(const std::set<std::string>& keys, const std::set<std::string>& among) {
  return static_cast<size_t>(std::ranges::count_if(keys, [&](const std::string& key) { return !among.contains(key); }));
}

bool share_a_submission(const Holdings& earlier, const Holdings& later) {
  const std::set<std::string>& submissions = earlier.records.at(kSubmissionKind);
  return count_lacking(submissions, later.records.at(kSubmissionKind)) < submissions.size();
}

}  // namespace

Holdings holdings_of(Connection& db) {
  Holdings holdings{.users = keys_from(db, "SELECT id FROM users")};
  for (const LastingRecord& lasting : kLastingRecords) {
    std::set<std::string>& keys = holdings.records[lasting.kind];
    if (!lasting.newer_table || has_table_named(db, lasting.newer_table)) keys = keys_from(db, lasting.keys_query);
  }
  const bool is_after_schema_1 = has_table_named(db, "course");
  if (is_after_schema_1) {
    holdings.course_id = db.one<std::string>("SELECT id FROM course");
    holdings.former_users = keys_from(db, "SELECT id FROM former_users");
  }
  return holdings;
}

bool are_of_one_course(const Holdings& earlier, const Holdings& later) {
  if (earlier.course_id && later.course_id) return *earlier.course_id == *later.course_id;
  return earlier.records.at(kSubmissionKind).empty() || share_a_submission(earlier, later);
}

Strings lacking_in(const Holdings& later, const Holdings& earlier) {
  Strings lacking;
  for (const LastingRecord& lasting : kLastingRecords) {
    const size_t count = count_lacking(earlier.records.at(lasting.kind), later.records.at(lasting.kind));
    if (count > 0) lacking.push_back(counted(count, lasting.kind));
  }

  // Schema 1 merged users away without a trace, so its users count only where nothing else shows the course.
  if (!earlier.course_id && share_a_submission(earlier, later)) return lacking;
  std::set<std::string> all_users_ever = later.users;
  all_users_ever.insert(later.former_users.begin(), later.former_users.end());
  const size_t users = count_lacking(earlier.users, all_users_ever);
  if (users > 0) lacking.push_back(counted(users, "user"));
  return lacking;
}

}  // namespace judge::store
