#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "judge/files/installation.hpp"
#include "judge/files/io.hpp"
#include "judge/model/submission.hpp"

namespace judge {

/// The rules by which sources name and refer to each other.
enum class Syntax : uint8_t { Other, C, Java, Python };
constexpr auto names_of(Syntax) { return std::array{"other", "c", "java", "python"}; }

/// One entry of a file of languages. docs/languages.md explains the members.
struct Language {
  std::string id, name, family, package;
  Syntax syntax = Syntax::Other;
  bool native = false, is_static = false, internal = false;
  bool variant = false;  ///< Chosen by its id only, never by a file's extension.
  bool secondary = false, accessory = false, on_request = false;
  bool allows_files = false, allows_processes = false;
  Strings extensions, headers;
  Strings tools, versioned, grants, compiler_grants, environment;
  Strings options, compile, diagnose, keep, run;
  Strings optional_flags, warm_up, warmed;
  Strings precompiled, linkers;  ///< Each entry has several words.
  Bytes memory_allowance = 0;
  bool warm_up_may_fail = false, forks = false, only_checked = false, unlimited_stack = false;
  Strings not_forked_with, imported_ahead;
  Strings out_of_memory;
  std::map<Verdict, std::string> probes;
  std::string probe_input;  ///< Empty for the usual one.

  /// Whether a problem that says `word` means this language.
  [[nodiscard]] bool answers_to(const std::string& word) const { return word == id || word == family; }
  /// Whether it is among those that a problem or a contest lists.
  [[nodiscard]] bool is_named_by(const Strings& words) const { return contains(words, id) || contains(words, family); }
  /// On which the `AC` probe prints 42.
  [[nodiscard]] std::string input_of_probes() const { return probe_input.empty() ? "20 22\n" : probe_input; }
  [[nodiscard]] bool is_source(const std::string& file) const;
  [[nodiscard]] bool is_header(const std::string& file) const;
  /// Of all that could change a verdict, and not of where its tools are.
  [[nodiscard]] Hash fingerprint() const;
};

/// Whether a program in one language may have sources in another, as one in C++ may in C.
bool can_be_part_of(const Language& part, const Language& whole);

/// In lower case, and looking past a `.txt` that an editor added. `.C` is C++ unless the whole name is in capitals.
std::string extension_of(const std::string& file);

/// To all that goes by a file's name, a secondary language does not exist until it is turned on: a `run.sh` or a
/// `schema.sql` is usually no part of the program beside it. Copies are cheap, and share their definitions.
class Languages {
 public:
  /// Each file may add languages and change those of the files before it.
  explicit Languages(const std::vector<Path>& files);

  /// Languages that are defined elsewhere, such as on a server.
  static Languages known_as(std::vector<Language> languages);

  /// Adds and changes languages as one more file would. Pointers to its languages are then no longer valid.
  void read(const Path& file);

  /// With the secondary languages of these ids or families turned on. Other words change nothing.
  [[nodiscard]] Languages with(const Strings& words) const;
  [[nodiscard]] Languages with_all() const;
  /// For files that are known to be one program. If none is code, the secondary languages that they are in are turned
  /// on; accessories only if there is no other.
  [[nodiscard]] Languages for_program(const Strings& files) const;

  /// Also the internal ones.
  [[nodiscard]] const std::vector<Language>& definitions() const { return *languages_; }
  /// Those that can be submitted in, with the secondary ones last.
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
  /// Null unless it is a source in a secondary language, and code in none that is turned on.
  [[nodiscard]] const Language* secondary_of_file(const std::string& file) const;
  /// Throws an InputError if the files are in no language or in several, but for C beside C++.
  [[nodiscard]] const Language& of_files(const Strings& files) const;

  /// For a whole folder, which may hold anything: the one that has most of the sources. With none, it is the first
  /// language, in name only.
  [[nodiscard]] const Language& of_most_files(const Strings& files) const;

 private:
  [[nodiscard]] bool is_on(const Language& language) const;

  std::shared_ptr<const std::vector<Language>> languages_ = std::make_shared<const std::vector<Language>>();
  Strings turned_on_;
};

/// The files of the languages that ship with the judge, in the order in which they are read, and then `more`.
std::vector<Path> language_files(const Installation& installation, const std::vector<Path>& more = {});

Strings names_in(const Files& files);

}  // namespace judge
