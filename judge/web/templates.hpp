#pragma once

#include <map>
#include <string>
#include <variant>
#include <vector>

#include "judge/files/io.hpp"

namespace judge::web {

struct Value;
using Object = std::map<std::string, Value>;
using List = std::vector<Object>;

/// What a template is filled with. Empty text counts as false.
struct Value {
  Value() = default;
  Value(std::string text) : held{std::move(text)} {}
  Value(const char* text) : held{std::string{text}} {}
  Value(bool flag) : held{flag} {}
  Value(std::integral auto number) : held{std::to_string(number)} {}
  Value(double number) : held{format_score(number)} {}
  Value(List items) : held{std::move(items)} {}
  /// As a list of one, so that a section enters it.
  Value(Object members) : held{List{std::move(members)}} {}

  std::variant<bool, std::string, List> held;
};

/// The Mustache templates and other files of a folder. `{{name}}` is escaped; `{{> _name.html}}` is another template.
class Templates {
 public:
  explicit Templates(const Path& folder);

  [[nodiscard]] std::string render(const std::string& name, const Object& values) const;
  [[nodiscard]] const std::string& file(const std::string& name) const { return files_.at(name); }

 private:
  std::map<std::string, std::string> files_;
};

}  // namespace judge::web
