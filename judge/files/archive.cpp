#include "judge/files/archive.hpp"

#include <archive.h>
#include <archive_entry.h>

#include <array>
#include <clocale>

#include "judge/files/encoding.hpp"
#include "judge/model/errors.hpp"
#include "judge/model/text.hpp"
#include "judge/model/unicode.hpp"

namespace judge {
namespace {

/// libarchive gives names in the thread's locale, and none at all for those that it cannot express there.
class Utf8Locale {
 public:
  Utf8Locale() {
    static const locale_t utf8 = ::newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);  // NOLINT(misc-misplaced-const)
    before_ = ::uselocale(utf8);
  }
  Utf8Locale(const Utf8Locale&) = delete;
  Utf8Locale& operator=(const Utf8Locale&) = delete;
  ~Utf8Locale() { ::uselocale(before_); }

 private:
  locale_t before_;
};

Archive::Entry::Kind kind_of(archive_entry* entry) {
  using Kind = Archive::Entry::Kind;
  if (archive_entry_hardlink(entry) || archive_entry_filetype(entry) == AE_IFLNK) return Kind::Link;
  if (archive_entry_filetype(entry) == AE_IFDIR) return Kind::Folder;
  return archive_entry_filetype(entry) == AE_IFREG ? Kind::File : Kind::Other;
}

}  // namespace

std::string without_archive_extension(const std::string& name) {
  for (const std::string_view extension :
       {".tar.gz", ".tar.bz2", ".tar.xz", ".tar.zst", ".tgz", ".tar", ".zip", ".7z", ".rar", ".kpp"})
    if (lower(name).ends_with(extension)) return name.substr(0, name.size() - extension.size());
  return name;
}

bool is_archive(const std::string& name) { return without_archive_extension(name) != name; }

// Only filters that are built in: the others would start programs.
Archive::Archive() : handle_{archive_read_new(), archive_read_free} {
  for (const auto support :
       {archive_read_support_format_zip, archive_read_support_format_tar, archive_read_support_format_7zip,
        archive_read_support_format_rar, archive_read_support_format_rar5, archive_read_support_filter_gzip,
        archive_read_support_filter_bzip2, archive_read_support_filter_xz, archive_read_support_filter_zstd})
    support(handle_.get());
  archive_read_set_format_option(handle_.get(), "zip", "mac-ext", nullptr);
}

Archive::Archive(const Fd& file) : Archive{} { check(archive_read_open_fd(handle_.get(), file.get(), 64 * kKiB)); }

Archive::Archive(std::string_view bytes) : Archive{} {
  check(archive_read_open_memory(handle_.get(), bytes.data(), bytes.size()));
}

void Archive::check(int status) const {
  if (status >= ARCHIVE_WARN) return;
  const char* cause = archive_error_string(handle_.get());
  throw InputError{std::string{"it cannot be unpacked ("} + std::string{trim(cause ? cause : "it is damaged")} + ")"};
}

std::optional<Archive::Entry> Archive::next() {
  const Utf8Locale locale;
  archive_entry* entry = nullptr;
  const int status = archive_read_next_header(handle_.get(), &entry);
  if (status == ARCHIVE_EOF) return {};
  check(status == ARCHIVE_RETRY ? ARCHIVE_FATAL : status);
  const char* name = archive_entry_pathname(entry);
  const char* hard = archive_entry_hardlink(entry);
  const char* target = hard ? hard : archive_entry_symlink(entry);
  return Entry{name ? name : "(unreadable name)", kind_of(entry), static_cast<Bytes>(archive_entry_size(entry)),
               target ? target : "", hard != nullptr};
}

std::optional<std::string> Archive::read(Bytes limit) {
  std::string bytes;
  std::array<char, 1 << 16> buffer;
  while (const la_ssize_t size = archive_read_data(handle_.get(), buffer.data(), buffer.size())) {
    if (size < 0) check(ARCHIVE_FATAL);  // A wrong checksum is only a warning to libarchive.
    bytes.append(buffer.data(), static_cast<size_t>(size));
    if (bytes.size() > limit) return {};
  }
  return bytes;
}

Strings decode_names(const Strings& names, const std::string& encoding) {
  std::string legacy;
  for (const std::string& name : names)
    if (!is_utf8(name)) legacy.append(name).append("\n");
  Encoding code_page{encoding};
  if (encoding.empty()) code_page.name = detect_encoding(legacy).name == "GBK" ? "GBK" : "cp437";
  Strings decoded;
  // The backslash comes last, because its byte can be half of a GBK character.
  for (const std::string& name : names)
    decoded.push_back(replace_all(normalised(is_utf8(name) ? name : decode(name, code_page)), "\\", "/"));
  return decoded;
}

}  // namespace judge
