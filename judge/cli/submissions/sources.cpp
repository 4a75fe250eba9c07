#include "judge/cli/submissions/sources.hpp"

#include "judge/classroom/exports.hpp"
#include "judge/language/gather.hpp"
#include "judge/language/notebook.hpp"
#include "judge/language/source_text.hpp"
#include "judge/language/tool_files.hpp"
#include "judge/model/errors.hpp"
#include "judge/model/unicode.hpp"
#include "judge/service/submissions/query.hpp"

namespace judge::cli {
namespace {

Path full_path(const Path& path) { return fs::absolute(path).lexically_normal(); }

/// The code in a folder, and what it could open. Files of tools are never read.
std::vector<Path> worth_reading_in(const Path& folder, const Languages& languages) {
  constexpr size_t kMostOfEach = 1000;
  constexpr Bytes kMostData = 64 * kMiB;
  Strings names;
  for (const Path& file : files_below(folder))
    if (const std::string name = file.lexically_relative(folder); !is_clutter(split(name, '/'))) names.push_back(name);
  const std::vector<bool> is_tools = find_tool_files(names);
  std::vector<Path> code;
  std::vector<Path> data;
  Bytes size = 0;
  for (size_t i = 0; i < names.size(); ++i) {
    if (is_tools[i]) continue;
    const Path file = folder / names[i];
    std::error_code unreadable;
    if (languages.is_code(file)) {
      code.push_back(file);
    } else if (const Bytes own = fs::file_size(file, unreadable);
               may_be_data(file) && own <= kMaxSubmissionSize && size + own <= kMostData && data.size() < kMostOfEach) {
      data.push_back(file);
      size += own;
    }
  }
  if (code.size() > kMostOfEach)
    throw InputError{folder.string() + " has more than 1000 files of code; name the folder of the program alone"};
  append(code, data);
  return code;
}

}  // namespace

Entry read_submitted(const Context& context, const Languages& languages) {
  const Arguments& arguments = context.arguments;
  const Strings operands{arguments.operands.begin() + 1, arguments.operands.end()};
  std::vector<Path> paths;
  std::vector<Path> named;
  for (const Path operand : operands) {
    const bool is_folder = fs::is_directory(operand);
    append(paths, is_folder ? worth_reading_in(operand, languages) : std::vector{operand});
    if (!is_folder) named.push_back(operand);
  }
  if (named.empty() && std::ranges::none_of(paths, [&](const Path& path) { return languages.is_code(path); }))
    throw InputError{"there is no source code in " + join(operands, ", ")};
  Path base = full_path(paths.front()).parent_path();
  for (const Path& path : paths)
    while (*full_path(path).lexically_relative(base).begin() == "..") base = base.parent_path();
  base = base.parent_path();  // The folder that they share may be a package, which needs its name.

  const auto language = arguments.value("language");
  GatherOptions options{.problem = full_path(Path{arguments.operands.front()} / "").parent_path().filename(),
                        .language = language ? &languages.at(*language) : nullptr,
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

std::string encoding_of_problem(Context& context, const std::string& problem) {
  return context.server() ? "" : stated_encoding(context.course(), problem);
}

void warn_of_guesses(const Context& context, const Files& files, const Languages& languages,
                     const std::string& stated) {
  for (const File& file : files)
    if (languages.is_code(file.name) || files.size() == 1)
      context.warn(guess_warning(printable(clean_name(file.name)), source_encoding(file, stated)));
}

}  // namespace judge::cli
