#include "judge/language/outline.hpp"

#include <unordered_set>

namespace judge {
namespace {

/// Whether the token puts something else in the place of standard input, as an assignment or `freopen` does.
bool replaces_input(const TokenList& words, size_t at) {
  if (words[at] == "stdin" || words[at] == "Stdin") {
    const bool is_assigned = words[at + 1] == "=" && words[at + 2] != "=";
    const bool is_reopened = words.is_text(at - 2) && words[at - 3] == ",";  // freopen(name, "r", stdin)
    return is_assigned || is_reopened;
  }
  return words[at] == "setIn" || words.spell(at, {"cin", ".", "rdbuf"});
}

bool is_greeting(std::string_view text) {
  const std::string plain = replace_all(lower(text), ",", "");
  return plain.starts_with("hello world") || plain.starts_with("hello and welcome") || plain == "pycharm";
}

/// Whether standard input is read there only if a file is missing: `file ? file : cin`, or after `except`.
bool is_fallback(const TokenList& words, size_t at) {
  constexpr size_t kWordsBack = 16;
  const size_t start = words[at - 1] == "." ? at - 2 : at;
  const bool is_value = is_among(words[at + 1], "; ) ,") || words.line(at + 1) != words.line(at);
  if (is_value && is_among(words[start - 1], ": else or = &")) return true;
  for (size_t back = 1; back <= kWordsBack; ++back)
    if (is_among(words[at - back], "except catch")) return true;
  return false;
}

/// Finds the lines that may name a file which stands in for standard input. Students keep a test in a file, and read
/// that whenever it is there. Such a file must not come along.
class InputStandIns {
 public:
  void note(const TokenList& words, size_t at, bool takes_input) {
    const bool replaces = replaces_input(words, at);
    if (replaces || (takes_input && is_fallback(words, at))) replacing_lines_.insert(words.line(at));
    if (is_among(words[at], "exists isfile is_file isFile existsSync access")) checking_lines_.insert(words.line(at));
    // In `freopen(name, "r", stdin)` the name was spelt elsewhere.
    may_be_anywhere_ |= replaces && words[at - 1] == "," && !words.is_text(at - 4);
  }

  [[nodiscard]] bool may_be_on(int line, bool reads_input) const {
    constexpr int kLinesBeforeReplacing = 4;
    constexpr int kLinesBeforeChecking = 1;
    const auto is_followed_by = [&](const std::set<int>& lines, int within) {
      const auto next = lines.lower_bound(line);
      return next != lines.end() && *next <= line + within;
    };
    if (may_be_anywhere_ || is_followed_by(replacing_lines_, kLinesBeforeReplacing)) return true;
    return reads_input && is_followed_by(checking_lines_, kLinesBeforeChecking);
  }

 private:
  std::set<int> replacing_lines_;  ///< They choose between standard input and something else.
  std::set<int> checking_lines_;   ///< They ask whether a file exists.
  bool may_be_anywhere_ = false;
};

Outline common_outline(std::string_view source, const TokenList& words, const std::string& family) {
  constexpr size_t kLongestPath = 260;
  Outline outline;
  InputStandIns stand_ins;
  for (size_t i = 0; i < words.size(); ++i) {
    if (words.tokens[i].kind == Token::Kind::Symbol) continue;
    const bool reads = takes_input(words, i, family);
    outline.reads_input |= reads;
    outline.asserts |= words[i].starts_with("assert");
    stand_ins.note(words, i, reads);
  }
  std::set<std::string_view> refused;
  for (size_t i = 0; i < words.size() && outline.texts.size() < Outline::kMostMentions; ++i) {
    const std::string_view text = words.inside(i);
    if (text.empty() || text.size() > kLongestPath || words[i - 1] == "include") continue;
    outline.greets |= is_greeting(text);
    if (stand_ins.may_be_on(words.line(i), outline.reads_input)) refused.insert(text);
    outline.texts.push_back(mention_of(source, text));
  }
  std::erase_if(outline.texts, [&](const Mention& text) { return refused.contains(text.name); });
  for (Mention& text : outline.texts) text.name = replace_all(std::move(text.name), "\\\\", "\\");
  return outline;
}

void outline_rust(const TokenList& words, Outline& outline) {
  for (size_t i = 0; i < words.size(); ++i) {
    outline.has_main |= words.spell(i, {"fn", "main", "("});
    if (words[i] == "mod" && words[i + 2] == ";") outline.imports.push_back({.name = std::string{words[i + 1]}});
  }
}

void outline_go(std::string_view source, const TokenList& words, Outline& outline) {
  bool importing = false;
  for (size_t i = 0; i < words.size(); ++i) {
    outline.has_main |= words.spell(i, {"func", "main", "("});
    if (is_among(words[i], "import func var const type")) importing = words[i] == "import";
    if (!importing || words.inside(i).empty()) continue;
    outline.imports.push_back(mention_of(source, words.inside(i)));
    outline.uses_test_framework |= words.inside(i) == "testing";
  }
}

void outline_javascript(const TokenList& words, Outline& outline) {
  bool exports = false;
  for (size_t i = 0; i < words.size(); ++i) {
    exports |= words[i] == "exports" || words[i] == "export";
    outline.uses_test_framework |=
        is_among(words[i], "describe it test") && words[i - 1] != "." && words[i + 1] == "(" && words.is_text(i + 2);
    const bool follows_import = is_among(words[i - 1], "from import") || is_among(words[i - 2], "require import");
    if (words.is_text(i) && follows_import) outline.imports.push_back({.name = std::string{words.inside(i)}});
  }
  outline.has_main = words.size() > 0 && (outline.reads_input || !exports || !outline.imports.empty());
}

void outline_pascal(const TokenList& words, Outline& outline) {
  outline.has_main = true;
  bool in_uses_clause = false;
  for (size_t i = 0; i < words.size(); ++i) {
    const std::string word = lower(words[i]);
    if (word == "unit" && words.is_name(i + 1) && words[i + 2] == ";") outline.has_main = false;
    if (word == "uses")
      in_uses_clause = true;
    else if (word == ";")
      in_uses_clause = false;
    else if (in_uses_clause && words.is_name(i))
      outline.imports.push_back({.name = word});
  }
}

/// Any source may be the program, and may use any other.
void outline_unknown_language(Outline& outline) {
  outline.has_main = true;
  outline.open_ended = true;
}

}  // namespace

bool takes_input(const TokenList& words, size_t at, const std::string& family) {
  const std::string_view word = words[at];
  if (words.is_text(at)) {
    const std::string_view text = words.inside(at);
    return text == "/dev/stdin" || text == "input.txt" || text.ends_with(".in");
  }
  if (!words.is_name(at)) return false;
  if (family == "pascal") return is_among(lower(word), "read readln");
  if (is_among(word, "stdin Stdin StdIn cin wcin fileinput STDIN_FILENO")) return !replaces_input(words, at);
  if (words[at + 1] != "(") return words.spell(at, {"System", ".", "in"}) || words.spell(at, {"IO", ".", "readln"});
  const bool reads_descriptor_0 = words[at + 2] == "0" && is_among(word, "open read readFileSync");
  return reads_descriptor_0 ||
         is_among(word, "input raw_input scanf scanf_s wscanf getchar getchar_unlocked gets Scan Scanln Scanf prompt");
}

Mention mention_of(std::string_view source, std::string_view part) {
  return {.name = std::string{part}, .at = static_cast<size_t>(part.data() - source.data()), .size = part.size()};
}

void note_needs(const TokenList& words, Outline& outline) {
  std::unordered_set<std::string_view> seen;
  for (size_t i = 0; i < words.size(); ++i) {
    if (!words.is_name(i)) continue;
    const bool is_new = seen.insert(words[i]).second;
    if (is_new && !outline.defines.contains(words[i])) outline.needs.emplace(words[i]);
  }
}

Syntax syntax_of(const Language& language) {
  if (language.syntax != Syntax::Other) return language.syntax;
  return parse_name<Syntax>(language.family == "cpp" ? "c" : language.family).value_or(Syntax::Other);
}

Syntax syntax_of_tokens(const Language& language) {
  const bool has_hash_comments = language.secondary && is_among(language.family, "ruby perl bash r");
  return has_hash_comments ? Syntax::Python : syntax_of(language);
}

bool is_bundled(const Language& language, std::string_view family) {
  return language.secondary && language.family == family;
}

Outline outline_of(std::string_view source, const Language& language) {
  const Syntax syntax = syntax_of(language);
  const TokenList words{tokenise(source, syntax_of_tokens(language))};
  Outline outline = common_outline(source, words, language.family);
  if (syntax == Syntax::C)
    outline_c_source(source, words, outline);
  else if (syntax == Syntax::Java)
    outline_java(words, outline);
  else if (syntax == Syntax::Python)
    outline_python(source, words, outline);
  else if (language.family == "rust")
    outline_rust(words, outline);
  else if (language.family == "go")
    outline_go(source, words, outline);
  else if (language.family == "javascript" || is_bundled(language, "typescript"))
    outline_javascript(words, outline);
  else if (language.family == "pascal")
    outline_pascal(words, outline);
  else if (!language.secondary || !outline_secondary(source, words, language, outline))
    outline_unknown_language(outline);
  outline.imports.resize(std::min(outline.imports.size(), Outline::kMostMentions));
  outline.imports.shrink_to_fit();
  return outline;
}

Outline outline_of(std::string_view source, Syntax syntax) { return outline_of(source, Language{.syntax = syntax}); }

Outline outline_of_header(std::string_view source) {
  const TokenList words{tokenise(source, Syntax::C)};
  Outline outline = common_outline(source, words, "c");
  outline_c_header(source, words, outline);
  return outline;
}

}  // namespace judge
