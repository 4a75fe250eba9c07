#include "judge/classroom/people/roster.hpp"

#include <fmt/core.h>

#include <boost/regex.hpp>
#include <map>
#include <set>

#include "judge/model/errors.hpp"
#include "judge/model/unicode.hpp"

namespace judge {
namespace {

struct IdHeadings {
  std::string_view spellings;  ///< Folded.
  const char* issuer;          ///< Empty where the heading does not tell.
};

// In the order of how permanent they are.
constexpr std::array<IdHeadings, 7> kIdHeadings{{
    {"studentid studentnumber studentno 学号 學號 学籍番号 학번 sisuserid idnumber sid matrikelnummer matrikelnr "
     "orgdefinedid numérodidentification númerodeid",
     issuer::kNumber},
    {"rosteridentifier identifier", ""},
    {"username login sisloginid loginid netid 用户名 benutzername anmeldename логин", issuer::kLogin},
    {"user userid id", ""},
    {"canvasuserid canvasid", issuer::kCanvas},
    {"githubusername github", issuer::kGitHub},
    {"email emailaddress mail emailadresse adressedecourriel courriel direccióndecorreo correo 邮箱 电子邮件地址 "
     "メールアドレス адресэлектроннойпочты",
     issuer::kEmail},
}};
constexpr std::string_view kNameHeadings =
    "fullname vollständigername nomcomplet nombrecompleto полноеимя фио 全名 name studentname student displayname "
    "姓名 氏名 이름";
constexpr std::string_view kFirstNameHeadings = "firstname givenname first vorname prénom nombre имя 名";
constexpr std::string_view kLastNameHeadings =
    "lastname surname familyname last nachname nomdefamille nom apellido apellidos фамилия 姓";
constexpr std::string_view kGroupHeadings = "group groups groupname team teams gruppe gruppen groupe grupo 小组 группа";
constexpr std::string_view kSectionHeadings =
    "section sections sectionname labsection sección übungsgruppe 班级 班級 クラス 분반";

std::vector<size_t> columns_headed(const Strings& headings, std::string_view spellings) {
  std::vector<size_t> found;
  for (const std::string& spelling : words_of(spellings))
    for (size_t i = 0; i < headings.size(); ++i)
      if (headings[i] == spelling) found.push_back(i);
  return found;
}

Strings folded_cells(const CsvRow& row) {
  Strings cells;
  for (const CsvRow::Cell& cell : row.cells) cells.push_back(folded(cell.text));
  return cells;
}

/// Canvas's gradebook starts with `Student,ID`, and that id is Canvas's own.
bool is_canvas_id_column(const Strings& headings, size_t column) {
  constexpr size_t kFewestColumns = 4;
  if (column != 1 || headings.size() < kFewestColumns) return false;
  return headings[0] == "student" && headings[1] == "id" && contains(headings, "section");
}

/// Those of the first and the last name, or else that of the whole name, or none.
std::vector<size_t> name_columns(const Strings& headings) {
  const auto first = columns_headed(headings, kFirstNameHeadings);
  auto last = columns_headed(headings, kLastNameHeadings);
  if (last.empty()) last = columns_headed(headings, "name");  // In German, that is the surname.
  if (!first.empty() && !last.empty()) return {first.front(), last.front()};
  const auto whole = columns_headed(headings, kNameHeadings);
  if (!whole.empty()) return {whole.front()};
  return {};
}

struct Columns {
  struct Id {
    size_t column;
    std::string issuer;
  };

  std::vector<Id> ids;
  std::vector<size_t> names, groups, sections;

  explicit Columns(const CsvRow& row) {
    const Strings headings = folded_cells(row);
    for (const IdHeadings& kind : kIdHeadings)
      for (const size_t column : columns_headed(headings, kind.spellings))
        ids.push_back(
            {.column = column, .issuer = is_canvas_id_column(headings, column) ? issuer::kCanvas : kind.issuer});
    names = name_columns(headings);
    groups = columns_headed(headings, kGroupHeadings);
    sections = columns_headed(headings, kSectionHeadings);
  }

  [[nodiscard]] size_t count() const { return ids.size() + names.size(); }
};

std::string cell_text(const CsvRow& row, size_t column) {
  const Strings words = words_of(replace_all(row.at(column), "\u00A0", " "));
  const std::string text = normalised(join(words, " "));
  // `="007"` is how Excel is told to keep leading zeros.
  constexpr std::string_view kOpening = "=\"";
  const bool is_formula = text.size() > kOpening.size() && text.starts_with(kOpening) && text.ends_with('"');
  return is_formula ? text.substr(kOpening.size(), text.size() - kOpening.size() - 1) : text;
}

/// Brightspace puts a `#` before ids, and a spreadsheet `.0` after them.
std::string id_text(const CsvRow& row, size_t column) {
  static const boost::regex kDecorated{R"(^(?:#(.+)|'?(\d+)(?:[.,]00?)?)$)"};
  return boost::regex_replace(cell_text(row, column), kDecorated, "$1$2");
}

/// The number of "Participant 17", in whatever language.
std::string participant_in(const CsvRow& row) {
  const std::string cell = cell_text(row, 0);
  const size_t last_of_word = cell.find_last_not_of("0123456789");
  const std::string word = last_of_word == std::string::npos ? "" : cell.substr(0, last_of_word + 1);
  return is_participant_word(word) ? cell.substr(word.size()) : "";
}

/// Like `2.02E+09`, which is what a spreadsheet makes of a long id.
bool is_rounded_number(const std::string& id) {
  return has(lower(id), "e+") && parse_number(replace_all(id, ",", "."));
}

[[noreturn]] void refuse_row(const ClassList& list, const CsvRow& row, const std::string& why) {
  throw InputError{fmt::format("{}:{}: {}", list.file, row.line, why)};
}

void require_whole_row(const ClassList& list, const CsvRow& row) {
  constexpr size_t kLongestQuote = 40;
  for (size_t column = list.headings.cells.size(); column < row.cells.size(); ++column)
    if (!trim(row.at(column)).empty())
      refuse_row(list, row,
                 fmt::format("`{}` stands under no heading; add one, or put quotes around a cell that has `{}` in it",
                             shorten(trim(row.at(column)), kLongestQuote), row.separator));
  for (const size_t column : list.identifying) {
    const std::string cell = row.at(column);
    const bool holds_other_rows = has(cell, "\n") && has(cell, std::string{row.separator});
    if (holds_other_rows) refuse_row(list, row, "a quote here runs on into the next rows; close it, or take it out");
  }
}

/// People leave out empty cells at the end of a row, and the last line end. But if only the last row is short, and it
/// has no line end either, the file was cut off.
void require_whole_file(const ClassList& list) {
  if (list.rows.size() < 2) return;
  const auto is_short = [&](const ClassList::Row& row) { return row.cells.cells.size() < list.headings.cells.size(); };
  const ClassList::Row& last = list.rows.back();
  const bool lacks_line_end = last.cells.cells.back().end == list.text.size();
  if (lacks_line_end && is_short(last) && std::ranges::count_if(list.rows, is_short) == 1)
    refuse_row(list, last.cells, "the file ends in the middle of this row; download it again, or complete the row");
}

/// The most permanent id becomes the user's, and the others their aliases.
void read_ids_of_row(const Columns& columns, ClassList::Row& row) {
  User& user = row.user;
  for (const Columns::Id& source : columns.ids) {
    const std::string id = id_text(row.cells, source.column);
    if (is_rounded_number(id)) {
      if (user.id.empty()) row.rounded_id = id;
      continue;
    }
    const bool is_participant_cell = source.column == 0 && !row.participant.empty();
    if (folded(id).empty() || is_participant_cell) continue;
    if (user.id.empty())
      user.id = id;
    else if (id != user.id && !contains(user.aliases, id))
      user.aliases.push_back(id);
    if (!source.issuer.empty()) user.identities.push_back({.issuer = source.issuer, .subject = lower(id)});
  }
  if (!row.participant.empty()) user.aliases.push_back("moodle:" + row.participant);
}

/// Empty if it has no letter or digit, like `-`.
std::string name_in_row(const CsvRow& cells, const Columns& columns) {
  Strings words;
  for (const size_t column : columns.names) append(words, words_of(cell_text(cells, column)));
  return folded(join(words, "")).empty() ? "" : join(words, " ");
}

/// A cell with commas may be one group's name or a list of several, so it counts as both.
Strings groups_in_row(const CsvRow& cells, const Columns& columns) {
  Strings groups;
  for (const size_t column : columns.groups) {
    const std::string cell = cell_text(cells, column);
    if (!cell.empty()) groups.push_back(cell);
    if (has(cell, ", ")) append(groups, split(replace_all(cell, ", ", "\n"), '\n'));
  }
  return groups;
}

ClassList::Row read_row(const CsvRow& cells, const Columns& columns) {
  ClassList::Row row{.cells = cells,
                     .user = {.name = name_in_row(cells, columns)},
                     .participant = participant_in(cells),
                     .groups = groups_in_row(cells, columns)};
  if (!columns.sections.empty()) row.user.section = cell_text(cells, columns.sections.front());
  read_ids_of_row(columns, row);
  return row;
}

bool names_nobody(const ClassList::Row& row) {
  return row.user.id.empty() && row.rounded_id.empty() && row.user.name.empty() && row.participant.empty();
}

bool are_rows_of_one_person(const ClassList::Row& a, const ClassList::Row& b) {
  return a.user.id == b.user.id && a.user.name == b.user.name && a.participant == b.participant;
}

/// An address that two students share, say, tells neither from the other.
void drop_shared_ids(std::vector<ClassList::Row>& rows) {
  std::map<Identity, const ClassList::Row*> first_holders;
  std::set<Identity> shared;
  for (const ClassList::Row& row : rows)
    for (const Identity& identity : row.user.identities) {
      first_holders.try_emplace(identity, &row);
      if (!are_rows_of_one_person(*first_holders.at(identity), row)) shared.insert(identity);
    }
  const auto is_shared = [&](const Identity& identity) { return shared.contains(identity); };
  for (ClassList::Row& row : rows) {
    for (const Identity& identity : row.user.identities)
      if (is_shared(identity))
        std::erase_if(row.user.aliases, [&](const std::string& alias) { return lower(alias) == identity.subject; });
    std::erase_if(row.user.identities, is_shared);
  }
}

/// The index of the row, among the first few, that names the most columns of ids and names.
size_t find_heading_row(const std::vector<CsvRow>& rows, const ClassList& list) {
  constexpr size_t kRowsSearched = 10;
  size_t best = 0;
  size_t most_columns = 0;
  for (size_t i = 0; i < std::min(rows.size(), kRowsSearched); ++i) {
    const size_t count = Columns{rows[i]}.count();
    if (count <= most_columns) continue;
    best = i;
    most_columns = count;
  }
  if (most_columns > 0) return best;
  const std::string cause =
      list.file + " has no column of ids or names; start it with a line of headings such as `id,name`";
  if (list.encoding.guessed) throw InputError{prefixed(cause + "\n", guess_warning(list.file, list.encoding))};
  throw InputError{cause};
}

}  // namespace

std::optional<size_t> ClassList::column(std::string_view spellings) const {
  const std::vector<size_t> found = columns_headed(folded_cells(headings), spellings);
  return found.empty() ? std::nullopt : std::optional{found.front()};
}

ClassList read_class_list(std::string_view bytes, const std::string& file, const std::string& encoding) {
  if (is_binary(bytes)) throw InputError{file + " is not text; save it from the spreadsheet as CSV"};
  ClassList list{.file = file, .encoding = detect_encoding(bytes, encoding)};
  list.text = decode(bytes, list.encoding);
  const std::vector<CsvRow> rows = parse_csv(list.text, file);
  const size_t heading_row = find_heading_row(rows, list);
  list.headings = rows[heading_row];
  const Columns columns{list.headings};
  list.identifying = columns.names;
  for (const Columns::Id& id : columns.ids) list.identifying.push_back(id.column);

  const Strings headings = folded_cells(list.headings);
  for (size_t i = heading_row + 1; i < rows.size(); ++i) {
    const CsvRow& cells = rows[i];
    const auto is_heading = [&](size_t column) { return folded(cells.at(column)) == headings[column]; };
    if (std::ranges::all_of(list.identifying, is_heading)) continue;  // Joined files repeat their headings.
    require_whole_row(list, cells);
    ClassList::Row row = read_row(cells, columns);
    if (!row.participant.empty()) list.is_worksheet = true;
    if (row.user.name == "Points Possible")
      list.points_possible = cells;
    else if (!names_nobody(row))
      list.rows.push_back(std::move(row));
  }
  require_whole_file(list);

  // A worksheet's `Identifier` holds participant numbers, which are no ids.
  const size_t participant_columns = list.is_worksheet ? 1 : 0;
  list.has_ids = columns.ids.size() > participant_columns;
  const bool names_serve_as_ids = !list.has_ids || list.is_worksheet;
  for (ClassList::Row& row : list.rows)
    if (names_serve_as_ids && row.user.id.empty()) row.user.id = row.user.name;
  drop_shared_ids(list.rows);
  return list;
}

ClassList read_class_list(const Path& file, const std::string& encoding) {
  return read_class_list(read_file(file, kMaxSheetSize), file, encoding);
}

std::vector<User> roster_of(const ClassList& list) {
  if (list.rows.empty()) throw InputError{list.file + " has headings and no students; add a row for each"};
  std::vector<User> users;
  std::map<std::string, std::string> names_by_id;
  for (const ClassList::Row& row : list.rows) {
    const User& user = row.user;
    const bool anonymous = !row.participant.empty() && user.id.empty();
    const bool is_canvas_test_student = list.points_possible && user.name == "Student, Test";
    if (anonymous || is_canvas_test_student) continue;
    if (!row.rounded_id.empty())
      refuse_row(list, row.cells,
                 "a spreadsheet has rounded the id " + row.rounded_id + "; format that column as text and save again");
    if (user.id.empty()) refuse_row(list, row.cells, "`" + user.name + "` has no id; fill it in, or remove the row");
    if (!names_by_id.contains(user.id)) {
      names_by_id[user.id] = user.name;
      users.push_back(user);
      continue;
    }
    // Where the id is only the name, a second row may be a namesake's.
    const bool is_same_student = names_by_id.at(user.id) == user.name && user.id != user.name;
    if (!is_same_student)
      refuse_row(list, row.cells, "`" + user.id + "` stands for two students; give each an id of their own");
  }
  return users;
}

}  // namespace judge
