// A problem's files on their way into a course: read from a folder by a client, and laid out again by the course.
#pragma once

#include "judge/problem/problem.hpp"

namespace judge {

inline constexpr Bytes kLargestUpload = kGiB;            ///< When it is unpacked.
inline constexpr Bytes kLargestSentUpload = 190 * kMiB;  ///< In base64, that is all that a request may have.
inline constexpr size_t kMostUploadedFiles = 50'000;

/// By their names within the folder, hidden ones too, but not those of version control, the system or the judge. A link
/// that leads outside the folder is among them, and is not followed.
Strings names_of_problem_files(const Path& folder);

/// Reads a folder or an archive of at most `limit` bytes. Throws an InputError.
ProblemUpload upload_of(const Path& path, Bytes limit);

/// Throws an InputError unless the upload says or shows what its id is, and that is fit for a folder and an address.
std::string id_of_upload(const ProblemUpload& upload);

/// Throws an InputError unless the name is that of a file within a problem, which an edit may write or remove.
void require_problem_file_name(const std::string& name);

/// Into a new folder, within the same limits. Throws an InputError.
void unpack_upload(const File& archive, const Path& folder);

/// Makes `folder`, which is new, the problem that the upload holds or describes. It may use the folder above for
/// scratch. Returns the warnings, and throws an InputError.
Messages lay_out_upload(const ProblemUpload& upload, const Path& folder, const Languages& languages);

}  // namespace judge
