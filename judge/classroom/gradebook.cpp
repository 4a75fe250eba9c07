#include "judge/classroom/gradebook.hpp"

#include <set>

#include "judge/classroom/matching.hpp"
#include "judge/model/errors.hpp"

namespace judge {
namespace {

size_t find_column(const CsvRow& headings, const std::string& wanted, const Path& file) {
  Strings names;
  for (const CsvRow::Cell& cell : headings.cells) names.emplace_back(trim(cell.text));
  // Canvas adds the assignment's number to its title.
  for (const bool whole : {true, false}) {
    std::vector<size_t> found;
    for (size_t i = 0; i < names.size(); ++i)
      if (folded(whole ? names[i] : names[i].substr(0, names[i].rfind(" ("))) == folded(wanted)) found.push_back(i);
    if (found.size() == 1) return found.front();
    if (found.size() > 1)
      throw InputError{file.string() + " has several columns `" + wanted + "`; give the whole heading with --column"};
  }
  throw InputError{file.string() + " has no column `" + wanted +
                   "`; name one with --column: " + suggest(wanted, names)};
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

const User* owner_of(const ClassList::Person& person, const Directory& graded, const Directory& listed) {
  Strings ids = person.ids;
  for (const std::string& id : person.ids) ids.insert(ids.begin(), "canvas:" + id);
  for (const std::string& id : ids)
    if (const User* user = graded.with_id(id)) return user;
  const auto namesakes = graded.with_name(person.name);
  return namesakes.size() == 1 && listed.with_name(person.name).size() == 1 ? namesakes.front() : nullptr;
}

}  // namespace

Gradebook::Gradebook(const Path& file, const std::optional<std::string>& column)
    : Gradebook{read_file(file, kMaxSheetSize), file, column} {}

Gradebook::Gradebook(const std::string& bytes, const Path& file, const std::optional<std::string>& column) {
  encoding_ = detect_encoding(bytes);
  text_ = csv_text(bytes, file);
  if (encode(text_, encoding_) != bytes)
    throw InputError{"cannot tell the encoding of " + file.string() + "; save it as CSV UTF-8"};
  list_ = read_class_list(text_, file);
  column_ = find_column(list_.headings, column.value_or("Grade"), file);
  if (contains(list_.identifying, column_))
    throw InputError{"the column `" + *column + "` tells who the students are; choose one for grades"};
}

std::string Gradebook::maximum_for(const CsvRow& row) const {
  if (list_.points_possible) return list_.points_possible->at(column_);
  return list_.is_worksheet ? row.at(column_ + 1) : "";  // Moodle's headings are translated, and their order is not.
}

Gradebook::Filled Gradebook::fill(const Sheet& sheet) const {
  std::vector<User> users;
  users.reserve(sheet.rows.size());
  for (const Sheet::Row& row : sheet.rows) users.push_back(row.user);
  std::vector<User> people;
  people.reserve(list_.people.size());
  for (const ClassList::Person& person : list_.people) people.push_back({.name = person.name});
  const Directory graded{users};
  const Directory listed{people};

  Filled filled;
  std::string text;
  size_t copied = 0;
  std::set<const User*> placed;
  bool unscaled = false;
  for (const ClassList::Person& person : list_.people) {
    const User* user = owner_of(person, graded, listed);
    if (!user || !placed.insert(user).second) continue;
    const Sheet::Row& row = sheet.rows[static_cast<size_t>(user - users.data())];
    if (!row.total) filled.warnings.push_back(row.name() + " is left as it was: " + join(row.notes, "; "));
    if (!row.total || row.absent) continue;

    const std::string maximum = maximum_for(person.row);
    const auto most = site_number(maximum);
    unscaled |= !most;
    std::string grade =
        format_score(most && sheet.max_score() > 0 ? *row.total / sheet.max_score() * *most : *row.total);
    if (maximum.find_last_of(".,") < maximum.size() && maximum[maximum.find_last_of(".,")] == ',')
      grade = replace_all(grade, ".", ",");

    const auto& cells = person.row.cells;
    const CsvRow::Cell cell =
        column_ < cells.size() ? cells[column_] : CsvRow::Cell{"", cells.back().end, cells.back().end};
    const bool quoted =
        has(grade, std::string{person.row.separator}) || (cell.start < cell.end && text_[cell.start] == '"');
    text.append(text_, copied, cell.start - copied)
        .append(column_ + 1 - std::min(cells.size(), column_ + 1), person.row.separator);
    text.append(quoted ? "\"" : "").append(grade).append(quoted ? "\"" : "");
    copied = cell.end;
    ++filled.grades;
  }
  filled.bytes = encode(text.append(text_, copied), encoding_);
  for (size_t i = 0; i < users.size(); ++i)
    if (!placed.contains(&users[i]) && !sheet.rows[i].absent)
      filled.warnings.push_back(sheet.rows[i].name() + " (" + users[i].id +
                                ") has no row of their own in the gradebook");
  if (unscaled)
    filled.warnings.push_back("the gradebook states no maximum, so the grades are out of " +
                              format_score(sheet.max_score()));
  return filled;
}

}  // namespace judge
