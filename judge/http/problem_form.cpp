#include "judge/http/problem_form.hpp"

#include "judge/http/route.hpp"
#include "judge/model/errors.hpp"
#include "judge/model/unicode.hpp"

namespace judge::http {

ProblemUpload problem_upload_in(Form form) {
  const auto line = [&](const char* name) { return std::string{trim(form.field(name))}; };
  ProblemUpload upload{.id = line("id"),
                       .title = line("title"),
                       .statement = as_text_file(form.field("statement")),
                       .encoding = line("encoding"),
                       .time = line("time"),
                       .memory = line("memory"),
                       .replace = take_switch(form.fields, "replace")};
  const std::map<std::string, Files*> places{
      {"file", &upload.files}, {"folder", &upload.files}, {"solution", &upload.solution}, {"inputs", &upload.inputs}};
  for (size_t i = 0; i < form.files.size(); ++i) {
    const auto place = places.find(form.file_fields.at(i));
    if (place == places.end())
      throw InputError{"files go into `file`, `solution` or `inputs`, not `" + printable(form.file_fields.at(i)) + "`"};
    place->second->push_back(std::move(form.files.at(i)));
  }
  if (!line("sample").empty())
    upload.inputs.push_back({.name = "sample.in", .bytes = as_text_file(form.field("sample"))});
  return upload;
}

std::string as_text_file(const std::string& typed) {
  const std::string text = replace_all(typed, "\r\n", "\n");
  return text.empty() || text.ends_with('\n') ? text : text + "\n";
}

}  // namespace judge::http
