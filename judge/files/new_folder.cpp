#include "judge/files/new_folder.hpp"

#include "judge/files/hash.hpp"
#include "judge/model/errors.hpp"
#include "judge/model/unicode.hpp"

namespace judge {
namespace {

[[noreturn]] void refuse_to_fill(const Path& folder, const std::error_code& error) {
  throw InputError{"cannot write to " + folder.string() + ": " + error.message() + "; choose another folder"};
}

/// In the folder or the nearest one above it, so that it can be moved into place.
Path make_draft_for(const Path& folder) {
  require_new_or_empty(folder);
  std::error_code error;
  Path above = fs::absolute(folder);
  while (!fs::exists(above, error) && above.has_relative_path()) above = above.parent_path();
  Path draft = above / (".draft-" + random_hex(8));
  if (!fs::create_directory(draft, error)) refuse_to_fill(folder, error);
  return draft;
}

}  // namespace

bool is_inner_name(const std::string& name) {
  const auto leads_elsewhere = [](const std::string& part) { return part.empty() || part == "." || part == ".."; };
  return !name.empty() && !contains(name, '\0') && std::ranges::none_of(split(name, '/'), leads_elsewhere);
}

void require_new_or_empty(const Path& folder) {
  std::error_code error;
  if (!fs::exists(fs::symlink_status(folder, error))) return;
  if (fs::is_directory(folder, error) && fs::is_empty(folder, error)) return;
  throw InputError{folder.string() + " is already there; choose a new name or an empty folder", Refusal::Conflict};
}

NewFolder::NewFolder(const Path& folder) : folder_{folder}, draft_{make_draft_for(folder)} {}

Path NewFolder::place_of(const std::string& name) const {
  if (!is_inner_name(name)) throw InputError{"`" + printable(name) + "` is no name of a file within a folder"};
  return draft() / name;
}

void NewFolder::add(const std::string& name, std::string_view bytes) const { write_file(place_of(name), bytes); }

// A link only ever leads to a file, so nothing can be written through one.
void NewFolder::link(const std::string& name, const std::string& target) const {
  const Path place = place_of(name);
  const Path target_place = place_of(target);
  try {
    if (!fs::is_regular_file(target_place))
      throw InputError{"`" + printable(name) + "` is a link to `" + printable(target) + "`, which is no file"};
    fs::create_directories(place.parent_path());
    fs::create_symlink(target_place.lexically_relative(place.parent_path()), place);
  } catch (const fs::filesystem_error& error) {
    refuse_to_fill(folder_, error.code());
  }
}

void NewFolder::commit() const {
  std::vector<Path> made;  // To be removed again after a failure.
  try {
    // Adding a name and taking it off again drops a `/` at the end.
    const Path folder = fs::weakly_canonical(fs::absolute(folder_) / "x").parent_path();
    if (!fs::exists(folder)) {
      for (Path above = folder.parent_path(); !fs::exists(above); above = above.parent_path()) made.push_back(above);
      fs::create_directories(folder.parent_path());
      fs::rename(draft(), folder);
      return;
    }
    // A folder that exists is filled and not replaced, since it may be someone's working folder.
    const std::vector<Path> entries{fs::directory_iterator{draft()}, fs::directory_iterator{}};
    const bool has_more_than_draft = std::distance(fs::directory_iterator{folder}, {}) > 1;
    if (has_more_than_draft) require_new_or_empty(folder);
    for (const Path& entry : entries) {
      fs::rename(entry, folder / entry.filename());
      made.push_back(folder / entry.filename());
    }
  } catch (const fs::filesystem_error& error) {
    std::ranges::for_each(made, sandbox::remove_tree);
    refuse_to_fill(folder_, error.code());
  }
}

}  // namespace judge
