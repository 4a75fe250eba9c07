#include "judge/service/contests/clarifications.hpp"

#include <fmt/format.h>

#include "judge/contest/rules.hpp"
#include "judge/model/unicode.hpp"
#include "judge/service/contests/reading.hpp"
#include "judge/service/contests/teams.hpp"
#include "judge/service/rights.hpp"

namespace judge {
namespace {

std::string checked_clarification_text(const std::string& typed) {
  std::string text = valid_utf8(trim(replace_all(typed, "\r\n", "\n")));
  if (text.empty()) throw InputError{"the text is empty"};
  if (text.size() > kLongestClarification)
    throw InputError{fmt::format("the text has {} bytes, and may have {}", text.size(), kLongestClarification),
                     Refusal::TooLarge};
  return text;
}

std::string quotation_of(const std::string& text) { return "> " + replace_all(text, "\n", "\n> ") + "\n\n"; }

void address_as_reply(const contest::View& view, const NewClarification& wanted, Clarification& reply) {
  const std::vector<Clarification> known = view.clarifications();
  const auto question = std::ranges::find(known, *wanted.reply_to, &Clarification::id);
  if (question == known.end()) throw InputError{fmt::format("there is no clarification {}", *wanted.reply_to)};
  reply.reply_to = question->id;
  if (reply.problem.empty()) reply.problem = question->problem;
  if (wanted.quote) reply.text.insert(0, quotation_of(question->text));
  if (view.audience().jury && !wanted.to_all && reply.to_team.empty()) reply.to_team = contest::owner_of(*question);
  if (!reply.to_team.empty() && !question->is_for_all() && reply.to_team != contest::owner_of(*question))
    throw InputError{"an answer goes to the team that asked, or to all"};
}

bool is_repeat_of(const Clarification& earlier, const Clarification& fresh) {
  const auto content = [](const Clarification& own) {
    return std::tie(own.from_team, own.to_team, own.reply_to, own.problem, own.text);
  };
  return content(earlier) == content(fresh) && fresh.at - earlier.at < std::chrono::minutes{1};
}

}  // namespace

Clarification add_clarification(Course& course, const Viewer& viewer, const std::string& contest,
                                const NewClarification& wanted) {
  require(viewer, Action::ReadCourse);
  const contest::View view = view_contest(course, viewer, contest);
  const bool is_jury = may(viewer, Action::Mark);
  if (!is_jury && view.audience().team.empty())
    throw InputError{"only the teams of " + contest + " can ask its jury", Refusal::Forbidden};
  if (!is_jury && (wanted.to_all || !wanted.to_team.empty()))
    throw InputError{"a team can write only to the jury", Refusal::Forbidden};
  if (wanted.to_all && !wanted.to_team.empty()) throw InputError{"it can go to one team or to all, but not both"};
  if (viewer.exam_since && view.phase() != ContestPhase::Running)
    throw InputError{"your teammates would read this, so it waits until the exam is released", Refusal::Forbidden};
  if (view.contest().finalized_at)
    throw InputError{contest + " has been finalized, and takes no more clarifications", Refusal::Conflict};

  Clarification fresh{.from_team = is_jury ? "" : view.audience().team,
                      .to_team = wanted.to_team.empty() ? "" : team_meant(view.teams(), wanted.to_team).id,
                      .problem = wanted.problem.empty() ? "" : contest::problem_meant(view.contest(), wanted.problem),
                      .text = checked_clarification_text(wanted.text),
                      .by = viewer.user};
  if (wanted.reply_to) address_as_reply(view, wanted, fresh);
  course.require_writable_disk();
  return course.database.write([&](store::Connection& db) {
    fresh.at = course.clock();
    const std::vector<Clarification> all = store::clarifications_of(db, contest);
    for (const Clarification& earlier : all)
      if (is_repeat_of(earlier, fresh)) return earlier;
    if (!is_jury && std::cmp_greater_equal(std::ranges::count(all, fresh.from_team, &Clarification::from_team),
                                           kMostQuestionsOfATeam))
      throw InputError{fmt::format("a team may ask {} questions, and yours has", kMostQuestionsOfATeam),
                       Refusal::Forbidden};
    fresh.id = store::add_clarification(db, contest, fresh);
    return fresh;
  });
}

}  // namespace judge
