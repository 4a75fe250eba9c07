#include "judge/store/stranded.hpp"

namespace judge::store {

Strings waiting_languages(Connection& db) {
  return db.all<std::string>(
      "SELECT DISTINCT language FROM jobs CROSS JOIN submissions s ON s.id = submission WHERE lease IS NULL");
}

StrandedReasons stranded_reasons(Connection& db) {
  StrandedReasons reasons;
  db.each("SELECT subject, reason FROM stranded", {}, [&](Row& row) {
    const auto subject = row.next<std::string>();
    reasons[subject] = row.next<std::string>();
  });
  return reasons;
}

void set_stranded_reasons(Connection& db, const StrandedReasons& reasons) {
  db.run("DELETE FROM stranded");
  for (const auto& [subject, reason] : reasons) db.run("INSERT INTO stranded VALUES (?, ?)", {subject, reason});
}

std::map<std::string, size_t> stranded_counts(Connection& db) {
  constexpr const char* kQuery = R"sql(
    SELECT reason, count(*) FROM stranded CROSS JOIN jobs CROSS JOIN submissions AS s ON s.id = submission
    WHERE kind != 'feedback' AND runner IS NULL AND subject IN (language, revision)
    GROUP BY reason)sql";
  std::map<std::string, size_t> counts;
  db.each(kQuery, {}, [&](Row& row) {
    const auto reason = row.next<std::string>();
    counts[reason] = row.next<size_t>();
  });
  return counts;
}

}  // namespace judge::store
