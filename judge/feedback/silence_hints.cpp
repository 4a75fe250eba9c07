// Why a program printed nothing, as far as its source shows.

#include "judge/feedback/hints.hpp"
#include "judge/language/outline.hpp"

namespace judge {
namespace {

bool takes_arguments_for_input(const TokenList& code, const Language& language) {
  bool takes_arguments = false;
  for (size_t i = 0; i < code.size(); ++i) {
    if (takes_input(code, i, language.family)) return false;
    const bool is_indexed = code[i + 1] == "[" && code[i + 2] != "]";
    const bool is_parameter_of_main = code[i] == "argv" || (code[i] == "args" && language.syntax == Syntax::Java);
    const bool asks_library =
        code.spell(i, {".", "argv"}) || code.spell(i, {"os", ".", "Args"}) || code[i] == "argparse";
    takes_arguments |= asks_library || (is_parameter_of_main && is_indexed);
  }
  return takes_arguments;
}

bool has_wrong_guard(const TokenList& code) {
  for (size_t i = 0; i < code.size(); ++i) {
    if (!code.spell(i + 1, {"=", "="}) || !code.is_text(i + 3)) continue;
    if (code.inside(i) == "__name__" || (code[i] == "__name__" && code.inside(i + 3) != "__main__")) return true;
  }
  return false;
}

bool never_calls_its_start(const TokenList& code) {
  const bool has_one_function = times_spelt(code, {"def"}) == 1;
  std::set<std::string_view> starts;
  for (size_t i = 0; i < code.size(); ++i) {
    const std::string_view name = code[i + 1];
    if (code[i] != "def" || name.starts_with("__")) continue;
    if (has_one_function || is_among(name, "main solve solution run")) starts.insert(name);
  }
  return std::ranges::any_of(starts, [&](std::string_view name) {
    const bool is_called = times_spelt(code, {name, "("}) != times_spelt(code, {"def", name});
    const bool is_passed_on = times_spelt(code, {"=", name}) > 0 || times_spelt(code, {"(", name}) > 0;
    return !is_called && !is_passed_on;
  });
}

Strings causes_in_python(const TokenList& code, bool is_notebook) {
  Strings causes;
  if (has_wrong_guard(code))
    causes.emplace_back("The test of `__name__` is never true; write `if __name__ == \"__main__\":`.");
  if (never_calls_its_start(code))
    causes.emplace_back("Its main function is defined but never called; call it on the last line, as in `main()`.");
  if (times_spelt(code, {"print"}) + times_spelt(code, {"stdout"}) > 0) return causes;
  if (is_notebook)
    causes.emplace_back("A notebook runs here as a script, which does not show a cell's last value; use `print`.");
  else if (times_spelt(code, {"return"}) > 0)
    causes.emplace_back("Returning a value does not print it; use `print`.");
  return causes;
}

}  // namespace

size_t times_spelt(const TokenList& code, std::initializer_list<std::string_view> words) {
  size_t times = 0;
  for (size_t i = 0; i < code.size(); ++i)
    if (code.spell(i, words)) ++times;
  return times;
}

Strings silence_hints(const Evidence& run, const TokenList& code, const Language& language, const Layout& layout) {
  const bool is_wrong = run.verdict == Verdict::WA || run.verdict == Verdict::PE;
  const bool is_silent = trim(run.output).empty() && !trim(run.answer).empty();
  if (!is_silent || (!is_wrong && run.verdict != Verdict::RE)) return {};
  Strings hints;
  if (is_wrong)
    hints.emplace_back(run.output_file.empty() ? "The program printed nothing."
                                               : "The program wrote nothing to its output file.");
  if (run.input_file.empty() && takes_arguments_for_input(code, language))
    hints.emplace_back("The program looks at its command-line arguments, and gets none; read standard input.");
  // A driver does the calling and the printing itself.
  const bool has_driver = !contains(layout.own_code, layout.main);
  if (is_wrong && language.syntax == Syntax::Python && run.output_file.empty() && !has_driver)
    append(hints, causes_in_python(code, has(lower(layout.original_name(layout.main)), ".ipynb")));
  return hints;
}

}  // namespace judge
