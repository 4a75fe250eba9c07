#include "judge/files/confinement.hpp"

#include <utility>

#include "judge/model/errors.hpp"
#include "judge/model/text.hpp"

namespace judge {
namespace {

thread_local const Confinement* innermost_confinement = nullptr;

}  // namespace

bool stays_within(const Path& folder, const Path& path) {
  const std::string start = (folder / "").native();
  if (!(path / "").native().starts_with(start) || contains(path.native(), '\0')) return false;
  // A path that leaves and comes back would mean another file once the folder has moved.
  int depth = 0;
  for (const std::string& part : split((path / "").native().substr(start.size()), '/')) {
    if (part == "..")
      --depth;
    else if (!part.empty() && part != ".")
      ++depth;
    if (depth < 0) return false;
  }
  std::error_code error;
  const Path real = fs::weakly_canonical(fs::absolute(path), error);
  return !error && (real / "").native().starts_with((fs::weakly_canonical(fs::absolute(folder)) / "").native());
}

Confinement::Confinement(std::vector<Path> folders)
    : folders_{std::move(folders)}, outer_{std::exchange(innermost_confinement, this)} {}

Confinement::~Confinement() { innermost_confinement = outer_; }

bool Confinement::allows(const Path& path) {
  const Confinement* own = innermost_confinement;
  return !own || std::ranges::any_of(own->folders_, [&](const Path& folder) { return stays_within(folder, path); });
}

void Confinement::check(const Path& path) {
  if (allows(path)) return;
  throw InputError{path.string() + " leads outside the upload; put the file itself among the problem's files"};
}

}  // namespace judge
