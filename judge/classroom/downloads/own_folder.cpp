#include "judge/classroom/downloads/own_folder.hpp"

#include <fmt/core.h>

#include "judge/classroom/downloads/hand_in.hpp"
#include "judge/classroom/downloads/whole_folder.hpp"
#include "judge/files/encoding.hpp"
#include "judge/language/project.hpp"
#include "judge/model/errors.hpp"
#include "judge/model/unicode.hpp"

namespace judge {
namespace {

/// One warning for each reason.
Messages warnings_of_skipped(const std::vector<Skipped>& skipped) {
  constexpr size_t kMostListed = 5;
  std::map<std::string, Strings> by_reason;
  for (const Skipped& file : skipped)
    if (file.reason.text != kClutterReason) by_reason[file.reason.text].push_back(printable(file.path));
  Messages warnings;
  for (auto& [reason, paths] : by_reason) {
    const size_t count = paths.size();
    paths.resize(std::min(count, kMostListed));
    const std::string more = count > kMostListed ? fmt::format(" and {} more", count - kMostListed) : "";
    warnings.emplace_back(fmt::format("left out {}{}: {}", join(paths, ", "), more, reason));
  }
  return warnings;
}

IntakeOptions as_class_of_one(const OwnFolderOptions& own) {
  constexpr Bytes kMostUnpacked = 256 * kMiB;  // A student's request has a daemon unpack this much.
  constexpr const char* kOnlyProblem = "problem";
  IntakeOptions options{.languages = own.languages,
                        .chosen = {kOnlyProblem},
                        .encoding = own.encoding,
                        .whole_folders = {{kOnlyProblem, own.wanted}}};
  options.limits.hand_in.unpacked = kMostUnpacked;
  return options;
}

void require_nothing_lost(const HandInReader& reader) {
  if (reader.lost().empty()) return;
  const Skipped& lost = reader.lost().front();
  throw InputError{prefixed(printable(lost.path) + ": ", lost.reason)};
}

Item item_of_upload(const File& upload) {
  return {.parts = split(clean_name(upload.name), '/'), .size = upload.bytes.size()};
}

ReadBytes reader_of_upload(const File& upload) {
  return [&upload](Bytes limit) { return upload.bytes.size() > limit ? std::nullopt : std::optional{upload.bytes}; };
}

/// Reads the files as it would read a student's in a class's download.
class OwnFolderReader {
 public:
  OwnFolderReader(const OwnFolderOptions& own, size_t file_count)
      : own_{own},
        has_one_file_{file_count == 1},
        options_{as_class_of_one(own)},
        mapper_{options_.mappings},
        reader_{options_, mapper_} {}

  void add(const Item& item, const ReadBytes& read, bool pinned) {
    const bool is_the_folder_itself = has_one_file_ && is_archive(item.parts.back());
    reader_.add(item, {.parts = is_the_folder_itself ? Strings{} : item.parts, .pinned = pinned}, read);
  }

  OwnFolder finish() && {
    std::vector<FolderFile> files;
    std::set<std::string> paths;
    for (const ReceivedFile& received : reader_.received()) {
      files.push_back({.path = received.path, .bytes = received.bytes, .pinned = received.placement->pinned});
      paths.insert(received.path);
    }
    reader_.forget_skipping(paths);
    require_nothing_lost(reader_);
    PackedFolder packed = pack_folder(files, own_.wanted, own_.languages, own_.encoding);
    if (!packed.refusal.empty()) throw InputError{printable(packed.refusal.text), packed.refusal_kind};

    std::vector<Skipped> skipped = reader_.skipped();
    for (const size_t i : packed.missed) skipped.push_back({.path = files[i].path, .reason = packed.left_out.at(i)});
    const Messages warnings = warnings_of_skipped(skipped);
    if (!packed.has_work && std::ranges::all_of(packed.files, is_document, &File::name)) {
      Strings causes{own_.wanted.answers
                         ? "this problem takes the answers to its tests, and there is none among these files"
                         : "there is no source code among these files"};
      append(causes, texts_of(warnings));
      throw InputError{join(causes, "; ")};
    }
    return {.files = std::move(packed.files), .warnings = warnings};
  }

 private:
  const OwnFolderOptions& own_;
  bool has_one_file_;
  IntakeOptions options_;
  Mapper mapper_;
  HandInReader reader_;
};

/// With a slash at the end of a folder's.
std::string full_name_of(const Path& path) {
  const Path full = fs::absolute(path).lexically_normal();
  return fs::is_directory(path) ? full / "" : full;
}

/// The deepest folder that has all of the paths. It lies above a package's folders, if the problem names them.
std::string base_folder_of(const std::vector<Path>& paths, const WantedFiles& wanted) {
  std::string shared = folder_of(full_name_of(paths.front()));
  for (const Path& path : paths) shared = common_folder(shared, full_name_of(path));
  std::string base = shared;
  for (const std::string& name : wanted.solution_files)
    for (size_t slash = name.find('/'); slash != std::string::npos; slash = name.find('/', slash + 1)) {
      const std::string package = name.substr(0, slash + 1);
      if (shared.ends_with("/" + package)) base.resize(std::min(base.size(), shared.size() - package.size()));
    }
  return base;
}

Item item_of_file(const Path& file, Strings parts) {
  return {.parts = std::move(parts), .size = size_of(open_regular(file, UINT64_MAX)), .file = file};
}

Items items_in_folder(const Path& folder) try {
  ListingBudget budget = ClassLimits{}.listing;
  Items items = list_folder(folder, budget, {}).items;
  for (Item& item : items) {
    const Path file = folder / item.path();
    std::error_code dangling;
    const bool is_link_to_file = !item.regular && fs::is_regular_file(file, dangling);
    if (is_link_to_file) item = {.parts = item.parts, .size = fs::file_size(file), .file = file};
  }
  return items;
} catch (const fs::filesystem_error& error) {
  throw InputError{"cannot read " + folder.string() + ": " + error.code().message()};
}

ReadBytes reader_of_item(const Item& item) {
  return [&item](Bytes limit) { return item.size > limit ? std::nullopt : std::optional{read_file(item.file, limit)}; };
}

}  // namespace

OwnFolder read_own_folder(const std::vector<Path>& paths, const OwnFolderOptions& options) {
  const std::string base = base_folder_of(paths, options.wanted);
  std::map<std::string, Item> items;
  std::set<std::string> named;
  for (const Path& path : paths) {
    Strings parts = split(clean_name(full_name_of(path).substr(base.size())), '/');
    std::erase(parts, "");
    if (!fs::is_directory(path)) {
      named.insert(join(parts, "/"));
      items.try_emplace(join(parts, "/"), item_of_file(path, parts));
      continue;
    }
    for (Item item : items_in_folder(path)) {
      item.parts.insert(item.parts.begin(), parts.begin(), parts.end());
      items.try_emplace(item.path(), item);
    }
  }

  std::vector<FolderFile> files;
  files.reserve(items.size());
  for (const auto& [path, item] : items) files.push_back({.path = path, .pinned = named.contains(path)});
  const std::vector<bool> is_unwanted = find_unwanted_paths(files, options.wanted);
  OwnFolderReader reader{options, files.size()};
  for (size_t i = 0; i < files.size(); ++i) {
    const Item& item = items.at(files[i].path);
    if (!is_unwanted[i]) reader.add(item, reader_of_item(item), files[i].pinned);
  }
  return std::move(reader).finish();
}

OwnFolder read_own_uploads(const Files& uploads, const OwnFolderOptions& options) {
  OwnFolderReader reader{options, uploads.size()};
  for (const File& upload : uploads) reader.add(item_of_upload(upload), reader_of_upload(upload), /*pinned=*/false);
  return std::move(reader).finish();
}

OpenedArchives open_own_archives(const Files& archives, const Languages& languages) {
  IntakeOptions options = as_class_of_one({.languages = languages});
  options.whole_folders.clear();
  Mapper mapper{options.mappings};
  HandInReader reader{options, mapper};
  for (const File& archive : archives) {
    const Item item = item_of_upload(archive);
    reader.add(item, {.parts = Strings(item.parts.begin(), item.parts.end() - 1)}, reader_of_upload(archive));
  }
  require_nothing_lost(reader);
  OpenedArchives opened;
  for (const ReceivedFile& file : reader.received()) {
    const std::string name = join(file.placement->parts, "/");
    if (file.bytes)
      opened.files.push_back({.name = name, .bytes = *file.bytes});
    else
      opened.unread.push_back(name);
  }
  return opened;
}

}  // namespace judge
