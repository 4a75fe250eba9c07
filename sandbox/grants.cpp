#include "sandbox/grants.hpp"

#include <glob.h>

#include <algorithm>

namespace sandbox {
namespace {

/// With the slash, one path is inside another exactly if it starts with it.
std::string real_path_with_slash(const Path& path) {
  std::error_code error;
  Path resolved = std::filesystem::weakly_canonical(std::filesystem::absolute(path), error);
  if (error) resolved = path;
  return resolved / "";
}

}  // namespace

std::vector<std::string> expand_grants(const std::vector<std::string>& patterns) {
  std::vector<std::string> paths;
  for (const std::string& pattern : patterns) {
    glob_t found{};
    if (::glob(pattern.c_str(), 0, nullptr, &found) == 0)
      std::copy_if(found.gl_pathv, found.gl_pathv + found.gl_pathc, std::back_inserter(paths),
                   [](const char* path) { return ::access(path, F_OK) == 0; });
    ::globfree(&found);
  }
  return paths;
}

const std::vector<std::string>& system_libraries() {
  static const std::vector<std::string> paths = expand_grants(
      {"/lib/*-linux-gnu", "/usr/lib/*-linux-gnu", "/lib64/ld-linux*", "/lib/ld-linux*", "/etc/ld.so.cache",
       "/etc/alternatives/lib*.so.*-linux-gnu"});  // The links to BLAS and LAPACK lead through there.
  return paths;
}

std::optional<Exposure> find_exposure(const std::vector<std::string>& grants, const std::vector<Path>& secrets) {
  std::vector<std::string> hidden;
  std::ranges::transform(secrets, std::back_inserter(hidden), real_path_with_slash);
  for (const std::string& grant : grants) {
    const std::string shown = real_path_with_slash(grant);
    for (size_t i = 0; i < hidden.size(); ++i)
      if (hidden[i].starts_with(shown) || shown.starts_with(hidden[i])) return Exposure{grant, secrets[i]};
  }
  return {};
}

}  // namespace sandbox
