#include "judge/language/notebook.hpp"

#include <fmt/core.h>

#include <boost/json/parse.hpp>

#include "judge/files/encoding.hpp"
#include "judge/language/tokens.hpp"
#include "judge/model/errors.hpp"
#include "judge/model/unicode.hpp"

namespace judge {
namespace {

/// The text at a JSON pointer, which a notebook may keep as a list of lines. Empty if there is none.
std::string notebook_text(const boost::json::value& parent, const char* pointer) {
  boost::system::error_code missing;
  const boost::json::value* value = parent.find_pointer(pointer, missing);
  if (value && value->is_string()) return std::string{value->get_string()};
  std::string text;
  if (value && value->is_array())
    for (const boost::json::value& line : value->get_array())
      if (line.is_string()) text += line.get_string();
  return text;
}

std::string commented_out(const std::string& cell) {
  std::string text;
  for (const std::string& line : lines_of(cell)) text.append("# ").append(line).append("\n");
  return text;
}

/// Whether the line with these tokens is for IPython: `%magic`, `!command`, `name?`, `x = !command` and the like.
bool looks_like_magic(const TokenList& words, size_t first, size_t last) {
  if (is_among(words[first], "% ! ?") || words[last] == "?") return true;
  if (words[first + 1] == "=" && is_among(words[first + 2], "% !")) return true;
  return words[first] == "get_ipython" || words.spell(first, {"pip", "install"});
}

/// The lines that are for IPython, counted from 0. A `%` or `!` inside a bracket or a string is Python's own.
std::vector<size_t> magic_lines(const std::string& cell) {
  const TokenList words{tokenise(cell, Syntax::Python)};
  std::vector<size_t> found;
  int depth = 0;
  size_t first = 0;
  while (first < words.size()) {
    size_t last = first;
    while (words.line(last + 1) == words.line(first)) ++last;
    const bool continues_line = depth > 0 || words[first - 1] == "\\" || has(words[first - 1], "\n");
    if (!continues_line && looks_like_magic(words, first, last))
      found.push_back(static_cast<size_t>(words.line(first) - 1));
    else
      for (size_t i = first; i <= last; ++i) depth += change_of_depth(words[i]);
    first = last + 1;
  }
  return found;
}

/// False if a first line such as `%%bash` makes it something else.
bool is_python_cell(const std::string& cell) {
  const std::string_view start = trim(cell);
  if (!start.starts_with("%%")) return true;
  const Strings magic = words_of(start.substr(0, start.find('\n')));
  if (magic.front() == "%%writefile") return magic.back().ends_with(".py");
  return is_among(magic.front(), "%%time %%timeit %%python %%python3 %%prun");
}

std::string without_magics(const std::string& cell) {
  constexpr std::string_view kTimed = "%time ";
  Strings lines = lines_of(cell);
  for (const size_t index : magic_lines(cell)) {
    std::string& line = lines.at(index);
    const size_t indent = std::min(line.find_first_not_of(" \t"), line.size());
    if (line.substr(indent).starts_with(kTimed))
      line = line.substr(0, indent).append(trim(line.substr(indent + kTimed.size())));
    else
      line.insert(indent, "pass  # ");
  }
  return join(lines, "\n") + "\n";
}

}  // namespace

bool is_notebook(const std::string& name) { return extension_of(name) == ".ipynb"; }

std::string script_of_notebook(const std::string& bytes) {
  boost::json::parse_options options;
  options.max_depth = 200;
  options.allow_invalid_utf8 = true;
  boost::system::error_code error;
  const boost::json::value notebook = boost::json::parse(clean_text(bytes), error, {}, options);
  if (error)
    throw InputError{"the notebook is cut short or damaged (" + error.message() +
                     "); download it again, or hand in its code as a .py file"};
  const boost::json::value* cells = notebook.find_pointer("/cells", error);
  if (!cells || !cells->is_array())
    throw InputError{"the notebook has no list of cells; save it with a current Jupyter, or hand in a .py file"};
  for (const char* pointer : {"/metadata/kernelspec/language", "/metadata/language_info/name"}) {
    const std::string kernel = notebook_text(notebook, pointer);
    if (!kernel.empty() && !has(lower(kernel), "python"))
      throw InputError{"the notebook is in " + printable(shorten(kernel, 40)) + ", and only those in Python are run"};
  }

  std::string script;
  size_t number = 0;
  for (const boost::json::value& cell : cells->get_array()) {
    const std::string source = replace_all(replace_all(notebook_text(cell, "/source"), "\r\n", "\n"), "\r", "\n");
    ++number;
    if (trim(source).empty()) continue;
    const bool is_python = notebook_text(cell, "/cell_type") == "code" && is_python_cell(source);
    script += fmt::format("# %% cell {}\n{}\n", number, is_python ? without_magics(source) : commented_out(source));
  }
  return script;
}

}  // namespace judge
