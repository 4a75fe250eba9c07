#include "judge/language/build.hpp"

#include <fmt/core.h>

#include <csignal>

#include "judge/files/hash.hpp"
#include "judge/model/unicode.hpp"
#include "judge/wire/json.hpp"

namespace judge {
namespace {

std::string limit_reached(const sandbox::Report& report) {
  using sandbox::Kill;
  if (report.killed == Kill::Memory) return "needed more than " + format_size(kCompilerLimits.memory) + " of memory";
  if (report.killed == Kill::Cpu || report.killed == Kill::Wall)
    return "took more than " + format_duration(std::chrono::duration_cast<Millis>(kCompilerLimits.cpu));
  return report.killed == Kill::None ? "" : "went past its limits on output and processes";
}

/// A compiler that the host let down exits just like one that found a mistake.
void blame_host_if_due(const sandbox::Report& report, const Path& folder) {
  if (fs::space(folder).available < 16 * kMiB)
    throw std::system_error{ENOSPC, std::generic_category(), "cannot compile in " + folder.string()};
  if (report.killed == sandbox::Kill::None && report.signal == SIGKILL)
    throw std::runtime_error{"the system killed the compiler, probably for lack of memory"};
  for (const std::string& line : lines_of(report.errors))
    for (const std::string_view sign :
         {": fatal error: Killed signal terminated program", ": fatal error: cannot execute"})
      // Only the driver's own lines start with its name: those about a source have its line number after a colon.
      if (const size_t at = line.find(sign); at != std::string::npos && line.find_first_of(": ") == at)
        throw std::runtime_error{"the compiler could not do its work: " + line};
}

std::vector<StoredFile> collect(Workbench& bench, const Recipe& recipe, const Path& folder) {
  const Strings& patterns = recipe.toolchain->language.keep;
  std::vector<StoredFile> kept;
  for (const Path& path : files_below(folder)) {
    const std::string name = path.lexically_relative(folder);
    if (patterns.empty() || contains(recipe.layout.data, name) ||
        std::ranges::any_of(patterns, [&](const std::string& pattern) { return matches(pattern, name); }))
      kept.push_back({name, bench.cache().put(Fd::open(path, O_RDONLY | O_NOFOLLOW))});
  }
  return kept;
}

Build compile(Workbench& bench, const Recipe& recipe, const std::stop_token& stop) {
  const Toolchain& toolchain = *recipe.toolchain;
  const sandbox::Folder folder = bench.sandbox().folder();
  for (const File& file : recipe.layout.files) write_all(folder.create(file.name), file.bytes);
  if (toolchain.language.compile.empty()) return {true, {}, collect(bench, recipe, folder.path())};

  Placeholders values = toolchain.placeholders;
  values.insert({{"sources", recipe.layout.sources}, {"main", {recipe.layout.main}}, {"flags", recipe.flags}});
  sandbox::Request request{
      .role = sandbox::Role::Tool,
      .argv = expand(recipe.diagnostic ? toolchain.language.diagnose : toolchain.language.compile, values),
      .environment = toolchain.environment,
      .folder = folder.path(),
      .grants = toolchain.compiler_grants,
      .limits = kCompilerLimits};
  append(request.environment, {"TMPDIR=" + request.folder, "HOME=" + request.folder});
  const sandbox::Output output;
  const sandbox::Report report = bench.sandbox().run(request, sandbox::Input{}, output, {stop});
  if (report.succeeded()) return {true, {}, collect(bench, recipe, folder.path())};

  blame_host_if_due(report, folder.path());
  std::string message =
      in_authors_terms(report.errors + read_all(output.file(), kMaxCompilerMessage), recipe.layout, folder.path());
  if (const std::string limit = limit_reached(report); !limit.empty())
    message.insert(0, "the compiler " + limit + "\n");
  if (message.empty())
    message =
        fmt::format("the compiler failed without a word (exit code {}, signal {})", report.exit_code, report.signal);
  return {false, valid_utf8(shorten(trim(message), kMaxCompilerMessage)), {}};
}

}  // namespace

Hash Recipe::key() const {
  Strings parts{
      "build",     toolchain->identity, hash_of_parts(flags), hash_of_parts(layout.sources), hash_of_parts(layout.data),
      layout.main, layout.error};
  if (diagnostic) append(parts, toolchain->language.diagnose);
  for (const File& file : layout.files) append(parts, {file.name, file.bytes});
  return hash_of_parts(parts);
}

Build build(Workbench& bench, const Recipe& recipe, const std::stop_token& stop) {
  if (!recipe.layout.error.empty()) return {false, recipe.layout.error, {}};
  Cache& cache = bench.cache();
  const Hash key = recipe.key();
  if (const auto listing = cache.recall(key)) {
    auto files = from_json<std::vector<StoredFile>>(read_all(bench.open(*listing)));
    if (std::ranges::all_of(files, [&](const StoredFile& file) { return cache.open(file.content).has_value(); }))
      return {true, {}, std::move(files)};
  }
  Build made = compile(bench, recipe, stop);
  if (made.succeeded && recipe.layout.main.empty())
    return {false, "no class has a `public static void main(String[] args)` to start the program", {}};
  if (made.succeeded) cache.note(key, cache.put(to_json(made.files)));
  return made;
}

std::string in_authors_terms(std::string message, const Layout& layout, const Path& folder) {
  message = replace_all(std::move(message), folder.native() + "/", "");
  for (const auto& [staged, original] : layout.original_names)
    message = replace_all(std::move(message), staged, original);
  return message;
}

}  // namespace judge
