#include "judge/cli/sources.hpp"

#include "judge/model/errors.hpp"

namespace judge::cli {

Files read_submitted(const Strings& operands, const Languages& languages) {
  std::vector<Path> paths;
  for (const Path operand : operands) {
    if (!fs::is_directory(operand)) paths.push_back(operand);
    for (const Path& file : files_below(operand))
      if (languages.is_code(file)) paths.push_back(file);
  }
  if (paths.empty()) throw InputError{"there is no source code in " + join(operands, ", ")};
  const auto full = [](const Path& path) { return fs::absolute(path).lexically_normal(); };
  Path base = full(paths.front()).parent_path();
  for (const Path& path : paths)
    while (*full(path).lexically_relative(base).begin() == "..") base = base.parent_path();

  Files files;
  for (const Path& path : paths) {
    File file{full(path).lexically_relative(base), read_file(path, kMaxSubmissionSize)};
    if (!contains(files, file)) files.push_back(std::move(file));
  }
  return files;
}

}  // namespace judge::cli
