#pragma once

#include <functional>
#include <optional>

#include "judge/files/io.hpp"
#include "judge/model/text.hpp"

namespace judge {

struct UnpackLimits {
  size_t entries = 500'000;
  Bytes unpacked = 16 * kGiB;
  Bytes kept = 192 * kMiB;  ///< Of the files that are read into memory: sources and the course site's notes.
  int nesting = 3;          ///< Archives inside the class's own.

  // For each archive inside. One that is past these is skipped, and the class goes on.
  size_t inner_entries = 20'000;
  Bytes inner_packed = 64 * kMiB;
  Bytes inner_unpacked = 512 * kMiB;
  Bytes inner_kept = 16 * kMiB;
};

/// A file of a class's folder or archive.
struct Item {
  Strings parts;  ///< Its path. An archive inside stands in it as a folder.
  std::optional<std::string> bytes;
  std::string fault;  ///< Why it could not be read. Both are empty for a file that was not wanted.

  [[nodiscard]] std::string path() const { return join(parts, "/"); }
};

/// How many bytes of a file of this name are worth reading; 0 for none.
using Appetite = std::function<Bytes(const std::string& name)>;

/// Lists every file, in natural order. Nothing is written and no link is followed, so no entry reaches outside.
/// Throws an InputError if `source` itself is damaged or past a limit.
std::vector<Item> unpack(const Path& source, const Appetite& appetite, const std::string& name_encoding = "",
                         const UnpackLimits& limits = {});

}  // namespace judge
