#pragma once

#include <map>
#include <memory>
#include <optional>

#include "judge/files/io.hpp"
#include "judge/model/submission.hpp"
#include "judge/model/text.hpp"

struct archive;

namespace judge {

/// By its name: zip, 7z, rar, or tar with any common compression.
bool is_archive(const std::string& name);
/// `ada.tar.gz` is `ada`.
std::string without_archive_extension(const std::string& name);

/// Reads an archive's entries in turn, and writes nothing. One that is damaged, cut short or encrypted is an
/// InputError. Some damage shows only at the end, so trust nothing that was read until `next` has come back empty.
class Archive {
 public:
  struct Entry {
    enum class Kind : uint8_t { File, Folder, Link, Other };

    std::string name;  ///< As it is stored, in whatever encoding.
    Kind kind = Kind::File;
    Bytes size = 0;  ///< As its header claims, which may be false.
    std::string link_target;
    bool hard_link = false;
  };

  /// An open file, or bytes in memory if `file` is null.
  struct Source {
    const Fd* file = nullptr;
    std::string_view bytes;
  };

  /// The file or the bytes must outlive it.
  explicit Archive(const Fd& file) : Archive{Source{.file = &file}} {}
  explicit Archive(std::string_view bytes) : Archive{Source{.bytes = bytes}} {}

  std::optional<Entry> next();
  /// The current entry's bytes; empty if they are more than `limit`, whatever it claimed.
  std::optional<std::string> read(Bytes limit);

 private:
  explicit Archive(const Source& source);

  Source source_;
  std::unique_ptr<archive, int (*)(archive*)> handle_;
  std::optional<size_t> entries_listed_;
  bool ended_ = false;
  std::string damage_;  ///< What `read` failed with. `next` fails with it too, in case the caller went on.
};

/// A zip of these files and of links to them, each from its name to its target's, all in `folder`. Names are UTF-8.
std::string zipped(const Files& files, const std::map<std::string, std::string>& links = {}, const Path& folder = {});

/// A zip does not record the code page of its names. This is GBK if all that is not UTF-8 looks like that, else CP437,
/// and empty if all is UTF-8.
std::string guessed_code_page(const Strings& names);
/// Turns the names of one archive into UTF-8 with `/` between folders. Without an `encoding`, it is guessed.
Strings decode_names(const Strings& names, const std::string& encoding = "");

}  // namespace judge
