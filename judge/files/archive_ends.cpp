#include "judge/files/archive_ends.hpp"

#include <archive.h>
#include <fmt/core.h>
#include <unistd.h>

#include <boost/endian/conversion.hpp>

#include "judge/files/archive_layers.hpp"
#include "judge/model/errors.hpp"

namespace judge {
namespace {

constexpr Bytes kArchiveBlock = 64 * kKiB;
constexpr Bytes kTarBlock = 512;

Bytes size_of_source(const Archive::Source& source) {
  return source.file ? size_of(*source.file) : source.bytes.size();
}

/// Shorter than `size` if the source ends first.
std::string slice_of(const Archive::Source& source, Bytes offset, Bytes size) {
  if (!source.file) return std::string{source.bytes.substr(std::min(offset, source.bytes.size()), size)};
  std::string bytes(size, '\0');
  const ssize_t count = ::pread(source.file->get(), bytes.data(), size, static_cast<off_t>(offset));
  if (count < 0) refuse_archive(std::generic_category().message(errno));
  bytes.resize(static_cast<size_t>(count));
  return bytes;
}

/// Keeps what a stream holds from some point on, and bounds it: a few packed bytes can stand for terabytes of padding.
class StreamTail {
 public:
  static constexpr Bytes kLongest = 16 * kMiB;

  explicit StreamTail(Bytes start) : to_skip_{start} {}

  void add(std::string_view more) {
    const Bytes skipped = std::min(to_skip_, more.size());
    to_skip_ -= skipped;
    bytes.append(more.substr(skipped));
    if (bytes.size() > kLongest) refuse_archive("over " + format_size(kLongest) + " follow its last file");
  }

  std::string bytes;

 private:
  Bytes to_skip_;
};

class SourceLayer final : public ArchiveLayer {
 public:
  explicit SourceLayer(const Archive::Source& source) : source_{source} {}

  std::string_view next() override {
    block_ = slice_of(source_, offset_, kArchiveBlock);
    offset_ += block_.size();
    return block_;
  }

 private:
  Archive::Source source_;
  Bytes offset_ = 0;
  std::string block_;
};

std::string rest_of_layer(ArchiveLayer& layer, Bytes start) {
  StreamTail tail{start};
  for (std::string_view block = layer.next(); !block.empty(); block = layer.next()) tail.add(block);
  return std::move(tail.bytes);
}

/// What the source holds from `start` on, once it is decompressed. Reading that far checks each layer's checksum.
std::string checked_tail(archive* handle, const Archive::Source& source, Bytes start) {
  // libarchive numbers its filters from the innermost, and counts the source itself as the last.
  const int compressions = archive_filter_count(handle) - 1;
  if (compressions == 0) return slice_of(source, start, std::min(size_of_source(source) - start, StreamTail::kLongest));
  std::vector<std::unique_ptr<ArchiveLayer>> layers;
  layers.push_back(std::make_unique<SourceLayer>(source));
  for (int filter = compressions - 1; filter >= 0; --filter) {
    const int code = archive_filter_code(handle, filter);
    const bool undone_with_outer = code != ARCHIVE_FILTER_GZIP && code == archive_filter_code(handle, filter + 1);
    if (!undone_with_outer) layers.push_back(decompressed(*layers.back(), code));
  }
  std::string tail = rest_of_layer(*layers.back(), start);
  // A layer can end before the one around it has come to its own trailer.
  for (size_t outer = layers.size() - 2; outer > 0; --outer) rest_of_layer(*layers[outer], 0);
  return tail;
}

/// A tar ends with a block of zeros where the next header would be.
void check_tar_end(archive* handle, const Archive::Source& source) {
  const auto position = static_cast<Bytes>(archive_filter_bytes(handle, 0));
  if (position < static_cast<Bytes>(archive_read_header_position(handle)) + kTarBlock)
    refuse_archive("it is cut short");
  const std::string tail = checked_tail(handle, source, position - kTarBlock);
  if (tail.find_first_not_of('\0') < kTarBlock) refuse_archive("it is cut short");
  // Each header has this word in it.
  if (has(tail, "ustar")) refuse_archive("more files follow the mark of its end");
}

void check_rar_end(const Archive::Source& source) {
  const Bytes size = size_of_source(source);
  std::string tail = slice_of(source, size - std::min(size, kArchiveBlock), kArchiveBlock);
  tail.erase(tail.find_last_not_of('\0') + 1);
  // The end blocks when no volume follows, without their last zeros.
  using namespace std::literals;
  constexpr std::string_view kRar4End = "\xc4\x3d\x7b\x00\x40\x07"sv;
  constexpr std::string_view kRar5End = "\x1d\x77\x56\x51\x03\x05\x04";
  if (!tail.ends_with(kRar4End) && !tail.ends_with(kRar5End))
    refuse_archive("it is cut short, or one of several volumes");
}

/// Signatures, sizes and the offsets of fields, from the zip specification.
namespace zip_format {
constexpr std::string_view kFileSignature = "PK\3\4";
constexpr std::string_view kEndSignature = "PK\5\6";
constexpr std::string_view kEnd64Signature = "PK\6\6";
constexpr std::string_view kLocator64Signature = "PK\6\7";
constexpr size_t kSignatureSize = 4;

// The "end of central directory" record.
constexpr size_t kEndSize = 22;
constexpr size_t kEntryCountField = 10;
constexpr size_t kDirectorySizeField = 12;
constexpr size_t kDirectoryOffsetField = 16;

// In Zip64 a locator stands before that record, and points to a wider one.
constexpr size_t kLocator64Size = 20;
constexpr size_t kEnd64OffsetField = 8;
}  // namespace zip_format

}  // namespace

void refuse_archive(std::string_view cause) {
  throw InputError{fmt::format("it cannot be unpacked ({}); download it again, or pack it anew", cause)};
}

std::string archive_error_of(archive* handle) {
  const char* cause = archive_error_string(handle);
  return std::string{trim(cause ? cause : "it is damaged")};
}

void check_archive_status(archive* handle, int status) {
  if (status < ARCHIVE_WARN) refuse_archive(archive_error_of(handle));
}

void open_archive(archive* handle, const Archive::Source& source) {
  // The other filters would start programs.
  for (const auto support : {archive_read_support_filter_gzip, archive_read_support_filter_bzip2,
                             archive_read_support_filter_xz, archive_read_support_filter_zstd})
    support(handle);
  if (source.file) {
    ::lseek(source.file->get(), 0, SEEK_SET);
    check_archive_status(handle, archive_read_open_fd(handle, source.file->get(), kArchiveBlock));
  } else {
    check_archive_status(handle, archive_read_open_memory(handle, source.bytes.data(), source.bytes.size()));
  }
}

bool starts_as_rar(const Archive::Source& source) { return slice_of(source, 0, 6) == "Rar!\x1a\x07"; }

std::optional<size_t> entries_listed_in_zip(const Archive::Source& source) {
  using namespace zip_format;
  if (slice_of(source, 0, kSignatureSize) != kFileSignature) return {};
  const Bytes size = size_of_source(source);
  const Bytes start = size - std::min(size, 2 * kArchiveBlock);  // A comment may follow the end record.
  const std::string tail = slice_of(source, start, size - start);
  const size_t at = tail.size() < kEndSize ? std::string::npos : tail.rfind(kEndSignature, tail.size() - kEndSize);
  if (at == std::string::npos) refuse_archive("it is cut short, and lacks its list of files");

  // The record may belong to a zip inside this one. Its offsets then count from where that one starts, and so do not
  // lead to where the record really is.
  namespace endian = boost::endian;
  const auto* record = reinterpret_cast<const unsigned char*>(&tail[at]);
  const uint32_t directory_end =
      endian::load_little_u32(record + kDirectorySizeField) + endian::load_little_u32(record + kDirectoryOffsetField);
  bool offsets_agree = directory_end == static_cast<uint32_t>(start + at);
  const bool is_zip64 =
      at >= kLocator64Size && tail.compare(at - kLocator64Size, kSignatureSize, kLocator64Signature) == 0;
  if (is_zip64) {
    const Bytes wide_record = endian::load_little_u64(record - kLocator64Size + kEnd64OffsetField);
    offsets_agree = wide_record < size && slice_of(source, wide_record, kSignatureSize) == kEnd64Signature;
  }
  if (!offsets_agree) refuse_archive("it is cut short, or its list of files is damaged");
  const uint16_t entries = endian::load_little_u16(record + kEntryCountField);
  if (entries == UINT16_MAX) return {};
  return entries;
}

void check_archive_end(archive* handle, const Archive::Source& source) {
  const int format = archive_format(handle) & ARCHIVE_FORMAT_BASE_MASK;
  const bool is_compressed = archive_filter_count(handle) > 1;
  if (format == ARCHIVE_FORMAT_TAR)
    check_tar_end(handle, source);
  else if (is_compressed)
    checked_tail(handle, source, static_cast<Bytes>(archive_filter_bytes(handle, 0)));
  else if (format == ARCHIVE_FORMAT_RAR || format == ARCHIVE_FORMAT_RAR_V5)
    check_rar_end(source);
}

}  // namespace judge
