#include "judge/classroom/roster.hpp"

#include <fmt/core.h>

#include <boost/regex.hpp>
#include <map>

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

struct Columns {
  struct Id {
    size_t column;
    std::string issuer;
  };

  std::vector<Id> ids;
  std::vector<size_t> names, groups;

  explicit Columns(const CsvRow& row) {
    const Strings headings = folded_cells(row);
    const bool is_canvas =
        headings.size() >= 4 && headings[0] == "student" && headings[1] == "id" && contains(headings, "section");
    for (const IdHeadings& kind : kIdHeadings)
      for (const size_t column : columns_headed(headings, kind.spellings))
        ids.push_back({column, is_canvas && column == 1 ? issuer::kCanvas : kind.issuer});
    const auto whole = columns_headed(headings, kNameHeadings);
    const auto first = columns_headed(headings, kFirstNameHeadings);
    const auto last = columns_headed(headings, kLastNameHeadings);
    if (!first.empty() && !last.empty())
      names = {first.front(), last.front()};
    else if (!first.empty() && contains(headings, "name"))  // In German, that is the surname.
      names = {first.front(), columns_headed(headings, "name").front()};
    else if (!whole.empty())
      names = {whole.front()};
    groups = columns_headed(headings, kGroupHeadings);
  }

  [[nodiscard]] size_t count() const { return ids.size() + names.size(); }
};

std::string cell_text(const CsvRow& row, size_t column) {
  const std::string text = normalised(join(words_of(replace_all(row.at(column), "\u00A0", " ")), " "));
  // This is how Excel is told to keep leading zeros.
  return text.size() > 2 && text.starts_with("=\"") && text.ends_with('"') ? text.substr(2, text.size() - 3) : text;
}

/// Brightspace puts a `#` before ids, and a spreadsheet `.0` after them.
std::string id_text(const CsvRow& row, size_t column) {
  static const boost::regex kDecorated{R"(^(?:#(.+)|'?(\d+)(?:[.,]00?)?)$)"};
  return boost::regex_replace(cell_text(row, column), kDecorated, "$1$2");
}

/// The number of "Participant 17", in whatever language.
std::string participant_in(const CsvRow& row) {
  const std::string cell = cell_text(row, 0);
  const size_t digits = cell.find_last_not_of("0123456789") + 1;
  return is_participant_word(cell.substr(0, digits)) ? cell.substr(digits) : "";
}

bool is_rounded_number(const std::string& id) {
  return has(lower(id), "e+") && parse_number(replace_all(id, ",", "."));
}

[[noreturn]] void refuse_row(const ClassList& list, const CsvRow& row, const std::string& why) {
  throw InputError{fmt::format("{}:{}: {}", list.file, row.line, why)};
}

void require_whole_row(const ClassList& list, const CsvRow& row) {
  for (size_t column = list.headings.cells.size(); column < row.cells.size(); ++column)
    if (!trim(row.at(column)).empty())
      refuse_row(list, row,
                 fmt::format("`{}` stands under no heading; add one, or put quotes around a cell that has `{}` in it",
                             shorten(trim(row.at(column)), 40), row.separator));
  for (const size_t column : list.identifying)
    if (const std::string cell = row.at(column); has(cell, "\n") && has(cell, std::string{row.separator}))
      refuse_row(list, row, "a quote here runs on into the next rows; close it, or take it out");
}

/// People leave out empty cells at the end of a row, and the last line end. Both at once, in that row alone, is a cut.
void require_whole_file(const ClassList& list) {
  const auto is_short = [&](const ClassList::Row& row) { return row.cells.cells.size() < list.headings.cells.size(); };
  if (list.rows.size() > 1 && list.rows.back().cells.cells.back().end == list.text.size() &&
      is_short(list.rows.back()) && std::ranges::count_if(list.rows, is_short) == 1)
    refuse_row(list, list.rows.back().cells,
               "the file ends in the middle of this row; download it again, or complete the row");
}

ClassList::Row read_row(const CsvRow& cells, const Columns& columns) {
  ClassList::Row row{.cells = cells, .participant = participant_in(cells)};
  User& user = row.user;
  Strings ids;
  for (const Columns::Id& source : columns.ids) {
    const std::string id = id_text(cells, source.column);
    if (is_rounded_number(id) && ids.empty()) row.rounded_id = id;
    if (folded(id).empty() || is_rounded_number(id) || (source.column == 0 && !row.participant.empty())) continue;
    if (!contains(ids, id)) ids.push_back(id);
    if (!source.issuer.empty()) user.identities.push_back({source.issuer, lower(id)});
  }
  Strings names;
  for (const size_t column : columns.names) append(names, words_of(cell_text(cells, column)));
  user.name = folded(join(names, "")).empty() ? "" : join(names, " ");
  if (!ids.empty()) user.aliases.assign(ids.begin() + 1, ids.end());
  user.id = ids.empty() ? "" : ids.front();
  if (!row.participant.empty()) user.aliases.push_back("moodle:" + row.participant);
  for (const size_t column : columns.groups) {
    const std::string groups = cell_text(cells, column);
    if (!groups.empty()) row.groups.push_back(groups);
    if (has(groups, ", ")) append(row.groups, split(replace_all(groups, ", ", "\n"), '\n'));
  }
  return row;
}

/// An address that two students share, say, tells neither from the other.
void drop_shared_ids(std::vector<ClassList::Row>& rows) {
  const auto person = [](const ClassList::Row* row) {
    return std::tie(row->user.id, row->user.name, row->participant);
  };
  std::map<Identity, const ClassList::Row*> holders;
  std::map<Identity, bool> shared;
  for (const ClassList::Row& row : rows)
    for (const Identity& identity : row.user.identities)
      shared[identity] |= person(holders.try_emplace(identity, &row).first->second) != person(&row);
  for (ClassList::Row& row : rows)
    for (const Identity& identity : Identities{row.user.identities}) {
      if (!shared[identity]) continue;
      std::erase(row.user.identities, identity);
      std::erase_if(row.user.aliases, [&](const std::string& alias) { return lower(alias) == identity.subject; });
    }
}

}  // namespace

std::optional<size_t> ClassList::column(std::string_view spellings) const {
  const std::vector<size_t> found = columns_headed(folded_cells(headings), spellings);
  return found.empty() ? std::nullopt : std::optional{found.front()};
}

ClassList read_class_list(std::string_view bytes, const std::string& file, const std::string& encoding) {
  constexpr long kRowsBeforeHeadings = 10;
  if (is_binary(bytes)) throw InputError{file + " is not text; save it from the spreadsheet as CSV"};
  ClassList list{.file = file, .encoding = detect_encoding(bytes, encoding)};
  list.text = decode(bytes, list.encoding);
  const std::vector<CsvRow> rows = parse_csv(list.text, file);
  const auto top = rows.begin() + std::min(std::ssize(rows), kRowsBeforeHeadings);
  const auto headings =
      std::ranges::max_element(rows.begin(), top, {}, [](const CsvRow& row) { return Columns{row}.count(); });
  if (headings == top || Columns{*headings}.count() == 0) {
    const std::string cause =
        file + " has no column of ids or names; start it with a line of headings such as `id,name`";
    if (list.encoding.guessed) throw InputError{prefixed(cause + "\n", guess_warning(file, list.encoding))};
    throw InputError{cause};
  }

  const Columns columns{*headings};
  const Strings spelt = folded_cells(*headings);
  list.headings = *headings;
  list.identifying = columns.names;
  for (const Columns::Id& id : columns.ids) list.identifying.push_back(id.column);
  for (auto cells = headings + 1; cells != rows.end(); ++cells) {
    const auto is_heading = [&](size_t column) { return folded(cells->at(column)) == spelt[column]; };
    if (std::ranges::all_of(list.identifying, is_heading)) continue;  // Joined files repeat their headings.
    require_whole_row(list, *cells);
    ClassList::Row row = read_row(*cells, columns);
    list.is_worksheet |= !row.participant.empty();
    if (row.user.name == "Points Possible")
      list.points_possible = *cells;
    else if (!(row.user.id + row.rounded_id + row.user.name + row.participant).empty())
      list.rows.push_back(std::move(row));
  }
  require_whole_file(list);
  list.has_ids = columns.ids.size() > (list.is_worksheet ? 1 : 0);
  for (ClassList::Row& row : list.rows)
    if (row.user.id.empty() && (!list.has_ids || list.is_worksheet)) row.user.id = row.user.name;
  drop_shared_ids(list.rows);
  return list;
}

ClassList read_class_list(const Path& file, const std::string& encoding) {
  return read_class_list(read_file(file, kMaxSheetSize), file, encoding);
}

std::vector<User> roster_of(const ClassList& list) {
  if (list.rows.empty()) throw InputError{list.file + " has headings and no students; add a row for each"};
  std::vector<User> users;
  std::map<std::string, size_t> seen;
  for (const ClassList::Row& row : list.rows) {
    const User& user = row.user;
    const bool anonymous = !row.participant.empty() && user.id.empty();
    if (anonymous || (list.points_possible && user.name == "Student, Test")) continue;  // That is Canvas's dummy.
    if (!row.rounded_id.empty())
      refuse_row(list, row.cells,
                 "a spreadsheet has rounded the id " + row.rounded_id + "; format that column as text and save again");
    if (user.id.empty()) refuse_row(list, row.cells, "`" + user.name + "` has no id; fill it in, or remove the row");
    const auto [earlier, is_new] = seen.try_emplace(user.id, users.size());
    if (!is_new && (users[earlier->second].name != user.name || user.id == user.name))
      refuse_row(list, row.cells, "`" + user.id + "` stands for two students; give each an id of their own");
    if (is_new) users.push_back(user);
  }
  return users;
}

}  // namespace judge
