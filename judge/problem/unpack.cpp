#include "judge/files/archive.hpp"
#include "judge/files/hash.hpp"
#include "judge/model/errors.hpp"
#include "judge/problem/formats.hpp"
#include "sandbox/scratch.hpp"

namespace judge {
namespace {

constexpr size_t kMostEntries = 100'000;
constexpr Bytes kLargestPackage = 8 * kGiB;
/// Raise it when an archive that was once unpacked would now be refused, or give other files.
constexpr const char* kUnpackerVersion = "2";

Path inner_path(const Path& name) {
  Path path = name.lexically_normal();
  if (path.is_absolute() || path.empty() || *path.begin() == "..")
    throw InputError{"`" + name.string() + "` leads outside the archive"};
  return path;
}

/// Links become hard links to the files that they name, so nothing in the folder can lead outside it.
void make_links(const std::map<Path, Path>& links, const Path& folder) {
  constexpr int kLongestChain = 16;
  for (auto [name, target] : links) {
    for (int step = 0; step < kLongestChain && links.contains(target); ++step) target = links.at(target);
    if (!fs::exists(folder / target)) continue;
    fs::create_directories((folder / name).parent_path());
    if (fs::is_regular_file(folder / target)) fs::create_hard_link(folder / target, folder / name);
    if (fs::is_directory(folder / target))
      throw InputError{"`" + name.string() + "` is a link to a folder; unpack the archive, and name the folder"};
  }
}

void extract(const Fd& file, const Path& folder) {
  using Kind = Archive::Entry::Kind;
  Archive archive{file};
  std::map<Path, Path> links;
  Bytes total = 0;
  size_t count = 0;
  while (const auto entry = archive.next()) {
    ++count;
    if (count > kMostEntries) throw InputError{"it has more than " + counted(kMostEntries, "file")};
    const Path name = inner_path(decode_names({entry->name}).front());
    if (entry->kind == Kind::Link)
      links[name] = inner_path(entry->hard_link ? Path{entry->link_target} : name.parent_path() / entry->link_target);
    if (entry->kind != Kind::File || *name.begin() == "__MACOSX") continue;
    const auto bytes = archive.read(kMaxTestSize);
    if (bytes) total += bytes->size();
    if (!bytes || total > kLargestPackage)
      throw InputError{"it is over the limit of " + format_size(kMaxTestSize) + " a file, or " +
                       format_size(kLargestPackage) + " in all"};
    write_file(folder / name, *bytes);
  }
  make_links(links, folder);
}

/// Of the names and sizes of all files below a folder.
Hash inventory_of(const Path& folder) {
  Strings files;
  for (const auto& entry : fs::recursive_directory_iterator{folder})
    if (entry.is_regular_file())
      files.push_back(std::to_string(entry.file_size()) + " " + entry.path().lexically_relative(folder).native());
  std::ranges::sort(files);
  return hash_of_parts(files);
}

/// Written before the folder gets its name.
Path inventory_file(const Path& folder) { return folder.parent_path() / (".inventory-" + folder.filename().native()); }

/// Something that clears out old files may have removed tests. The package would still load, and judge wrongly.
bool is_whole_package(const Path& folder) try {
  return read_file(inventory_file(folder), kKiB) == inventory_of(folder);
} catch (const std::runtime_error&) {
  return false;
}

std::string short_folder_name(const Hash& hash) {
  constexpr size_t kDigits = 16;
  return hash.substr(0, kDigits);
}

void remove_other_versions(const Path& folder) {
  for (const Path& other : entries_of(folder.parent_path())) {
    if (other == folder) continue;
    sandbox::remove_tree(other);
    sandbox::remove_tree(inventory_file(other));
  }
}

/// The folder appears whole or not at all.
void unpack_as(const Fd& archive, const Path& folder) {
  const Path versions = folder.parent_path();
  const sandbox::Folder draft{versions / (".draft-" + random_hex(8))};
  fs::create_directories(draft.path());
  fs::permissions(versions, fs::perms::owner_all);
  extract(archive, draft.path());
  write_file(inventory_file(folder), inventory_of(draft.path()));
  std::error_code ignored;  // Another process may have unpacked it first.
  fs::rename(draft.path(), folder, ignored);
}

/// An archive often holds just one folder, with the problem in that.
Path without_wrapping_folders(Path folder) {
  while (!is_problem(folder)) {
    const std::vector<Path> inside = entries_of(folder);
    if (inside.size() != 1 || !fs::is_directory(inside.front())) break;
    folder = inside.front();
  }
  return folder;
}

}  // namespace

Path unpacked_problem(const Path& archive, const Path& cache) try {
  const Fd file = open_regular(archive, kLargestPackage);
  const Path versions = cache / "packages" / short_folder_name(hash_of(fs::canonical(archive).native()));
  const Path folder = versions / short_folder_name(hash_of_parts({kUnpackerVersion, hash_of(file)}));
  if (fs::exists(folder) && !is_whole_package(folder)) sandbox::remove_tree(folder);
  if (!fs::exists(folder)) {
    remove_other_versions(folder);
    unpack_as(file, folder);
  }
  // The cache goes by this time when it removes what has been unused for longest.
  std::error_code ignored;
  fs::last_write_time(versions, fs::file_time_type::clock::now(), ignored);
  return without_wrapping_folders(folder);
} catch (const InputError& error) {
  throw InputError{prefixed(archive.string() + ": ", message_of(error))};
}

}  // namespace judge
