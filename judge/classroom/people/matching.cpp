#include "judge/classroom/people/matching.hpp"

#include "judge/classroom/downloads/moodle.hpp"
#include "judge/classroom/people/free_ids.hpp"
#include "judge/classroom/people/recognition.hpp"
#include "judge/classroom/sequences.hpp"

namespace judge {
namespace {

Doubt doubt_about(const std::string& user, const Recognition& recognition) {
  Doubt doubt{.user = user};
  for (const User* candidate : recognition.candidates) doubt.candidates.push_back(candidate->id);
  return doubt;
}

std::vector<Person> people_of(const std::vector<User>& users) {
  std::vector<Person> people;
  people.reserve(users.size());
  std::ranges::transform(users, std::back_inserter(people), person_of);
  return people;
}

/// Gives each row its id, and adds what it says to `listed`.
void enrol_rows(const std::vector<User>& roster, std::vector<User>& listed, FreeIds& ids, Enrolment& enrolment) {
  const std::vector<Recognition> found = recognise(people_of(roster), listed, {.are_rows = true});
  std::vector<size_t> newcomers;
  enrolment.users.reserve(roster.size());
  for (size_t i = 0; i < roster.size(); ++i) {
    User& row = enrolment.users.emplace_back(roster[i]);
    row.provisional = false;
    row.on_roster = true;
    if (!found[i].user) {
      row.id = ids.take(row.id);
      if (row.id != roster[i].id) row.aliases.push_back(roster[i].id);
      newcomers.push_back(i);
      if (!found[i].candidates.empty()) enrolment.doubts.push_back(doubt_about(row.id, found[i]));
      continue;
    }
    User& user = listed[index_in(listed, found[i].user)];
    if (row.id != user.id && row.id != row.name) row.aliases.push_back(row.id);
    row.id = user.id;
    if (!row.name.empty()) user.name = row.name;
    append(user.aliases, row.aliases);
    append(user.identities, row.identities);
  }
  listed.reserve(listed.size() + newcomers.size());
  for (const size_t i : newcomers) listed.push_back(enrolment.users[i]);
}

/// The student as a user of their own. Clients of release 1.0 give a site's numbers as aliases alone.
User as_user(const Student& student, const Strings& moodle_issuers) {
  User user{.id = student.id, .name = student.name, .aliases = student.aliases, .identities = student.identities};
  for (const std::string& alias : student.aliases) {
    const std::string number = number_in_alias(alias);
    if (alias.starts_with("canvas:")) user.identities.push_back({.issuer = issuer::kCanvas, .subject = number});
    if (alias.starts_with("moodle:"))
      for (const std::string& by : moodle_issuers) user.identities.push_back({.issuer = by, .subject = number});
  }
  return user;
}

std::vector<Person> people_in(const Batch& batch, const std::vector<User>& students) {
  std::map<std::string, Strings> problems;
  for (const Entry& entry : batch.entries) problems[entry.user].push_back(entry.problem);
  std::vector<Person> people = people_of(students);
  for (size_t i = 0; i < people.size(); ++i) {
    people[i].problems = problems[students[i].id];
    if (batch.students[i].named_only) std::erase(people[i].labels, students[i].id);
  }
  return people;
}

/// A student whom the site knows by name alone goes by that, if nobody else has it.
std::string id_for_newcomer(const Student& student, const UserIndex& classmates, const UserIndex& known, FreeIds& ids) {
  if (!student.named_only) return ids.take(student.id);
  const bool is_unique_in_batch = classmates.with_name(student.name).size() == 1;
  const bool has_provisional_namesake = std::ranges::any_of(known.with_name(student.name), &User::provisional);
  if (is_unique_in_batch && !has_provisional_namesake && ids.is_free(student.name)) return ids.take(student.name);
  const std::string number = participant_number(student);
  return ids.take(number.empty() ? student.id : student.name + " (" + number + ")");
}

/// A known user keeps their name, unless it only stood in for a real one under anonymous marking.
std::string name_to_record(const User& known, const std::string& name_in_batch) {
  if (known.name.empty()) return name_in_batch;
  const bool was_anonymous = is_participant_word(known.name) && !name_in_batch.empty();
  return was_anonymous ? name_in_batch : known.name;
}

}  // namespace

Enrolment enrol(const std::vector<User>& roster, const std::vector<User>& known) {
  Enrolment enrolment;
  if (roster.empty()) return enrolment;
  std::vector<User> listed;
  std::vector<User> provisional;
  FreeIds ids;
  for (const User& user : known) {
    if (user.provisional) {
      provisional.push_back(user);
    } else {
      listed.push_back(user);
      ids.reserve(user.id);
    }
  }
  enrol_rows(roster, listed, ids, enrolment);

  RecognitionOptions options;
  for (const User& row : enrolment.users) options.roster.insert(row.id);
  for (const User& user : provisional) ids.reserve(user.id);
  const std::vector<Recognition> found = recognise(people_of(provisional), listed, options);
  for (size_t i = 0; i < provisional.size(); ++i) {
    std::string id = provisional[i].id;
    if (found[i].user)
      id = found[i].user->id;
    else if (options.roster.contains(id))
      id = ids.take(id);
    if (id != provisional[i].id) enrolment.moves[provisional[i].id] = id;
    if (!found[i].user) enrolment.doubts.push_back(doubt_about(id, found[i]));
  }
  return enrolment;
}

Matching match_students(const Batch& batch, const Strings& moodle_issuers, const std::vector<User>& known) {
  std::vector<User> students;
  students.reserve(batch.students.size());
  for (const Student& student : batch.students) students.push_back(as_user(student, moodle_issuers));
  RecognitionOptions options;
  for (const User& row : batch.roster) options.roster.insert(row.id);
  const std::vector<Recognition> found = recognise(people_in(batch, students), known, options);

  FreeIds ids;
  for (const User& user : known) {
    ids.reserve(user.id);
    for (const std::string& alias : user.aliases) ids.reserve(alias);
  }
  const UserIndex classmates{students, UserIndex::By::NamesAlone};
  const UserIndex course{known, UserIndex::By::NamesAlone};
  const bool has_roster = !batch.roster.empty() || std::ranges::any_of(known, &User::on_roster);

  Matching matching;
  for (size_t i = 0; i < students.size(); ++i) {
    const User* before = found[i].user;
    User user = std::move(students[i]);
    user.id = before ? before->id : id_for_newcomer(batch.students[i], classmates, course, ids);
    user.provisional = !before || before->provisional;
    if (before) user.name = name_to_record(*before, user.name);
    if (found[i].former) matching.formers[found[i].former->id] = user.id;
    const bool may_be_somebody_else = has_roster || !found[i].candidates.empty();
    if (user.provisional && may_be_somebody_else) matching.doubts.push_back(doubt_about(user.id, found[i]));
    matching.users[batch.students[i].id] = std::move(user);
  }
  return matching;
}

Strings moodle_issuers_of(const std::optional<std::string>& batch, const std::optional<std::string>& assignment) {
  Strings issuers;
  if (assignment) issuers.push_back(issuer::moodle_assignment(*assignment));
  if (batch) issuers.push_back(issuer::moodle_batch(*batch));
  return issuers;
}

}  // namespace judge
