// Which of a person's files are stored, where a submission is all that was handed in. Commands, the site and a class's
// download all go by `pack_folder`.
#pragma once

#include <map>

#include "judge/classroom/downloads/wanted_files.hpp"
#include "judge/model/errors.hpp"

namespace judge {

struct FolderFile {
  std::string path;                    ///< An archive that was opened stands in it as a folder.
  const std::string* bytes = nullptr;  ///< Null if it was too large to be read.
  bool pinned = false;                 ///< It was asked for, although it may be hidden or in a tool's folder.
};

/// Files are known by their positions among those that were given.
struct PackedFolder {
  std::vector<size_t> kept;
  Files files;                         ///< Those kept, without the folders that they all share.
  std::map<size_t, Message> left_out;  ///< Each of the others, with the reason.
  std::vector<size_t> missed;          ///< Those of the others that are no tool's, and that their owner would miss.
  bool has_work = false;               ///< There is code, a script, a build file or a source that the problem names.
  Message refusal;                     ///< Why no submission can be made of them. Then none is kept.
  Refusal refusal_kind = Refusal::TooLarge;
};

/// Keeps all but what tools made or brought. Past a submission's limits, the largest files that are neither code, part
/// of the build nor wanted are left out. `encoding` is that of code that is not UTF-8, or empty.
PackedFolder pack_folder(const std::vector<FolderFile>& files, const WantedFiles& wanted, const Languages& languages,
                         const std::string& encoding);

/// For each file, whether `pack_folder` leaves it out for its path alone, so that it need not be read.
std::vector<bool> find_unwanted_paths(const std::vector<FolderFile>& files, const WantedFiles& wanted);

}  // namespace judge
