#include "judge/problem/problem.hpp"

#include "judge/files/encoding.hpp"
#include "judge/model/errors.hpp"
#include "judge/problem/native.hpp"

namespace judge {

std::vector<SourceFile> source_files(const Path& path) {
  if (!fs::is_directory(path)) return {{path.filename(), path}};
  std::vector<SourceFile> files;
  for (const Path& file : files_below(path)) files.push_back({file.lexically_relative(path), file});
  return files;
}

bool is_problem(const Path& folder) {
  std::error_code unreadable;
  return fs::exists(folder / "problem.yaml", unreadable);
}

std::string id_of_problem(const Path& folder) {
  return clean_name((fs::absolute(folder) / "").lexically_normal().parent_path().filename().native());
}

Problem load_problem(const Path& folder, const Surroundings& surroundings) {
  if (!is_problem(folder))
    throw InputError{folder.string() + " has no problem.yaml; `judge problem new` makes a problem", Refusal::NotFound};
  Problem problem;
  problem.folder = fs::canonical(folder);
  problem.id = id_of_problem(folder);
  read_native(folder, surroundings, problem);
  if (problem.title.empty()) problem.title[""] = problem.id;
  return problem;
}

}  // namespace judge
