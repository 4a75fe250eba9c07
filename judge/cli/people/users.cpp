#include "judge/classroom/people/personal_links.hpp"
#include "judge/classroom/people/roster.hpp"
#include "judge/classroom/people/roster_changes.hpp"
#include "judge/cli/assignments/display.hpp"
#include "judge/cli/classes/display.hpp"
#include "judge/cli/command.hpp"

namespace judge::cli {
namespace {

Option site_option() { return {"site", "URL", "also print a link that signs in to the site at this address"}; }
Option role_option() { return {"role", "ROLE", "student, assistant (who may read and mark) or staff"}; }
Option name_option() { return {"display-name", "TEXT", "how reports name them"}; }
Option section_option() { return {"section", "NAME", "their section of the class"}; }

Exit print_key(Context& context, const User& user) {
  if (context.printed_as_json(user)) return Exit::Done;
  context.err.line({"The key of " + user.id + ", which cannot be shown again:"});
  context.out.line({*user.key});
  if (const auto site = context.arguments.value("site")) context.out.line({personal_link(*site, user)});
  return Exit::Done;
}

std::optional<Role> role_from(const Arguments& arguments) {
  const auto text = arguments.value("role");
  if (text && arguments.has("staff")) throw InputError{"give either --staff or --role"};
  if (arguments.has("staff")) return Role::Staff;
  if (!text) return {};
  if (const auto role = parse_name<Role>(*text)) return role;
  throw InputError{"there is no role `" + *text + "`; " + suggest(*text, {"student", "assistant", "staff"})};
}

Exit run_user_add(Context& context) {
  const Arguments& arguments = context.arguments;
  const User user{.id = arguments.operands.front(),
                  .name = arguments.value("display-name").value_or(""),
                  .role = role_from(arguments).value_or(Role::Student),
                  .section = arguments.value("section").value_or(""),
                  .judge0_client = arguments.has("judge0")};
  return print_key(context, context.backend_by_flag().add_account(user));
}

Exit run_user_set(Context& context) {
  const Arguments& arguments = context.arguments;
  UserChange change{
      .name = arguments.value("display-name"), .section = arguments.value("section"), .role = role_from(arguments)};
  if (arguments.has("no-section")) change.section = "";
  if (!change.name && !change.section && !change.role)
    throw InputError{"say what to set: --display-name, --section or --role"};
  const User user = context.backend().change_user(arguments.operands.front(), change);
  if (!context.printed_as_json(user))
    context.out.line({name_and_id(user.id, user.name) + ": " + name_of(user.role),
                      user.section.empty() ? "" : ", in " + user.section});
  return Exit::Done;
}

Exit run_user_reset(Context& context) {
  return print_key(context, context.backend_by_flag().reset_key(context.arguments.operands.front()));
}

Exit run_user_remove(Context& context) {
  const User user = context.backend_by_flag().remove_account(context.arguments.operands.front());
  const std::string fate =
      user.comes_from_site() ? " can now sign in only through the course site." : " has no account any more.";
  if (!context.printed_as_json(user)) context.out.line({user.id + fate + " Their submissions are kept."});
  return Exit::Done;
}

Exit run_user_merge(Context& context) {
  const Strings& names = context.arguments.operands;
  const User user = context.backend_by_flag().merge_users(names[0], names[1]);
  if (!context.printed_as_json(user))
    context.out.line(
        {"The work of " + names[0] + " now belongs to " + user.id + ". `judge report` writes a batch's files again."});
  return Exit::Done;
}

Exit run_user_confirm(Context& context) {
  const UserList list = context.backend_by_flag().confirm_users(context.arguments.operands);
  if (context.printed_as_json(list)) return Exit::Done;
  for (const User& user : list.users) context.out.line({user.id + " is a person of their own, under this id."});
  return Exit::Done;
}

Exit run_user_list(Context& context) {
  const UserList list = context.backend_by_flag().users();
  if (context.printed_as_json(list)) return Exit::Done;
  const bool has_sections = std::ranges::any_of(list.users, [](const User& user) { return !user.section.empty(); });
  std::vector<Spans> rows{headings({"user", "name", "account", "aliases"})};
  if (has_sections) append(rows.back(), headings({"section"}));
  for (const User& user : list.users) {
    const std::string account = account_text(user);
    rows.push_back(
        {user.id, user.name, account.empty() ? Span{"none", Style::Dim} : Span{account}, join(user.aliases, " ")});
    if (has_sections) rows.back().emplace_back(user.section);
  }
  context.out.table(rows, "l");
  print_doubts(context.out, context.backend_by_flag().doubts());
  return Exit::Done;
}

Exit run_user_show(Context& context) {
  const StudentRecord record = context.backend().student(context.arguments.operands.front());
  if (!context.printed_as_json(record)) print_student(context.out, record);
  return Exit::Done;
}

Exit print_roster_preview(Context& context, const RosterPreview& preview) {
  if (context.printed_as_json(preview)) return Exit::Done;
  std::vector<Spans> rows{headings({"user", "name", "section", "what happens"})};
  for (const RosterPreview::Row& row : preview.rows)
    rows.push_back({row.user.id, row.user.name, row.user.section, join(changes_in(row), "; ")});
  for (const User& user : preview.unlisted)
    rows.push_back({user.id, user.name, user.section, {"not on this roster, and stays", Style::Dim}});
  context.out.table(rows, "l");
  print_doubts(context.out, preview.doubts);
  context.err.line({"Nothing was stored."});
  return Exit::Done;
}

Exit run_user_import(Context& context) {
  const ClassList roster = read_class_list(context.arguments.operands.front(), context.encoding());
  context.warn(guess_warning(roster.file, roster.encoding));
  const bool reset = context.arguments.has("reset");
  if (context.arguments.has("dry-run"))
    return print_roster_preview(context, context.backend_by_flag().preview_roster(roster_of(roster), reset));
  const UserList list = context.backend_by_flag().import_accounts(roster_of(roster), reset);
  print_doubts(context.err, context.backend_by_flag().doubts());
  if (context.printed_as_json(list)) return Exit::Done;
  context.out.csv(keys_csv(list.users, context.arguments.value("site"), /*with_addresses=*/false));
  if (const auto kept = std::ranges::count_if(list.users, [](const User& user) { return !user.key; }))
    context.err.line({"Kept the keys of " + counted(static_cast<size_t>(kept), "existing account") +
                      "; those cannot be shown again, and --reset makes new ones."});
  return Exit::Done;
}

}  // namespace

Commands user_commands() {
  return {{.name = "user add",
           .operands = "NAME",
           .summary = "Make an account and print its key",
           .examples = {"judge user add ada --display-name 'Ada Lovelace'", "judge user add grace --staff",
                        "judge user add alan --role assistant"},
           .options = with_server_flag(
               {{"staff", "", "let them see and do everything"},
                {"judge0", "", "make it the key of a site that calls Judge0's API, and not a person's"},
                role_option(),
                name_option(),
                section_option(),
                site_option()}),
           .run = run_user_add},
          {.name = "user import",
           .operands = "ROSTER",
           .summary = "Make accounts for a class list, and print the keys as CSV",
           .details = "ROSTER is a CSV file with headings such as id, name, email and section.\n"
                      "A course site's own export will do.",
           .examples = {"judge user import roster.csv > keys.csv"},
           .options = with_server_flag({{"reset", "", "also give new keys to those who have one"},
                                        {"dry-run", "", "only say what it would do"},
                                        site_option(),
                                        encoding_option()}),
           .run = run_user_import},
          {.name = "user list",
           .summary = "List the users",
           .examples = {"judge user list"},
           .options = with_server_flag({}),
           .run = run_user_list},
          {.name = "user show",
           .operands = "USER",
           .summary = "Show one student's whole term, and how each grade comes about",
           .details = "USER is an id, a name, an address or a login.",
           .examples = {"judge user show 'Ada Lovelace'"},
           .options = with_server_options({}),
           .run = run_user_show},
          {.name = "user set",
           .operands = "USER",
           .summary = "Change a user's name, section or role",
           .examples = {"judge user set ada --section 'Lab B'", "judge user set alan --role staff"},
           .options = with_server_options(
               {name_option(), section_option(), {"no-section", "", "take them out of their section"}, role_option()}),
           .run = run_user_set},
          {.name = "user merge",
           .operands = "FROM INTO",
           .summary = "Give one user's work to another, for two ids of one person",
           .examples = {"judge user merge 'Wei Li (4471)' s2027031"},
           .options = with_server_flag({}),
           .run = run_user_merge},
          {.name = "user confirm",
           .operands = "NAME...",
           .summary = "Say that a student who matched nobody for sure is a person of their own",
           .examples = {"judge user confirm 'Wei Li (4471)'"},
           .options = with_server_flag({}),
           .run = run_user_confirm},
          {.name = "user reset",
           .operands = "NAME",
           .summary = "Replace a user's key",
           .examples = {"judge user reset ada"},
           .options = with_server_flag({site_option()}),
           .run = run_user_reset},
          {.name = "user remove",
           .operands = "NAME",
           .summary = "Close an account, and keep its submissions",
           .examples = {"judge user remove ada"},
           .options = with_server_flag({}),
           .run = run_user_remove}};
}

}  // namespace judge::cli
