// Python: the modules that a source imports, and whether it does more than define things.

#include "judge/language/outline.hpp"

namespace judge {
namespace {

constexpr size_t kLongestModule = 200;

/// Reads `a.b` or `..a`, and moves past it.
std::string take_module(const TokenList& words, size_t& at) {
  std::string name;
  while (true) {
    const bool name_may_follow = name.empty() || name.ends_with('.');
    const bool is_next_name = name_may_follow && words.is_name(at) && words[at] != "import";
    if (words[at] != "." && !is_next_name) break;
    name += words[at];
    ++at;
  }
  return name.substr(0, kLongestModule);
}

/// A module brings in the packages above it.
void note_module(const std::string& name, Outline::Names& modules) {
  constexpr int kDeepest = 8;
  size_t end = name.find_first_not_of('.');
  for (int depth = 0; depth < kDeepest; ++depth) {
    if (end == std::string::npos || modules.size() >= Outline::kMostMentions) return;
    end = name.find('.', end + 1);
    modules.insert(name.substr(0, end));
  }
}

/// Reads the statement at `from` or `import`, and returns its last token.
size_t note_import(const TokenList& words, size_t first, Outline::Names& modules) {
  size_t at = first;
  std::string package;
  if (words[at] == "from") {
    ++at;
    package = take_module(words, at);
    if (words[at] != "import") return at - 1;
    note_module(package, modules);
    if (!package.ends_with('.')) package += '.';
    if (words[at + 1] == "(") ++at;
  }
  do {
    ++at;
    const std::string name = take_module(words, at);
    if (!name.empty()) note_module(package + name, modules);
    if (words[at] == "as") at += 2;
  } while (words[at] == ",");
  return at - 1;
}

enum class Statement : uint8_t { Import, Definition, Assignment, Action };

Statement statement_at(const TokenList& words, size_t at) {
  if (is_among(words[at], "if for while with try else elif except finally match")) return Statement::Action;
  if (is_among(words[at], "import from")) return Statement::Import;
  const bool is_docstring = words.is_text(at) || (words[at].size() == 1 && words.is_text(at + 1));  // As r"...".
  if (is_docstring || is_among(words[at], "def class async pass @")) return Statement::Definition;
  return is_among(words[at + 1], "= : ,") ? Statement::Assignment : Statement::Action;
}

/// Whether a token starts a line without indentation, and no backslash joins that line to the one before.
bool starts_top_level_line(std::string_view source, const TokenList& words, size_t at) {
  const auto offset = static_cast<size_t>(words[at].data() - source.data());
  return (offset == 0 || source[offset - 1] == '\n') && words[at - 1] != "\\";
}

/// Whether it does more than define things. One that has only imports counts too: it can be there for nothing else.
bool does_something(std::string_view source, const TokenList& words) {
  int depth = 0;
  int statement_line = 0;
  Statement statement = Statement::Import;
  bool only_imports = words.size() > 0;
  for (size_t i = 0; i < words.size(); ++i) {
    const bool follows_semicolon = words[i - 1] == ";" && words.line(i) == statement_line;
    if (depth <= 0 && (starts_top_level_line(source, words, i) || follows_semicolon)) {
      statement = statement_at(words, i);
      statement_line = words.line(i);
      only_imports &= statement == Statement::Import;
    }
    const bool calls = words.is_name(i) && words[i + 1] == "(";
    if (statement == Statement::Action || (statement == Statement::Assignment && calls)) return true;
    depth += change_of_depth(words[i]);
  }
  // With a bracket left open there is no telling, and the compiler has to see it.
  return only_imports || depth != 0;
}

/// The end of a statement at the top level, with all that is indented below it.
size_t end_of_statement(std::string_view source, const TokenList& words, size_t first) {
  const bool is_import = statement_at(words, first) == Statement::Import;
  int depth = 0;
  for (size_t at = first + 1; at < words.size(); ++at) {
    const bool starts_next = starts_top_level_line(source, words, at) || (is_import && words[at - 1] == ";");
    if (depth <= 0 && starts_next) return at;
    depth += change_of_depth(words[at]);
  }
  return words.size();
}

bool is_main_guard(const TokenList& words, size_t at) {
  if (words[at] != "if") return false;
  return words[at + 1] == "__name__" || words[at + 2] == "__name__" || words.inside(at + 1) == "__main__";
}

/// The part of the outline that a statement belongs to.
Outline::Part& part_at(const TokenList& words, size_t first, size_t end, Outline& outline) {
  if (words[first] == "async") ++first;
  if (is_among(words[first], "def class")) return outline.parts[std::string{words[first + 1]}];
  if (is_main_guard(words, first)) return outline.as_main;
  // `input = sys.stdin.readline` reads nothing yet.
  bool assigns_without_call = words[first + 1] == "=";
  for (size_t i = first; i < end && words[i] != "lambda"; ++i)
    if (words[i] == "(") assigns_without_call = false;
  return assigns_without_call ? outline.parts[std::string{words[first]}] : outline.on_import;
}

/// Each `NAME as ALIAS` of an import.
void note_aliases(const TokenList& words, size_t first, size_t end, Outline& outline) {
  for (size_t i = first; i < end; ++i) {
    if (words[i + 1] != "as") continue;
    Outline::Part& alias = outline.parts[std::string{words[i + 2]}];
    alias.mentions.insert(std::string{"."}.append(words[i]));
    alias.reads_input |= takes_input(words, i, "python");
  }
}

void note_statement(const TokenList& words, size_t first, size_t end, Outline& outline) {
  Outline::Part& part = part_at(words, first, end, outline);
  for (size_t i = first; i < end; ++i) {
    part.reads_input |= takes_input(words, i, "python");
    if (words.is_name(i)) part.mentions.insert(std::string{words[i - 1] == "." ? "." : ""}.append(words[i]));
  }
}

void note_parts(std::string_view source, const TokenList& words, Outline& outline) {
  size_t first = 0;
  while (first < words.size()) {
    const size_t end = end_of_statement(source, words, first);
    if (statement_at(words, first) == Statement::Import)
      note_aliases(words, first, end, outline);
    else
      note_statement(words, first, end, outline);
    first = end;
  }
}

}  // namespace

bool is_standard_module(std::string_view name) {
  return is_among(name,
                  "__future__ abc argparse array ast asyncio atexit base64 binascii bisect builtins bz2 cProfile "
                  "calendar cmath cmd codecs collections colorsys concurrent configparser contextlib copy csv "
                  "ctypes curses dataclasses datetime decimal difflib dis doctest email enum errno faulthandler "
                  "fcntl fileinput fnmatch fractions functools gc getopt getpass glob graphlib gzip hashlib heapq "
                  "hmac html http importlib inspect io ipaddress itertools json keyword linecache locale logging "
                  "lzma math mmap multiprocessing numbers operator os pathlib pdb pickle platform pprint queue "
                  "random re readline resource runpy secrets select shelve shlex shutil signal socket sqlite3 stat "
                  "statistics string struct subprocess sys tarfile tempfile textwrap threading time timeit tkinter "
                  "tokenize traceback tracemalloc turtle types typing unicodedata unittest urllib uuid warnings "
                  "weakref xml zipfile zlib zoneinfo");
}

void outline_python(std::string_view source, const TokenList& words, Outline& outline) {
  note_parts(source, words, outline);
  outline.has_main = does_something(source, words);
  Outline::Names modules;
  for (size_t i = 0; i < words.size(); ++i) {
    outline.open_ended |= is_among(words[i], "importlib __import__ runpy exec");
    if (words[i] == "from" || words[i] == "import") i = note_import(words, i, modules);
  }
  for (const std::string& name : modules) {
    outline.imports.push_back({.name = name});
    outline.open_ended |= is_among(name, "importlib runpy");
    outline.uses_test_framework |= is_among(name, "unittest pytest hypothesis nose setuptools distutils nox");
  }
}

}  // namespace judge
