#include "judge/web/problems/manage_views.hpp"

#include "judge/files/hash.hpp"
#include "judge/http/api.hpp"
#include "judge/http/problem_form.hpp"
#include "judge/model/unicode.hpp"
#include "judge/service/problems/changes.hpp"
#include "judge/service/problems/state.hpp"

namespace judge::web {
namespace {

constexpr Bytes kLongestTyped = 256 * kKiB;

std::string with_plain_line_ends(const std::string& text) { return replace_all(text, "\r\n", "\n"); }

/// A browser sends line ends back as CR LF.
Hash hash_of_typed(const std::string& text) { return hash_of(with_plain_line_ends(text)); }

/// A page spells out control characters and what is not UTF-8, so those would not come back as they were.
bool can_be_typed(const std::string& bytes) {
  if (bytes.size() > kLongestTyped) return false;
  const std::string text = with_plain_line_ends(bytes);
  return printable_lines(text) == text;
}

List manage_tabs(const std::string& problem, const std::string& current) {
  const std::vector<std::pair<std::string, std::string>> names{
      {"", "Overview"}, {"settings", "Statement"}, {"tests", "Tests"}, {"files", "Files"}, {"checks", "Checks"}};
  List tabs;
  for (const auto& [tab, label] : names)
    tabs.push_back({{"href", manage_link(problem, tab)}, {"label", label}, {"current", tab == current}});
  return tabs;
}

}  // namespace

std::string manage_link(const std::string& problem, const std::string& tab, const Fields& query) {
  Strings path{"problems", problem, "manage"};
  if (!tab.empty()) path.push_back(tab);
  return target_of(path, query);
}

std::string add_problem_link(const Fields& query) {
  Fields all = query;
  all["add"] = "1";
  return target_of({"problems", "new"}, all);
}

Object publishing_view(const ProblemState& state) {
  return {{"problem", state.id},
          {"works", state.problem.has_value()},
          {"published", state.state == Publishing::Published},
          {"in_progress", state.state == Publishing::InProgress},
          {"failed", state.state == Publishing::Failed},
          {"fault", state.error ? state.error->text : ""},
          {"changed_by", state.changed_by},
          {"stale", state.stale > 0 ? counted(state.stale, "verdict") : ""},
          {"manage_link", manage_link(state.id)}};
}

Response manage_page(const PageCall& call, const std::string& page, const std::string& tab, Object own) {
  const std::string& id = call.captured.at(0);
  const ProblemState state = problem_state(call.course, call.viewer, id);
  const std::string title = state.problem ? translated(state.problem->title, language_of(call)) : id;
  const bool is_in_course = !state.version.empty();
  const Object top{{"tabs", is_in_course ? manage_tabs(id, tab) : List{}},
                   {"in_course", is_in_course},
                   {"saved", !call.asked("saved").empty() && state.state == Publishing::Published},
                   {"preview_link", target_of({"problems", id}, {{"as", "student"}})},
                   {"needs_take_over", state.needs_take_over},
                   {"edits", may(call.viewer, Action::SetWork) && !state.needs_take_over},
                   {"on_overview", tab.empty()},
                   {"warnings", texts(state.warnings)}};
  return call.frame.page(page, title, with(with(publishing_view(state), top), std::move(own)));
}

Object sent_fields_view(const Fields& sent) {
  Object view;
  for (const auto& [name, value] : sent) view["sent_" + name] = with_plain_line_ends(value);
  return view;
}

Object form_error_view(const InputError& error) { return {{"text", error.what()}}; }

Response with_status_of(const InputError& error, Response page) {
  page.status = http::fault_of(error, [](const Message&) {}).status;
  return page;
}

Object ProblemForm::field(const std::string& name, const std::string& label, const std::string& present) {
  present_[name] = {.label = label, .text = present};
  const Fields& sent = call_.form.fields;
  const bool is_typed = can_be_typed(present);
  return {{"field", name},
          {"typed", is_typed},
          {"size", format_size(present.size())},
          {"value", is_typed ? with_plain_line_ends(sent.contains(name) ? sent.at(name) : present) : ""},
          {"was", sent.contains("was_" + name) ? sent.at("was_" + name) : hash_of_typed(present)}};
}

void ProblemForm::touch(const std::string& name) {
  const auto& [label, text] = present_.at(name);
  if (call_.form.field("was_" + name) == hash_of_typed(text) || call_.form.field("overwrite") == version_) return;
  clashes_.push_back(
      {{"label", label},
       {"theirs", can_be_typed(text) ? with_plain_line_ends(text) : "(" + format_size(text.size()) + ")"}});
}

std::optional<std::string> ProblemForm::changed(const std::string& name) {
  if (!call_.form.fields.contains(name)) return {};
  std::string typed = call_.form.field(name);
  const Hash hash = hash_of_typed(typed);
  if (hash == call_.form.field("was_" + name) || hash == hash_of_typed(present_.at(name).text)) return {};
  touch(name);
  return typed;
}

std::optional<std::string> ProblemForm::changed_line(const std::string& name) {
  const auto typed = changed(name);
  if (!typed) return {};
  return std::string{trim(*typed)};
}

std::optional<std::string> ProblemForm::changed_text(const std::string& name) {
  if (const File* chosen = call_.form.file(name + "_file")) {
    touch(name);
    return chosen->bytes;
  }
  const auto typed = changed(name);
  if (!typed) return {};
  return http::as_text_file(*typed);
}

Response ProblemForm::save(const std::function<ProblemEdit()>& edit, const std::string& next,
                           const std::function<Response(Object error)>& page) try {
  ProblemEdit wanted = edit();
  if (!clashes_.empty())
    throw InputError{"somebody else has changed this since you opened the page, so nothing was saved",
                     Refusal::Conflict};
  wanted.version = version_;
  // The request waits, since only its page still has what was typed.
  await_change(call_.course,
               start_editing_problem(call_.course, call_.viewer, call_.captured.at(0), std::move(wanted)));
  return redirect(next);
} catch (const InputError& error) {
  const Object clash{{"clashes", clashes_}, {"overwrite", clashes_.empty() ? "" : version_}};
  return with_status_of(error, page(with(form_error_view(error), clash)));
}

}  // namespace judge::web
