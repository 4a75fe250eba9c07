#include "judge/files/archive_layers.hpp"

#include <archive.h>
#include <zlib.h>

#include <array>
#include <exception>

#include "judge/files/archive_ends.hpp"

namespace judge {
namespace {

using LayerBlock = std::array<char, 64 * kKiB>;

/// zlib checks the CRC and the length of each member. Like gzip itself, this ignores other bytes after the last.
class GzipLayer final : public ArchiveLayer {
 public:
  explicit GzipLayer(ArchiveLayer& outer) : outer_{outer} {
    constexpr int kGzipOnly = 16 + MAX_WBITS;
    if (inflateInit2(&stream_, kGzipOnly) != Z_OK) throw std::bad_alloc{};
  }
  ~GzipLayer() override { inflateEnd(&stream_); }

  std::string_view next() override {
    size_t size = 0;
    while (size == 0 && !ended_) size = inflate_some();
    return {plain_.data(), size};
  }

 private:
  /// Reads on until zlib has `least` packed bytes waiting, or there are no more. Returns those that wait.
  std::string_view refill(size_t least) {
    while (stream_.avail_in < least) {
      const std::string_view more = outer_.next();
      if (more.empty()) break;
      packed_.erase(0, packed_.size() - stream_.avail_in).append(more);
      stream_.next_in = reinterpret_cast<Bytef*>(packed_.data());
      stream_.avail_in = static_cast<uInt>(packed_.size());
    }
    return std::string_view{packed_}.substr(packed_.size() - stream_.avail_in);
  }

  size_t inflate_some() {
    refill(1);
    stream_.next_out = reinterpret_cast<Bytef*>(plain_.data());
    stream_.avail_out = static_cast<uInt>(plain_.size());
    const int status = inflate(&stream_, Z_NO_FLUSH);
    if (status != Z_OK && status != Z_STREAM_END) refuse_archive(stream_.msg ? stream_.msg : "it is cut short");
    const size_t size = plain_.size() - stream_.avail_out;
    if (status == Z_STREAM_END) {
      constexpr std::string_view kMemberStart = "\x1f\x8b";
      ended_ = !refill(kMemberStart.size()).starts_with(kMemberStart);
      inflateReset(&stream_);
    }
    return size;
  }

  ArchiveLayer& outer_;
  z_stream stream_{};
  std::string packed_;
  LayerBlock plain_{};
  bool ended_ = false;
};

/// The other decompressors check their trailers, but only when they are read that far.
class FilterLayer final : public ArchiveLayer {
 public:
  FilterLayer(ArchiveLayer& outer, int filter_code) : outer_{outer} {
    archive_read_support_format_raw(handle_.get());
    check(archive_read_support_filter_by_code(handle_.get(), filter_code));
    check(archive_read_open(handle_.get(), this, nullptr, feed, nullptr));
    archive_entry* entry = nullptr;
    check(archive_read_next_header(handle_.get(), &entry));
  }

  std::string_view next() override {
    const la_ssize_t size = archive_read_data(handle_.get(), plain_.data(), plain_.size());
    check(size < 0 ? ARCHIVE_FATAL : ARCHIVE_OK);  // Even a warning is a failure here.
    return {plain_.data(), static_cast<size_t>(size)};
  }

 private:
  /// No exception may pass through libarchive.
  static la_ssize_t feed(archive* /*handle*/, void* layer, const void** bytes) {
    auto& self = *static_cast<FilterLayer*>(layer);
    try {
      const std::string_view block = self.outer_.next();
      *bytes = block.data();
      return std::ssize(block);
    } catch (...) {
      self.failure_ = std::current_exception();
      return ARCHIVE_FATAL;
    }
  }

  void check(int status) const {
    if (failure_) std::rethrow_exception(failure_);
    check_archive_status(handle_.get(), status);
  }

  ArchiveLayer& outer_;
  std::exception_ptr failure_;
  std::unique_ptr<archive, int (*)(archive*)> handle_{archive_read_new(), archive_read_free};
  LayerBlock plain_{};
};

}  // namespace

std::unique_ptr<ArchiveLayer> decompressed(ArchiveLayer& outer, int filter_code) {
  if (filter_code == ARCHIVE_FILTER_GZIP) return std::make_unique<GzipLayer>(outer);
  return std::make_unique<FilterLayer>(outer, filter_code);
}

}  // namespace judge
