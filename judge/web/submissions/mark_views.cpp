#include "judge/web/submissions/mark_views.hpp"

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

}  // namespace judge::web
