// The list of submissions, with its filters.
#include "judge/model/filter_text.hpp"
#include "judge/service/people/users.hpp"
#include "judge/service/submissions/query.hpp"
#include "judge/web/site_views.hpp"

namespace judge::web {
namespace {

/// A form sends its empty fields too, and has one `pick` for `best` and `latest`.
FilterText filter_text(Fields fields) {
  fields.erase("page");
  std::erase_if(fields, [](const auto& field) { return trim(field.second).empty(); });
  if (const auto pick = fields.extract("pick")) fields[pick.mapped()] = "true";
  return fields;
}

int64_t asked_page(const PageCall& call) {
  const std::string text{trim(call.asked("page"))};
  if (text.empty()) return 1;
  const auto number = parse_integer(text);
  if (!number || *number < 1) throw InputError{"`page` takes a whole number from 1 up, not `" + text + "`"};
  return *number;
}

/// The form as it was filled in, whether or not that makes a filter.
Object filter_form_view(const PageCall& call, FilterText text) {
  const auto is_on = [&](const std::string& name) { return http::take_switch(text, name); };
  const auto offering = [&](Strings values, const std::string& field) {
    const std::string chosen = call.asked(field);
    if (!chosen.empty() && !contains(values, chosen)) values.push_back(chosen);
    return choices(values, chosen);
  };
  Strings problems;
  for (const auto& [id, title] : problem_titles(call)) problems.push_back(id);
  const auto verdict = parse_name<Verdict>(call.asked("verdict"));
  std::string pick;
  for (const char* name : {"best", "latest"})
    if (is_on(name)) pick = name;
  const bool knows_people = may(call.viewer, Action::ReadUsers);
  const List sections =
      knows_people ? section_choices(list_sections(call.course, call.viewer), call.asked("section")) : List{};
  const std::string local_now = format_local_time(call.course.clock(), call.zone);
  return {{"user_filter", call.asked("user")},
          {"batch_filter", call.asked("batch")},
          {"since", call.asked("since")},
          {"until", call.asked("until")},
          {"filter_zone", local_now.substr(local_now.rfind(' ') + 1)},
          {"problems", offering(problems, "problem")},
          {"assignments", offering(assignment_names(call), "assignment")},
          {"has_sections", !sections.empty()},
          {"sections", sections},
          {"verdicts", choices(all_names<Verdict>(), verdict ? name_of(*verdict) : "")},
          {"picks", choices({"best", "latest"}, pick)},
          {"unmarked_filter", is_on("unmarked")}};
}

/// For site-pager.html.
Object pager_view(const NumberedPage& found, FilterText text) {
  text.erase("cursor");
  List fields;
  for (const auto& [name, value] : text) fields.push_back({{"name", name}, {"value", value}});
  const auto link_to = [&](int64_t number) {
    if (number < 1 || number > found.pages || number == found.number) return std::string{};
    Fields query = text;
    query["page"] = std::to_string(number);
    return target_of({"submissions"}, query);
  };
  return {{"number", found.number},
          {"pages", found.pages},
          {"kept", std::move(fields)},
          {"newest", link_to(1)},
          {"newer", link_to(found.number - 1)},
          {"older", link_to(found.number + 1)},
          {"oldest", link_to(found.pages)}};
}

Object found_view(const PageCall& call, const FilterText& text) {
  constexpr int64_t kRows = 50;
  Filter filter = call.filter(text);
  filter.limit.reset();
  const NumberedPage found = list_numbered_page(call.course, call.viewer, filter, asked_page(call), kRows);
  const List rejudged = filter_fields(filter);
  return {{"filtered", !rejudged.empty()},
          {"fields", rejudged},
          {"warnings", texts(found.page.warnings)},
          {"has_rows", found.total > 0},
          {"amount", counted(static_cast<size_t>(found.total), "submission")},
          {"first_row", found.before + 1},
          {"last_row", std::min(found.before + kRows, found.total)},
          {"rows", submission_rows(found.page, call.zone)},
          {"pager", found.pages > 1 ? Value{pager_view(found, text)} : Value{}}};
}

Response get_list(PageCall& call) {
  const FilterText text = filter_text(call.request.query);
  const Object form = filter_form_view(call, text);
  try {
    return call.frame.page("submissions", "Submissions", with(form, found_view(call, text)));
  } catch (const InputError& error) {
    return page_with_error(call, "submissions", "Submissions", with(form, {{"filtered", true}}), error);
  }
}

}  // namespace

PageRoutes list_pages() { return {{"GET", "/submissions", Action::ReadSubmissions, get_list}}; }

}  // namespace judge::web
