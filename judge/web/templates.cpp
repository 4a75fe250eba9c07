#include "judge/web/templates.hpp"

#include <kainjow/mustache.hpp>

#include "judge/model/unicode.hpp"

namespace judge::web {
namespace {

namespace mustache = kainjow::mustache;

mustache::data data_of(const Object& values) {
  mustache::data object;
  for (const auto& [name, value] : values) {
    if (const auto* items = std::get_if<List>(&value.held)) {
      mustache::data list{mustache::data::type::list};
      for (const Object& item : *items) list.push_back(data_of(item));
      object.set(name, list);
    } else if (const auto* text = std::get_if<std::string>(&value.held)) {
      object.set(name, text->empty() ? mustache::data{false} : mustache::data{printable_lines(*text)});
    } else {
      object.set(name, std::get<bool>(value.held));
    }
  }
  return object;
}

}  // namespace

Templates::Templates(const Path& folder) {
  for (const Path& path : entries_of(folder)) files_[path.filename()] = read_file(path, kMiB);
}

std::string Templates::render(const std::string& name, const Object& values) const {
  mustache::data data = data_of(values);
  for (const auto& [file_name, text] : files_)
    if (file_name.ends_with(".html")) data.set("_" + file_name, mustache::partial{[&own = text] { return own; }});
  mustache::mustache page{file(name + ".html")};
  std::string html = page.render(data);
  if (!page.is_valid()) throw std::runtime_error{"the template " + name + " is broken: " + page.error_message()};
  return html;
}

}  // namespace judge::web
