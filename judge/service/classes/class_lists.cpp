#include "judge/service/classes/class_lists.hpp"

#include <fmt/core.h>

#include <set>

#include "judge/classroom/downloads/moodle.hpp"
#include "judge/classroom/people/names.hpp"
#include "judge/classroom/sequences.hpp"
#include "judge/service/course/record.hpp"
#include "judge/service/people/enrolment.hpp"
#include "judge/service/people/roster_intake.hpp"
#include "judge/store/batches.hpp"
#include "judge/store/users.hpp"

namespace judge {
namespace {

/// A course site's section is often the whole course, where ours are the labs.
void keep_known_sections(store::Connection& db, std::vector<User>& roster) {
  const auto has_section = [](const User& user) { return !user.section.empty(); };
  if (std::ranges::none_of(roster, has_section) || store::sections(db).empty()) return;
  const std::vector<User> known = store::all_users(db);
  const Enrolment enrolment = enrol(roster, known);
  std::set<std::string> placed;
  for (const User& user : known)
    if (has_section(user)) placed.insert(enrolment.moves.contains(user.id) ? enrolment.moves.at(user.id) : user.id);
  for (size_t i = 0; i < roster.size(); ++i)
    if (placed.contains(enrolment.users[i].id)) roster[i].section.clear();
}

/// Whom Moodle's numbers have stood for so far, by the download's names for the students.
std::map<std::string, std::string> participants_so_far(store::Connection& db, const Batch& batch,
                                                       const GradedBatch& settled) {
  const Strings issuers = moodle_issuers_of(settled.name, settled.assignment);
  std::map<std::string, std::string> users;
  for (const Student& student : batch.students) {
    const std::string number = participant_number(student);
    if (number.empty()) continue;
    for (const std::string& by : issuers)
      if (const auto user = store::participant_with(db, {.issuer = by, .subject = number})) users[student.id] = *user;
  }
  return users;
}

}  // namespace

void take_in_class_list(store::Connection& db, const Course& course, const Viewer& viewer, Batch& batch) {
  constexpr size_t kMostNamed = 20;
  keep_known_sections(db, batch.roster);
  const RosterPreview enrolled = take_in_roster(db, course, viewer, std::exchange(batch.roster, {}), /*reset=*/false);
  batch.roster.reserve(enrolled.rows.size());
  std::ranges::transform(enrolled.rows, std::back_inserter(batch.roster), &RosterPreview::Row::user);
  Strings renamed;
  for (const RosterPreview::Row& row : enrolled.rows) {
    const bool had_name = row.before && !row.before->provisional && !row.before->name.empty();
    if (had_name && row.before->name != row.user.name)
      renamed.push_back(fmt::format("{} becomes `{}`", name_and_id(row.user.id, row.before->name), row.user.name));
  }
  if (!renamed.empty())
    batch.warnings.emplace_back(fmt::format("the roster changes {} in the course: {}", counted(renamed.size(), "name"),
                                            join_first(kMostNamed, renamed)));
}

Matching identify_class(store::Connection& db, const Course& course, const Viewer& viewer, Batch& batch,
                        const GradedBatch& settled) {
  const std::map<std::string, std::string> earlier = participants_so_far(db, batch, settled);
  Matching matching = identify_students(db, batch, settled.name, settled.assignment);
  for (const auto& [former, user] : matching.formers)
    if (!store::has_user(db, former))
      put_on_record(db, course, viewer,
                    {.kind = RecordKind::Account,
                     .subject = settled.assignment.value_or(settled.name),
                     .user = user,
                     .what = "merged " + former + " into them, by grading a download as the batch " + settled.name});
  for (const auto& [label, id] : earlier) {
    const User& user = matching.users.at(label);
    if (user.id == id) continue;
    // Under another name, the number is most likely from another of Moodle's assignments.
    const std::optional<User> before = store::find_user(db, id);
    if (before && !before->provisional && is_same_name(before->name, user.name))
      batch.warnings.emplace_back(
          fmt::format("this overrules who was who: {} in the download was taken for {}, and is now {}", label,
                      name_and_id(before->id, before->name), name_and_id(user.id, user.name)));
  }
  return matching;
}

}  // namespace judge
