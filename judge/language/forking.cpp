#include "judge/language/forking.hpp"

#include "judge/language/tokens.hpp"

namespace judge {
namespace {

/// With a blank before and after each token.
std::string spaced_tokens(std::string_view text, Syntax syntax) {
  std::string spaced = " ";
  for (const Token& token : tokenise(text, syntax)) spaced.append(token.text).append(" ");
  return spaced;
}

}  // namespace

bool suits_forking(const Language& language, const Layout& layout) {
  std::string code;
  for (const File& file : layout.files)
    if (language.is_source(file.name)) code += spaced_tokens(file.bytes, language.syntax);
  const auto is_in_code = [&](const std::string& phrase) { return has(code, spaced_tokens(phrase, language.syntax)); };
  return std::ranges::none_of(language.not_forked_with, [&](const std::string& entry) {
    return std::ranges::all_of(split(replace_all(entry, "&&", "\n"), '\n'), is_in_code);
  });
}

Strings leading_imports(const Language& language, const Layout& layout) {
  // Under the name that a lone source is given, it hides no module.
  if (layout.files.size() != 1 || !layout.resources.empty() || layout.main != "solution.py") return {};
  const TokenList code{tokenise(layout.files.front().bytes, language.syntax)};
  Strings modules;
  size_t at = code.is_text(0) ? 1 : 0;  // Past its docstring.
  while (code[at] == "import" || code[at] == "from") {
    const bool names_several = code[at] == "import";
    const size_t start = at;
    for (++at; code.line(at) == code.line(start) && code[at] != ";"; ++at) {
      const bool is_module = at == start + 1 || (names_several && code[at - 1] == ",");
      if (is_module && contains(language.imported_ahead, code[at])) modules.emplace_back(code[at]);
    }
  }
  return modules;
}

sandbox::Limits limits_of_copy(sandbox::Limits plain, sandbox::Micros worth) {
  plain.cpu = std::min(plain.cpu / 2, worth);
  plain.wall = std::min(plain.wall / 2, worth * 5 / 2);
  return plain;
}

bool copy_stands(const sandbox::Report& report, const sandbox::Limits& limits) {
  return report.succeeded() && report.cpu <= limits.cpu && report.peak_memory <= limits.memory / 2 &&
         report.output_size <= limits.file_size;
}

void Forking::allow(Strings imports) {
  imports_ = std::move(imports);
  is_allowed_ = true;
}

std::optional<ForkedRun> Forking::try_run(sandbox::Sandbox& sandbox, sandbox::Request request,
                                          const sandbox::Input& input, const std::stop_token& stop) {
  using namespace std::chrono_literals;
  constexpr sandbox::Micros kLongestWorthForking = 400ms;
  if (!is_allowed_) return {};
  request.limits = limits_of_copy(request.limits, kLongestWorthForking);
  request.may_fork = true;
  request.fork_imports = imports_;

  ForkedRun run;
  run.report = sandbox.run(request, input, run.output, {stop});
  const sandbox::Report& report = run.report;
  const bool stands = copy_stands(report, request.limits);
  if (!stands || !report.forked) is_allowed_ = false;
  if (!stands) return {};
  return run;
}

}  // namespace judge
