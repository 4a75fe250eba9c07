// The course's time zone and policy.

#include "judge/classroom/grades/grade_notices.hpp"
#include "judge/service/assignments/assignments.hpp"
#include "judge/service/course/settings.hpp"
#include "judge/web/page_call.hpp"

namespace judge::web {
namespace {

Response get_settings_page(PageCall& call) {
  const Settings settings = read_settings(call.course);
  std::map<std::string, int64_t> dropped = settings.drop_lowest;
  dropped.try_emplace(Assignment{}.category_or_default());
  for (const Assignment& assignment : list_assignments(call.course, call.viewer).assignments)
    dropped.try_emplace(assignment.category_or_default());
  List categories;
  for (const auto& [name, count] : dropped) categories.push_back({{"name", name}, {"count", count}});
  return call.frame.page("settings", "Settings",
                         {{"zone", settings.zone}, {"slip_days", settings.slip_days}, {"categories", categories}});
}

int64_t count_in_field(const PageCall& call, const std::string& field) {
  const std::string text = call.filled(field).value_or("0");
  if (const auto count = parse_integer(text)) return *count;
  throw InputError{"`" + text + "` is not a whole number; write one like 3"};
}

Response post_settings_form(PageCall& call) {
  constexpr std::string_view kDropField = "drop_";
  SettingsChange change{.zone = call.filled("zone"), .slip_days = count_in_field(call, "slip_days")};
  for (const auto& [field, text] : call.form.fields)
    if (field.starts_with(kDropField))
      change.drop_lowest[field.substr(kDropField.size())] = count_in_field(call, field);
  const ShownSettings settings = change_settings(call.course, call.viewer, change);
  Messages news{"the settings are saved"};
  append(news, settings.warnings);
  if (!settings.moves.empty()) news.emplace_back(moves_text(settings.moves));
  call.notices.leave(call.session, news);
  return redirect("/settings");
}

}  // namespace

PageRoutes settings_pages() {
  return {{"GET", "/settings", Action::SetWork, get_settings_page},
          {"POST", "/settings", Action::SetWork, post_settings_form}};
}

}  // namespace judge::web
