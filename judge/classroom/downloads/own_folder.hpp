// What one person hands in for a problem that takes a whole folder, with a command or on the site.
#pragma once

#include "judge/classroom/downloads/wanted_files.hpp"

namespace judge {

struct OwnFolder {
  Files files;
  Messages warnings;  ///< Of what was left out, and that no tool made.
};

struct OwnFolderOptions {
  const Languages& languages;
  WantedFiles wanted;
  std::string encoding;  ///< Of code that is not UTF-8; empty if nobody has said.
};

// Both open archives. They throw an InputError if there is no work, or if some cannot be read or does not fit.

/// `paths` are files and folders on this machine. Links to files are followed.
OwnFolder read_own_folder(const std::vector<Path>& paths, const OwnFolderOptions& options);
OwnFolder read_own_uploads(const Files& uploads, const OwnFolderOptions& options);

struct OpenedArchives {
  Files files;
  Strings unread;  ///< Such as documents, which no program uses.
};

/// For a problem that takes only a program: the code and data in archives, as if each were unpacked where it lies.
/// Throws an InputError if some cannot be read.
OpenedArchives open_own_archives(const Files& archives, const Languages& languages);

}  // namespace judge
