// A problem's tests: the list, with its samples and a form for a new one, and each of them.
#include "judge/http/problem_form.hpp"
#include "judge/service/problems/state.hpp"
#include "judge/web/problems/manage_views.hpp"

namespace judge::web {
namespace {

bool has_test_page(const ProblemSource& source, const ProblemSource::Test& test) {
  return !test.input.empty() || (source.edits_tests && !test.generated);
}

List source_test_rows(const std::string& id, const ProblemSource& source) {
  std::map<std::string, std::string> sizes;
  for (const auto& [name, size] : source.files) sizes[name] = format_size(size);
  List rows;
  for (const ProblemSource::Test& test : source.tests) {
    const bool is_answered =
        test.answer.empty() && source.has_reference && (test.generated || has_test_page(source, test));
    rows.push_back({{"name", test.name},
                    {"sample", test.sample},
                    {"href", has_test_page(source, test) ? manage_link(id, "test", {{"name", test.name}}) : ""},
                    {"input_size", test.generated ? "generated" : sizes[test.input]},
                    {"answer_size", is_answered ? "by the reference" : sizes[test.answer]}});
  }
  return rows;
}

std::string typed_or_chosen(const PageCall& call, const std::string& name) {
  const File* chosen = call.form.file(name + "_file");
  if (chosen && call.filled(name)) throw InputError{"type the " + name + " or choose its file, but not both"};
  return chosen ? chosen->bytes : http::as_text_file(call.form.field(name));
}

TestEdit test_edit_in(const PageCall& call) {
  if (call.form.fields.contains("show")) return {.name = call.form.field("show"), .sample = true};
  if (call.form.fields.contains("hide")) return {.name = call.form.field("hide"), .sample = false};
  const bool is_sample = call.filled("sample").has_value();
  TestEdit test{.name = call.filled("name").value_or(""),
                .add = true,
                .group = is_sample ? std::nullopt : call.filled("group"),
                .input = typed_or_chosen(call, "input"),
                .answer = typed_or_chosen(call, "answer"),
                .sample = is_sample};
  if (test.input->empty() && test.answer->empty()) throw InputError{"type the test's input, or choose its file"};
  return test;
}

Response answer_tests(PageCall& call) {
  const std::string& id = call.captured.at(0);
  const ProblemSource source = problem_source(call.course, call.viewer, id);
  const std::string group = call.filled("group").value_or(source.groups.empty() ? "" : source.groups.back());
  Object values{{"tests", source_test_rows(id, source)},   {"edits_tests", source.edits_tests},
                {"has_reference", source.has_reference},   {"has_groups", !source.groups.empty()},
                {"groups", choices(source.groups, group)}, {"unreadable", source.error ? source.error->text : ""},
                {"files_link", manage_link(id, "files")}};
  values = with(sent_fields_view(call.form.fields), std::move(values));
  const auto page = [&](Value error) {
    const std::string form = call.form.fields.contains("input") ? "add_error" : "list_error";
    return manage_page(call, "manage-tests", "tests", with(values, {{form, Object{{"error", std::move(error)}}}}));
  };
  if (call.request.method == "GET") return page(false);
  return ProblemForm{call, source.version}.save([&] { return ProblemEdit{.tests = {test_edit_in(call)}}; },
                                                manage_link(id, "tests", {{"saved", "1"}}), page);
}

Object test_part_view(const PageCall& call, ProblemForm& form, const std::string& part, const std::string& file) {
  const std::string& id = call.captured.at(0);
  const std::string present = file.empty() ? "" : problem_file(call.course, call.viewer, id, file);
  return with(form.field(part, "The " + part, present),
              {{"label", "The " + part},
               {"rows", 12},
               {"download", file.empty() ? "" : manage_link(id, "file", {{"name", file}, {"download", "1"}})}});
}

Response answer_test(PageCall& call) {
  const std::string& id = call.captured.at(0);
  const std::string name = call.asked("name");
  const ProblemSource source = problem_source(call.course, call.viewer, id);
  if (source.error) throw InputError{*source.error, Refusal::BrokenProblem};
  const auto test = std::ranges::find(source.tests, name, &ProblemSource::Test::name);
  if (test == source.tests.end() || !has_test_page(source, *test))
    throw InputError{id + " has no test `" + name + "` to edit; it may have been removed", Refusal::NotFound};

  ProblemForm form{call, source.version};
  const Object values{{"name", name},
                      {"sample", test->sample},
                      {"edits_tests", source.edits_tests},
                      {"has_reference", source.has_reference},
                      {"action", manage_link(id, "test", {{"name", name}})},
                      {"parts", List{test_part_view(call, form, "input", test->input),
                                     test_part_view(call, form, "answer", test->answer)}}};
  const auto page = [&](Value error) {
    return manage_page(call, "manage-test", "tests", with(values, {{"error", std::move(error)}}));
  };
  if (call.request.method == "GET") return page(false);

  const auto edit = [&]() -> ProblemEdit {
    if (!call.filled("remove"))
      return {.tests = {{.name = name, .input = form.changed_text("input"), .answer = form.changed_text("answer")}}};
    form.touch("input");
    form.touch("answer");
    return {.tests = {{.name = name, .remove = true}}};
  };
  return form.save(edit, manage_link(id, "tests", {{"saved", "1"}}), page);
}

}  // namespace

PageRoutes problem_test_pages() {
  return {{"GET", "/problems/{id}/manage/tests", Action::ReadSecrets, answer_tests},
          {"POST", "/problems/{id}/manage/tests", Action::SetWork, answer_tests, http::kMaxBatchBody},
          {"GET", "/problems/{id}/manage/test", Action::ReadSecrets, answer_test},
          {"POST", "/problems/{id}/manage/test", Action::SetWork, answer_test, http::kMaxBatchBody}};
}

}  // namespace judge::web
