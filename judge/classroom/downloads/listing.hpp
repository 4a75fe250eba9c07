// The files of a folder or an archive: first their names, and then the bytes of those that are wanted. Nothing is
// written and no link is followed, so no entry reaches outside.
#pragma once

#include <functional>
#include <optional>

#include "judge/files/archive.hpp"

namespace judge {

/// A file in a folder or an archive.
struct Item {
  Strings parts;                ///< Its path. An archive that was looked into stands in it as a folder.
  std::string fault;            ///< Why it cannot be read.
  bool regular = true;          ///< Not a link, a device or the like.
  Bytes size = 0;               ///< As it claims.
  std::string file;             ///< On the disk: itself, or the outermost archive that it is in.
  std::vector<size_t> entries;  ///< Its index in that archive, and in each one inside.

  [[nodiscard]] std::string path() const { return join(parts, "/"); }
};
using Items = std::vector<Item>;

/// Gives a file's bytes, or nothing if they are more than `limit`. Throws an InputError if they are damaged.
using ReadBytes = std::function<std::optional<std::string>(Bytes limit)>;
using OnItem = std::function<void(const Item&, const ReadBytes&)>;

/// What a listing may still take. Listing subtracts from it, and throws an InputError when it is spent.
struct ListingBudget {
  size_t files;
  Bytes names;  ///< The memory for their paths.
  Bytes unpacked;
};

struct ListingOptions {
  std::string name_encoding;
  /// Rather than exceed the budget, leave out a folder that takes most of it. It is listed with a fault.
  bool leaves_out_crowded_folders = false;
  /// Sees each file that is not clutter, under its name as it is stored.
  std::function<void(const std::string& name, const ReadBytes&)> on_file;
};

struct Listing {
  Items items;                ///< In natural order. Of a folder of clutter, only the first few files.
  std::string guessed_names;  ///< The encoding that the names were taken to be in, if nobody said.
};

Listing list_folder(const Path& folder, ListingBudget& budget, const ListingOptions& options);
/// The items have no `file`, and one entry each.
Listing list_archive(Archive& archive, ListingBudget& budget, const ListingOptions& options);

/// The memory that an item takes.
Bytes memory_for_item(const Item& item);
/// The natural order of their paths.
bool path_sorts_before(const Item& a, const Item& b);
void sort_items(Items& items);

/// Visits each item once, in the order in which they are stored.
void read_items(std::vector<const Item*> items, const OnItem& visit);
/// The same for items that `list_archive` gave, from another reader of the same archive.
void read_items(Archive& archive, std::vector<const Item*> items, const OnItem& visit);

/// The most that an archive inside another may take, packed.
inline constexpr Bytes kMaxInnerArchive = 256 * kMiB;

}  // namespace judge
