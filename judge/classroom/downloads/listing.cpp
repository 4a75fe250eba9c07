#include "judge/classroom/downloads/listing.hpp"

#include <map>
#include <span>

#include "judge/classroom/downloads/clutter.hpp"
#include "judge/files/encoding.hpp"
#include "judge/model/errors.hpp"
#include "judge/model/unicode.hpp"

namespace judge {
namespace {

constexpr const char* kLinkFault = "it is a link, and links are not followed";
constexpr const char* kSpecialFileFault = "it is not a regular file";
constexpr const char* kTooManyFilesFault = "it has too many files, or their names are too long";
constexpr size_t kLongestStoredName = 1024;
constexpr size_t kDeepestPath = 40;
constexpr size_t kClutterListed = 20;  ///< Of each folder. A virtual environment alone has thousands of files.

Strings parts_of_path(const std::string& path) {
  Strings parts = split(path, '/');
  std::erase_if(parts, [](const std::string& part) { return part.empty() || part == "."; });
  return parts;
}

/// The outermost folder of clutter that a file is in, with its slash; empty if there is none.
std::string clutter_folder_of(const std::string& path) {
  size_t start = 0;
  while (true) {
    const size_t slash = path.find_first_of("/\\", start);
    if (slash == std::string::npos) return "";
    const std::string part = path.substr(start, slash - start);
    if (part != "." && is_clutter({part})) return path.substr(0, slash + 1);
    start = slash + 1;
  }
}

bool is_too_long_or_deep(const std::string& path) {
  const auto depth = static_cast<size_t>(std::ranges::count(path, '/') + std::ranges::count(path, '\\'));
  return path.size() > kLongestStoredName || depth > kDeepestPath;
}

/// Collects files under the names that they are stored by, within a budget.
class Lister {
 public:
  Lister(ListingBudget& budget, const ListingOptions& options) : budget_{budget}, options_{options} {}

  /// Whether anything more below this folder would be listed.
  [[nodiscard]] bool wants(const std::string& folder) const {
    if (is_left_out(folder)) return false;
    const auto seen = clutter_seen_.find(clutter_folder_of(folder));
    return seen == clutter_seen_.end() || seen->second <= kClutterListed;
  }

  void add(std::string name, Item item, const ReadBytes& read) {
    constexpr size_t kLongestNameShown = 128;
    if (!wants(name)) return;
    if (is_too_long_or_deep(name)) {
      name = shorten(name, kLongestNameShown);
      item.fault = "its path is too long, or too many folders deep";
    }
    if (const std::string clutter = clutter_folder_of(name); !clutter.empty()) {
      ++clutter_seen_[clutter];
      if (clutter_seen_[clutter] > kClutterListed) {
        name = clutter + "(and more)";
        item = {.fault = kClutterReason};
      }
    }
    if (options_.on_file && item.fault.empty() && !is_clutter(parts_of_path(name))) options_.on_file(name, read);
    memory_ += memory_for_name(name);
    files_.push_back({.name = std::move(name), .item = std::move(item)});
    if (files_.size() > budget_.files || memory_ > budget_.names) leave_out_crowded_folder();
  }

  /// `decoded` turns the stored names into paths in UTF-8.
  Items finish(const std::function<Strings(const Strings&)>& decoded) && {
    const bool all_is_left_out = !left_out_.empty() && files_.size() == left_out_.size();
    if (all_is_left_out) throw InputError{kTooManyFilesFault, Refusal::TooLarge};
    budget_.files -= files_.size();
    budget_.names -= memory_;
    Strings names;
    for (auto& [name, item] : files_) names.push_back(std::move(name));
    names = decoded(names);
    Items items;
    for (size_t i = 0; i < names.size(); ++i) {
      Item& item = items.emplace_back(std::move(files_[i].item));
      item.parts = parts_of_path(names[i]);
      if (contains(item.parts, "..") || item.parts.empty()) item.fault = "its name leads outside the archive";
      if (item.parts.empty()) item.parts = {"(no name)"};
    }
    sort_items(items);
    return items;
  }

 private:
  struct StoredFile {
    std::string name;
    Item item;
  };

  static Bytes memory_for_name(const std::string& name) {
    return memory_for_item({.parts = split(replace_all(name, "\\", "/"), '/')});
  }

  [[nodiscard]] bool is_left_out(const std::string& name) const {
    return std::ranges::any_of(left_out_, [&](const std::string& folder) { return name.starts_with(folder); });
  }

  /// The innermost folder that has over half of the files. The middle one, in order, must be in it.
  [[nodiscard]] std::string crowded_folder() const {
    std::vector<std::string_view> names;
    names.reserve(files_.size());
    for (const auto& [name, item] : files_) names.push_back(name);
    std::ranges::nth_element(names, names.begin() + (std::ssize(names) / 2));
    const std::string_view middle = names[names.size() / 2];
    std::string crowded;
    for (size_t slash = middle.find('/', 1); slash != std::string::npos; slash = middle.find('/', slash + 1)) {
      const std::string_view folder = middle.substr(0, slash + 1);
      const auto inside = std::ranges::count_if(names, [&](std::string_view name) { return name.starts_with(folder); });
      if (inside * 2 <= std::ssize(names)) break;
      crowded = folder;
    }
    return crowded;
  }

  void leave_out_crowded_folder() {
    constexpr size_t kMostLeftOut = 10;
    const bool may_leave_out = options_.leaves_out_crowded_folders && left_out_.size() < kMostLeftOut;
    const std::string folder = may_leave_out ? crowded_folder() : "";
    if (folder.empty()) throw InputError{kTooManyFilesFault, Refusal::TooLarge};
    left_out_.push_back(folder);
    std::erase_if(files_, [&](const StoredFile& file) { return file.name.starts_with(folder); });
    files_.push_back({.name = folder + "(all)", .item = {.fault = kTooManyFilesFault}});
    memory_ = 0;
    for (const auto& [name, item] : files_) memory_ += memory_for_name(name);
  }

  ListingBudget& budget_;
  const ListingOptions& options_;
  std::vector<StoredFile> files_;
  Bytes memory_ = 0;
  std::map<std::string, size_t> clutter_seen_;
  Strings left_out_;  ///< Folders, each of which has one entry in `files_`.
};

ReadBytes reader_of_file(const std::string& file, Bytes size) {
  return [&file, size](Bytes limit) { return size > limit ? std::nullopt : std::optional{read_file(file, limit)}; };
}

ReadBytes reader_of_entry(Archive& archive, Bytes size) {
  return [&archive, size](Bytes limit) { return size > limit ? std::nullopt : archive.read(limit); };
}

void add_folder(const Path& folder, const std::string& prefix, size_t depth, Lister& lister) {
  for (const fs::directory_entry& entry : fs::directory_iterator{folder}) {
    if (!lister.wants(prefix)) return;
    const std::string name = prefix + entry.path().filename().native();
    Item item;
    try {
      if (entry.is_symlink()) {
        item = {.fault = kLinkFault, .regular = false};
      } else if (entry.is_directory() && depth <= kDeepestPath) {
        add_folder(entry, name + "/", depth + 1, lister);
        continue;
      } else if (entry.is_regular_file()) {
        item = {.size = entry.file_size(), .file = entry.path()};
      } else {
        item = {.fault = kSpecialFileFault, .regular = entry.is_directory()};
      }
    } catch (const fs::filesystem_error& error) {
      item.fault = "it cannot be read: " + error.code().message();
    }
    lister.add(name, item, reader_of_file(item.file, item.size));
  }
}

/// The items are in the order of their entries, and all in this archive, which is `depth` inside others.
void read_entries(Archive& archive, std::span<const Item* const> items, size_t depth, const OnItem& visit) {
  for (size_t index = 0; !items.empty(); ++index) {
    if (!archive.next()) throw InputError{"it changed while it was being read"};
    const auto later = std::ranges::find_if(items, [&](const Item* item) { return item->entries[depth] != index; });
    const std::span<const Item* const> here{items.begin(), later};
    items = items.subspan(here.size());
    if (here.empty()) continue;
    const bool is_the_item_itself = here.front()->entries.size() == depth + 1;
    if (is_the_item_itself) {
      visit(*here.front(), reader_of_entry(archive, here.front()->size));
    } else {
      const std::string bytes = archive.read(kMaxInnerArchive).value_or("");
      Archive inner{bytes};
      read_entries(inner, here, depth + 1, visit);
    }
  }
}

/// Visits and removes those that cannot be read, and puts the rest in their stored order.
void order_for_reading(std::vector<const Item*>& items, const OnItem& visit) {
  for (const Item* item : items)
    if (!item->fault.empty()) visit(*item, ReadBytes{});
  std::erase_if(items, [](const Item* item) { return !item->fault.empty(); });
  std::ranges::sort(items, {}, [](const Item* item) { return std::tie(item->file, item->entries); });
}

}  // namespace

Listing list_folder(const Path& folder, ListingBudget& budget, const ListingOptions& options) {
  Lister lister{budget, options};
  add_folder(folder, /*prefix=*/"", /*depth=*/0, lister);
  Listing listing;
  const auto decoded = [&](const std::string& part) {
    const Encoding encoding = detect_encoding(part, options.name_encoding);
    if (encoding.guessed) listing.guessed_names = encoding.name;
    return encoding.guessed ? clean_name(part) : normalised(decode(part, encoding));
  };
  listing.items = std::move(lister).finish([&](Strings names) {
    for (std::string& name : names) {
      Strings parts = split(name, '/');
      std::ranges::transform(parts, parts.begin(), decoded);
      name = join(parts, "/");
    }
    return names;
  });
  return listing;
}

Listing list_archive(Archive& archive, ListingBudget& budget, const ListingOptions& options) {
  using Kind = Archive::Entry::Kind;
  constexpr Bytes kCostOfEntry = 4 * kKiB;
  const Bytes most = budget.unpacked;
  // In a class's own archive, one student's huge file must not be what stops it.
  constexpr Bytes kHugeFilesThatFit = 64;
  const Bytes most_per_file = options.leaves_out_crowded_folders ? most / kHugeFilesThatFit : most;
  Lister lister{budget, options};
  size_t entries_seen = 0;
  while (const auto entry = archive.next()) {
    const size_t index = entries_seen;
    ++entries_seen;
    const Bytes cost = kCostOfEntry + std::min(entry->size, most_per_file);
    if (cost > budget.unpacked) throw InputError{"it unpacks to more than " + format_size(most), Refusal::TooLarge};
    budget.unpacked -= cost;
    if (entry->kind == Kind::Folder) continue;
    Item item{.regular = entry->kind == Kind::File, .size = entry->size, .entries = {index}};
    if (!item.regular) item.fault = entry->kind == Kind::Link ? kLinkFault : kSpecialFileFault;
    lister.add(entry->name, std::move(item), reader_of_entry(archive, entry->size));
  }
  Listing listing;
  listing.items = std::move(lister).finish([&](const Strings& names) {
    if (options.name_encoding.empty()) listing.guessed_names = guessed_code_page(names);
    return decode_names(names, options.name_encoding);
  });
  return listing;
}

Bytes memory_for_item(const Item& item) {
  Bytes memory = sizeof(Item);
  for (const std::string& part : item.parts) memory += sizeof(std::string) + part.size();
  return memory;
}

bool path_sorts_before(const Item& a, const Item& b) {
  return std::ranges::lexicographical_compare(a.parts, b.parts, natural_less);
}

void sort_items(Items& items) { std::ranges::stable_sort(items, path_sorts_before); }

void read_items(std::vector<const Item*> items, const OnItem& visit) {
  order_for_reading(items, visit);
  auto first = items.begin();
  while (first != items.end()) {
    const Item& item = **first;
    const auto end = std::find_if(first, items.end(), [&](const Item* other) { return other->file != item.file; });
    if (item.entries.empty()) {
      visit(item, reader_of_file(item.file, item.size));
    } else {
      const Fd file = open_regular(item.file, UINT64_MAX);
      Archive archive{file};
      read_entries(archive, {first, end}, /*depth=*/0, visit);
    }
    first = end;
  }
}

void read_items(Archive& archive, std::vector<const Item*> items, const OnItem& visit) {
  order_for_reading(items, visit);
  read_entries(archive, items, /*depth=*/0, visit);
}

}  // namespace judge
