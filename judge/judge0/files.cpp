#include "judge/judge0/files.hpp"

#include <fmt/core.h>

#include "judge/files/archive.hpp"
#include "judge/judge0/limits.hpp"
#include "judge/language/file_tree.hpp"
#include "judge/model/errors.hpp"
#include "judge/model/unicode.hpp"

namespace judge::judge0 {
namespace {

Files unpacked_archive(const std::string& bytes) {
  Files files;
  Bytes room = kMostExtracted;
  if (!bytes.starts_with("PK")) throw InputError{"is not a zip; send one, in base64"};
  Archive archive{bytes};
  while (const auto entry = archive.next()) {
    if (files.size() == kMostExtractedFiles)
      throw InputError{fmt::format("has more than {} files and folders; send fewer", kMostExtractedFiles)};
    if (entry->kind == Archive::Entry::Kind::Folder) {
      files.push_back({.name = entry->name + "/"});
      continue;
    }
    if (entry->kind != Archive::Entry::Kind::File)
      throw InputError{"has the link " + printable(entry->name) + "; put a copy of its file there"};
    std::optional<std::string> content = archive.read(room);
    if (!content) throw InputError{"unpacks to more than " + format_size(kMostExtracted) + "; send less"};
    room -= content->size();
    files.push_back({.name = entry->name, .bytes = std::move(*content)});
  }
  return files;
}

/// As `unzip` does, it takes `/a` and `./a` for `a`.
std::string path_in_folder(const std::string& name) {
  constexpr size_t kMostParts = 32;
  constexpr size_t kLongestPart = 255;
  constexpr size_t kLongestPath = 1024;
  Strings parts = split(name, '/');
  std::erase_if(parts, [](const std::string& part) { return part.empty() || part == "."; });
  const std::string shown = printable(shorten(name, 100));
  if (parts.empty() || contains(parts, "..")) throw InputError{"has `" + shown + "`, which is outside of its folder"};
  const auto is_too_long = [](const std::string& part) { return part.size() > kLongestPart; };
  if (parts.size() > kMostParts || name.size() > kLongestPath || std::ranges::any_of(parts, is_too_long))
    throw InputError{"has `" + shown + "`, whose path is too long or too deep; shorten it"};
  return join(parts, "/");
}

}  // namespace

Files files_of(const Execution& execution) {
  Files files;
  if (!execution.method.is_project()) files.push_back({execution.method.source_file, execution.source->bytes});
  if (!execution.archive || execution.archive->bytes.empty()) return files;

  Files more = unpacked_archive(execution.archive->bytes);
  const Strings names = decode_names(names_in(more));
  FileTree placed;
  for (const File& file : files) placed.add({.name = file.name});
  const auto place = [&](std::string path, std::string bytes) {
    if (placed.add({.name = path})) files.push_back({std::move(path), std::move(bytes)});
  };
  for (size_t i = 0; i < more.size(); ++i)
    if (!names[i].ends_with('/')) place(path_in_folder(names[i]), std::move(more[i].bytes));
  // Only files reach a guest, so an empty folder gets one.
  for (const std::string& name : names) {
    if (!name.ends_with('/')) continue;
    const std::string keeper = path_in_folder(name + ".keep");
    const std::string folder = keeper.substr(0, keeper.rfind('/') + 1);
    if (std::ranges::none_of(files, [&](const File& file) { return file.name.starts_with(folder); })) place(keeper, "");
  }
  return files;
}

}  // namespace judge::judge0
