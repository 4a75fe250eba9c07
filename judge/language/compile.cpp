#include "judge/language/compile.hpp"

#include <fmt/core.h>

#include <boost/regex.hpp>
#include <csignal>

#include "judge/files/hash.hpp"
#include "judge/model/unicode.hpp"

namespace judge {
namespace {

constexpr sandbox::Limits kWarmUpLimits{.cpu = std::chrono::minutes{10},
                                        .wall = std::chrono::hours{2},
                                        .idle = std::chrono::minutes{1},
                                        .memory = kCompilerLimits.memory,
                                        .stack = kCompilerLimits.stack,
                                        .file_size = kCompilerLimits.file_size,
                                        .scratch = kGiB};

/// A submitted file cannot have its name in the compiler's folder.
struct UnusableName : std::runtime_error {
  using std::runtime_error::runtime_error;
};

bool is_fault_of_name(const std::system_error& error) {
  return contains(std::array{EEXIST, EISDIR, ENOTDIR, ENAMETOOLONG}, error.code().value());
}

bool matches_one_of(const Strings& patterns, const std::string& name) {
  return std::ranges::any_of(patterns, [&](const std::string& pattern) { return matches(pattern, name); });
}

/// The file that the language's compiler must write for it to have anything to run; empty if there is no such one.
std::string program_file_of(const Language& language) {
  const std::string& first = language.run.front();
  const bool is_fixed_local_file = first.starts_with("./") && !has(first, "{");
  if (language.compile.empty() || !is_fixed_local_file) return "";
  return first.substr(2);
}

/// Renames a folder of the author's that has the name of the compiler's output. Empty if there is no such folder.
std::optional<Recipe> with_room_for_program(const Recipe& recipe) {
  const std::string program = program_file_of(recipe.toolchain->language);
  const auto is_in_the_way = [&](const File& file) { return file.name.starts_with(program + "/"); };
  if (program.empty() || std::ranges::none_of(recipe.layout.files, is_in_the_way)) return {};

  // For a path, or for an option `-IPATH`.
  const auto move_aside = [&](std::string& word) {
    const size_t start = word.starts_with("-I") ? 2 : 0;
    const std::string path = word.substr(start);
    if (path == program || path.starts_with(program + "/")) word.insert(start + program.size(), "_folder");
  };
  Recipe moved = recipe;
  Layout& layout = moved.layout;
  for (File& file : layout.files) {
    if (!is_in_the_way(file)) continue;
    const std::string original = layout.original_name(file.name);
    layout.original_names.erase(file.name);
    move_aside(file.name);
    layout.original_names[file.name] = original;
  }
  std::ranges::for_each(layout.sources, move_aside);
  std::ranges::for_each(layout.arguments, move_aside);
  move_aside(layout.main);
  return moved;
}

sandbox::Request compiler_request(const Toolchain& toolchain, Strings argv, const Path& folder,
                                  const sandbox::Limits& limits) {
  sandbox::Request request{.permissions = sandbox::kTool,
                           .argv = std::move(argv),
                           .environment = toolchain.environment,
                           .folder = folder,
                           .grants = toolchain.compiler_grants,
                           .limits = limits};
  append(request.environment, {"TMPDIR=" + request.folder, "HOME=" + request.folder});
  return request;
}

struct CompilerRun {
  Compiled compiled;
  sandbox::Report report;
  bool ran_through = false;  ///< Without a mistake and within its limits, though it may have made no program.
  std::string host_failure;  ///< If the host made it fail. Then the run says nothing about the source.
};

std::string cut_for_message(std::string_view text) { return valid_utf8(shorten(text, kMaxCompilerMessage)); }

/// How a header of the system's came to be included says nothing about a note on it, and a prelude changes that.
std::string without_ways_to_notes(const std::string& output) {
  static const boost::regex kWayToNote{
      R"(^In file included from [^\n]*\n(?: +from [^\n]*\n)*(?=/[^\n:]*:\d+:\d+: note: ))"};
  return boost::regex_replace(output, kWayToNote, "");
}

Compiled refusal_at(const std::string& limit, const std::string& output) {
  return {.build = {.message = cut_for_message(trim("the compiler " + limit + "\n" + output))}};
}

Compiled refusal_from(const sandbox::Report& report, std::string output) {
  Compiled refused;
  // A missing header or library, or a lack of memory, may be gone tomorrow.
  const bool may_be_temporary = has(output, "fatal error") || has(output, "memory") || has(output, "collect2");
  refused.fails_always = has(output, ": error: ") && !may_be_temporary;
  refused.complains_of_host = has(output, "Killed signal terminated program") || has(output, "error: cannot execute");
  if (output.empty())
    output =
        fmt::format("the compiler failed without a word (exit code {}, signal {})", report.exit_code, report.signal);
  refused.build.message = cut_for_message(trim(output));
  return refused;
}

/// One run of the compiler, in a folder of its own.
class Compilation {
 public:
  Compilation(Judgehost& judgehost, const Recipe& recipe, const Readiness& readiness)
      : judgehost_{judgehost}, recipe_{recipe}, readiness_{readiness}, folder_{judgehost.sandbox().folder()} {
    for (const StoredFile& file : readiness.warmed) folder_.share(judgehost.open(file.content), file.name);
    // One that was handed in is from an earlier build on the author's machine.
    const std::string program = program_file_of(recipe.toolchain->language);
    for (const File& file : recipe.layout.files)
      if (file.name != program) add(file);
  }

  [[nodiscard]] const Path& folder() const { return folder_.path(); }

  [[nodiscard]] sandbox::Request request(const Strings& more_flags = {}) const {
    const Toolchain& toolchain = *recipe_.toolchain;
    const Layout& layout = recipe_.layout;
    Strings flags = readiness_.flags;
    for (const Strings& more : {more_flags, layout.arguments, recipe_.flags}) append(flags, more);
    Placeholders values = toolchain.placeholders;
    values.insert({{"sources", layout.sources}, {"main", {layout.main}}, {"flags", flags}});
    const Strings& command = recipe_.diagnostic ? toolchain.language.diagnose : toolchain.language.compile;
    return compiler_request(toolchain, expand(command, values), folder(), recipe_.limits);
  }

  [[nodiscard]] sandbox::Report run(const sandbox::Request& request, const std::stop_token& stop) const {
    return judgehost_.sandbox().run(request, sandbox::Input{}, output_, {stop});
  }

  [[nodiscard]] CompilerRun run_to_end(const sandbox::Request& request, const std::stop_token& stop) const {
    const int64_t kills_before = sandbox::kills_for_memory();
    CompilerRun result{.report = run(request, stop)};
    const sandbox::Report& report = result.report;
    const std::string output = without_ways_to_notes(
        in_authors_terms(report.errors + read_all(output_.file(), kMaxCompilerMessage), recipe_.layout, folder()));
    if (const std::string limit = limit_passed(report, recipe_.limits); !limit.empty()) {
      result.compiled = refusal_at(limit, output);
    } else if (report.succeeded()) {
      result.compiled = {.build = collect(), .silent = output.empty()};
      result.ran_through = true;
    } else {
      const std::string complaint =
          limit_complained_of(report, output, recipe_.limits, judgehost_.sandbox().barriers());
      result.compiled = complaint.empty() ? refusal_from(report, output) : refusal_at(complaint, output);
      result.host_failure = host_failure_in(report, kills_before);
    }
    return result;
  }

  /// What a run that succeeded has left.
  [[nodiscard]] Build collect() const {
    const Language& language = recipe_.toolchain->language;
    if (const std::string program = program_file_of(language); !program.empty() && !is_runnable(program))
      return {.message = "the compiler made no program of this: it is a library, a unit or a package without a main"};
    Build made{.succeeded = true};
    for (const Path& path : files_below(folder())) {
      const std::string name = path.lexically_relative(folder());
      if (language.keep.empty() || contains(recipe_.layout.data, name) || matches_one_of(language.keep, name))
        made.files.push_back({.name = name, .content = judgehost_.cache().put(Fd::open(path, O_RDONLY | O_NOFOLLOW))});
    }
    return made;
  }

 private:
  void add(const File& file) const {
    try {
      write_all(folder_.create(file.name), file.bytes);
    } catch (const std::system_error& error) {
      if (!is_fault_of_name(error)) throw;
      throw UnusableName{"a file cannot be called " + file.name + " here (" + error.code().message() + "); rename it"};
    }
  }

  [[nodiscard]] bool is_runnable(const std::string& name) const {
    constexpr std::string_view kArchive = "!<arch>\n";
    const Path file = folder() / name;
    return fs::is_regular_file(file) && read_all(Fd::open(file, O_RDONLY), kArchive.size()) != kArchive;
  }

  Judgehost& judgehost_;
  const Recipe& recipe_;
  const Readiness& readiness_;
  sandbox::Folder folder_;
  sandbox::Output output_;
};

/// What a shortcut adds to the compiler's command.
struct Shortcut {
  Strings flags, grants;
  Preludes::Folder prelude;

  void add_gcc_plugin(Judgehost& judgehost) {
    const Path plugin = judgehost.copy_for_guests(judgehost.installation().gcc_plugin());
    flags.push_back("-fplugin=" + plugin.native());
    grants.push_back(plugin.parent_path());
  }

  [[nodiscard]] sandbox::Request request_for(const Compilation& compilation) const {
    sandbox::Request request = compilation.request(flags);
    append(request.grants, grants);
    return request;
  }
};

Recipe recipe_for_header(const std::shared_ptr<const Toolchain>& toolchain, const std::string& text,
                         const Strings& flags) {
  return {.toolchain = toolchain,
          .layout = {.files = {{.name = kPreludeFile, .bytes = text}}, .sources = {kPreludeFile}},
          .flags = flags};
}

/// With the very command that compiles the source, so that the compiler takes the result.
std::optional<Fd> precompile(Judgehost& judgehost, const Recipe& recipe, const Readiness& readiness,
                             const std::string& prelude, const std::stop_token& stop) {
  constexpr Bytes kLargestHeader = 512 * kMiB;
  const Recipe header = recipe_for_header(recipe.toolchain, prelude, recipe.flags);
  const Compilation compilation{judgehost, header, readiness};
  Shortcut shortcut{.flags = {"-w"}};  // As the main file, it cannot count as a header of the system's.
  if (readiness.takes_plugin) shortcut.add_gcc_plugin(judgehost);
  sandbox::Request request = shortcut.request_for(compilation);
  request.limits.file_size = kLargestHeader;
  request.limits.scratch = kLargestHeader;
  const Path made = compilation.folder() / "program";
  if (!compilation.run(request, stop).succeeded() || !fs::exists(made)) return {};
  return Fd::open(made, O_RDONLY);
}

Shortcut shortcut_by_prelude(Judgehost& judgehost, const Recipe& recipe, const Readiness& readiness,
                             const std::stop_token& stop) {
  // A second file could hide a standard header by having its name.
  const Files& files = recipe.layout.files;
  if (files.size() != 1) return {};
  const Strings headers = headers_of_prelude(files[0].bytes, recipe.toolchain->language.precompiled);
  if (headers.empty()) return {};

  const Hash command = hash_of_parts({recipe.toolchain->identity, hash_of_parts(recipe.flags)});
  const Preludes::Staged staged = judgehost.preludes().stage(
      judgehost.sandbox(), judgehost.cache(), command, preludes_of(headers, readiness.takes_plugin),
      [&](const std::string& text) { return precompile(judgehost, recipe, readiness, text, stop); });
  Shortcut shortcut{.flags = {"-include", staged.folder->path() / kPreludeFile},
                    .grants = {staged.folder->path()},
                    .prelude = staged.folder};
  for (size_t i = staged.index + 1; i < headers.size(); ++i) append(shortcut.flags, {"-include", headers[i]});
  if (readiness.takes_plugin) shortcut.add_gcc_plugin(judgehost);
  return shortcut;
}

/// With a prelude and a faster linker. Empty if neither shortcut applies.
std::optional<CompilerRun> compile_quickly(Judgehost& judgehost, const Recipe& recipe, const Readiness& readiness,
                                           const std::stop_token& stop) {
  const Toolchain& toolchain = *recipe.toolchain;
  if (recipe.plain || recipe.diagnostic || !contains(toolchain.language.compile, "{flags}")) return {};
  Shortcut shortcut = shortcut_by_prelude(judgehost, recipe, readiness, stop);
  append(shortcut.flags, toolchain.linker_flags);
  if (shortcut.flags.empty()) return {};
  const Compilation compilation{judgehost, recipe, readiness};
  return compilation.run_to_end(shortcut.request_for(compilation), stop);
}

/// Whether the plain command would refuse the source in the same words. The signs are in complaints that a shortcut can
/// cause, or that show where a header was included.
bool blames_only_the_source(const Compiled& compiled) {
  constexpr std::array kSignsOfShortcut{kPreludeFile,       "<command-line>", "included from",  "#include", "specializ",
                                        "trampoline",       "ld.lld",         "linker command", "plugin",   "PCH",
                                        "internal compiler"};
  const std::string& message = compiled.build.message;
  return compiled.fails_always && message.size() < kMaxCompilerMessage / 2 &&
         std::ranges::none_of(kSignsOfShortcut, [&](const char* sign) { return has(message, sign); });
}

CompilerRun compile_plainly(Judgehost& judgehost, const Recipe& recipe, const Readiness& readiness,
                            sandbox::Micros spent, const std::stop_token& stop) {
  const Compilation compilation{judgehost, recipe, readiness};
  if (recipe.toolchain->language.compile.empty()) return {.compiled = {.build = compilation.collect(), .silent = true}};
  sandbox::Request request = compilation.request();
  request.limits.cpu -= spent;
  CompilerRun run = compilation.run_to_end(request, stop);
  // The kernel's own limit on CPU time ends a run with SIGKILL too, and that is no failure of the host.
  const bool ran_out_of_time = run.report.cpu > request.limits.cpu;
  if (!run.host_failure.empty() && !ran_out_of_time) throw std::runtime_error{run.host_failure};
  if (run.compiled.build.succeeded && recipe.toolchain->language.only_checked)
    run.compiled.build = Compilation{judgehost, recipe, readiness}.collect();
  return run;
}

/// A shortcut may be why a compilation fails, so the plain command then decides, in the time that is left.
Compiled compile_either_way(Judgehost& judgehost, const Recipe& recipe, const Readiness& readiness,
                            const std::stop_token& stop) {
  const std::optional<CompilerRun> quick = compile_quickly(judgehost, recipe, readiness, stop);
  if (!quick || !quick->host_failure.empty())
    return compile_plainly(judgehost, recipe, readiness, sandbox::Micros::zero(), stop).compiled;
  const sandbox::Micros spent = quick->report.cpu;
  const bool ran_out_of_time = spent >= recipe.limits.cpu || quick->report.killed == sandbox::Kill::Idle;
  if (quick->ran_through || ran_out_of_time || blames_only_the_source(quick->compiled)) return quick->compiled;

  CompilerRun plain = compile_plainly(judgehost, recipe, readiness, spent, stop);
  sandbox::Report both = plain.report;
  both.cpu += spent;
  if (plain.ran_through || both.cpu <= recipe.limits.cpu) return std::move(plain.compiled);
  Compiled refused = refusal_at(limit_passed(both, recipe.limits) + " in two tries. The first ended with:",
                                quick->compiled.build.message);
  refused.complains_of_host = quick->compiled.complains_of_host;
  return refused;
}

}  // namespace

bool takes_gcc_plugin(Judgehost& judgehost, const std::shared_ptr<const Toolchain>& toolchain,
                      const Readiness& readiness, const std::stop_token& stop) {
  const Recipe header = recipe_for_header(toolchain, kInstantiatePragma, {});
  const Compilation compilation{judgehost, header, readiness};
  Shortcut shortcut{.flags = {"-fsyntax-only", "-Werror=unknown-pragmas"}};
  shortcut.add_gcc_plugin(judgehost);
  const sandbox::Report report = compilation.run(shortcut.request_for(compilation), stop);
  return report.succeeded() && report.errors.empty();
}

std::string host_failure_in(const sandbox::Report& report, int64_t kills_before) {
  if (report.killed == sandbox::Kill::Wall) return "the host stalled the compiler, or left it stopped";
  if (report.killed == sandbox::Kill::None && (report.signal == SIGKILL || sandbox::kills_for_memory() != kills_before))
    return "the system killed the compiler, probably for lack of memory";
  return "";
}

void require_scratch_room(Judgehost& judgehost) {
  constexpr Bytes kLeastRoom = 16 * kMiB;
  const sandbox::Folder empty = judgehost.sandbox().folder();
  if (fs::space(empty.path()).available < kLeastRoom)
    throw std::system_error{ENOSPC, std::generic_category(), "cannot compile in " + empty.path().string()};
}

Compiled compile(Judgehost& judgehost, const Recipe& recipe, const Readiness& readiness, const std::stop_token& stop) {
  if (const auto moved = with_room_for_program(recipe)) return compile(judgehost, *moved, readiness, stop);
  try {
    Compiled compiled = compile_either_way(judgehost, recipe, readiness, stop);
    if (!compiled.build.succeeded) require_scratch_room(judgehost);
    return compiled;
  } catch (const UnusableName& error) {
    return {.build = {.message = cut_for_message(error.what())}};
  }
}

Build warm_up(Judgehost& judgehost, const Toolchain& toolchain, const Layout& probe, const std::stop_token& stop) {
  const sandbox::Folder folder = judgehost.sandbox().folder();
  Placeholders values = toolchain.placeholders;
  values["sources"] = probe.sources;
  if (contains(toolchain.language.warm_up, "{sources}"))
    for (const File& file : probe.files) write_all(folder.create(file.name), file.bytes);
  const sandbox::Request request =
      compiler_request(toolchain, expand(toolchain.language.warm_up, values), folder.path(), kWarmUpLimits);
  const sandbox::Report report = judgehost.sandbox().run(request, sandbox::Input{}, sandbox::Output{}, {stop});
  if (!report.succeeded()) {
    require_scratch_room(judgehost);
    return {.message = cut_for_message(trim(report.errors))};
  }
  Build made{.succeeded = true};
  for (const auto& entry : fs::recursive_directory_iterator{folder.path()}) {
    const std::string name = entry.path().lexically_relative(folder.path());
    if (entry.is_regular_file() && matches_one_of(toolchain.language.warmed, name))
      made.files.push_back(
          {.name = name, .content = judgehost.cache().put(Fd::open(entry.path(), O_RDONLY | O_NOFOLLOW))});
  }
  return made;
}

}  // namespace judge
