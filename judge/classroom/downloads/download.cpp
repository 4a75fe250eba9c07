#include "judge/classroom/downloads/download.hpp"

#include <set>

#include "judge/files/hash.hpp"
#include "judge/model/errors.hpp"
#include "judge/model/submission.hpp"

namespace judge {
namespace {

Hash hash_of_content(const std::string& name, const ReadBytes& read) {
  constexpr Bytes kLargestSourceHashed = 16 * kMaxSubmissionSize;
  const Bytes limit = is_archive(name) ? kMaxInnerArchive : kLargestSourceHashed;
  try {
    return hash_of(read(limit).value_or(""));
  } catch (const InputError&) {
    return {};  // It is named among the skipped files when it is read for grading.
  }
}

Listing list_archive_file(const Path& path, ListingBudget& budget, const ListingOptions& options) {
  const Fd file = open_regular(path, UINT64_MAX);
  Archive archive{file};
  return list_archive(archive, budget, options);
}

Listing list_inside(const Item& item, const ReadBytes& read, ListingBudget& budget, const ListingOptions& options) {
  if (item.entries.empty()) return list_archive_file(item.file, budget, options);
  const std::string bytes = read(kMaxInnerArchive).value_or("");
  Archive archive{bytes};
  return list_archive(archive, budget, options);
}

}  // namespace

Download open_download(const Path& source, const std::function<bool(const std::string&)>& is_work,
                       const std::string& name_encoding, const ClassLimits& limits) {
  Strings hashes;
  const auto add_hash = [&](const std::string& name, const ReadBytes& read) {
    if (is_work(name)) hashes.push_back(hash_of_parts({name, hash_of_content(name, read)}));
  };
  const ListingOptions options{.name_encoding = name_encoding, .leaves_out_crowded_folders = true, .on_file = add_hash};
  ListingBudget budget = limits.listing;
  const bool is_folder = fs::is_directory(source);
  if (!is_folder) open_regular(source, UINT64_MAX);  // If it cannot be opened, that error needs no advice added.
  Listing listing;
  try {
    listing = is_folder ? list_folder(source, budget, options) : list_archive_file(source, budget, options);
  } catch (const InputError& error) {
    const std::string cause = source.string() + ": " + error.what();
    if (error.refusal == Refusal::TooLarge)
      throw InputError{cause + "; grade it in parts, under one batch name", Remedy::NameBatch, error.refusal};
    throw InputError{cause + "; give a folder, or a whole zip, tar.gz or 7z file", error.refusal};
  } catch (const fs::filesystem_error& error) {
    throw InputError{"cannot read " + source.string() + ": " + error.code().message()};
  }
  if (!is_folder)
    for (Item& item : listing.items) item.file = source;
  std::ranges::sort(hashes);
  return {
      .items = std::move(listing.items), .fingerprint = hash_of_parts(hashes), .guessed_names = listing.guessed_names};
}

Download with_archives_open(const Download& download, const std::vector<const Item*>& archives,
                            const std::string& name_encoding, const ClassLimits& limits) {
  Download opened{.fingerprint = download.fingerprint, .guessed_names = download.guessed_names};
  std::set<const Item*> replaced;
  read_items(archives, [&](const Item& archive, const ReadBytes& read) {
    // The archives share the budget equally.
    constexpr Bytes kLargestHandInsThatFit = 16;
    ListingBudget budget{.files = limits.listing.files / archives.size(),
                         .names = limits.listing.names / archives.size(),
                         .unpacked = limits.hand_in.unpacked * kLargestHandInsThatFit / archives.size()};
    Listing inside;
    try {
      inside = list_inside(archive, read, budget, {.name_encoding = name_encoding, .leaves_out_crowded_folders = true});
    } catch (const InputError&) {
      return;  // It is taken for a hand-in, and skipped with the reason.
    }
    if (!inside.items.empty()) replaced.insert(&archive);
    if (!inside.guessed_names.empty()) opened.guessed_names = inside.guessed_names;
    for (Item& item : inside.items) {
      item.parts.insert(item.parts.begin(), archive.parts.begin(), archive.parts.end());
      item.entries.insert(item.entries.begin(), archive.entries.begin(), archive.entries.end());
      item.file = archive.file;
      opened.items.push_back(std::move(item));
    }
  });
  for (const Item& item : download.items)
    if (!replaced.contains(&item)) opened.items.push_back(item);
  sort_items(opened.items);
  return opened;
}

}  // namespace judge
