#include "judge/classroom/downloads/moodle.hpp"

#include <fmt/core.h>

#include <boost/regex.hpp>

#include "judge/classroom/sequences.hpp"
#include "judge/files/hash.hpp"
#include "judge/model/dates.hpp"

namespace judge {
namespace {

using namespace std::chrono_literals;

std::string status_in(const ClassList& worksheet, const ClassList::Row& row) {
  const auto column = worksheet.column("status");
  return column ? row.cells.at(*column) : "";
}

/// The same for students who have the same start of a name and the very same files. Those without work all differ.
Hash team_key_of(const Student& student, const std::vector<Entry*>& work) {
  if (work.empty()) return hash_of_parts({student.id});
  Strings parts{student.name.substr(0, student.name.find('-'))};
  for (const Entry* entry : work) {
    parts.push_back(entry->problem);
    for (const File& file : entry->read_files()) append(parts, {file.name, hash_of(file.bytes)});
  }
  return hash_of_parts(parts);
}

/// Of the `GROUP-` in front of the members' names. It ends at the last hyphen that they share, or at a lone one's
/// first.
size_t group_prefix_length(const std::vector<Student*>& members) {
  if (members.size() == 1) return members.front()->name.find('-') + 1;
  Strings names;
  names.reserve(members.size());
  for (const Student* member : members) names.push_back(member->name);
  return shared_prefix(names, '-').size();
}

/// `2 days` or `1 year`; zero for anything else.
Millis moodle_duration(std::string text) {
  if (text.ends_with('s')) text.pop_back();
  if (text.ends_with(" year")) return std::stoi(text) * Millis{std::chrono::days{365}};
  return parse_duration(text).value_or(Millis{});
}

/// Moodle gives only the two largest units of how late work is, and its time to the minute.
bool stamp_fits_lateness(Time stamp, Time by_words, Millis late_by) {
  const Millis slack = late_by >= 24h ? Millis{61min} : Millis{2min};
  return stamp >= by_words - 2min && stamp <= by_words + slack;
}

void share_paths(const std::vector<Student*>& members, std::map<std::string, std::vector<Entry*>>& work) {
  for (size_t i = 0; i < work[members.front()->id].size(); ++i) {
    Strings paths;
    for (const Student* member : members) append(paths, work[member->id][i]->paths);
    for (const Student* member : members) work[member->id][i]->paths = paths;
  }
}

}  // namespace

void find_moodle_teams(Batch& batch) {
  if (!std::ranges::all_of(batch.students, [](const Student& student) { return has(student.name, "-"); })) return;
  std::map<std::string, std::vector<Entry*>> work;
  for (Entry& entry : batch.entries) work[entry.user].push_back(&entry);
  std::map<Hash, std::vector<Student*>> alike;
  for (Student& student : batch.students) alike[team_key_of(student, work[student.id])].push_back(&student);
  if (alike.size() == batch.students.size()) return;  // They may just have hyphens in their names.

  for (const auto& [key, members] : alike) {
    const size_t prefix_length = group_prefix_length(members);
    share_paths(members, work);
    for (Student* member : members) member->name.erase(0, prefix_length);
  }
}

std::string participant_number(const Student& student) {
  for (const std::string& alias : student.aliases)
    if (alias.starts_with("moodle:")) return number_in_alias(alias);
  return "";
}

std::string moodle_label(const Student& student) {
  return participant_number(student).empty() ? student.id : student.id.substr(0, student.id.rfind(" ("));
}

std::optional<Millis> lateness_in(const ClassList& worksheet, const ClassList::Row& row) {
  static const boost::regex kLate{R"(- (\d{1,4} [a-z]+)(?: (\d{1,4} [a-z]+))? late)"};
  const std::string status = status_in(worksheet, row);
  boost::smatch match;
  if (!boost::regex_search(status, match, kLate)) return {};
  return moodle_duration(match[1]) + moodle_duration(match[2]);
}

std::optional<Time> time_in(const ClassList& worksheet, const ClassList::Row& row, const std::string& zone) {
  const auto column = worksheet.column("lastmodifiedsubmission");
  return column ? parse_time(row.cells.at(*column), {.zone = zone}) : std::nullopt;
}

std::string date_from_worksheet(Student& student, const ClassList& worksheet, const ClassList::Row& row,
                                std::optional<Time> due, const std::string& zone) {
  const std::optional<Millis> late_by = lateness_in(worksheet, row);
  const std::optional<Time> stamp = time_in(worksheet, row, zone);
  student.late = late_by.has_value();
  student.submitted_at = stamp;
  if (!due) return "";
  const bool stamp_is_late = stamp && *stamp > *due;
  if (!late_by && !stamp_is_late) return "";

  const Time by_words = late_by ? *due + *late_by + 1ms : *due;
  if (!stamp) {
    student.submitted_at = by_words;
    return "";
  }
  if (late_by && stamp_is_late && stamp_fits_lateness(*stamp, by_words, *late_by)) return "";
  // A gap that neither a zone nor an extension in Moodle explains means that Moodle has another deadline.
  const bool has_extension = has(status_in(worksheet, row), "Extension");
  const bool has_other_deadline = abs(*stamp - by_words) > kWidestZoneGap && !has_extension;
  if (!has_other_deadline) student.submitted_at = by_words;
  return fmt::format(
      "Moodle has {} as {} at {}, which does not fit the deadline of {}; the work counts as handed in at {}",
      student.name, late_by ? "late" : "in time", format_local_time(*stamp, zone), format_local_time(*due, zone),
      format_local_time(*student.submitted_at, zone));
}

}  // namespace judge
