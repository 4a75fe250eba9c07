// From the files that someone handed in to those that are stored as their submission.
#pragma once

#include "judge/language/choice.hpp"

namespace judge {

/// How many bytes of a file of this name are worth reading; 0 for none.
Bytes worth_reading(const std::string& name, const Languages& languages);

/// Unless none is in the wanted language. C++ may have parts in C.
void drop_other_languages(Files& files, const Languages& languages, const Language& wanted);

/// A file that was handed in.
struct HandedFile {
  /// As it is stored: as it came, except that a notebook is its script, under a name that ends in `.ipynb.py`, and
  /// that code in a stated encoding is UTF-8.
  std::string bytes;
  ProjectFile file;
};

/// `stated` is the encoding of code that is not UTF-8, or empty. Throws an InputError for an unreadable notebook.
HandedFile examine_file(File file, const Languages& languages, const std::string& stated);

struct Packed {
  Project::Positions kept;
  Files files;  ///< Those kept, without the folders that they all share.
};

/// All the program's code, and of the other files that are needed at least as much as `least`, those for which a
/// submission has room. The project is that of `handed`.
Packed pack_program(const std::vector<const HandedFile*>& handed, const Project& project, const Choice& choice,
                    Need least);

struct GatherOptions {
  std::string problem;
  const Language* language = nullptr;  ///< If one was asked for.
  std::string encoding;
  Strings named;  ///< Files that were named one by one, and are kept even if nothing seems to use them.
};

/// The submission among one person's files for one problem. Where it is not clear which program is meant, all are
/// kept, since the problem's driver may settle that. Throws an InputError if the only code is an unreadable notebook.
Packed gather_program(Files files, const Languages& languages, const GatherOptions& options);

}  // namespace judge
