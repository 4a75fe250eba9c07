#include "judge/files/archive.hpp"

#include <archive.h>
#include <archive_entry.h>

#include <array>
#include <utility>

#include "judge/files/archive_ends.hpp"
#include "judge/files/encoding.hpp"
#include "judge/files/utf8_locale.hpp"
#include "judge/files/zip_writer.hpp"
#include "judge/model/errors.hpp"
#include "judge/model/text.hpp"
#include "judge/model/unicode.hpp"

namespace judge {
namespace {

Archive::Entry::Kind kind_of(archive_entry* entry) {
  using Kind = Archive::Entry::Kind;
  if (archive_entry_hardlink(entry) || archive_entry_filetype(entry) == AE_IFLNK) return Kind::Link;
  if (archive_entry_filetype(entry) == AE_IFDIR) return Kind::Folder;
  return archive_entry_filetype(entry) == AE_IFREG ? Kind::File : Kind::Other;
}

Archive::Entry describe_entry(archive_entry* entry) {
  const char* name = archive_entry_pathname(entry);
  const char* hard_link = archive_entry_hardlink(entry);
  const char* target = hard_link ? hard_link : archive_entry_symlink(entry);
  return {.name = name ? name : "(unreadable name)",
          .kind = kind_of(entry),
          .size = static_cast<Bytes>(archive_entry_size(entry)),
          .link_target = target ? target : "",
          .hard_link = hard_link != nullptr};
}

}  // namespace

std::string without_archive_extension(const std::string& name) {
  for (const std::string_view extension :
       {".tar.gz", ".tar.bz2", ".tar.xz", ".tar.zst", ".tgz", ".tar", ".zip", ".7z", ".rar", ".kpp"})
    if (lower(name).ends_with(extension)) return name.substr(0, name.size() - extension.size());
  return name;
}

bool is_archive(const std::string& name) { return without_archive_extension(name) != name; }

Archive::Archive(const Source& source)
    : source_{source}, handle_{archive_read_new(), archive_read_free}, entries_listed_{entries_listed_in_zip(source)} {
  for (const auto support : {archive_read_support_format_tar, archive_read_support_format_7zip,
                             archive_read_support_format_rar, archive_read_support_format_rar5})
    support(handle_.get());
  if (!starts_as_rar(source_)) {  // Else libarchive would take a rar with a zip near its end for that zip.
    archive_read_support_format_zip(handle_.get());
    archive_read_set_format_option(handle_.get(), "zip", "mac-ext", nullptr);  // Null turns it off.
  }
  open_archive(handle_.get(), source_);
}

std::optional<Archive::Entry> Archive::next() {
  if (!damage_.empty()) refuse_archive(damage_);
  if (ended_) return {};
  const Utf8Locale locale;
  archive_entry* entry = nullptr;
  const int status = archive_read_next_header(handle_.get(), &entry);
  if (archive_read_has_encrypted_entries(handle_.get()) > 0)
    throw InputError{"it is locked with a password; download it again, or pack it anew, without one"};
  if (status == ARCHIVE_EOF) {
    if (entries_listed_ && std::cmp_less(archive_file_count(handle_.get()), *entries_listed_))
      refuse_archive("it lacks files that it lists");
    check_archive_end(handle_.get(), source_);
    ended_ = true;
    return {};
  }
  if (status == ARCHIVE_RETRY) refuse_archive(archive_error_of(handle_.get()));  // Going on would skip an entry.
  check_archive_status(handle_.get(), status);
  return describe_entry(entry);
}

std::optional<std::string> Archive::read(Bytes limit) {
  std::string bytes;
  std::array<char, 64 * kKiB> buffer;
  while (const la_ssize_t size = archive_read_data(handle_.get(), buffer.data(), buffer.size())) {
    if (size < 0) {  // Even a warning, which is all that a wrong checksum is to libarchive.
      damage_ = archive_error_of(handle_.get());
      refuse_archive(damage_);
    }
    bytes.append(buffer.data(), static_cast<size_t>(size));
    if (bytes.size() > limit) return {};
  }
  return bytes;
}

std::string zipped(const Files& files, const std::map<std::string, std::string>& links, const Path& folder) {
  ZipWriter zip;
  for (const File& file : files) zip.add_file(folder / file.name, Spool{file.bytes});
  for (const auto& [name, target] : links)
    zip.add_link(folder / name, (folder / target).lexically_relative((folder / name).parent_path()));
  const Spool bytes = std::move(zip).finish();
  return bytes.read({.size = bytes.size()});
}

std::string guessed_code_page(const Strings& names) {
  std::string legacy;
  for (const std::string& name : names)
    if (!is_utf8(name)) legacy.append(name).append("\n");
  if (legacy.empty()) return "";
  return detect_encoding(legacy).name == "GBK" ? "GBK" : "cp437";
}

Strings decode_names(const Strings& names, const std::string& encoding) {
  const Encoding code_page{encoding.empty() ? guessed_code_page(names) : encoding};
  Strings decoded;
  for (const std::string& name : names) {
    const std::string utf8 = is_utf8(name) ? name : decode(name, code_page);
    // Only after decoding, because the byte of a backslash can be half of a GBK character.
    decoded.push_back(replace_all(normalised(utf8), "\\", "/"));
  }
  return decoded;
}

}  // namespace judge
