#include "judge/classroom/list_facts.hpp"

#include <fmt/core.h>

#include <set>

#include "judge/classroom/directory.hpp"
#include "judge/classroom/moodle.hpp"

namespace judge {
namespace {

using ListRow = ClassList::Row;

std::vector<User> users_in(const ClassList& list) {
  std::vector<User> users;
  users.reserve(list.rows.size());
  for (const ListRow& row : list.rows) users.push_back(row.user);
  return users;
}

void add_ids_of(const ListRow& row, Student& student) {
  Strings ids = row.user.aliases;
  ids.push_back(row.user.id);
  const Strings unclaimed = unclaimed_ids(row.user);
  for (const std::string& id : ids) {
    const bool tells_who = id.starts_with("moodle:") || !contains(unclaimed, id);
    if (tells_who && id != student.id && !contains(student.aliases, id)) student.aliases.push_back(id);
  }
  append(student.identities, row.user.identities);
}

/// As the download would have named them.
Student student_of(const ListRow& row) {
  Student student{.id = row.user.id.empty() ? row.user.name : row.user.id, .name = row.user.name};
  if (!row.participant.empty()) {
    if (student.name.empty()) student.name = "Participant";
    student.id = student.name + " (" + row.participant + ")";
    student.named_only = true;
  }
  add_ids_of(row, student);
  return student;
}

std::string some_of(Strings names) {
  constexpr size_t kMostNamed = 5;
  const size_t more = names.size() - std::min(names.size(), kMostNamed);
  names.resize(names.size() - more);
  return join(names, ", ") + (more ? fmt::format(" and {} more", more) : "");
}

class ListReader {
 public:
  ListReader(const ClassList& list, std::optional<Time> due, const std::string& zone, Batch& batch)
      : list_{list}, due_{due}, zone_{zone}, batch_{batch}, users_{users_in(list)}, directory_{users_} {
    for (const ListRow& row : list.rows) {
      if (!row.participant.empty()) by_participant_[row.participant] = &row;
      for (const std::string& group : row.groups) {
        teams_[folded(group)].push_back(&row);
        by_group_and_name_[folded(group + row.user.name)].push_back(&row);
      }
    }
  }

  void hand_teams_work_to_members() {
    // A column of groups may just as well hold sections, of which one is spelt like somebody's folder.
    const auto is_team = [&](const Student& student) { return team_called(student) != nullptr; };
    if (std::ranges::count_if(batch_.students, is_team) * 2 < std::ssize(batch_.students)) return;
    std::map<std::string, Strings> members;
    std::map<std::string, Student> students;
    for (const Student& team : batch_.students) {
      for (Student& member : students_behind(team)) {
        member.state = team.state;
        members[team.id].push_back(member.id);
        // Which of two hand-ins is meant to count, we cannot know.
        if (const auto [earlier, is_new] = students.try_emplace(member.id, member); !is_new)
          earlier->second.state = HandIn::Unclear;
      }
    }
    batch_.students.clear();
    for (auto& [id, student] : students) batch_.students.push_back(std::move(student));
    for (const Entry& entry : std::exchange(batch_.entries, {}))
      for (const std::string& member : members[entry.user]) batch_.entries.emplace_back(entry).user = member;
  }

  void add_facts() {
    Strings strangers;
    for (Student& student : batch_.students) {
      const ListRow* row = row_of(student);
      if (row) adopt(*row, student);
      if (!row && list_.is_worksheet && !participant_number(student).empty()) strangers.push_back(student.id);
    }
    if (!strangers.empty())
      batch_.warnings.emplace_back(
          fmt::format("{} does not have {} under these numbers; is it this assignment's worksheet?", list_.file,
                      some_of(strangers)));
    if (list_.is_worksheet && !adopted_.empty()) account_for_the_rest();
  }

 private:
  [[nodiscard]] const std::vector<const ListRow*>* team_called(const Student& student) const {
    const std::string label = student.name.empty() ? student.id : student.name;
    const auto team = teams_.find(folded(label));
    const bool is_person = !directory_.with_name(label).empty() || !directory_.handles_like(label).empty();
    return team == teams_.end() || is_person ? nullptr : &team->second;
  }

  [[nodiscard]] std::vector<Student> students_behind(const Student& student) const {
    const auto* team = team_called(student);
    if (!team) return {student};
    std::vector<Student> members;
    members.reserve(team->size());
    for (const ListRow* row : *team) members.push_back(student_of(*row));
    return members;
  }

  [[nodiscard]] const ListRow* row_of(const Student& student) const {
    if (const auto found = by_participant_.find(participant_number(student)); found != by_participant_.end()) {
      const std::string& name = found->second->user.name;
      const bool anonymous = name.empty() || is_participant_word(student.name);
      const bool fits =
          anonymous || is_same_name(student.name, name) || folded(moodle_label(student)).ends_with(folded(name));
      return fits ? found->second : nullptr;
    }
    if (const auto found = by_group_and_name_.find(folded(moodle_label(student)));
        student.named_only && found != by_group_and_name_.end() && found->second.size() == 1)
      return found->second.front();
    if (!contains(student.aliases, "canvas:" + student.id)) return nullptr;
    for (const Directory::Handle& handle : directory_.handles_like(student.id))
      if (handle.issuer == issuer::kCanvas) return &list_.rows[static_cast<size_t>(handle.user - users_.data())];
    return nullptr;
  }

  void adopt(const ListRow& row, Student& student) {
    const std::string& name = row.user.name;
    if (!student.named_only && !name.empty() && !student.name.empty() && !share_a_word(student.name, name))
      batch_.warnings.emplace_back(
          fmt::format("{} handed in as `{}`; if that is a group, give Canvas's list of groups as the roster, so that "
                      "every member gets the grade",
                      name, student.name));
    const bool spelt_out = student.named_only && is_same_name(student.name, name);
    if (!name.empty() && !spelt_out) student.name = name;
    add_ids_of(row, student);
    adopted_.insert(&row);
    if (row.participant.empty() || row.participant != participant_number(student)) return;
    if (std::string warning = date_from_worksheet(student, list_, row, due_, zone_); !warning.empty())
      batch_.warnings.emplace_back(std::move(warning));
  }

  /// A namesake who handed in nothing joins the batch, so that next week the name alone is not taken for enough.
  void account_for_the_rest() {
    Strings missing;
    for (const ListRow& row : list_.rows) {
      if (adopted_.contains(&row)) continue;
      if (time_in(list_, row, zone_)) missing.push_back(student_of(row).id);
      const auto handed_in = [&](const User* user) {
        return adopted_.contains(&list_.rows[static_cast<size_t>(user - users_.data())]);
      };
      if (batch_.roster.empty() && std::ranges::any_of(directory_.with_name(row.user.name), handed_in))
        batch_.students.emplace_back(student_of(row)).state = HandIn::Nothing;
    }
    if (!missing.empty())
      batch_.warnings.emplace_back(fmt::format("by {}, there is also work from {}, which is not in this download",
                                               list_.file, some_of(missing)));
  }

  const ClassList& list_;
  std::optional<Time> due_;
  const std::string& zone_;
  Batch& batch_;
  std::vector<User> users_;
  Directory directory_;
  std::map<std::string, const ListRow*> by_participant_;
  std::map<std::string, std::vector<const ListRow*>> teams_, by_group_and_name_;
  std::set<const ListRow*> adopted_;
};

}  // namespace

void add_facts_from(const std::vector<const ClassList*>& lists, std::optional<Time> due, const std::string& zone,
                    Batch& batch) {
  // A team's name is there only until a list has put a member's in its place.
  for (const ClassList* list : lists) ListReader{*list, due, zone, batch}.hand_teams_work_to_members();
  for (const ClassList* list : lists) ListReader{*list, due, zone, batch}.add_facts();
}

}  // namespace judge
