#pragma once

#include <map>
#include <string>
#include <vector>

#include "judge/files/io.hpp"
#include "judge/model/submission.hpp"

namespace judge {

/// The rules by which sources name and refer to each other.
enum class Syntax : uint8_t { Other, C, Java, Python };
constexpr auto names_of(Syntax) { return std::array{"other", "c", "java", "python"}; }

/// One entry of languages.yaml. docs/languages.md explains the members.
struct Language {
  std::string id, name, family, package;
  Syntax syntax = Syntax::Other;
  bool native = false, is_static = false, internal = false;
  bool variant = false;  ///< Chosen by its id only, never by a file's extension.
  Strings extensions, headers;
  Strings tools, versioned, grants, compiler_grants, environment;
  Strings options, compile, diagnose, keep, run;
  Strings optional_flags, warm_up, warmed;
  Strings precompiled, linkers;  ///< Each entry has several words.
  Bytes memory_allowance = 0;
  bool warm_up_may_fail = false, forks = false;
  Strings not_forked_with, imported_ahead;
  Strings out_of_memory;
  std::map<Verdict, std::string> probes;

  /// Whether a problem that says `word` means this language.
  [[nodiscard]] bool answers_to(const std::string& word) const { return word == id || word == family; }
  [[nodiscard]] bool is_source(const std::string& file) const;
  [[nodiscard]] bool is_header(const std::string& file) const;
  /// Of all that could change a verdict, and not of where its tools are.
  [[nodiscard]] Hash fingerprint() const;
};

/// Whether a program in one language may have sources in another, as one in C++ may in C.
bool can_be_part_of(const Language& part, const Language& whole);

/// In lower case, and looking past a `.txt` that an editor added. `.C` is C++ unless the whole name is in capitals.
std::string extension_of(const std::string& file);

class Languages {
 public:
  /// Each file may add languages and change those of the files before it.
  explicit Languages(const std::vector<Path>& files);

  /// Languages that are defined elsewhere, such as on a server.
  static Languages known_as(std::vector<Language> languages);

  /// Adds and changes languages as one more file would.
  void read(const Path& file);

  /// Also the internal ones.
  [[nodiscard]] const std::vector<Language>& definitions() const { return languages_; }
  /// Those that can be submitted in.
  [[nodiscard]] std::vector<const Language*> all() const;
  [[nodiscard]] Strings ids() const;
  /// The ids that a job can have: those, and `kOutputOnlyLanguage`.
  [[nodiscard]] Strings job_ids() const;
  /// Also takes `c++17` for `cpp17`. Throws an InputError that suggests the nearest.
  [[nodiscard]] const Language& at(const std::string& id) const;

  /// Whether it is a source or a header in any language.
  [[nodiscard]] bool is_code(const std::string& file) const;
  /// Null if the file is a source in no language.
  [[nodiscard]] const Language* of_file(const std::string& file) const;
  /// Throws an InputError if the files are in no language or in several, but for C beside C++.
  [[nodiscard]] const Language& of_files(const Strings& files) const;

  /// For a whole folder, which may hold anything: the one that has most of the sources. With none, it is the first
  /// language, in name only.
  [[nodiscard]] const Language& of_most_files(const Strings& files) const;

 private:
  std::vector<Language> languages_;
};

Strings names_in(const Files& files);

}  // namespace judge
