// Importing a roster, after a preview.

#include "judge/classroom/grades/reservations.hpp"
#include "judge/classroom/people/roster.hpp"
#include "judge/classroom/people/roster_changes.hpp"
#include "judge/service/people/accounts.hpp"
#include "judge/web/people/people_views.hpp"
#include "judge/web/site_views.hpp"
#include "judge/wire/base64.hpp"
#include "judge/wire/json.hpp"

namespace judge::web {
namespace {

Response post_roster_file(PageCall& call) {
  const File* file = call.form.file("roster");
  if (!file) throw InputError{"no file came with the form; choose the roster"};
  const ClassList list =
      read_class_list(file->bytes, file->name, checked_encoding(call.filled("encoding").value_or("")));
  const UserList roster{roster_of(list)};
  const bool reset = call.filled("reset").has_value();
  const RosterPreview preview = preview_roster(call.course, call.viewer, roster.users, reset);

  List rows;
  for (const RosterPreview::Row& row : preview.rows)
    rows.push_back({{"id", row.user.id},
                    {"name", row.user.name},
                    {"section", row.user.section},
                    {"changes", join(changes_in(row), "; ")}});
  Strings doubts;
  for (const Doubt& doubt : preview.doubts) doubts.push_back(doubt.user + " " + doubt_text(doubt));
  Strings unlisted;
  for (const User& user : preview.unlisted) unlisted.push_back(name_and_id(user.id, user.name));
  const auto new_keys = static_cast<size_t>(std::ranges::count_if(preview.rows, &RosterPreview::Row::gets_key));
  const Message guess = guess_warning(file->name, list.encoding);
  // The page carries the roster on, so that the server holds nothing for a preview that nobody confirms.
  return call.frame.page("roster", "Preview of " + file->name,
                         {{"rows", rows},
                          {"students", counted(rows.size(), "student")},
                          {"new_links", counted(new_keys, "new link")},
                          {"warnings", texts(guess.empty() ? Messages{} : Messages{guess})},
                          {"doubts", join(doubts, "\n")},
                          {"unlisted", join(unlisted, ", ")},
                          {"roster", to_base64(to_json(roster))},
                          {"reset", reset}});
}

Response post_roster_import(PageCall& call) {
  const auto roster = from_json<UserList>(from_base64(call.form.field("roster")).value_or(""));
  return keys_page(call,
                   import_accounts(call.course, call.viewer, roster.users, call.filled("reset").has_value()).users);
}

}  // namespace

PageRoutes roster_pages() {
  return {{"POST", "/people/roster", Action::ManageUsers, post_roster_file, kMaxSheetSize},
          {"POST", "/people/import", Action::ManageUsers, post_roster_import, kMaxSheetSize}};
}

}  // namespace judge::web
