#include "judge/classroom/sheets/gradebook.hpp"

#include <fmt/core.h>

#include "judge/classroom/downloads/moodle.hpp"
#include "judge/classroom/people/recognition.hpp"
#include "judge/classroom/sequences.hpp"
#include "judge/model/errors.hpp"

namespace judge {
namespace {

// Moodle's headings are translated, and their order is not. These count from the column of grades.
constexpr size_t kMaximumColumnOffset = 1;     ///< "Maximum Grade", or "Scale".
constexpr size_t kChangeableColumnOffset = 2;  ///< "Grade can be changed".

/// Empty if there is none. Throws an InputError if there are several.
std::optional<size_t> only_column_called(const std::string& wanted, const Strings& names, const std::string& file) {
  std::optional<size_t> found;
  for (size_t i = 0; i < names.size(); ++i) {
    if (folded(names[i]) != folded(wanted)) continue;
    if (found)
      throw InputError{fmt::format("{} has several columns `{}`; give the whole heading", file, wanted),
                       Remedy::NameColumn};
    found = i;
  }
  return found;
}

/// The last point or comma is the decimal mark.
std::optional<double> site_number(std::string_view cell) {
  std::string digits{trim(cell)};
  const size_t mark = digits.find_last_of(".,");
  if (mark == std::string::npos) return parse_number(digits);
  const std::string decimals = digits.substr(mark + 1);
  digits.erase(mark);
  std::erase_if(digits, [](char c) { return c == '.' || c == ','; });
  return parse_number(digits + "." + decimals);
}

/// Canvas adds the assignment's number to its title, as in `hw1 (4711)`.
std::string title_in_heading(const std::string& heading) { return heading.substr(0, heading.rfind(" (")); }

/// In Canvas's gradebook, those of assignments. In any other list, all that do not tell who the students are.
std::vector<size_t> columns_for_grades(const ClassList& list, const Strings& names) {
  std::vector<size_t> columns;
  for (size_t i = 0; i < names.size(); ++i) {
    if (contains(list.identifying, i)) continue;
    const std::string maximum = list.points_possible ? list.points_possible->at(i) : "";
    const bool is_assignment = site_number(maximum) || (maximum.empty() && title_in_heading(names[i]) != names[i]);
    if (is_assignment || !list.points_possible) columns.push_back(i);
  }
  return columns;
}

size_t find_column(const ClassList& list, const std::optional<std::string>& named) {
  const std::string wanted = named.value_or("Grade");
  Strings names;
  Strings titles;
  for (const CsvRow::Cell& cell : list.headings.cells) {
    names.emplace_back(trim(cell.text));
    titles.push_back(title_in_heading(names.back()));
  }
  if (const auto column = only_column_called(wanted, names, list.file)) return *column;
  if (const auto column = only_column_called(wanted, titles, list.file)) return *column;

  const std::vector<size_t> columns = columns_for_grades(list, names);
  const bool is_left_to_us = !named && list.points_possible;
  if (is_left_to_us && columns.size() == 1) return columns.front();
  Strings offered;
  offered.reserve(columns.size());
  for (const size_t column : columns) offered.push_back(names[column]);
  const std::string fault =
      is_left_to_us ? " has columns for " + counted(columns.size(), "assignment") : " has no column `" + wanted + "`";
  throw InputError{list.file + fault + "; name the column to fill: " + suggest(wanted, offered), Remedy::NameColumn};
}

/// The issuer of the participant numbers in the file that is being filled in.
constexpr const char* kThisWorksheet = "moodle/worksheet";

/// The rows as users, so that students can be looked for among them.
std::vector<User> users_of_rows(const ClassList& list) {
  std::vector<User> users;
  for (const ClassList::Row& row : list.rows) {
    User& user = users.emplace_back(row.user);
    std::erase(user.aliases, "moodle:" + row.participant);
    if (!row.participant.empty()) user.identities.push_back({.issuer = kThisWorksheet, .subject = row.participant});
  }
  return users;
}

/// With their numbers in the Moodle assignment that the sheet is from. Release 1.0 did not note which that was.
Person student_on(const Sheet& sheet, const User& user, const UserIndex& rows) {
  Person person = person_of(user);
  Strings numbers;
  for (const Identity& identity : user.identities)
    if (contains(sheet.moodle_issuers, identity.issuer)) numbers.push_back(identity.subject);
  const auto is_from_moodle = [](const Identity& identity) { return issuer::is_moodle(identity.issuer); };
  if (std::ranges::none_of(user.identities, is_from_moodle)) {
    for (const std::string& alias : user.aliases)
      if (alias.starts_with("moodle:")) numbers.push_back(number_in_alias(alias));
  }
  std::erase_if(person.identities, is_from_moodle);
  for (const std::string& number : numbers) {
    const Identity in_worksheet{.issuer = kThisWorksheet, .subject = number};
    if (rows.with_participant_number(in_worksheet)) person.identities.push_back(in_worksheet);
  }
  return person;
}

/// For each row of the list, the students of the sheet who claim it. A team claims the rows of all its members.
std::vector<std::vector<const Sheet::Row*>> claims_on(const ClassList& list, const Sheet& sheet, Messages& warnings) {
  const std::vector<User> users = users_of_rows(list);
  const UserIndex rows{users};
  std::map<std::string, std::vector<size_t>> teams;
  for (size_t i = 0; i < list.rows.size(); ++i)
    for (const std::string& group : list.rows[i].groups) teams[folded(group)].push_back(i);

  std::vector<std::vector<const Sheet::Row*>> claims(users.size());
  std::vector<const Sheet::Row*> students;
  std::vector<Person> people;
  for (const Sheet::Row& student : sheet.rows) {
    const auto team = teams.find(folded(student.name()));
    const bool is_team = team != teams.end() && rows.with_name(student.name()).empty();
    if (is_team) {
      for (const size_t member : team->second) claims[member].push_back(&student);
    } else {
      students.push_back(&student);
      people.push_back(student_on(sheet, student.user, rows));
    }
  }
  const std::vector<Recognition> found = recognise(people, users);
  for (size_t i = 0; i < students.size(); ++i) {
    if (students[i]->absent) continue;
    if (found[i].user)
      claims[index_in(users, found[i].user)].push_back(students[i]);
    else if (!students[i]->excused)
      warnings.emplace_back(
          fmt::format("{} ({}) has no row of their own in the gradebook", students[i]->name(), students[i]->user.id));
  }
  return claims;
}

bool has_decimal_comma(const std::string& number) {
  const size_t mark = number.find_last_of(".,");
  return mark != std::string::npos && number[mark] == ',';
}

/// Copies a text, with some of its cells replaced, from first to last.
class CellWriter {
 public:
  explicit CellWriter(const std::string& text) : text_{text} {}

  void replace(const CsvRow& row, size_t column, const std::string& value) {
    const bool exists = column < row.cells.size();
    const size_t start = exists ? row.cells[column].start : row.cells.back().end;
    const size_t end = exists ? row.cells[column].end : start;
    const bool was_quoted = start < end && text_[start] == '"';
    const bool quoted = was_quoted || has(value, std::string{row.separator});
    result_.append(text_, copied_, start - copied_);
    if (!exists) result_.append(column + 1 - row.cells.size(), row.separator);
    result_ += quoted ? '"' + value + '"' : value;
    copied_ = end;
  }
  std::string finish() && { return std::move(result_.append(text_, copied_)); }

 private:
  const std::string& text_;
  std::string result_;
  size_t copied_ = 0;
};

}  // namespace

Gradebook::Gradebook(const std::string& bytes, const std::string& file, const std::optional<std::string>& column,
                     const std::string& encoding)
    : list_{read_class_list(bytes, file, encoding)}, column_{find_column(list_, column)} {
  if (encode(list_.text, list_.encoding) != bytes)
    throw InputError{
        fmt::format("{} is not all {}; save it as CSV UTF-8, or name its encoding", file, list_.encoding.name),
        Remedy::StateEncoding};
  if (contains(list_.identifying, column_))
    throw InputError{"the column `" + list_.headings.at(column_) +
                     "` tells who the students are; choose one for grades"};
  require_points();
}

std::string Gradebook::maximum_for(const CsvRow& row) const {
  if (list_.points_possible) return list_.points_possible->at(column_);
  return list_.is_worksheet ? row.at(column_ + kMaximumColumnOffset) : "";
}

void Gradebook::require_points() const {
  const std::string maximum = list_.rows.empty() ? "" : maximum_for(list_.rows.front().cells);
  const std::optional<size_t> scale_column = list_.column("scale skala");
  const bool is_headed_scale = scale_column && *scale_column == column_ + kMaximumColumnOffset;
  const bool lists_a_scale = has(maximum, "\n");
  if (list_.is_worksheet && (is_headed_scale || lists_a_scale))
    throw InputError{
        fmt::format("{} is marked on a scale ({}), for which Moodle takes no numbers; set the assignment's grade type "
                    "to Point and download it again, or export the grades without a gradebook",
                    list_.file, join(lines_of(replace_all(maximum, "\r", "")), ", "))};
  if (folded(maximum) == "readonly")
    throw InputError{
        "Canvas works out the column `" + list_.headings.at(column_) + "` by itself; name an assignment's column",
        Remedy::NameColumn};
}

bool Gradebook::is_locked(const CsvRow& row) const {
  static const Strings kNo = words_of("no nein non nee nej nei nie ne não нет ні 否 いいえ 아니오");
  return list_.is_worksheet && contains(kNo, folded(row.at(column_ + kChangeableColumnOffset)));
}

std::string Gradebook::scaled_mark(const CsvRow& row, double total, double max_score) const {
  const std::string maximum = maximum_for(row);
  const double most = site_number(maximum).value_or(0);
  const bool can_scale = most > 0 && max_score > 0;
  const std::string mark = format_score(can_scale ? total / max_score * most : total);
  return has_decimal_comma(maximum) ? replace_all(mark, ".", ",") : mark;
}

std::optional<std::string> Gradebook::mark_for(const ClassList::Row& row, const Sheet& sheet, const Sheet::Row& student,
                                               Filled& filled) const {
  Messages& warnings = filled.warnings;
  const auto leave = [&](const std::string& why) {
    warnings.emplace_back(student.name() + " is left as it was: " + why);
    return std::nullopt;
  };
  const bool excused_there = contains(Strings{"ex", "excused"}, folded(row.cells.at(column_)));
  const bool is_canvas = list_.points_possible.has_value();
  if (student.excused && !excused_there && is_canvas) return "EX";
  const bool has_grade_here = student.total && !student.excused && !student.absent;
  if (excused_there && has_grade_here)
    return leave("the gradebook excuses them, and here they have " + format_score(*student.total) +
                 "; clear the cell if that should count");
  if (student.excused || excused_there) {
    filled.excused.push_back(student.name());
    return std::nullopt;
  }
  if (!student.total) return leave(join(student.notes, "; "));
  if (is_locked(row.cells)) return leave("their grade is locked in Moodle");

  const bool is_late_only_there = lateness_in(list_, row) && std::ranges::none_of(student.work, &SubmissionBrief::late);
  if (sheet.by_policy && is_late_only_there)
    warnings.emplace_back(student.name() +
                          " is late by the worksheet, and the work that counts is not; "
                          "if that is not earlier work, grade the download again with the worksheet");
  if (student.flagged) warnings.emplace_back(student.name() + " is filled in, but: " + join(student.notes, "; "));
  return scaled_mark(row.cells, *student.total, sheet.max_score);
}

Gradebook::Filled Gradebook::fill(const Sheet& sheet) const {
  Filled filled;
  const auto claims = claims_on(list_, sheet, filled.warnings);
  CellWriter writer{list_.text};
  bool unscaled = false;
  for (size_t i = 0; i < claims.size(); ++i) {
    const ClassList::Row& row = list_.rows[i];
    const std::vector<const Sheet::Row*>& students = claims[i];
    if (students.size() > 1)
      filled.warnings.emplace_back(
          fmt::format("line {} is left as it was: both {} and {} could be meant; if they are one person, merge them",
                      row.cells.line, students[0]->user.id, students[1]->user.id),
          Remedy::MergeUsers);
    if (students.size() != 1) continue;
    const auto mark = mark_for(row, sheet, *students.front(), filled);
    if (!mark) continue;
    writer.replace(row.cells, column_, *mark);
    if (site_number(maximum_for(row.cells)).value_or(0) <= 0) unscaled = true;
    ++filled.grades;
  }
  filled.bytes = encode(std::move(writer).finish(), list_.encoding);
  if (unscaled)
    filled.warnings.emplace_back("the gradebook states no maximum, so the grades are out of " +
                                 format_score(sheet.max_score));
  return filled;
}

}  // namespace judge
