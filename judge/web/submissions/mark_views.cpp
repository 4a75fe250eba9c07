#include "judge/web/submissions/mark_views.hpp"

#include "judge/model/account.hpp"
#include "judge/model/marks.hpp"

namespace judge::web {

Value marks_view(const Judgement& judgement, const std::string& zone) {
  if (judgement.marks.empty()) return {};
  List parts;
  for (const Mark& mark : judgement.marks)
    parts.push_back({{"number", parts.size()},
                     {"name", mark.name},
                     {"text", mark_text(mark)},
                     {"score", score_text(mark.score)},
                     {"max_score", mark.max_score},
                     {"comment", mark.comment},
                     {"by", mark.by},
                     {"when", time_view(mark.at, zone)}});
  return Object{{"parts", std::move(parts)}, {"longest_comment", kLongestComment}};
}

List regrade_rows(const std::vector<Regrade>& regrades, const std::string& zone) {
  List rows;
  for (const Regrade& regrade : regrades)
    rows.push_back({{"request", regrade.id},
                    {"submission", regrade.submission},
                    {"user", name_and_id(regrade.user, regrade.name)},
                    {"problem", regrade.problem},
                    {"assignment", regrade.assignment.value_or("")},
                    {"reason", regrade.reason},
                    {"asked", time_view(regrade.asked_at, zone)},
                    {"is_open", regrade.is_open()},
                    {"answer", regrade.answer},
                    {"answered_by", regrade.answered_by},
                    {"answered", time_view(regrade.answered_at, zone)}});
  return rows;
}

}  // namespace judge::web
