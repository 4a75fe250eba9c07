#pragma once

#include "judge/classroom/downloads/listing.hpp"

namespace judge {

struct ClassLimits {
  ListingBudget listing{.files = 500'000, .names = 256 * kMiB, .unpacked = 64 * kGiB};
  Bytes kept = 512 * kMiB;  ///< Of the files that are to be graded.

  // For all of one student's files together. What is past these is skipped, and the class goes on.
  ListingBudget hand_in{.files = 20'000, .names = 16 * kMiB, .unpacked = kGiB};
  Bytes hand_in_code = 64 * kMiB;
  Bytes hand_in_data = 16 * kMiB;
  Bytes hand_in_rest = 16 * kMiB;  ///< Of the files that only a whole folder has.
  size_t nesting = 3;              ///< Archives inside each other.
};

/// A class's folder or archive, of which only the names are in memory. Archives inside it are still closed.
struct Download {
  Items items;
  Hash fingerprint;  ///< Of its work, whatever the times on its files and however their names are read.
  std::string guessed_names;
};

/// `is_work` tells by their names the files that the fingerprint covers. Throws an InputError if `source` itself is
/// damaged or past a limit.
Download open_download(const Path& source, const std::function<bool(const std::string&)>& is_work,
                       const std::string& name_encoding, const ClassLimits& limits);

/// The same download, with these of its archives as folders. One that is damaged or too large stays closed.
Download with_archives_open(const Download& download, const std::vector<const Item*>& archives,
                            const std::string& name_encoding, const ClassLimits& limits);

}  // namespace judge
