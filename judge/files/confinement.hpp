#pragma once

#include "judge/files/io.hpp"

namespace judge {

/// Whether a path that starts with `folder` stays below it at every step, links included. It need not exist.
bool stays_within(const Path& folder, const Path& path);

/// For as long as it lives, the functions of io.hpp refuse this thread every file and listing outside some folders.
///
/// Each format of problems has its own ways to name a file, and a complaint about a file can quote it. Guarding the
/// reading itself covers them all, also those that are added later.
class Confinement {
 public:
  explicit Confinement(std::vector<Path> folders);
  Confinement(const Confinement&) = delete;
  Confinement& operator=(const Confinement&) = delete;
  ~Confinement();

  /// False if this thread is confined, and the path leads elsewhere. Ask before looking whether a named file exists.
  static bool allows(const Path& path);
  /// Throws an InputError unless it allows the path.
  static void check(const Path& path);

 private:
  std::vector<Path> folders_;
  const Confinement* outer_;
};

}  // namespace judge
