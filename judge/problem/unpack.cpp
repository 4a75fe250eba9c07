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
    if (++count > kMostEntries) throw InputError{"it has more than " + counted(kMostEntries, "file")};
    const Path name = inner_path(decode_names({entry->name}).front());
    if (entry->kind == Kind::Link)
      links[name] = inner_path(entry->hard_link ? Path{entry->link_target} : name.parent_path() / entry->link_target);
    if (entry->kind != Kind::File || *name.begin() == "__MACOSX") continue;
    const auto bytes = archive.read(kMaxTestSize);
    total += bytes ? bytes->size() : 0;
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

/// A package that a cleaner has taken tests from would still load, and judge wrongly.
bool is_whole_package(const Path& folder) try {
  return read_file(inventory_file(folder), kKiB) == inventory_of(folder);
} catch (const std::runtime_error&) {
  return false;
}

}  // namespace

Path unpacked_problem(const Path& archive, const Path& cache) try {
  const Fd file = open_regular(archive, kLargestPackage);
  const Path versions = cache / "packages" / hash_of(fs::canonical(archive).native()).substr(0, 16);
  Path folder = versions / hash_of_parts({kUnpackerVersion, hash_of(file)}).substr(0, 16);
  if (fs::exists(folder) && !is_whole_package(folder)) sandbox::remove_tree(folder);
  if (!fs::exists(folder)) {
    for (const Path& older : entries_of(versions)) {
      if (older == folder) continue;
      sandbox::remove_tree(older);
      sandbox::remove_tree(inventory_file(older));
    }
    const sandbox::Folder draft{versions / (".draft-" + random_hex(8))};
    fs::create_directories(draft.path());
    fs::permissions(versions, fs::perms::owner_all);
    extract(file, draft.path());
    write_file(inventory_file(folder), inventory_of(draft.path()));
    std::error_code beaten_to_it;
    fs::rename(draft.path(), folder, beaten_to_it);
  }
  std::error_code ignored;  // The cache is trimmed by this time.
  fs::last_write_time(versions, fs::file_time_type::clock::now(), ignored);
  for (std::vector<Path> inside;
       !is_problem(folder) && (inside = entries_of(folder)).size() == 1 && fs::is_directory(inside.front());)
    folder = inside.front();
  return folder;
} catch (const InputError& error) {
  throw InputError{prefixed(archive.string() + ": ", message_of(error))};
}

}  // namespace judge
