#include "judge/store/lti_scores.hpp"

namespace judge::store {
namespace {

void add_line_item_if_new(Connection& db, const lti::LineItem& item) {
  db.run(R"sql(
    INSERT INTO lti_line_items (course, url, label, assignment) SELECT ?1, ?2, ?3, ?4
    WHERE NOT EXISTS (SELECT 1 FROM lti_line_items WHERE course = ?1 AND url = ?2))sql",
         {item.course, item.url, item.label, item.assignment});
}

/// One that no list has had may be spelt otherwise there, so it stays until the platform has refused all of its scores.
void take_all_for_gone(Connection& db, int64_t course) {
  db.run(R"sql(
    UPDATE lti_line_items SET gone = 1
    WHERE course = ? AND (listed_for IS NOT NULL OR (
      EXISTS (SELECT 1 FROM lti_sendings WHERE line_item = id)
      AND NOT EXISTS (SELECT 1 FROM lti_sendings WHERE line_item = id AND outcome != 'refused'))))sql",
         {course});
}

/// A teacher can edit a link and leave its column as it is, so the list overrules a launch only when what it says has
/// changed.
void note_as_listed(Connection& db, const lti::LineItem& item) {
  const Values which{item.course, item.url};
  std::string assignment;
  std::optional<std::string> listed_for;
  db.each("SELECT assignment, listed_for FROM lti_line_items WHERE course = ? AND url = ?", which,
          [&](Row& row) { row.read(assignment, listed_for); });
  const bool list_has_changed = listed_for && *listed_for != item.assignment && !item.assignment.empty();
  if (assignment.empty() || list_has_changed) assignment = item.assignment;
  db.run("UPDATE lti_line_items SET label = ?, assignment = ?, listed_for = ?, gone = 0 WHERE course = ? AND url = ?",
         {item.label, assignment, item.assignment, item.course, item.url});
}

}  // namespace

std::vector<lti::LineItem> line_items_in_use(Connection& db) {
  constexpr const char* kQuery = R"sql(
    SELECT items.id, course, url, label, assignment, product
    FROM lti_line_items AS items JOIN lti_courses ON lti_courses.id = course
    WHERE NOT gone AND assignment != '' AND connected
    ORDER BY items.id)sql";
  std::vector<lti::LineItem> items;
  db.each(kQuery, {}, [&](Row& row) {
    lti::LineItem& item = items.emplace_back();
    row.read(item.id, item.course, item.url, item.label, item.assignment, item.product);
  });
  return items;
}

std::string put_launched_line_item(Connection& db, const lti::LineItem& item) {
  add_line_item_if_new(db, item);
  constexpr const char* kUpdate = R"sql(
    UPDATE lti_line_items SET label = iif(?3 = '', label, ?3), assignment = iif(?4 = '', assignment, ?4), gone = 0
    WHERE course = ?1 AND url = ?2
    RETURNING assignment)sql";
  return db.one<std::string>(kUpdate, {item.course, item.url, item.label, item.assignment}).value();
}

void put_listed_line_items(Connection& db, int64_t course, const std::vector<lti::LineItem>& items) {
  take_all_for_gone(db, course);
  for (const lti::LineItem& item : items) {
    add_line_item_if_new(db, item);
    note_as_listed(db, item);
  }
}

std::optional<lti::Sending> find_sending(Connection& db, int64_t line_item, const std::string& subject) {
  constexpr const char* kQuery = R"sql(
    SELECT assignment, given, maximum, outcome, tried_at, retry_at, failures, error, on_site, may_have_ours
    FROM lti_sendings
    WHERE line_item = ? AND subject = ?)sql";
  std::optional<lti::Sending> found;
  db.each(kQuery, {line_item, subject}, [&](Row& row) {
    lti::Sending& s = found.emplace();
    row.read(s.assignment, s.score.given, s.score.maximum, s.outcome, s.at, s.retry_at, s.failures, s.error, s.on_site,
             s.may_have_ours);
  });
  return found;
}

void put_sending(Connection& db, int64_t line_item, const std::string& subject, const lti::Sending& sending) {
  db.run(R"sql(
    INSERT OR REPLACE INTO lti_sendings
    SELECT id, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ? FROM lti_line_items WHERE id = ?)sql",
         {subject, sending.assignment, sending.score.given, sending.score.maximum, sending.outcome, sending.at,
          sending.retry_at, sending.failures, sending.error, sending.on_site, sending.may_have_ours, line_item});
}

void end_retry_waits(Connection& db, int64_t course) {
  db.run("UPDATE lti_sendings SET retry_at = 0 WHERE line_item IN (SELECT id FROM lti_line_items WHERE course = ?)",
         {course});
}

void doubt_sendings(Connection& db, int64_t course) {
  // A grade that was cleared is not cleared again: a teacher may have typed one there since.
  db.run(R"sql(
    UPDATE lti_sendings SET outcome = 'unknown'
    WHERE outcome = 'accepted' AND given IS NOT NULL
      AND line_item IN (SELECT id FROM lti_line_items WHERE course = ?))sql",
         {course});
}

}  // namespace judge::store
