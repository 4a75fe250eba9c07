#include "judge/files/yaml_edit.hpp"

#include "judge/model/errors.hpp"
#include "judge/model/unicode.hpp"

namespace judge {
namespace {

using YamlValues = std::vector<std::pair<std::string, std::string>>;

YamlValues top_values_of(const Yaml& root) {
  YamlValues values;
  for (const Yaml& entry : root.entries()) values.emplace_back(entry.key(), yaml_on_one_line(entry));
  return values;
}

bool is_blank_or_comment(const std::string& line) { return trim(line).empty() || trim(line).starts_with('#'); }

bool continues_value(const std::string& line) {
  return is_blank_or_comment(line) || is_space(line.front()) || line.starts_with("- ");
}

std::string with_lines_replaced(const std::string& text, const std::string& key, const std::string& line) {
  Strings lines = lines_of(text);
  const auto first = std::ranges::find_if(lines, [&](const std::string& own) { return own.starts_with(key + ":"); });
  if (first == lines.end()) {
    lines.push_back(line);
    return join(lines, "\n") + "\n";
  }
  auto end = std::find_if_not(first + 1, lines.end(), continues_value);
  while (is_blank_or_comment(*(end - 1))) --end;  // Those are about the next key.
  *first = line;
  lines.erase(first + 1, end);
  return join(lines, "\n") + "\n";
}

bool has_top_values(const std::string& text, const YamlValues& wanted) try {
  return top_values_of(Yaml::parse_typed(text, "")) == wanted;
} catch (const InputError&) {
  return false;
}

}  // namespace

std::string yaml_text(const std::string& text) {
  const auto is_plain = [](char c) { return is_letter(c) || is_digit(c) || has("_-./", std::string_view{&c, 1}); };
  const bool starts_plainly = !text.empty() && (is_letter(text.front()) || is_digit(text.front()));
  if (starts_plainly && std::ranges::all_of(text, is_plain) && lower(text) != "null") return text;
  std::string quoted = replace_all(replace_all(valid_utf8(text), "\\", "\\\\"), "\"", "\\\"");
  quoted = replace_all(replace_all(std::move(quoted), "\n", "\\n"), "\t", "\\t");
  return '"' + printable(quoted) + '"';
}

std::string yaml_on_one_line(const Yaml& value) {
  if (value.is_scalar()) return yaml_text(value.text());
  Strings parts;
  if (value.is_list()) {
    for (const Yaml& item : value.items()) parts.push_back(yaml_on_one_line(item));
    return "[" + join(parts, ", ") + "]";
  }
  if (!value.is_map()) return "null";
  for (const Yaml& entry : value.entries()) parts.push_back(yaml_text(entry.key()) + ": " + yaml_on_one_line(entry));
  return "{" + join(parts, ", ") + "}";
}

std::string with_yaml_key(const std::string& text, const std::string& file, const std::string& key,
                          const std::string& value) {
  const std::string line = key + ": " + value;
  const auto changed = top_values_of(Yaml::parse_typed(line, file)).at(0);
  YamlValues wanted = top_values_of(Yaml::parse_typed(text, file));
  if (const auto own = std::ranges::find(wanted, key, &YamlValues::value_type::first); own != wanted.end())
    *own = changed;
  else
    wanted.push_back(changed);

  if (std::string edited = with_lines_replaced(text, key, line); has_top_values(edited, wanted)) return edited;
  std::string anew;
  for (const auto& [name, own] : wanted) anew.append(yaml_text(name)).append(": ").append(own).append("\n");
  return anew;
}

}  // namespace judge
