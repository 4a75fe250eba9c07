#include "judge/classroom/downloads/list_facts.hpp"

#include <fmt/core.h>

#include <set>

#include "judge/classroom/downloads/moodle.hpp"
#include "judge/classroom/people/user_index.hpp"
#include "judge/classroom/sequences.hpp"

namespace judge {
namespace {

using ListRow = ClassList::Row;

constexpr size_t kMostStudentsNamed = 5;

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
    const bool has_issuer = id.starts_with("moodle:") || !contains(unclaimed, id);
    if (has_issuer && id != student.id && !contains(student.aliases, id)) student.aliases.push_back(id);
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

/// Applies one list to a batch.
class ListReader {
 public:
  ListReader(const ClassList& list, std::optional<Time> due, const std::string& zone, Batch& batch)
      : list_{list}, due_{due}, zone_{zone}, batch_{batch}, users_{users_in(list)}, index_{users_} {
    for (const ListRow& row : list.rows) {
      if (!row.participant.empty()) by_participant_[row.participant] = &row;
      for (const std::string& group : row.groups) {
        teams_[folded(group)].push_back(&row);
        by_group_and_name_[folded(group + row.user.name)].push_back(&row);
      }
    }
  }

  void give_team_work_to_members() {
    // A column of groups may just as well hold sections, of which one is spelt like somebody's folder.
    const auto is_team = [&](const Student& student) { return team_called(student) != nullptr; };
    const bool half_are_teams = std::ranges::count_if(batch_.students, is_team) * 2 >= std::ssize(batch_.students);
    if (!half_are_teams) return;
    std::map<std::string, Strings> members;
    std::map<std::string, Student> students;
    for (const Student& team : batch_.students) {
      for (Student& member : members_of(team)) {
        member.state = team.state;
        members[team.id].push_back(member.id);
        // Which of two hand-ins is meant to count, we cannot know.
        const auto [earlier, is_new] = students.try_emplace(member.id, member);
        if (!is_new) earlier->second.state = HandIn::Unclear;
      }
    }
    batch_.students.clear();
    for (auto& [id, student] : students) batch_.students.push_back(std::move(student));
    std::vector<Entry> entries;
    for (const Entry& entry : batch_.entries)
      for (const std::string& member : members[entry.user]) {
        entries.push_back(entry);
        entries.back().user = member;
      }
    batch_.entries = std::move(entries);
  }

  void add_facts() {
    Strings unlisted;
    for (Student& student : batch_.students) {
      if (const ListRow* row = row_of(student))
        apply_row(*row, student);
      else if (list_.is_worksheet && !participant_number(student).empty())
        unlisted.push_back(student.id);
    }
    if (!unlisted.empty())
      batch_.warnings.emplace_back(
          fmt::format("{} does not have {} under these numbers; is it this assignment's worksheet?", list_.file,
                      join_first(kMostStudentsNamed, unlisted)));
    if (list_.is_worksheet && !matched_rows_.empty()) check_unmatched_rows();
  }

 private:
  /// The members' rows, if this student of the download is in fact a team; else null.
  [[nodiscard]] const std::vector<const ListRow*>* team_called(const Student& student) const {
    const std::string label = display_name(student.id, student.name);
    const auto team = teams_.find(folded(label));
    const bool is_person = !index_.with_name(label).empty() || !index_.handles_like(label).empty();
    return team == teams_.end() || is_person ? nullptr : &team->second;
  }

  /// One who is no team is their own only member.
  [[nodiscard]] std::vector<Student> members_of(const Student& student) const {
    const auto* team = team_called(student);
    if (!team) return {student};
    std::vector<Student> members;
    members.reserve(team->size());
    for (const ListRow* row : *team) members.push_back(student_of(*row));
    return members;
  }

  [[nodiscard]] const ListRow& row_for_user(const User* user) const { return list_.rows[index_in(users_, user)]; }

  static bool name_fits_row(const Student& student, const ListRow& row) {
    const std::string& name = row.user.name;
    const bool anonymous = name.empty() || is_participant_word(student.name);
    return anonymous || is_same_name(student.name, name) || folded(moodle_label(student)).ends_with(folded(name));
  }

  /// By Moodle's number, else by Moodle's `GROUP-Full name`, else by Canvas's number. Null if there is none.
  [[nodiscard]] const ListRow* row_of(const Student& student) const {
    const auto numbered = by_participant_.find(participant_number(student));
    if (numbered != by_participant_.end())
      return name_fits_row(student, *numbered->second) ? numbered->second : nullptr;

    const auto named = by_group_and_name_.find(folded(moodle_label(student)));
    const bool names_one_row = named != by_group_and_name_.end() && named->second.size() == 1;
    if (student.named_only && names_one_row) return named->second.front();

    if (!contains(student.aliases, "canvas:" + student.id)) return nullptr;
    for (const UserIndex::Handle& handle : index_.handles_like(student.id))
      if (handle.issuer == issuer::kCanvas) return &row_for_user(handle.user);
    return nullptr;
  }

  void apply_row(const ListRow& row, Student& student) {
    const std::string& name = row.user.name;
    const bool is_other_name = !name.empty() && !student.name.empty() && !share_a_word(student.name, name);
    if (!student.named_only && is_other_name)
      batch_.warnings.emplace_back(
          fmt::format("{} handed in as `{}`; if that is a group, give Canvas's list of groups as the roster, so that "
                      "every member gets the grade",
                      name, student.name));
    const bool has_full_name = student.named_only && is_same_name(student.name, name);
    if (!name.empty() && !has_full_name) student.name = name;
    add_ids_of(row, student);
    matched_rows_.insert(&row);
    if (row.participant.empty() || row.participant != participant_number(student)) return;
    std::string warning = date_from_worksheet(student, list_, row, due_, zone_);
    if (!warning.empty()) batch_.warnings.emplace_back(std::move(warning));
  }

  /// Warns of work that the worksheet has and the download lacks.
  /// A namesake who handed in nothing joins the batch, so that next week the name alone is not taken for enough.
  void check_unmatched_rows() {
    Strings missing;
    for (const ListRow& row : list_.rows) {
      if (matched_rows_.contains(&row)) continue;
      if (time_in(list_, row, zone_)) missing.push_back(student_of(row).id);
      const auto handed_in = [&](const User* user) { return matched_rows_.contains(&row_for_user(user)); };
      if (batch_.roster.empty() && std::ranges::any_of(index_.with_name(row.user.name), handed_in)) {
        Student namesake = student_of(row);
        namesake.state = HandIn::Nothing;
        batch_.students.push_back(std::move(namesake));
      }
    }
    if (!missing.empty())
      batch_.warnings.emplace_back(fmt::format("by {}, there is also work from {}, which is not in this download",
                                               list_.file, join_first(kMostStudentsNamed, missing)));
  }

  const ClassList& list_;
  std::optional<Time> due_;
  const std::string& zone_;
  Batch& batch_;
  std::vector<User> users_;
  UserIndex index_;
  std::map<std::string, const ListRow*> by_participant_;
  std::map<std::string, std::vector<const ListRow*>> teams_, by_group_and_name_;
  std::set<const ListRow*> matched_rows_;
};

}  // namespace

void add_facts_from(const std::vector<const ClassList*>& lists, std::optional<Time> due, const std::string& zone,
                    Batch& batch) {
  // A team's name is there only until a list has put a member's in its place.
  for (const ClassList* list : lists) ListReader{*list, due, zone, batch}.give_team_work_to_members();
  for (const ClassList* list : lists) ListReader{*list, due, zone, batch}.add_facts();
}

}  // namespace judge
