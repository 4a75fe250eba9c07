#include "judge/files/folder_zip.hpp"

#include <archive.h>
#include <archive_entry.h>

#include <ctime>
#include <memory>

#include "judge/files/io.hpp"
#include "judge/files/utf8_locale.hpp"

namespace judge {
namespace {

void require_zipped(archive* zip, int64_t status) {
  if (status >= 0) return;
  const char* cause = archive_error_string(zip);
  throw std::runtime_error{std::string{"cannot write a zip: "} + (cause ? cause : "no cause is given")};
}

/// A link if it has a target.
void add_zip_entry(archive* zip, const Path& name, const std::string& bytes, const Path& target) {
  const std::unique_ptr<archive_entry, void (*)(archive_entry*)> entry{archive_entry_new(), archive_entry_free};
  archive_entry_set_pathname(entry.get(), name.c_str());
  archive_entry_set_mode(entry.get(), 0644 | (target.empty() ? AE_IFREG : AE_IFLNK));
  archive_entry_set_mtime(entry.get(), std::time(nullptr), 0);
  archive_entry_set_size(entry.get(), std::ssize(bytes));
  if (!target.empty()) archive_entry_set_symlink(entry.get(), target.c_str());
  require_zipped(zip, archive_write_header(zip, entry.get()));
  if (!bytes.empty()) require_zipped(zip, archive_write_data(zip, bytes.data(), bytes.size()));
}

}  // namespace

std::string zip_of_folder(const std::string& folder, const Files& files,
                          const std::map<std::string, std::string>& links) {
  const Utf8Locale locale;
  const sandbox::Output output;
  const std::unique_ptr<archive, int (*)(archive*)> zip{archive_write_new(), archive_write_free};
  require_zipped(zip.get(), archive_write_set_format_zip(zip.get()));
  require_zipped(zip.get(), archive_write_set_bytes_in_last_block(zip.get(), 1));
  require_zipped(zip.get(), archive_write_open_fd(zip.get(), output.file().get()));
  for (const File& file : files) add_zip_entry(zip.get(), Path{folder} / file.name, file.bytes, {});
  for (const auto& [name, target] : links) {
    const Path place = Path{folder} / name;
    add_zip_entry(zip.get(), place, "", (Path{folder} / target).lexically_relative(place.parent_path()));
  }
  require_zipped(zip.get(), archive_write_close(zip.get()));
  return read_all(output.file());
}

}  // namespace judge
