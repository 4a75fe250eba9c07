#include "judge/classroom/unpack.hpp"

#include "judge/files/archive.hpp"
#include "judge/files/encoding.hpp"
#include "judge/model/errors.hpp"

namespace judge {
namespace {

constexpr const char* kLinkFault = "it is a link, and links are not followed";
constexpr const char* kOddFault = "it is not a regular file";

using Items = std::vector<Item>;

/// What is left for an archive. An inner one draws on the outer ones' too.
class Budget {
 public:
  /// Names the archive that is past its limit by `depth`, so that only that one is given up.
  struct Spent : std::runtime_error {
    Spent(int own_depth, const std::string& message) : std::runtime_error{message}, depth{own_depth} {}

    int depth;
  };

  Budget(size_t entries, Bytes unpacked, Bytes kept, Budget* outer)
      : depth{outer ? outer->depth + 1 : 0}, limits_{entries, unpacked, kept}, outer_{outer} {}

  void charge(size_t entries, Bytes unpacked, Bytes kept) {
    used_ = {used_[0] + entries, used_[1] + std::min(unpacked, limits_[1] + 1), used_[2] + kept};
    if (used_[0] > limits_[0]) throw Spent{depth, "it has more than " + counted(limits_[0], "file")};
    if (used_[1] > limits_[1]) throw Spent{depth, "it unpacks to more than " + format_size(limits_[1])};
    if (used_[2] > limits_[2]) throw Spent{depth, "it has more than " + format_size(limits_[2]) + " of source code"};
    if (outer_) outer_->charge(entries, unpacked, kept);
  }

  const int depth;

 private:
  std::array<Bytes, 3> limits_, used_{};
  Budget* outer_;
};

class Unpacker {
 public:
  using Reader = std::function<std::optional<std::string>(Bytes limit)>;

  Unpacker(const Appetite& appetite, const std::string& encoding, const UnpackLimits& limits)
      : appetite_{appetite}, encoding_{encoding}, limits_{limits} {}

  Items of_folder(const Path& folder, Budget& budget) {
    Items items;
    for (const auto& entry : fs::directory_iterator{folder}) {
      const std::string name = clean_name(entry.path().filename().native());
      add_below({name}, of_path(entry, name, budget), items);
    }
    return items;
  }

  Items of_archive(Archive& archive, Budget& budget) {
    constexpr size_t kLongestName = 1024;
    Strings names;
    std::vector<Items> contents;
    while (const auto entry = archive.next()) {
      using Kind = Archive::Entry::Kind;
      budget.charge(1, entry->size, entry->name.size() / 8);
      if (entry->kind == Kind::Folder) continue;
      names.push_back(entry->name.substr(0, kLongestName));
      if (entry->kind == Kind::File)
        contents.push_back(of_file(entry->name, entry->size, [&](Bytes limit) { return archive.read(limit); }, budget));
      else
        contents.push_back({{.fault = entry->kind == Kind::Link ? kLinkFault : kOddFault}});
    }
    names = decode_names(names, encoding_);
    Items items;
    for (size_t i = 0; i < names.size(); ++i) {
      Strings parts = split(names[i], '/');
      std::erase_if(parts, [](const std::string& part) { return part.empty() || part == "."; });
      if (contains(parts, "..") || parts.empty()) contents[i] = {{.fault = "its name leads outside the archive"}};
      add_below(parts.empty() ? Strings{"(no name)"} : parts, std::move(contents[i]), items);
    }
    return items;
  }

 private:
  static void add_below(const Strings& parts, Items more, Items& items) {
    for (Item& item : more) {
      item.parts.insert(item.parts.begin(), parts.begin(), parts.end());
      items.push_back(std::move(item));
    }
  }

  Items of_path(const fs::directory_entry& entry, const std::string& name, Budget& budget) {
    budget.charge(1, 0, 0);
    try {
      if (entry.is_symlink()) return {{.fault = kLinkFault}};
      if (entry.is_directory()) return of_folder(entry, budget);
      if (!entry.is_regular_file()) return {{.fault = kOddFault}};
      return of_file(name, entry.file_size(), [&](Bytes limit) { return read_file(entry, limit); }, budget);
    } catch (const fs::filesystem_error& error) {
      return {{.fault = "it cannot be read: " + error.code().message()}};
    }
  }

  /// The items' paths are relative to the file.
  Items of_file(const std::string& name, Bytes size, const Reader& read, Budget& budget) {
    const bool nested = is_archive(name) && !has("/" + name, "/._");
    if (nested && budget.depth >= limits_.nesting)
      return {{.fault = "it is inside more than " + counted(static_cast<size_t>(limits_.nesting), "archive")}};
    const Bytes limit = nested ? limits_.inner_packed : appetite_(name);
    if (limit == 0) return {{}};
    try {
      auto bytes = size > limit ? std::nullopt : read(limit);
      if (!bytes) return {{.fault = "it is over the limit of " + format_size(limit)}};
      if (nested) return of_inner_archive(*bytes, budget);
      budget.charge(0, 0, bytes->size());
      return {{.bytes = std::move(bytes)}};
    } catch (const InputError& error) {
      return {{.fault = error.what()}};
    }
  }

  Items of_inner_archive(std::string_view bytes, Budget& outer) {
    Budget budget{limits_.inner_entries, limits_.inner_unpacked, limits_.inner_kept, &outer};
    try {
      Archive archive{bytes};
      Items items = of_archive(archive, budget);
      return items.empty() ? Items{{.fault = "it is empty"}} : std::move(items);
    } catch (const Budget::Spent& spent) {
      if (spent.depth != budget.depth) throw;
      return {{.fault = spent.what()}};
    }
  }

  const Appetite& appetite_;
  const std::string& encoding_;
  const UnpackLimits& limits_;
};

}  // namespace

std::vector<Item> unpack(const Path& source, const Appetite& appetite, const std::string& name_encoding,
                         const UnpackLimits& limits) {
  Unpacker unpacker{appetite, name_encoding, limits};
  Budget budget{limits.entries, limits.unpacked, limits.kept, nullptr};
  const Fd file = fs::is_directory(source) ? Fd{} : open_regular(source, UINT64_MAX);
  Items items;
  try {
    if (file) {
      Archive archive{file};
      items = unpacker.of_archive(archive, budget);
    } else {
      items = unpacker.of_folder(source, budget);
    }
  } catch (const Budget::Spent& spent) {
    throw InputError{source.string() + ": " + spent.what() + "; grade it in parts, under one --name",
                     Refusal::TooLarge};
  } catch (const InputError& error) {
    throw InputError{source.string() + ": " + error.what() + "; give a folder, or a whole zip, tar.gz or 7z file"};
  } catch (const fs::filesystem_error& error) {
    throw InputError{"cannot read " + source.string() + ": " + error.code().message()};
  }
  std::ranges::stable_sort(items, [](const Item& a, const Item& b) {
    return std::ranges::lexicographical_compare(a.parts, b.parts, natural_less);
  });
  return items;
}

}  // namespace judge
