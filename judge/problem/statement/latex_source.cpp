#include "judge/problem/statement/latex_source.hpp"

#include <map>

#include "judge/model/text.hpp"
#include "judge/model/units.hpp"
#include "judge/problem/statement/latex_scanner.hpp"

namespace judge {
namespace {

/// At a backslash: takes the command, with what follows it if `%` and macros mean nothing there.
std::string_view take_command_with_verbatim(LatexScanner& in) {
  const std::string_view before = in.rest();
  const std::string_view name = in.take_command();
  if (name == "lstinline") in.take_option();
  if (name == "verb" || name == "lstinline") in.take_delimited();
  if (name == "url" || name == "href") in.take_group();
  if (name == "begin") {
    LatexScanner ahead = in;
    if (ahead.take_if("{") && is_verbatim_environment(ahead.rest().substr(0, ahead.rest().substr(0, 32).find('}'))))
      in.take_environment(*in.take_group());
  }
  return before.substr(0, before.size() - in.rest().size());
}

std::string without_latex_comments(std::string_view latex) {
  std::string text;
  for (LatexScanner in{latex}; !in.at_end();) {
    if (in.peek() == '%') {
      in.take(in.rest().find('\n'));
      in.skip_spaces();
    } else {
      text += in.peek() == '\\' ? take_command_with_verbatim(in) : in.take(1);
    }
  }
  return text;
}

bool ends_with_command(std::string_view text) {
  constexpr size_t kLongestCommand = 40;
  const std::string_view tail = text.substr(text.size() - std::min(text.size(), kLongestCommand));
  const size_t backslash = tail.rfind('\\');
  return backslash != std::string_view::npos && backslash + 1 < tail.size() &&
         std::ranges::all_of(tail.substr(backslash + 1), is_letter);
}

/// Keeps a letter from becoming part of the command before it.
void append_latex(std::string& text, std::string_view more) {
  if (!more.empty() && is_letter(more.front()) && ends_with_command(text)) text += ' ';
  text += more;
}

class LatexFlattener {
 public:
  explicit LatexFlattener(const LatexReader& read) : read_{read} {}

  std::string flattened(std::string_view latex) {
    ++depth_;
    std::string text;
    for (LatexScanner in{latex}; !in.at_end();) {
      const std::string piece = in.peek() == '\\' ? command(in) : std::string{in.take(in.rest().find('\\'))};
      if (!contains(branches_, false)) append_latex(text, piece);
    }
    --depth_;
    return text;
  }

 private:
  static constexpr size_t kDeepest = 32;

  struct Macro {
    size_t arguments = 0;
    std::optional<std::string> first_by_default;
    std::string body;
  };

  std::string command(LatexScanner& in) {
    const std::string_view whole = take_command_with_verbatim(in);
    const std::string name{whole.substr(1)};
    if (follow_condition(name, in) || contains(branches_, false) || define(name, in)) return "";
    if (depth_ > kDeepest || spent_ > kMiB) return std::string{whole};
    if (const auto macro = macros_.find(name); macro != macros_.end()) return expanded(macro->second, in);
    if (name == "input" || name == "include") {
      const std::string file{trim(in.take_argument())};
      return charged(without_latex_comments(text_of(has(file, ".") ? file : file + ".tex")));
    }
    if (name == "verbatiminput" || name == "VerbatimInput" || name == "lstinputlisting" || name == "inputminted") {
      in.take_option();
      if (name == "inputminted") in.take_argument();
      const std::string text = text_of(std::string{trim(in.take_argument())});
      return text.empty() ? "" : charged("\\begin{verbatim}\n" + text + "\\end{verbatim}");
    }
    return std::string{whole};
  }

  std::string text_of(const std::string& file) {
    spent_ += kKiB;
    return read_(file).value_or("");
  }

  /// Flattens what a macro or a file adds, and counts it.
  std::string charged(const std::string& latex) {
    constexpr Bytes kLeastCost = 16;
    spent_ += latex.size() + kLeastCost;
    return flattened(latex);
  }

  std::string expanded(const Macro& macro, LatexScanner& in) {
    std::vector<std::string_view> arguments;
    if (macro.first_by_default) arguments.push_back(in.take_option().value_or(*macro.first_by_default));
    while (arguments.size() < macro.arguments) arguments.push_back(in.take_argument());
    std::string text;
    for (LatexScanner body{macro.body}; !body.at_end() && text.size() < kMiB;) {
      append_latex(text, body.take(body.rest().find('#')));
      if (!body.take_if("#")) break;
      if (!is_digit(body.peek()) || text.ends_with('\\')) {
        text += '#';
        continue;
      }
      const auto index = static_cast<size_t>(body.take(1).front() - '1');
      if (index < arguments.size()) append_latex(text, arguments[index]);
    }
    return charged(text);
  }

  static std::string take_macro_name(LatexScanner& in) {
    in.take_if("*");
    const std::string_view name = trim(in.take_argument());
    return std::string{name.substr(name.starts_with('\\') ? 1 : 0)};
  }

  /// Returns whether the command is a definition.
  bool define(const std::string& command, LatexScanner& in) {
    constexpr int64_t kMostArguments = 9;
    if (command == "newcommand" || command == "renewcommand" || command == "providecommand") {
      Macro& macro = macros_[take_macro_name(in)];
      const int64_t count = parse_integer(in.take_option().value_or("0")).value_or(0);
      macro.arguments = static_cast<size_t>(std::clamp<int64_t>(count, 0, kMostArguments));
      macro.first_by_default = in.take_option();
      macro.body = in.take_argument();
    } else if (command == "def" || command == "gdef") {
      Macro& macro = macros_[take_macro_name(in)];
      const auto count = std::ranges::count(in.take(in.rest().find('{')), '#');
      macro = {.arguments = static_cast<size_t>(std::min<int64_t>(count, kMostArguments)),
               .body = std::string{in.take_argument()}};
    } else if (command == "DeclareMathOperator") {
      Macro& macro = macros_[take_macro_name(in)];
      macro = {.body = "\\operatorname{" + std::string{in.take_argument()} + "}"};
    } else {
      return false;
    }
    return true;
  }

  /// Returns whether the command is part of a condition. One that is not known is false, so that nothing shows which
  /// its author may have meant to hide.
  bool follow_condition(const std::string& name, LatexScanner& in) {
    if (name == "newif") {
      conditions_[take_macro_name(in)] = false;
    } else if (name.starts_with("if") && name != "iff" && name != "ifthenelse" && !macros_.contains(name)) {
      if (branches_.size() < kDeepest) branches_.push_back(conditions_.contains(name) && conditions_.at(name));
    } else if (name == "else" || name == "fi") {
      if (branches_.empty()) return true;
      branches_.back() = !branches_.back();
      if (name == "fi") branches_.pop_back();
    } else {
      return set_condition(name, "true") || set_condition(name, "false");
    }
    return true;
  }

  bool set_condition(const std::string& name, std::string_view value) {
    if (!name.ends_with(value)) return false;
    const auto condition = conditions_.find("if" + name.substr(0, name.size() - value.size()));
    if (condition == conditions_.end()) return false;
    if (!contains(branches_, false)) condition->second = value == "true";
    return true;
  }

  const LatexReader& read_;
  std::map<std::string, Macro> macros_;
  /// Kattis asks `\ifplastex` whether the statement is being set for the web.
  std::map<std::string, bool> conditions_{{"iftrue", true}, {"ifplastex", true}};
  std::vector<bool> branches_;  ///< For each condition that is open, whether its text is kept.
  size_t depth_ = 0;
  Bytes spent_ = 0;
};

}  // namespace

std::string flattened_latex(const std::string& latex, const LatexReader& read) {
  return LatexFlattener{read}.flattened(without_latex_comments(latex));
}

}  // namespace judge
