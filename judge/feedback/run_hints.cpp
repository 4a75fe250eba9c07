// Well-known reasons for a failed run, from the source and from what the run printed.

#include <fmt/core.h>

#include <boost/regex.hpp>

#include "judge/feedback/hints.hpp"
#include "judge/language/project.hpp"
#include "judge/model/unicode.hpp"

namespace judge {
namespace {

/// The tokens of the author's code that the compiler sees.
TokenList own_tokens(const Layout& layout, Syntax syntax) {
  TokenList kept;
  for (const File& file : layout.files) {
    if (!contains(layout.own_code, file.name)) continue;
    const TokenList all{tokenise(file.bytes, syntax)};
    append(kept.tokens, syntax == Syntax::C ? live_tokens(file.bytes, all).tokens : all.tokens);
  }
  return kept;
}

std::string quoted_source(std::string_view text) {
  constexpr size_t kLongestQuote = 100;
  return "`" + printable(shorten(text, kLongestQuote)) + "`";
}

class RunHints {
 public:
  RunHints(const Evidence& run, const Language& language, const Layout& layout)
      : run_{run}, language_{language}, layout_{layout}, code_{own_tokens(layout, language.syntax)} {}

  Strings find() && {
    if (!run_.interactive) {
      about_output();
      about_files();
      if (hints_.empty()) hints_ = silence_hints(run_, code_, language_, layout_);
    }
    if (language_.syntax == Syntax::C) {
      about_c_library();
      about_c_input();
    }
    if (language_.family == "cpp") about_missing_return();
    append(hints_, error_hints(run_, language_, layout_));
    about_scanners();
    about_exit_code();
    return std::move(hints_);
  }

 private:
  /// The position of the first token for which it holds.
  [[nodiscard]] std::optional<size_t> first(const std::function<bool(size_t)>& holds) const {
    for (size_t i = 0; i < code_.size(); ++i)
      if (holds(i)) return i;
    return {};
  }
  [[nodiscard]] bool says(std::initializer_list<std::string_view> words) const {
    return first([&](size_t i) { return code_.spell(i, words); }).has_value();
  }
  [[nodiscard]] bool has_text_with(std::string_view part) const {
    return first([&](size_t i) { return has(code_.inside(i), part); }).has_value();
  }

  /// The texts of the program's own that it prints and the answer does not have, the longest first.
  [[nodiscard]] Strings printed_texts() const {
    constexpr size_t kMostTried = 300;
    constexpr size_t kMostPrompts = 50;
    std::set<std::string_view> tried;
    Strings prompts;
    for (size_t i = 0; i < code_.size() && tried.size() < kMostTried && prompts.size() < kMostPrompts; ++i) {
      std::string_view inside = code_.inside(i);
      while (inside.starts_with("\\n") || inside.starts_with("\\t")) inside.remove_prefix(2);
      const std::string_view text = trim(inside.substr(0, inside.find_first_of("\\%{")));
      const bool may_be_prompt = text.size() >= 3 || text.ends_with(':') || text.ends_with('=') || text.ends_with('>');
      if (!may_be_prompt || tried.contains(text)) continue;
      tried.insert(text);
      if (has(run_.output, text) && !has(run_.answer, text)) prompts.emplace_back(text);
    }
    std::ranges::stable_sort(prompts, std::greater{}, &std::string::size);
    return prompts;
  }

  void about_output() {
    if (run_.verdict != Verdict::WA) return;
    if (words_of(lower(run_.output)) == words_of(lower(run_.answer)) && words_of(run_.output) != words_of(run_.answer))
      hints_.emplace_back("The output differs from the answer only in upper and lower case.");
    const Strings prompts = printed_texts();
    if (prompts.empty()) return;
    std::string rest = run_.output;
    for (const std::string& prompt : prompts) rest = replace_all(std::move(rest), prompt, " ");
    const auto asks = [&](size_t i) {
      return code_.spell(i, {"input", "("}) && !code_.inside(i + 2).empty() && has(run_.output, code_.inside(i + 2));
    };
    if (words_of(rest) == words_of(run_.answer))
      hints_.push_back("The answer is right, but the program also prints " +
                       (run_.hidden ? "a prompt" : '"' + prompts.front() + '"') +
                       ". Print only what the statement asks for.");
    else if (language_.syntax == Syntax::Python && first(asks))
      hints_.emplace_back(
          "The prompt in `input(\"...\")` is printed, and counts as output; call `input()` with no text.");
  }

  /// Whether the program can open this path on the judge.
  [[nodiscard]] bool is_available(std::string_view path) const {
    const std::string name = Path{replace_all(std::string{path}, "\\\\", "\\")}.lexically_normal();
    return name.starts_with("/dev/") || name == run_.input_file || name == run_.output_file ||
           contains(layout_.data, name);
  }

  /// Whether a text is the first argument of what opens a file in C or C++.
  [[nodiscard]] bool is_opened(size_t i) const {
    return code_.is_text(i) && is_among(code_[i - 1], "( {") && is_among(code_[i + 1], ", ) }") &&
           (is_among(code_[i - 2], "fopen freopen open") || is_among(code_[i - 3], "ifstream ofstream fstream"));
  }

  void about_named_files() {
    const bool ignores_input = !run_.input_file.empty() && !has_text_with(run_.input_file);
    const bool ignores_output = !run_.output_file.empty() && !has_text_with(run_.output_file);
    // With an answer in the right place, the program may just have put the names together from parts.
    if (!run_.output.empty() && (!ignores_input || has_text_with(bare_name(run_.input_file)))) return;
    if (!ignores_input && !ignores_output) return;
    hints_.push_back(
        fmt::format("This problem's input is {}, and the answer must go to {}. The program does not open {}.",
                    run_.input_file.empty() ? "standard input" : "in the file `" + run_.input_file + "`",
                    run_.output_file.empty() ? "standard output" : "the file `" + run_.output_file + "`",
                    "`" + (ignores_input ? run_.input_file : run_.output_file) + "`"));
  }

  /// Whether the token is a text with an absolute path of the author's machine.
  [[nodiscard]] bool is_authors_path(size_t i) const {
    static const boost::regex kAuthorsPath{R"((?:[A-Za-z]:[\\/]|/(?:home|Users|content|mnt|root)/|~/).*)"};
    constexpr size_t kShortestPath = 4;
    constexpr size_t kLongestPath = 299;
    const std::string_view text = code_.inside(i);
    if (text.size() < kShortestPath || text.size() > kLongestPath || code_[i - 1] == "include") return false;
    return boost::regex_match(text.begin(), text.end(), kAuthorsPath) && !is_available(text);
  }

  [[nodiscard]] bool problem_names_files() const { return !run_.input_file.empty() || !run_.output_file.empty(); }

  /// `name` is the position of the text that names the file.
  [[nodiscard]] std::string missing_file_hint(size_t name) const {
    const std::string_view mode = code_.inside(name + 2);
    const bool writes = code_[name - 3] == "ofstream" || mode.starts_with('w') || mode.starts_with('a');
    const std::string file = quoted_source(code_.inside(name));
    std::string hint = writes ? "The program writes the file " + file + ", which the judge does not allow."
                              : "The program opens the file " + file + ", which is not here.";
    if (!problem_names_files()) hint += " This problem uses standard input and output.";
    return hint;
  }

  void about_files() {
    about_named_files();
    if (const auto path = first([&](size_t i) { return is_authors_path(i); })) {
      const char* advice =
          problem_names_files() ? "Open the problem's files by their names alone." : "Read standard input.";
      hints_.push_back(quoted_source(code_.inside(*path)) +
                       " is a path on your own computer, and is not on the judge. " + advice);
      return;
    }
    const auto missing = first(
        [&](size_t i) { return language_.syntax == Syntax::C && is_opened(i) && !is_available(code_.inside(i)); });
    const bool reopens_missing_file = missing && code_[*missing - 2] == "freopen";
    if (!problem_names_files() && says({"freopen", "("}) && (run_.output.empty() || reopens_missing_file)) {
      hints_.emplace_back(
          "`freopen` turns to a file that is not here, and this problem uses standard input and output. Remove it, or "
          "put it between `#ifndef ONLINE_JUDGE` and `#endif`.");
    } else if (missing) {
      hints_.push_back(missing_file_hint(*missing));
    }
  }

  void about_c_library() {
    if (has_text_with("%I64"))
      hints_.emplace_back(
          "`%I64d` is a format of Windows alone; for `long long` write `%lld`, or `%llu` if it is unsigned.");
    const auto starts_process = [&](size_t i) {
      const bool is_call = code_[i + 1] == "(" && code_[i - 1] != ".";
      if (!is_call || !is_among(code_[i], "fork vfork popen system execl execvp")) return false;
      // Commands for the console of Windows fail without harm.
      const std::string command_start = lower(code_.inside(i + 2).substr(0, 5));
      return code_[i] != "system" || !is_among(command_start, "pause cls clear color title");
    };
    if (const auto call = first(starts_process); call && !code_.inside(*call + 2).starts_with("chcp"))
      hints_.push_back(quoted_source(code_[*call]) + " fails here: a solution may not start another process.");
  }

  /// The tokens from after an opening bracket up to and with its closing one, or the first few of them.
  [[nodiscard]] Strings condition_after(size_t bracket) const {
    constexpr size_t kLongestCondition = 60;
    Strings condition;
    int depth = 1;
    for (size_t i = bracket + 1; depth > 0 && condition.size() < kLongestCondition; ++i) {
      condition.emplace_back(code_[i]);
      if (code_[i] == "(") ++depth;
      if (code_[i] == ")") --depth;
    }
    return condition;
  }

  void about_c_input() {
    if (run_.verdict != Verdict::TLE && run_.verdict != Verdict::OLE && run_.verdict != Verdict::MLE) return;
    const auto loops_past_end_of_input = [&](size_t i) {
      if (!code_.spell(i, {"while", "("})) return false;
      const Strings condition = condition_after(i + 1);
      const auto with = [&](const char* word) { return contains(condition, word); };
      const bool is_bare_scanf = condition.front() == "scanf" && !with("=") && !with(">");
      const bool waits_for_line_end = with("getchar") && with("'\\n'") && !with("EOF");
      return is_bare_scanf || waits_for_line_end;
    };
    if (first(loops_past_end_of_input))
      hints_.emplace_back(
          "A loop does not stop at the end of the input, where `scanf` and `getchar` return EOF, which is not 0. Write "
          "`while (scanf(...) == 1)` with the number of values, or compare with EOF.");
  }

  /// Whether `TYPE NAME(` stands there, of a function that must return a value.
  [[nodiscard]] bool declares_function_with_value(size_t i) const {
    const std::string_view name = code_[i + 1];
    const bool is_main = name == "main" || name.starts_with("unused_main");
    return is_among(code_[i], "int long bool char double float string ll short unsigned size_t") &&
           code_.is_name(i + 1) && !is_main && code_[i + 2] == "(";
  }

  [[nodiscard]] bool has_way_out(size_t first, size_t end) const {
    for (size_t i = first; i < end; ++i)
      if (is_among(code_[i], "return throw exit abort co_return")) return true;
    return false;
  }

  void about_missing_return() {
    for (size_t i = 0; i < code_.size(); ++i) {
      if (!declares_function_with_value(i)) continue;
      const std::string_view name = code_[i + 1];
      const size_t parameters_end = code_.closing(i + 2);
      const bool has_body = code_[parameters_end + 1] == "{";
      const size_t end = has_body ? code_.closing(parameters_end + 1) : parameters_end;
      i = end;
      if (!has_body || has_way_out(parameters_end, end)) continue;
      hints_.push_back(
          quoted_source(name) +
          " is declared to return a value, and has no `return`. In optimised C++ that crashes or loops for "
          "ever; return one, or make the function `void`.");
      return;
    }
  }

  void about_scanners() {
    if (!has(run_.errors, "NoSuchElementException")) return;
    if (times_spelt(code_, {"Scanner", "(", "System", ".", "in"}) > 1)
      hints_.emplace_back(
          "The first `Scanner` on `System.in` reads ahead, and leaves nothing for a second; make only one.");
  }

  void about_exit_code() {
    const bool is_c = language_.syntax == Syntax::C;
    if (run_.verdict != Verdict::RE || run_.exit_code == 0) return;
    const bool has_crashed = language_.secondary ? !trim(run_.errors).empty() : is_crash_report(run_.errors);
    if (!is_c && has_crashed) return;  // Then the runtime chose the exit code.
    if (is_c && says({"void", "main"})) {
      hints_.emplace_back("`void main` ends with an arbitrary exit code; write `int main` and `return 0;`.");
      return;
    }
    // The program chooses the number, so it could carry a test's data.
    hints_.push_back(
        fmt::format("The program ends with {}, which counts as a failure whatever it has printed. {}",
                    run_.hidden ? "an exit code other than 0" : fmt::format("exit code {}", run_.exit_code),
                    is_c ? "End `main` with `return 0;`." : "Let it end by itself, or exit with 0."));
  }

  const Evidence& run_;
  const Language& language_;
  const Layout& layout_;
  TokenList code_;
  Strings hints_;
};

}  // namespace

Strings run_hints(const Evidence& run, const Language& language, const Layout& layout) {
  return run.verdict == Verdict::AC ? Strings{} : RunHints{run, language, layout}.find();
}

}  // namespace judge
