// The first step of grading a class: from a course site's download to a batch.
#pragma once

#include "judge/classroom/people/roster.hpp"
#include "judge/service/backend.hpp"

namespace judge {

/// What staff say about a download.
struct IntakeRequest {
  std::optional<std::string> name;  ///< Of the batch.
  std::optional<std::string> assignment;
  Strings problems;                ///< Ids. Without any, those of the assignment, or else whichever the files name.
  Strings mappings;                ///< Each is PATTERN=PROBLEM or PATTERN=skip.
  Strings encodings;               ///< Of what is not UTF-8; a DOS code page is for the names of files alone.
  std::optional<Attempt> attempt;  ///< Without it, the latest; for an assignment, its own rule decides among all.
  std::optional<Time> at;          ///< When the work was handed in, where the download does not say.
  std::optional<File> roster;
  const ClassList* gradebook = nullptr;  ///< It only helps to tell who is who.
  std::vector<SettledMatch> matches;
};

/// Finds who handed in what, in a folder or an archive on this machine. Stores nothing.
Batch read_download(Backend& backend, const Path& source, const IntakeRequest& request);

/// The same for an archive that was sent to a daemon.
Batch read_uploaded_download(Course& course, const Viewer& viewer, const File& archive, const IntakeRequest& request);

/// Of those encodings, the one for sources and lists; empty if none is.
std::string text_encoding_among(const Strings& encodings, const Languages& languages);

}  // namespace judge
