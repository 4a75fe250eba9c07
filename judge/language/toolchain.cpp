#include "judge/language/toolchain.hpp"

#include <fmt/core.h>

#include "judge/files/hash.hpp"
#include "judge/model/errors.hpp"
#include "sandbox/grants.hpp"

namespace judge {
namespace {

constexpr std::string_view kToolFolders = "/usr/bin:/bin:/usr/local/bin";

Path find_tool(const Language& language, const Path& tool) {
  if (auto found = look_for(tool)) return *found;
  const std::string remedy =
      language.package.empty() ? "install it" : "run `sudo apt-get install " + language.package + "`";
  throw InputError{fmt::format("{} is not installed: there is no {}{}; {}", language.name, tool.native(),
                               tool.is_absolute() ? "" : " in /usr/bin or /usr/local/bin", remedy)};
}

struct FasterLinker {
  Path tool;
  Strings flags;
  std::string entry;  ///< As the language's `linkers` has it.
};

std::optional<FasterLinker> first_installed_linker(const Language& language) {
  for (const std::string& entry : language.linkers) {
    const Strings words = words_of(entry);
    if (words.empty()) continue;
    if (const auto tool = look_for(words.front()))
      return FasterLinker{.tool = *tool, .flags = {words.begin() + 1, words.end()}, .entry = entry};
  }
  return {};
}

Strings environment_for(const Language& language) {
  Strings environment{"LANG=C.UTF-8", "PATH=" + std::string{kToolFolders}};
  append(environment, language.environment);
  if (std::ranges::none_of(environment, [](const std::string& setting) { return setting.starts_with("TZ="); }))
    environment.emplace_back("TZ=UTC");
  return environment;
}

}  // namespace

std::optional<Path> look_for(const Path& tool) {
  for (const std::string& folder : split(kToolFolders, ':'))
    if (Path path = folder / tool; ::access(path.c_str(), X_OK) == 0) return path;
  return {};
}

std::string version_of(const Path& path) {
  std::error_code ignored;  // A folder has no size, and a package may be being removed just now.
  return fmt::format("{} {} {}", path.native(), fs::file_size(path, ignored),
                     fs::last_write_time(path, ignored).time_since_epoch().count());
}

Strings expand(const Strings& command, const Placeholders& values) {
  Strings words;
  for (std::string word : command) {
    if (word.starts_with('{') && word.ends_with('}'))
      if (const auto whole = values.find(word.substr(1, word.size() - 2)); whole != values.end()) {
        append(words, whole->second);
        continue;
      }
    for (const auto& [name, value] : values)
      word = replace_all(std::move(word), fmt::format("{{{}}}", name), join(value, " "));
    words.push_back(std::move(word));
  }
  return words;
}

bool is_installed(const Language& language) {
  return std::ranges::all_of(language.tools, [](const Path& tool) { return look_for(tool).has_value(); });
}

Toolchain::Toolchain(const Language& definition) : language{definition}, environment{environment_for(definition)} {
  Strings tools;
  Strings facts{language.id};  // All that `identity` depends on.
  std::string label = language.id;
  for (const Path tool : language.tools) {
    tools.push_back(find_tool(language, tool));
    // Java finds its libraries from the path that it is started by, so that must be the real one.
    const Path real = fs::canonical(tools.back());
    placeholders[tool.filename()] = {real};
    facts.push_back(version_of(real));
    if (placeholders.contains("home")) continue;  // The first tool gives it.
    placeholders["home"] = {real.parent_path().parent_path()};
    label = real;
  }
  placeholders["options"] = language.options;
  const auto paths = [&](const Strings& patterns) { return sandbox::expand_grants(expand(patterns, placeholders)); };

  Strings for_any_program = paths({"/usr/lib/locale", "/usr/share/zoneinfo"});
  append(for_any_program, paths(language.grants));
  Strings everything = sandbox::system_libraries();
  append(everything, for_any_program);
  append(everything, tools);
  run_grants = language.is_static ? for_any_program : everything;
  compiler_grants = std::move(everything);
  append(compiler_grants, paths(language.compiler_grants));

  if (const auto linker = first_installed_linker(language)) {
    linker_flags = linker->flags;
    compiler_grants.push_back(linker->tool);
    append(facts, {version_of(fs::canonical(linker->tool)), linker->entry});
  }

  for (const std::string& file : paths(language.versioned)) facts.push_back(version_of(file));
  append(facts, {language.fingerprint(), join(language.grants, "\n"), join(environment, "\n")});
  identity = label + " " + hash_of_parts(facts).substr(0, 12);

  Strings granted;
  std::ranges::transform(compiler_grants, std::back_inserter(granted), version_of);
  surroundings = hash_of_parts(granted);
}

}  // namespace judge
