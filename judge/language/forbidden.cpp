#include "judge/language/forbidden.hpp"

#include <fmt/core.h>

#include <boost/regex.hpp>

#include "judge/language/adapt.hpp"
#include "judge/language/outline.hpp"

namespace judge {
namespace {

using UsesByLine = std::set<std::pair<int, std::string>>;

/// C joins a line that ends in a backslash to the next, even within a word. The lines that follow keep their numbers.
std::string with_lines_joined(std::string_view source) {
  std::string joined;
  size_t owed = 0;
  for (const std::string& line : split(source, '\n')) {
    const bool goes_on = line.ends_with('\\');
    joined += goes_on ? line.substr(0, line.size() - 1) : line + std::string(owed + 1, '\n');
    owed = goes_on ? owed + 1 : 0;
  }
  return joined;
}

bool brings_in(const std::string& import, const std::string& forbidden, Syntax syntax) {
  if (import == forbidden) return true;
  if (syntax != Syntax::C) return import.starts_with(forbidden + ".") || import.starts_with(forbidden + "/");
  if (import.starts_with("bits/"))
    return is_standard_header(forbidden);  // Such as <bits/stdc++.h>, which has them all.
  // <cmath> and <math.h> are one header.
  const auto in_c = [](const std::string& name) { return name.starts_with('c') ? name.substr(1) + ".h" : name; };
  return in_c(import) == forbidden || import == in_c(forbidden);
}

void find_forbidden_imports(const std::string& source, Syntax syntax, const Outline& outline, const Strings& forbidden,
                            UsesByLine& uses) {
  for (const Mention& import : outline.imports)
    for (const std::string& name : forbidden) {
      if (import.dead || !brings_in(import.name, name, syntax)) continue;
      const auto line = std::ranges::count(std::string_view{source}.substr(0, import.at), '\n') + 1;
      const std::string through = import.name == name ? "" : ", and " + import.name + " has it";
      uses.emplace(line, fmt::format("this problem forbids {} `{}`{}", syntax == Syntax::C ? "including" : "importing",
                                     name, through));
    }
}

/// A name may have several tokens, as `std::sort` and `Arrays.sort` do.
bool is_spelt_at(const TokenList& code, size_t at, const std::vector<Token>& name) {
  for (size_t i = 0; i < name.size(); ++i)
    if (code[at + i] != name[i].text) return false;
  return !name.empty();
}

/// Java needs no import, so a class counts wherever its whole name stands. With `import java.util.*`, its last part
/// does.
void find_forbidden_classes(const std::string& source, const Strings& forbidden, UsesByLine& uses) {
  const TokenList code{tokenise(source, Syntax::Java)};
  const auto line_with = [&](const std::string& text) -> std::optional<int> {
    const std::vector<Token> wanted = tokenise(text, Syntax::Java);
    for (size_t at = 0; at < code.size(); ++at)
      if (is_spelt_at(code, at, wanted)) return code.line(at);
    return {};
  };
  for (const std::string& name : forbidden) {
    const size_t last_part = name.rfind('.') + 1;
    std::optional<int> line = line_with(name.ends_with(".*") ? name.substr(0, last_part) : name);
    if (!line && line_with("import " + name.substr(0, last_part) + "*")) line = line_with(name.substr(last_part));
    if (line) uses.emplace(*line, "this problem forbids importing `" + name + "`");
  }
}

/// Whether it is the `sort` of `std::sort`, where that needs no `std::`.
bool is_unqualified_at(const TokenList& code, size_t at, const std::string& name) {
  constexpr std::string_view kStd = "std::";
  if (!name.starts_with(kStd) || code[at] != name.substr(kStd.size()) || is_among(code[at - 1], ". -> :: :"))
    return false;
  const std::vector<Token> directive = tokenise("using namespace std", Syntax::C);
  for (size_t before = 0; before < at; ++before)
    if (is_spelt_at(code, before, directive)) return true;
  return false;
}

void find_forbidden_names(std::string_view source, Syntax syntax, int first_line, const Strings& forbidden,
                          UsesByLine& uses) {
  static const boost::regex kField{R"(\{([^{}]*)\})"};
  const TokenList code{tokenise(source, syntax)};
  for (const std::string& name : forbidden) {
    const std::vector<Token> wanted = tokenise(name, syntax);
    for (size_t at = 0; at < code.size(); ++at) {
      const bool is_header_name = code[at - 1] == "<" && code[at - 2] == "include";
      if ((is_spelt_at(code, at, wanted) || is_unqualified_at(code, at, name)) && !is_header_name)
        uses.emplace(first_line + code.line(at) - 1, "this problem forbids `" + name + "`");
    }
  }
  if (syntax != Syntax::Python) return;
  // The fields of an f-string are code.
  for (size_t at = 0; at < code.size(); ++at) {
    const std::string text{code[at]};
    const std::string prefix =
        lower(code.is_name(at - 1) ? code[at - 1] : "") + lower(text.substr(0, text.find_first_of("'\"")));
    if (!code.is_text(at) || !is_among(prefix, "f fr rf")) continue;
    for (boost::sregex_iterator field{text.begin(), text.end(), kField}, end; field != end; ++field)
      find_forbidden_names((*field)[1].str(), syntax, first_line + code.line(at) - 1, forbidden, uses);
  }
}

/// `language` is null for a header.
UsesByLine uses_in(const File& file, const Language* language, const TaskRules& rules) {
  const Syntax syntax = language ? syntax_of(*language) : Syntax::C;
  const std::string source =
      syntax == Syntax::C ? with_lines_joined(file.bytes) : plain_for_tokens(file.bytes, *language);
  const Outline outline = language ? outline_of(source, *language) : outline_of_header(source);
  UsesByLine uses;
  if (syntax == Syntax::Java)
    find_forbidden_classes(source, rules.forbidden_includes, uses);
  else
    find_forbidden_imports(source, syntax, outline, rules.forbidden_includes, uses);
  Strings names = rules.forbidden_names;
  if (language && language->secondary) {
    // Their outlines have only the last part of a name such as `Data.List`.
    Strings modules = rules.forbidden_includes;
    std::erase_if(modules, [](const std::string& module) { return !has(module, ".") && !has(module, "::"); });
    append(names, modules);
    for (std::string& name : names) name = plain_for_tokens(std::move(name), *language);
  }
  find_forbidden_names(source, language ? syntax_of_tokens(*language) : syntax, /*first_line=*/1, names, uses);
  return uses;
}

}  // namespace

std::string forbidden_uses(const Layout& layout, const Languages& languages, const TaskRules& rules) {
  constexpr size_t kMostListed = 20;
  if (rules.forbidden_includes.empty() && rules.forbidden_names.empty()) return "";
  Strings lines;
  for (const File& file : layout.files) {
    if (!contains(layout.own_code, file.name)) continue;
    const UsesByLine uses = uses_in(file, languages.of_file(file.name), rules);
    for (const auto& [line, use] : uses)
      if (lines.size() < kMostListed)
        lines.push_back(fmt::format("{}:{}: {}", layout.original_name(file.name), line, use));
  }
  return join(lines, "\n");
}

}  // namespace judge
