#include "judge/service/classes/settled_matches.hpp"

#include "judge/model/errors.hpp"
#include "judge/service/people/enrolment.hpp"
#include "judge/service/people/lookup.hpp"
#include "judge/store/users.hpp"

namespace judge {
namespace {

User student_of_batch(store::Connection& db, const std::string& text, const Matching& matching) {
  const std::optional<std::string> id = user_meant(db, text);
  const auto is_meant = [&](const auto& student) { return student.second.id == id; };
  if (!id || std::ranges::none_of(matching.users, is_meant))
    throw InputError{"nobody in this download goes by `" + text + "`; a preview lists those who are not matched",
                     Remedy::Preview, Refusal::NotFound};
  return store::find_user(db, *id).value();
}

void replace_in_matching(Matching& matching, const std::string& from, const User& into) {
  for (auto& [student, user] : matching.users)
    if (user.id == from) user = into;
  for (Doubt& doubt : matching.doubts) std::ranges::replace(doubt.candidates, from, into.id);
}

}  // namespace

std::vector<RecordEntry> settle_matches(store::Connection& db, const std::vector<SettledMatch>& matches,
                                        Matching& matching) {
  std::vector<RecordEntry> entries;
  for (const SettledMatch& match : matches) {
    const User student = student_of_batch(db, match.user, matching);
    const std::string who = name_and_id(student.id, student.name);
    if (match.into) {
      const User target = known_user(db, *match.into);
      if (target.id == student.id) continue;
      if (!target.is_student()) throw InputError{target.id + " is not a student, and has no grades; choose a student"};
      if (!student.provisional)
        throw InputError{
            "there is no doubt that `" + match.user + "` is " + who + "; if two users are one person, merge them first",
            Remedy::MergeUsers, Refusal::Conflict};
      merge_and_remember(db, student, target);
      replace_in_matching(matching, student.id, store::find_user(db, target.id).value());
      entries.push_back(
          {.kind = RecordKind::Account, .user = target.id, .what = "settled that the work of " + who + " is theirs"});
    } else if (student.provisional) {
      store::confirm_user(db, student.id);
      entries.push_back(
          {.kind = RecordKind::Account, .user = student.id, .what = "settled that they are a person of their own"});
    }
    std::erase_if(matching.doubts, [&](const Doubt& doubt) { return doubt.user == student.id; });
  }
  return entries;
}

}  // namespace judge
