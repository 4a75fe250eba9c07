#include "judge/cli/submissions/sources.hpp"

#include "judge/classroom/downloads/layouts.hpp"
#include "judge/classroom/downloads/own_folder.hpp"
#include "judge/language/gather.hpp"
#include "judge/language/notebook.hpp"
#include "judge/language/source_text.hpp"
#include "judge/language/tool_files.hpp"
#include "judge/model/errors.hpp"
#include "judge/model/unicode.hpp"

namespace judge::cli {
namespace {

Path full_path(const Path& path) { return fs::absolute(path).lexically_normal(); }

constexpr size_t kMostOfEachKind = 1000;

/// Without clutter and the files of tools.
std::vector<Path> own_files_in(const Path& folder) {
  Strings names;
  for (const Path& file : files_below(folder))
    if (const std::string name = file.lexically_relative(folder); !is_clutter(split(name, '/'))) names.push_back(name);
  const std::vector<bool> is_tools = find_tool_files(names);
  std::vector<Path> files;
  for (size_t i = 0; i < names.size(); ++i)
    if (!is_tools[i]) files.push_back(folder / names[i]);
  return files;
}

/// The code in a folder, and what it could open.
std::vector<Path> worth_reading_in(const Path& folder, const Languages& languages) {
  constexpr Bytes kMostData = 64 * kMiB;
  std::vector<Path> code;
  std::vector<Path> data;
  Bytes data_size = 0;
  for (const Path& file : own_files_in(folder)) {
    if (languages.is_code(file)) {
      code.push_back(file);
      continue;
    }
    std::error_code unreadable;
    const Bytes size = fs::file_size(file, unreadable);
    const bool fits = size <= kMaxSubmissionSize && data_size + size <= kMostData && data.size() < kMostOfEachKind;
    if (may_be_data(file) && fits) {
      data.push_back(file);
      data_size += size;
    }
  }
  if (code.size() > kMostOfEachKind)
    throw InputError{folder.string() + " has more than 1000 files of code; name the folder of the program alone"};
  append(code, data);
  return code;
}

/// The deepest that has all of these files.
Path shared_folder(const std::vector<Path>& files) {
  const auto is_outside = [](const Path& file, const Path& folder) {
    return *full_path(file).lexically_relative(folder).begin() == "..";
  };
  Path folder = full_path(files.front()).parent_path();
  for (const Path& file : files)
    while (is_outside(file, folder)) folder = folder.parent_path();
  return folder;
}

std::vector<Path> submitted_paths(const Context& context) {
  return {context.arguments.operands.begin() + 1, context.arguments.operands.end()};
}

Entry read_whole_folder(const Context& context, const Languages& languages, const WantedFiles& wanted) {
  OwnFolder folder = read_own_folder(submitted_paths(context),
                                     {.languages = languages, .wanted = wanted, .encoding = context.encoding()});
  context.warn(folder.warnings);
  return {.language = context.arguments.value("language").value_or(""), .files = std::move(folder.files)};
}

/// The secondary languages that the operands' files are meant in. Only sources are read.
Strings secondary_languages_in(const Strings& operands, const Languages& languages, const TargetProblem& target) {
  std::vector<Path> paths;
  for (const Path operand : operands)
    append(paths, fs::is_directory(operand) ? own_files_in(operand) : std::vector{operand});
  if (std::ranges::none_of(paths, [&](const Path& path) { return languages.secondary_of_file(path); })) return {};
  Files files;
  size_t sources = 0;
  for (const Path& path : paths) {
    File& file = files.emplace_back(File{.name = path.filename()});
    const bool is_source = languages.secondary_of_file(path) || languages.of_file(path);
    if (!is_source || sources == kMostOfEachKind) continue;
    file.bytes = read_all(open_regular(path, UINT64_MAX), kMaxSubmissionSize);
    ++sources;
  }
  return secondary_languages_of(files, languages, target);
}

}  // namespace

Entry read_program(const Context& context, const Languages& known, const Strings& operands,
                   const TargetProblem& target) {
  const auto language = context.arguments.value("language");
  const Strings meant = language ? Strings{known.at(*language).id} : secondary_languages_in(operands, known, target);
  const Languages languages = known.with(meant);
  std::vector<Path> paths;
  std::vector<Path> named;
  for (const Path operand : operands) {
    if (fs::is_directory(operand)) {
      append(paths, worth_reading_in(operand, languages));
    } else {
      paths.push_back(operand);
      named.push_back(operand);
    }
  }
  if (named.empty() && std::ranges::none_of(paths, [&](const Path& path) { return languages.is_code(path); }))
    throw InputError{"there is no source code in " + join(operands, ", ")};
  const Path base = shared_folder(paths).parent_path();  // That folder may be a package, which needs its name.

  GatherOptions options{.problem = target.id,
                        .language = meant.size() == 1 ? &languages.at(meant.front()) : nullptr,
                        .encoding = context.encoding()};
  Files files;
  std::set<std::string> seen;
  for (const Path& path : paths) {
    const std::string name = full_path(path).lexically_relative(base);
    if (!seen.insert(name).second) continue;
    files.push_back({name, read_file(path, is_notebook(name) ? kMaxNotebookSize : kMaxSubmissionSize)});
    if (contains(named, path)) options.named.push_back(name);
  }
  Packed packed = gather_program(std::move(files), languages, options);
  return {.language = language.value_or(""), .files = std::move(packed.files)};
}

Entry read_submitted(const Context& context, const Languages& languages, const ProblemSummary& problem) {
  if (const auto wanted = wanted_files_of(problem)) return read_whole_folder(context, languages, *wanted);
  const Strings& operands = context.arguments.operands;
  const std::string name = full_path(Path{operands.front()} / "").parent_path().filename();
  return read_program(context, languages, {operands.begin() + 1, operands.end()},
                      {.id = name, .languages = problem.languages});
}

void require_submitted_paths(const Context& context) {
  for (const Path& path : submitted_paths(context))
    if (!fs::is_directory(path)) open_regular(path, UINT64_MAX);
}

void warn_of_guesses(const Context& context, const Files& files, const Languages& languages,
                     const std::string& stated) {
  const Languages own = languages.for_program(names_in(files));
  for (const File& file : files)
    if (own.is_code(file.name) || files.size() == 1)
      context.warn(guess_warning(printable(clean_name(file.name)), source_encoding(file, stated)));
}

}  // namespace judge::cli
