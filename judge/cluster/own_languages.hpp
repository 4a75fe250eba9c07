#pragma once

#include "judge/files/installation.hpp"
#include "judge/language/toolchain.hpp"

namespace judge::cluster {

/// What a worker's machine says of languages, in the bundled file and its own. A course says how programs are built and
/// run; the machine decides where the tools are, and what guests may read.
class OwnLanguages {
 public:
  /// An entry of `files` may give only the paths of a language that a course is yet to define. Throws an InputError.
  OwnLanguages(const Installation& installation, std::vector<Path> files);

  /// The languages of this machine, without those of a course.
  [[nodiscard]] const Languages& alone() const { return alone_; }
  /// The course's languages as they are on this machine. Throws an InputError.
  [[nodiscard]] Languages with(const std::vector<Language>& course) const;

  /// Throws an InputError if the toolchain grants a path that this machine does not let a course grant.
  void check_grants(const Toolchain& toolchain) const;

 private:
  [[nodiscard]] bool is_granted_by_own_languages(const Path& path) const;

  std::vector<Path> files_;
  Languages alone_;
};

}  // namespace judge::cluster
