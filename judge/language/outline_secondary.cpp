// The outlines of the bundled secondary languages, but for TypeScript, which has JavaScript's.
#include <boost/regex.hpp>
#include <map>
#include "judge/language/outline.hpp"
#include "judge/language/project.hpp"

namespace judge {
namespace {

/// Each member is a list of words.
struct FamilyWords {
  std::string_view family;
  std::string_view reading;   ///< They read standard input.
  std::string_view printing;  ///< A script with none of these only defines things, unless it reads.
  std::string_view loading;   ///< The name of another source follows.
  std::string_view testing;   ///< They belong to a framework for unit tests.
};

constexpr std::array<FamilyWords, 9> kFamilyWords{{
    {.family = "csharp", .reading = "ReadLine ReadToEnd OpenStandardInput", .testing = "NUnit Xunit TestMethod"},
    {.family = "kotlin", .reading = "readLine readln readlnOrNull", .testing = "junit"},
    {.family = "haskell",
     .reading = "getLine getContents interact readLn getChar",
     .loading = "import",
     .testing = "HUnit Hspec QuickCheck"},
    {.family = "ruby",
     .reading = "gets readline readlines STDIN $stdin ARGF",
     .printing = "puts print printf p pp putc STDOUT $stdout",
     .loading = "require require_relative load",
     .testing = "Minitest RSpec"},
    {.family = "php",
     .reading = "STDIN readline",
     .printing = "echo print printf print_r STDOUT",
     .testing = "PHPUnit"},
    {.family = "perl", .reading = "STDIN", .printing = "print printf say", .loading = "use require"},
    {.family = "lua", .reading = "read lines", .printing = "print write", .loading = "require"},
    {.family = "bash",
     .reading = "read mapfile readarray awk bc cat cut grep paste sed sort tac tr wc xargs",
     .printing = "echo printf"},
    {.family = "r", .reading = "stdin readline", .printing = "cat print writeLines write"},
}};

bool is_path_token(const TokenList& words, size_t at) {
  if (at >= words.size() || words.is_text(at)) return false;
  return words.tokens[at].kind != Token::Kind::Symbol || is_among(words[at], ". / -");
}

/// The names of files that stand without quotes, as `lib/io.sh` does in a shell's line.
std::vector<Mention> unquoted_file_names(std::string_view source, const TokenList& words) {
  constexpr size_t kLongestPath = 260;
  std::vector<Mention> names;
  size_t next = 0;
  while (next < words.size() && names.size() < Outline::kMostMentions) {
    const size_t first = next++;
    if (!is_path_token(words, first)) continue;
    while (is_path_token(words, next) && words[next].begin() == words[next - 1].end()) ++next;
    const std::string_view name{words[first].begin(), words[next - 1].end()};
    if (name.size() <= kLongestPath && Path{name}.has_extension()) names.push_back(mention_of(source, name));
  }
  return names;
}

/// The last part of the module's name that starts here, as in `"lib/maths"`, `Lib::Maths` or `qualified Lib.Maths`.
std::string module_named_at(const TokenList& words, size_t at) {
  if (is_among(words[at], "( qualified")) ++at;
  if (words.is_text(at)) {
    const std::string_view text = words.inside(at);
    return std::string{text.substr(text.find_last_of("/.") + 1)};
  }
  while (words.is_name(at)) {
    if (words[at + 1] == "." && words.is_name(at + 2))
      at += 2;
    else if (words.spell(at + 1, {":", ":"}) && words.is_name(at + 3))
      at += 3;
    else
      return std::string{words[at]};
  }
  return "";
}

void note_named_sources(const Language& language, Outline& outline) {
  for (const Mention& text : outline.texts)
    if (language.is_source(text.name)) outline.imports.push_back({.name = bare_name(text.name)});
}

bool starts_line(const TokenList& words, size_t at) { return words.line(at - 1) != words.line(at); }

std::string dotted_name_at(const TokenList& words, size_t at) {
  std::string name{words[at]};
  for (; words[at + 1] == "." && words.is_name(at + 2); at += 2) name.append(".").append(words[at + 2]);
  return name;
}

void outline_csharp(const TokenList& words, Outline& outline) {
  outline.open_ended = true;
  for (size_t i = 0; i < words.size(); ++i)
    outline.has_main |= words.spell(i, {"Main", "("}) && is_among(words[i - 1], "void int Int32 Task >");
}

/// `main_class` stays empty if `main` is in the class that is named after the file.
void outline_kotlin(const TokenList& words, Outline& outline) {
  outline.open_ended = true;
  std::string class_of_file;
  std::string outer_class;
  int depth = 0;
  for (size_t i = 0; i < words.size(); ++i) {
    depth += change_of_depth(words[i]);
    outline.reads_input |= words.spell(i, {"`", "in", "`"});
    if (words[i] == "package" && outline.package.empty()) outline.package = dotted_name_at(words, i + 1);
    if (words.spell(i, {"file", ":", "JvmName", "("})) class_of_file = words.inside(i + 4);
    if (depth == 0 && is_among(words[i], "class object") && words.is_name(i + 1)) outer_class = words[i + 1];
    if (!words.spell(i, {"fun", "main", "("}) || (outline.has_main && depth > 0)) continue;
    outline.has_main = true;
    outline.main_class = depth > 0 ? outer_class : class_of_file;
  }
}

void outline_haskell(const TokenList& words, Outline& outline) {
  for (size_t i = 0; i < words.size(); ++i) {
    if (words[i] == "module" && starts_line(words, i) && outline.main_class.empty())
      outline.main_class = dotted_name_at(words, i + 1);
    outline.has_main |= words[i] == "main" && starts_line(words, i) && is_among(words[i + 1], "= :");
  }
}

/// Its input is the tables, so a query reads it. A file without one only sets things up.
void outline_sql(const TokenList& words, Outline& outline) {
  for (size_t i = 0; i < words.size(); ++i) outline.reads_input |= lower(words[i]) == "select";
  outline.has_main = outline.reads_input;
}

void note_family_words(const TokenList& words, const FamilyWords& own, Outline& outline) {
  bool prints = false;
  for (size_t i = 0; i < words.size(); ++i) {
    const bool is_diamond = own.family == "perl" && words.spell(i, {"<", ">"});
    outline.reads_input |= is_diamond || is_among(words[i], own.reading) || words.inside(i).ends_with("stdin");
    outline.uses_test_framework |= is_among(words[i], own.testing);
    prints |= is_among(words[i], own.printing);
    const bool may_load = is_among(words[i], own.loading) && words[i - 1] != ".";
    if (may_load && outline.imports.size() < Outline::kMostMentions)
      outline.imports.push_back({.name = module_named_at(words, i + 1)});
  }
  if (!own.printing.empty()) outline.has_main = prints || outline.reads_input;
}

}  // namespace

std::string plain_for_tokens(std::string source, const Language& language) {
  // The first group is a text, which stays. All else that matches is blanked.
  static const std::map<std::string, boost::regex> kNotCode{
      {"haskell",
       boost::regex{R"(("(?:[^"\\\n]|\\.)*+"|(?<![\w'])'(?:[^'\\]|\\[^']*+)')|--[^\n]*|\{-.*?(?:-\}|\z)|'|/(?=[/*]))"}},
      {"lua", boost::regex{R"(("(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+')|--\[\[.*?(?:\]\]|\z)|--[^\n]*|/(?=/))"}},
      {"sql", boost::regex{R"(('[^']*+')|--[^\n]*)"}},
      {"php", boost::regex{R"(("(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+')|(?:#|//)[^\n]*)"}}};
  const auto pattern = kNotCode.find(language.family);
  if (!language.secondary || pattern == kNotCode.end()) return source;
  const auto blanked = [](const boost::smatch& found) {
    std::string text = found.str();
    if (!found[1].matched) std::ranges::replace_if(text, [](char c) { return c != '\n'; }, ' ');
    return text;
  };
  try {
    source = boost::regex_replace(source, pattern->second, blanked);
  } catch (const std::runtime_error&) {
    return source;  // It is too much for the pattern, and is read with its comments.
  }
  return language.family == "sql" ? lower(source) : source;
}

bool outline_secondary(std::string_view source, const TokenList& words, const Language& language, Outline& outline) {
  const std::string& family = language.family;
  const auto* const own = std::ranges::find(kFamilyWords, family, &FamilyWords::family);
  if (own == kFamilyWords.end() && family != "sql") return false;
  if (own != kFamilyWords.end()) note_family_words(words, *own, outline);
  if (family == "csharp") outline_csharp(words, outline);
  if (family == "kotlin") outline_kotlin(words, outline);
  if (family == "haskell") outline_haskell(words, outline);
  if (family == "sql") outline_sql(words, outline);
  if (is_among(family, "bash sql")) append(outline.texts, unquoted_file_names(source, words));
  note_named_sources(language, outline);
  return true;
}

}  // namespace judge
