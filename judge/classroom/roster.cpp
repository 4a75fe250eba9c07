#include "judge/classroom/roster.hpp"

#include <fmt/core.h>

#include <map>

#include "judge/files/csv.hpp"
#include "judge/files/encoding.hpp"
#include "judge/model/errors.hpp"
#include "judge/model/unicode.hpp"

namespace judge {
namespace {

// Folded headings. Ids are in the order of how permanent they are.
constexpr std::string_view kIdHeadings =
    "studentid studentnumber studentno 学号 sisuserid idnumber sid matrikelnummer rosteridentifier username login "
    "sisloginid netid 用户名 user userid id githubusername github email emailaddress mail 邮箱";
constexpr std::string_view kNameHeadings = "fullname vollständigername 全名 name studentname student displayname 姓名";
constexpr std::string_view kFirstNameHeadings = "firstname givenname first vorname";
constexpr std::string_view kLastNameHeadings = "lastname surname familyname last nachname";

struct Columns {
  std::vector<size_t> ids, names;

  explicit Columns(const CsvRow& headings) {
    const auto find = [&](std::string_view wanted) {
      std::vector<size_t> found;
      for (const std::string& heading : words_of(wanted))
        for (size_t i = 0; i < headings.cells.size(); ++i)
          if (folded(headings.cells[i].text) == heading) found.push_back(i);
      return found;
    };
    ids = find(kIdHeadings);
    const auto whole = find(kNameHeadings);
    const auto first = find(kFirstNameHeadings);
    const auto last = find(kLastNameHeadings);
    if (!first.empty() && !last.empty())
      names = {first.front(), last.front()};
    else if (!whole.empty())
      names = {whole.front()};
  }

  [[nodiscard]] size_t count() const { return ids.size() + names.size(); }
};

Strings cells_at(const CsvRow& row, const std::vector<size_t>& columns) {
  Strings texts;
  for (const size_t column : columns) {
    std::string text = normalised(join(words_of(replace_all(row.at(column), "\u00A0", " ")), " "));
    if (text.starts_with("=\"") && text.ends_with('"'))
      text = text.substr(2, text.size() - 3);  // Keeps leading zeros in Excel.
    if (!text.empty() && !contains(texts, text)) texts.push_back(text);
  }
  return texts;
}

/// "Participant 17", in whatever language.
std::optional<std::string> participant_in(const CsvRow& row) {
  const std::string cell{trim(row.at(0))};
  const size_t digits = cell.find_last_not_of("0123456789") + 1;
  const Strings words =
      words_of("participant teilnehmer teilnehmerin participante partecipante deelnemer 参与者 參與者");
  if (digits == cell.size() || !contains(words, folded(cell.substr(0, digits)))) return {};
  return "moodle:" + cell.substr(digits);
}

bool is_rounded_number(const std::string& id) {
  return has(lower(id), "e+") && parse_number(replace_all(id, ",", "."));
}

}  // namespace

std::string folded(std::string_view name) {
  std::string letters = lower(replace_all(std::string{name}, "\u00A0", ""));
  std::erase_if(letters, [](char c) { return !(c & 0x80) && !is_letter(c) && !is_digit(c); });
  return letters;
}

ClassList read_class_list(std::string_view text, const Path& file) {
  constexpr long kRowsBeforeHeadings = 10;
  const std::vector<CsvRow> rows = parse_csv(text, file);
  const auto top = rows.begin() + std::min(std::ssize(rows), kRowsBeforeHeadings);
  const auto headings =
      std::ranges::max_element(rows.begin(), top, {}, [](const CsvRow& row) { return Columns{row}.count(); });
  if (headings == top || Columns{*headings}.count() == 0)
    throw InputError{file.string() +
                     " has no column of ids or names; start it with a line of headings such as `id,name`"};

  const Columns columns{*headings};
  ClassList list{.headings = *headings, .identifying = columns.ids, .has_ids = !columns.ids.empty()};
  append(list.identifying, columns.names);
  for (auto row = headings + 1; row != rows.end(); ++row) {
    ClassList::Person person{*row, cells_at(*row, columns.ids), join(cells_at(*row, columns.names), " ")};
    const auto participant = participant_in(*row);
    if (participant) person.ids.push_back(*participant);
    list.is_worksheet |= participant.has_value();
    if (person.name == "Points Possible")
      list.points_possible = *row;
    else if (!folded(join(person.ids, "") + person.name).empty() &&
             Columns{*row}.count() != columns.count())  // Joined files repeat their headings.
      list.people.push_back(std::move(person));
  }
  return list;
}

std::vector<User> read_roster(const Path& file) {
  const ClassList list = read_class_list(csv_text(read_file(file, kMaxSheetSize), file), file);
  std::vector<User> users;
  std::map<std::string, size_t> seen;
  for (const ClassList::Person& person : list.people) {
    const auto refuse = [&](const std::string& why) {
      throw InputError{fmt::format("{}:{}: {}", file.native(), person.row.line, why)};
    };
    const std::string& name = person.name;
    Strings ids = person.ids;
    if (ids.empty() && list.has_ids) refuse("`" + name + "` has no id; fill it in, or remove the row");
    if (ids.empty() || (ids.front().starts_with("moodle:") && !name.empty())) ids.insert(ids.begin(), name);
    if (is_rounded_number(ids.front()))
      refuse("a spreadsheet has rounded the id " + ids.front() + "; format that column as text and save again");
    const auto [earlier, is_new] = seen.try_emplace(ids.front(), users.size());
    if (!is_new && (users[earlier->second].name != name || !list.has_ids))
      refuse("`" + ids.front() + "` stands for two students; give each an id of their own");
    if (is_new) users.push_back({ids.front(), name, {ids.begin() + 1, ids.end()}});
  }
  if (users.empty()) throw InputError{file.string() + " has headings and no students; add a row for each"};
  return users;
}

}  // namespace judge
