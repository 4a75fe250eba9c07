// libarchive takes the end of its input for the end of a tar or a rar, never reads a gzip's checksum, and takes a zip
// that is cut short for the last zip inside it. These check what it leaves out, and throw an InputError.
#pragma once

#include <optional>

#include "judge/files/archive.hpp"

namespace judge {

[[noreturn]] void refuse_archive(std::string_view cause);
/// libarchive's reason for the handle's last failure.
std::string archive_error_of(archive* handle);
/// Refuses with libarchive's reason, unless the status is at worst a warning.
void check_archive_status(archive* handle, int status);

/// Gives the handle the built-in decompressors, and opens it.
void open_archive(archive* handle, const Archive::Source& source);

bool starts_as_rar(const Archive::Source& source);

/// How many entries a zip's directory lists; none if it is not a zip, or has too many for that field.
std::optional<size_t> entries_listed_in_zip(const Archive::Source& source);

/// Refuses an archive that is cut short or has a wrong checksum. The handle must have reported its last entry.
void check_archive_end(archive* handle, const Archive::Source& source);

}  // namespace judge
