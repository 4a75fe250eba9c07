#include "judge/cli/classes/display.hpp"
#include "judge/cli/command.hpp"

namespace judge::cli {
namespace {

void print_settings(const Terminal& out, const Settings& settings) {
  Strings dropped;
  for (const auto& [category, count] : settings.drop_lowest)
    dropped.push_back(std::to_string(count) + " of " + category);
  out.table({{"time zone", settings.zone.empty() ? "not set, so this machine's" : settings.zone},
             {"slip days", std::to_string(settings.slip_days)},
             {"lowest dropped", dropped.empty() ? "none" : join(dropped, ", ")}},
            "l");
}

Exit run_course_show(Context& context) {
  const Settings settings = context.backend().settings();
  if (!context.printed_as_json(settings)) print_settings(context.out, settings);
  return Exit::Done;
}

std::pair<std::string, int64_t> drop_rule(const std::string& text) {
  const size_t equals = text.rfind('=');
  const bool has_category = equals != std::string::npos;
  const auto count = parse_integer(has_category ? text.substr(equals + 1) : text);
  if (!count) throw InputError{"--drop-lowest takes a number, or a category with one like quiz=2, not `" + text + "`"};
  return {has_category ? text.substr(0, equals) : Assignment{}.category_or_default(), *count};
}

Exit run_course_set(Context& context) {
  const Arguments& arguments = context.arguments;
  SettingsChange change{.zone = arguments.value("zone"), .slip_days = arguments.number("slip-days", 0, kMostSlipDays)};
  for (const std::string& text : arguments.values("drop-lowest")) change.drop_lowest.insert(drop_rule(text));
  if (!change.zone && !change.slip_days && change.drop_lowest.empty())
    throw InputError{"say what to set: --zone, --slip-days or --drop-lowest"};
  const ShownSettings settings = context.backend().change_settings(change);
  if (!context.printed_as_json(settings)) {
    print_settings(context.out, settings);
    if (!settings.moves.empty()) print_moves(context.out, settings.moves, "moved");
  }
  context.warn(settings.warnings);
  return Exit::Done;
}

}  // namespace

Commands course_commands() {
  return {{.name = "course show",
           .summary = "Show the course's time zone and policy",
           .examples = {"judge course show"},
           .options = with_server_options({}),
           .run = run_course_show},
          {.name = "course set",
           .summary = "Set the course's time zone and policy",
           .details = "Deadlines that are set already stay at the same moments.",
           .examples = {"judge course set --zone Europe/Berlin",
                        "judge course set --slip-days 3 --drop-lowest 1 --drop-lowest quiz=2"},
           .options = with_server_options(
               {{"zone", "NAME", "the zone in which times are typed and shown, and days are counted"},
                {"slip-days", "N", "the late days that each student may spend in the term, free of penalty"},
                {"drop-lowest", "[CATEGORY=]N",
                 "leave each student's N lowest of that category (default homework) out of the term; repeatable",
                 Option::Takes::Repeated}}),
           .run = run_course_set}};
}

}  // namespace judge::cli
