#include "judge/store/drafts.hpp"

namespace judge::store {

std::optional<Draft> find_draft(Connection& db, const std::string& user, const std::string& problem) {
  std::optional<Draft> found;
  db.each("SELECT source, language, input, based_on, saved_at FROM drafts WHERE user = ? AND problem = ?",
          {user, problem}, [&](Row& row) {
            Draft& draft = found.emplace();
            row.read(draft.source, draft.language, draft.input, draft.based_on, draft.saved_at);
          });
  return found;
}

void put_draft(Connection& db, const std::string& user, const std::string& problem, const Draft& draft) {
  db.run("INSERT OR REPLACE INTO drafts VALUES (?, ?, ?, ?, ?, ?, ?)",
         {user, problem, draft.source, draft.language, draft.input, draft.based_on, draft.saved_at});
}

}  // namespace judge::store
