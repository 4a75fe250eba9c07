// Editing a problem's title, statement and limits, and any of its files.
#include "judge/files/encoding.hpp"
#include "judge/service/problems/state.hpp"
#include "judge/web/problems/manage_views.hpp"

namespace judge::web {
namespace {

/// Those that it has, or one in no stated language. A form that is sent back keeps those that it had.
Translations languages_in_form(const PageCall& call, Translations texts, const std::string& prefix) {
  for (const auto& [name, value] : call.form.fields)
    if (name.starts_with(prefix)) texts.try_emplace(name.substr(prefix.size()));
  if (texts.empty()) texts[""];
  return texts;
}

List translated_fields(ProblemForm& form, const Translations& texts, const std::string& name) {
  const std::string prefix = name + "_";
  List fields;
  for (const auto& [code, text] : texts)
    fields.push_back(with(form.field(prefix + code, "The " + name, text), {{"code", code}}));
  return fields;
}

Response answer_settings(PageCall& call) {
  const std::string& id = call.captured.at(0);
  const ProblemSource source = problem_source(call.course, call.viewer, id);
  const Translations titles = languages_in_form(call, source.title, "title_");
  const Translations statements = languages_in_form(call, source.statement, "statement_");
  ProblemForm form{call, source.version};
  const Object values{{"has_form", source.edits_settings || !call.form.fields.empty()},
                      {"unreadable", source.error ? source.error->text : ""},
                      {"files_link", manage_link(id, "files")},
                      {"titles", translated_fields(form, titles, "title")},
                      {"statements", translated_fields(form, statements, "statement")},
                      {"is_package", source.format == ProblemFormat::Icpc},
                      {"time", form.field("time", "The time limit", source.time)},
                      {"memory", form.field("memory", "The memory limit", source.memory)}};
  const auto page = [&](Value error) {
    return manage_page(call, "manage-settings", "settings", with(values, {{"error", std::move(error)}}));
  };
  if (call.request.method == "GET") return page(false);

  const auto edit = [&] {
    ProblemEdit wanted{.time = form.changed_line("time").value_or(""),
                       .memory = form.changed_line("memory").value_or("")};
    for (const auto& [code, title] : titles)
      if (const auto changed = form.changed_line("title_" + code)) wanted.title[code] = *changed;
    for (const auto& [code, statement] : statements)
      if (const auto changed = form.changed_text("statement_" + code)) wanted.statement[code] = *changed;
    return wanted;
  };
  return form.save(edit, manage_link(id, "settings", {{"saved", "1"}}), page);
}

bool has_source_file(const ProblemSource& source, const std::string& name) {
  return std::ranges::count(source.files, name, &ProblemSource::Entry::name) > 0;
}

std::string format_in_words(ProblemFormat format) {
  switch (format) {
    case ProblemFormat::Own: return "It is in the judge's own format.";
    case ProblemFormat::Icpc: return "It is an ICPC package, and stays one.";
    case ProblemFormat::Polygon: return "It is a Polygon package, and stays one: its settings are in problem.xml.";
    case ProblemFormat::Hydro: return "It is a Hydro package, and stays one: its settings are in config.yaml.";
    case ProblemFormat::Plain: return "It is a bare folder of tests.";
    case ProblemFormat::Coursework: return "It is another system's exercise or autograder, and stays one.";
    case ProblemFormat::None: break;
  }
  return "These files are no problem as they are.";
}

ProblemEdit added_files_in(const PageCall& call, const ProblemSource& source) {
  if (call.form.files.empty()) throw InputError{"choose the files to add"};
  ProblemEdit edit;
  for (const File& file : call.form.files) {
    const std::string name = clean_name((Path{call.filled("into").value_or("")} / file.name).native());
    if (has_source_file(source, name) && !call.filled("replace"))
      throw InputError{"there is already a file `" + name + "`; tick the box to replace it", Refusal::Conflict};
    edit.files.push_back({.name = name, .bytes = file.bytes});
  }
  return edit;
}

Response answer_files(PageCall& call) {
  const std::string& id = call.captured.at(0);
  const ProblemSource source = problem_source(call.course, call.viewer, id);
  List rows;
  for (const auto& [name, size] : source.files)
    rows.push_back({{"name", name}, {"size", format_size(size)}, {"href", manage_link(id, "file", {{"name", name}})}});
  const auto page = [&](Value error) {
    return manage_page(call, "manage-files", "files",
                       {{"files", rows},
                        {"format", format_in_words(source.format)},
                        {"unreadable", source.error ? source.error->text : ""},
                        {"into", call.form.field("into")},
                        {"error", std::move(error)}});
  };
  if (call.request.method == "GET") return page(false);
  return ProblemForm{call, source.version}.save([&] { return added_files_in(call, source); },
                                                manage_link(id, "files", {{"saved", "1"}}), page);
}

/// One that does not exist yet starts empty.
Response answer_file(PageCall& call) {
  const std::string& id = call.captured.at(0);
  const std::string name = call.asked("name");
  if (name.empty()) return redirect(manage_link(id, "files"));
  if (!call.asked("download").empty())
    return file_download(Path{name}.filename(), "application/octet-stream",
                         problem_file(call.course, call.viewer, id, name));
  const ProblemSource source = problem_source(call.course, call.viewer, id);
  const bool exists = has_source_file(source, name);
  ProblemForm form{call, source.version};
  const Object values{
      {"name", name},
      {"exists", exists},
      {"action", manage_link(id, "file", {{"name", name}})},
      {"content", with(form.field("text", name, exists ? problem_file(call.course, call.viewer, id, name) : ""),
                       {{"label", "Its text"},
                        {"rows", 24},
                        {"download", exists ? manage_link(id, "file", {{"name", name}, {"download", "1"}}) : ""}})}};
  const auto page = [&](Value error) {
    return manage_page(call, "manage-file", "files", with(values, {{"error", std::move(error)}}));
  };
  if (call.request.method == "GET") return page(false);

  const bool removes = call.filled("remove").has_value();
  const auto edit = [&]() -> ProblemEdit {
    if (removes) {
      form.touch("text");
      return {.remove = {name}};
    }
    const auto text = form.changed_text("text");
    if (!text && exists) return {};
    return {.files = {{.name = name, .bytes = text.value_or("")}}};
  };
  const std::string next =
      removes ? manage_link(id, "files", {{"saved", "1"}}) : manage_link(id, "file", {{"name", name}, {"saved", "1"}});
  return form.save(edit, next, page);
}

}  // namespace

PageRoutes problem_edit_pages() {
  return {{"GET", "/problems/{id}/manage/settings", Action::ReadSecrets, answer_settings},
          {"POST", "/problems/{id}/manage/settings", Action::SetWork, answer_settings},
          {"GET", "/problems/{id}/manage/files", Action::ReadSecrets, answer_files},
          {"POST", "/problems/{id}/manage/files", Action::SetWork, answer_files, http::kMaxBatchBody},
          {"GET", "/problems/{id}/manage/file", Action::ReadSecrets, answer_file},
          {"POST", "/problems/{id}/manage/file", Action::SetWork, answer_file, http::kMaxBatchBody}};
}

}  // namespace judge::web
