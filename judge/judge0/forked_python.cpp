#include "judge/judge0/forked_python.hpp"

#include "judge/files/io.hpp"
#include "judge/language/forking.hpp"
#include "judge/language/outline.hpp"
#include "judge/language/tokens.hpp"

namespace judge::judge0 {

bool can_run_as_copy(const Execution& execution, const BuiltProgram& program, const Language& language) {
  constexpr std::string_view kMoreHarmlessModules = "__future__ abc cmath numbers random statistics sys textwrap time";
  // Looked for in the whole text, since an f-string holds code too.
  static const Strings kWaysOut = words_of(
      "open exec eval __import__ __builtins__ __subclasses__ __loader__ modules getattr _os breakpoint help( sleep");
  if (language.syntax != Syntax::Python || program.sent.size() != 1 || !execution.arguments.value_or("").empty())
    return false;
  const std::string source = replace_all(program.sent.front().bytes, "open(0)", "stdin");
  const auto is_harmless = [&](const Mention& import) {
    const std::string module = import.name.substr(0, import.name.find('.'));
    return contains(language.imported_ahead, module) || is_among(module, kMoreHarmlessModules);
  };
  return std::ranges::none_of(kWaysOut, [&](const std::string& word) { return has(source, word); }) &&
         std::ranges::all_of(outline_of(source, language).imports, is_harmless) &&
         suits_forking(language, {.files = program.sent});
}

std::shared_ptr<const sandbox::Folder> ScriptFolders::lend(sandbox::Sandbox& sandbox, const File& script) {
  const auto take_back = [this, name = script.name](sandbox::Folder* lent) {
    const std::unique_ptr<sandbox::Folder> folder{lent};
    std::error_code failure;
    if (!fs::remove(folder->path() / name, failure)) return;
    const std::scoped_lock lock{mutex_};
    spare_.push_back(std::move(*folder));
  };
  std::unique_lock lock{mutex_};
  if (spare_.empty()) spare_.push_back(sandbox.folder());
  auto folder = std::make_unique<sandbox::Folder>(std::move(spare_.back()));
  spare_.pop_back();
  lock.unlock();
  write_all(folder->create(script.name), script.bytes);
  return {folder.release(), take_back};
}

}  // namespace judge::judge0
