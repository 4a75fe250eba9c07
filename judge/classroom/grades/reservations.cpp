#include "judge/classroom/grades/reservations.hpp"

namespace judge {

Strings Reservations::notes(bool complete) const {
  Strings all;
  if (unclear && complete)
    all.emplace_back("other files of theirs could not be graded, and may be newer; see the skipped files");
  if (may_have_unmatched_work) all.emplace_back("a hand-in that matched nobody for sure may be theirs");
  if (doubt) all.push_back("not matched: " + doubt_text(*doubt));
  return all;
}

std::map<std::string, Reservations> reservations_about(const std::vector<Student>& students,
                                                       const std::vector<Doubt>& doubts) {
  std::map<std::string, Reservations> all;
  std::map<std::string_view, HandIn> states;
  if (!doubts.empty())
    for (const Student& student : students) states[student.id] = student.state;
  bool some_work_may_be_anyones = false;
  for (const Doubt& doubt : doubts) {
    all[doubt.user].doubt = doubt;
    const auto state = states.find(doubt.user);
    const bool handed_in = state != states.end() && state->second != HandIn::Nothing;
    if (!handed_in) continue;
    for (const std::string& candidate : doubt.candidates) all[candidate].may_have_unmatched_work = true;
    if (doubt.candidates.empty()) some_work_may_be_anyones = true;
  }
  for (const Student& student : students) {
    if (student.state == HandIn::Unclear) all[student.id].unclear = true;
    if (student.state == HandIn::Nothing && some_work_may_be_anyones) all[student.id].may_have_unmatched_work = true;
  }
  return all;
}

std::string doubt_text(const Doubt& doubt) {
  return doubt.candidates.empty() ? "is not on the roster" : "may be " + join(doubt.candidates, " or ");
}

}  // namespace judge
