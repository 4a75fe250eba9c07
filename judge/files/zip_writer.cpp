#include "judge/files/zip_writer.hpp"

#include <archive.h>
#include <archive_entry.h>

#include "judge/files/archive_ends.hpp"
#include "judge/files/utf8_locale.hpp"

namespace judge {

ZipWriter::ZipWriter() : handle_{archive_write_new(), archive_write_free} {
  const auto add_bytes = [](archive*, void* self, const void* bytes, size_t size) -> la_ssize_t {
    ZipWriter& writer = *static_cast<ZipWriter*>(self);
    try {
      writer.zip_.append({static_cast<const char*>(bytes), size});
      return static_cast<la_ssize_t>(size);
    } catch (...) {
      writer.failure_ = std::current_exception();
      return -1;
    }
  };
  const Utf8Locale locale;
  check(archive_write_set_format_zip(handle_.get()));
  check(archive_write_set_bytes_in_last_block(handle_.get(), 1));
  check(archive_write_open(handle_.get(), this, nullptr, add_bytes, nullptr));
}

void ZipWriter::add_file(const Path& name, const Spool& bytes) {
  add_header(name, bytes.size(), /*link_target=*/{});
  bytes.read_in_pieces(
      [&](std::string_view piece) { check(archive_write_data(handle_.get(), piece.data(), piece.size())); });
}

void ZipWriter::add_link(const Path& name, const Path& target) { add_header(name, /*size=*/0, target); }

Spool ZipWriter::finish() && {
  check(archive_write_close(handle_.get()));
  return std::move(zip_);
}

void ZipWriter::add_header(const Path& name, Bytes size, const Path& link_target) {
  const Utf8Locale locale;
  const std::unique_ptr<archive_entry, void (*)(archive_entry*)> entry{archive_entry_new(), archive_entry_free};
  archive_entry_set_pathname(entry.get(), name.c_str());
  archive_entry_set_mode(entry.get(), (link_target.empty() ? AE_IFREG : AE_IFLNK) | 0644);
  archive_entry_set_size(entry.get(), static_cast<la_int64_t>(size));
  archive_entry_set_mtime(entry.get(), std::chrono::system_clock::to_time_t(now()), 0);
  if (!link_target.empty()) archive_entry_set_symlink(entry.get(), link_target.c_str());
  check(archive_write_header(handle_.get(), entry.get()));
}

void ZipWriter::check(int64_t result) const {
  if (failure_) std::rethrow_exception(failure_);
  if (result < ARCHIVE_WARN) throw std::runtime_error{"cannot make a zip: " + archive_error_of(handle_.get())};
}

}  // namespace judge
