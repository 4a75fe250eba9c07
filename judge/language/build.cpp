#include "judge/language/build.hpp"

#include "judge/files/hash.hpp"
#include "judge/language/compile.hpp"
#include "judge/wire/json.hpp"

namespace judge {

Hash Recipe::key() const {
  Strings parts{
      "build",     toolchain->identity, hash_of_parts(flags), hash_of_parts(layout.sources), hash_of_parts(layout.data),
      layout.main, layout.error};
  if (diagnostic) append(parts, toolchain->language.diagnose);
  if (!layout.arguments.empty()) parts.push_back(hash_of_parts(layout.arguments));
  if (plain) parts.emplace_back("plain");
  for (const File& file : layout.files) append(parts, {file.name, file.bytes});
  return hash_of_parts(parts);
}

Build build(Judgehost& judgehost, const Recipe& recipe, const std::stop_token& stop) {
  if (!recipe.layout.error.empty()) return {.message = recipe.layout.error};
  const Readiness readiness = judgehost.self_tests().require(judgehost, recipe.toolchain, stop);
  Cache& cache = judgehost.cache();
  const Hash key = recipe.key();
  if (auto files = recall_files(judgehost, key)) return {.succeeded = true, .files = std::move(*files)};
  const Hash refusal_key = hash_of_parts({"refused", readiness.key, key, to_json(recipe.layout.original_names)});
  if (const auto refusal = cache.recall(refusal_key)) return {.message = read_all(judgehost.open(*refusal))};

  Compiled compiled = compile(judgehost, recipe, readiness, stop);
  if (compiled.complains_of_host) {
    // If the toolchain still passes its self-test and the same happens again, then the source is the cause.
    const Readiness retested = judgehost.self_tests().repeat(judgehost, recipe.toolchain, stop);
    compiled = compile(judgehost, recipe, retested, stop);
  }
  Build& made = compiled.build;
  if (compiled.fails_always) cache.note(refusal_key, cache.put(made.message));
  if (made.succeeded && recipe.layout.main.empty())
    return {.message = "no class has a `public static void main(String[] args)` to start the program"};
  if (made.succeeded) cache.note(key, cache.put(to_json(made.files)));
  return std::move(made);
}

std::optional<std::vector<StoredFile>> recall_files(Judgehost& judgehost, const Hash& key) {
  const auto listing = judgehost.cache().recall(key);
  if (!listing) return {};
  auto files = from_json<std::vector<StoredFile>>(read_all(judgehost.open(*listing)));
  const auto is_here = [&](const StoredFile& file) { return judgehost.cache().open(file.content).has_value(); };
  if (!std::ranges::all_of(files, is_here)) return {};
  return files;
}

std::string without_runtime_notices(std::string errors) {
  // Ruby up to 3.2 says this before it reads any option.
  constexpr std::string_view kRubysNotice =
      "<main>: warning: timer_create failed: Function not implemented, signals racy\n";
  if (errors.starts_with(kRubysNotice)) errors.erase(0, kRubysNotice.size());
  return errors;
}

std::string in_authors_terms(std::string message, const Layout& layout, const Path& folder) {
  message = replace_all(without_runtime_notices(std::move(message)), folder.native() + "/", "");
  for (const auto& [staged, original] : layout.original_names)
    message = replace_all(std::move(message), staged, original);
  return message;
}

}  // namespace judge
