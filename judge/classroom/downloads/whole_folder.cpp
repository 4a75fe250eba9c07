#include "judge/classroom/downloads/whole_folder.hpp"

#include <fmt/core.h>

#include <set>

#include "judge/classroom/downloads/answer_folder.hpp"
#include "judge/classroom/downloads/clutter.hpp"
#include "judge/files/archive.hpp"
#include "judge/language/arrange.hpp"
#include "judge/language/gather.hpp"
#include "judge/language/notebook.hpp"
#include "judge/language/tool_files.hpp"
#include "judge/model/errors.hpp"

namespace judge {
namespace {

constexpr const char* kCompiledReason = "a compiler made it";

/// A file that could be one that the problem names.
struct WantedMatch {
  size_t file = 0;
  std::string folder;     ///< In which it would have that name.
  bool is_exact = false;  ///< It has the name's folders too, and is no second copy.

  /// The least is the best.
  [[nodiscard]] std::pair<bool, long> distance() const { return {!is_exact, std::ranges::count(folder, '/')}; }
};

std::vector<WantedMatch> matches_for(const std::string& name, const std::vector<FolderFile>& files) {
  std::vector<WantedMatch> found;
  for (size_t i = 0; i < files.size(); ++i) {
    const std::string& path = files[i].path;
    if (!could_be_called(name, path)) continue;
    const std::optional<std::string> folder = folder_that_has(name, path);
    found.push_back({.file = i, .folder = folder.value_or(folder_of(path)), .is_exact = folder.has_value()});
  }
  return found;
}

Strings paths_of_all(const std::vector<FolderFile>& files) {
  Strings paths;
  paths.reserve(files.size());
  for (const FolderFile& file : files) paths.push_back(file.path);
  return paths;
}

/// A library's own README.md is none of the student's.
std::set<std::string> tools_folders_of(const std::vector<std::vector<WantedMatch>>& matches, const Strings& paths) {
  std::set<std::string> distinct;
  for (const std::vector<WantedMatch>& of_one_name : matches)
    for (const WantedMatch& match : of_one_name) distinct.insert(match.folder);
  const Strings folders{distinct.begin(), distinct.end()};
  const std::vector<bool> is_tools = find_tool_folders(folders, paths);
  std::set<std::string> found;
  for (size_t i = 0; i < folders.size(); ++i)
    if (is_tools[i] || is_clutter(split(folders[i], '/'))) found.insert(folders[i]);
  return found;
}

/// For each file, whether it is the best match for a wanted name.
std::vector<bool> find_named_files(const std::vector<FolderFile>& files, const WantedFiles& wanted) {
  std::vector<std::vector<WantedMatch>> matches;
  for (const std::string& name : wanted.all()) matches.push_back(matches_for(name, files));
  const std::set<std::string> tools_folders = tools_folders_of(matches, paths_of_all(files));
  std::vector<bool> is_named(files.size());
  for (std::vector<WantedMatch>& found : matches) {
    std::erase_if(found, [&](const WantedMatch& match) { return tools_folders.contains(match.folder); });
    if (found.empty()) continue;
    const auto least_distance = std::ranges::min(found, {}, &WantedMatch::distance).distance();
    for (const WantedMatch& match : found)
      if (match.distance() == least_distance) is_named[match.file] = true;
  }
  return is_named;
}

/// For each file, why its path leaves it out; empty if it does not.
Messages reasons_by_path(const std::vector<FolderFile>& files, const std::vector<bool>& is_named) {
  const std::vector<bool> is_tools = find_tool_files(paths_of_all(files));
  Messages reasons(files.size());
  for (size_t i = 0; i < files.size(); ++i) {
    const std::string& path = files[i].path;
    if (is_named[i]) continue;
    const bool is_tools_own = is_tools[i] || is_clutter(split(path, '/')) || is_editors_file(path);
    if (is_framework_file(path))
      reasons[i] = "it belongs to a test framework";
    else if (is_tools_own && !files[i].pinned)
      reasons[i] = kClutterReason;
    else if (is_by_product(path, "") || is_compiled(path, ""))
      reasons[i] = kCompiledReason;
  }
  return reasons;
}

/// The innermost archive that a file was in, with its slash; empty for none.
std::string archive_around(const std::string& path) {
  std::string folder;
  std::string archive;
  for (const std::string& part : split(folder_of(path), '/')) {
    folder += part + "/";
    if (is_archive(part)) archive = folder;
  }
  return archive;
}

/// Where a file would be if each archive were unpacked in its place.
std::string unpacked_path(const std::string& path) {
  Strings folders = split(folder_of(path), '/');
  std::erase_if(folders, is_archive);
  return join(folders, "/") + name_of_file(path);
}

class FolderPacker {
 public:
  FolderPacker(const std::vector<FolderFile>& files, const WantedFiles& wanted, const Languages& languages)
      : files_{files}, wanted_{wanted}, languages_{languages} {}

  PackedFolder pack(const std::string& encoding) && {
    take_own_files();
    drop_archived_copies();
    convert_code(encoding);
    packed_.has_work = std::ranges::any_of(own_, &OwnFile::is_work);
    try {
      drop_duplicates();
      make_room();
      store_below(shared_folder());
    } catch (const InputError& error) {
      packed_.refusal = message_of(error);
      for (const OwnFile& file : own_) leave_out(file, packed_.refusal);
    }
    return std::move(packed_);
  }

 private:
  /// A file that is kept so far.
  struct OwnFile {
    size_t position = 0;
    std::string path;                  ///< With its archives unpacked.
    std::optional<std::string> bytes;  ///< Empty if it was too large to be read.
    bool is_named = false, is_work = false;

    [[nodiscard]] bool must_stay() const { return is_named || is_work; }
    [[nodiscard]] Bytes size() const { return bytes ? bytes->size() : kMaxSubmissionSize + 1; }
  };

  [[nodiscard]] const std::string& given_path(const OwnFile& file) const { return files_[file.position].path; }
  void leave_out(const OwnFile& file, const Message& reason) { packed_.left_out.try_emplace(file.position, reason); }
  void leave_out_and_tell(const OwnFile& file, const Message& reason) {
    leave_out(file, reason);
    packed_.missed.push_back(file.position);
  }
  void forget_those_left_out() {
    std::erase_if(own_, [&](const OwnFile& file) { return packed_.left_out.contains(file.position); });
  }

  void take_own_files() {
    const std::vector<bool> is_named = find_named_files(files_, wanted_);
    const Messages reasons = reasons_by_path(files_, is_named);
    for (size_t i = 0; i < files_.size(); ++i) {
      const FolderFile& given = files_[i];
      const std::string_view bytes = given.bytes ? std::string_view{*given.bytes} : "";
      const bool is_built = is_by_product(given.path, bytes) || is_compiled(given.path, bytes);
      if (!reasons[i].empty()) {
        packed_.left_out[i] = reasons[i];
      } else if (is_built && !is_named[i]) {
        packed_.left_out[i] = kCompiledReason;
      } else {
        OwnFile file{.position = i, .path = unpacked_path(given.path), .is_named = is_named[i]};
        file.is_work =
            wanted_.is_work(given.path, languages_) || is_part_of_build(given.path) || bytes.starts_with("#!");
        if (given.bytes) file.bytes = *given.bytes;
        own_.push_back(std::move(file));
      }
    }
  }

  /// A project's folder often holds the zip that was made of it.
  void drop_archived_copies() {
    std::map<std::string, std::set<std::string>> names_by_archive;
    for (const OwnFile& file : own_)
      if (file.must_stay()) names_by_archive[archive_around(given_path(file))].insert(name_of_file(file.path));
    std::set<std::string> copies;
    for (const auto& [archive, names] : names_by_archive) {
      if (archive.empty()) continue;
      const auto outside = names_by_archive.find(archive_around(archive.substr(0, archive.size() - 1)));
      if (outside != names_by_archive.end() && std::ranges::includes(outside->second, names)) copies.insert(archive);
    }
    for (const OwnFile& file : own_)
      if (copies.contains(archive_around(given_path(file))))
        leave_out(file, "it is in an archive of files that were also handed in unpacked");
    forget_those_left_out();
  }

  /// As for any submission, code in a stated encoding becomes UTF-8, and a notebook its script. An autograder may want
  /// the notebook itself.
  void convert_code(const std::string& encoding) {
    for (OwnFile& file : own_) {
      const bool may_change = is_notebook(file.path) ? !file.is_named : !encoding.empty();
      if (!may_change || !file.bytes || !languages_.is_code(file.path)) continue;
      try {
        HandedFile handed = examine_file({.name = file.path, .bytes = *file.bytes}, languages_, encoding);
        file.path = std::move(handed.file.path);
        file.bytes = std::move(handed.bytes);
      } catch (const InputError& error) {
        leave_out_and_tell(file, message_of(error));
      }
    }
    forget_those_left_out();
  }

  /// Two archives can have a file of the same path.
  void drop_duplicates() {
    std::map<std::string, const OwnFile*> by_path;
    for (const OwnFile& file : own_) {
      const OwnFile& first = *by_path.try_emplace(file.path, &file).first->second;
      if (&first == &file) continue;
      if (first.bytes == file.bytes)
        leave_out(file, "it is the same as " + given_path(first));
      else if (!first.must_stay() && !file.must_stay())
        leave_out_and_tell(file, given_path(first) + " takes its place");
      else
        throw InputError{fmt::format("{} and {} are two versions of one file; leave one of them out", given_path(first),
                                     given_path(file))};
    }
    forget_those_left_out();
  }

  /// `largest_first` are the files that must stay.
  void require_room_for(const std::vector<const OwnFile*>& largest_first) const {
    if (largest_first.size() > kMaxSubmissionFiles)
      throw InputError{fmt::format("the code and the required files are {} files, and a submission may have {}",
                                   largest_first.size(), kMaxSubmissionFiles)};
    Bytes size = 0;
    for (const OwnFile* file : largest_first) size += file->size();
    if (size <= kMaxSubmissionSize) return;
    const OwnFile& largest = *largest_first.front();
    if (!largest.bytes)
      throw InputError{fmt::format("{} cannot be left out, and does not fit into the {} that a submission may have",
                                   given_path(largest), format_size(kMaxSubmissionSize))};
    throw InputError{fmt::format(
        "the code and the required files come to {}, and a submission may have {}; the largest is {}, with {}",
        format_size(size), format_size(kMaxSubmissionSize), given_path(largest), format_size(largest.size()))};
  }

  void make_room() {
    std::vector<const OwnFile*> staying;
    std::vector<const OwnFile*> spare;
    Bytes size = 0;
    for (const OwnFile& file : own_) {
      if (file.must_stay())
        staying.push_back(&file);
      else
        spare.push_back(&file);
      size += file.size();
    }
    std::ranges::stable_sort(staying, std::greater{}, &OwnFile::size);
    std::ranges::stable_sort(spare, std::greater{}, &OwnFile::size);
    require_room_for(staying);

    const std::string reason = fmt::format("a submission has room for only {} files and {}", kMaxSubmissionFiles,
                                           format_size(kMaxSubmissionSize));
    size_t count = own_.size();
    for (const OwnFile* file : spare) {
      if (count <= kMaxSubmissionFiles && size <= kMaxSubmissionSize) break;
      leave_out_and_tell(*file, reason);
      --count;
      size -= file->size();
    }
    forget_those_left_out();
  }

  /// The deepest folder that all files are in. A wanted name keeps its own folders, which may be a package's.
  [[nodiscard]] std::string shared_folder() const {
    if (own_.empty()) return "";
    const Strings names = wanted_.all();
    std::string shared = folder_of(own_.front().path);
    for (const OwnFile& file : own_) {
      shared = common_folder(shared, file.path);
      for (const std::string& name : names)
        if (const auto folder = folder_that_has(name, file.path)) shared = common_folder(shared, *folder);
    }
    return shared;
  }

  void store_below(const std::string& folder) {
    for (OwnFile& file : own_) {
      packed_.kept.push_back(file.position);
      packed_.files.push_back({.name = file.path.substr(folder.size()), .bytes = std::move(file.bytes).value()});
    }
  }

  const std::vector<FolderFile>& files_;
  const WantedFiles& wanted_;
  const Languages& languages_;
  std::vector<OwnFile> own_;
  PackedFolder packed_;
};

}  // namespace

PackedFolder pack_folder(const std::vector<FolderFile>& files, const WantedFiles& wanted, const Languages& languages,
                         const std::string& encoding) {
  if (wanted.answers) return pack_answers(files, *wanted.answers);
  return FolderPacker{files, wanted, languages}.pack(encoding);
}

std::vector<bool> find_unwanted_paths(const std::vector<FolderFile>& files, const WantedFiles& wanted) {
  std::vector<bool> is_unwanted;
  is_unwanted.reserve(files.size());
  if (wanted.answers) {  // A tool's folder, such as out/, is where they may well be.
    for (const FolderFile& file : files) is_unwanted.push_back(is_clutter(split(file.path, '/')));
    return is_unwanted;
  }
  for (const Message& reason : reasons_by_path(files, find_named_files(files, wanted)))
    is_unwanted.push_back(!reason.empty());
  return is_unwanted;
}

}  // namespace judge
