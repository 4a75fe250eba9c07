#include "judge/service/problems/draft.hpp"

#include <fmt/core.h>

#include <cstdio>

#include "judge/files/hash.hpp"

namespace judge {
namespace {

constexpr std::string_view kDraftPrefix = ".problem-draft-";

/// Those that a crash left.
void remove_abandoned_drafts(const Path& parent) {
  std::error_code error;
  const auto long_ago = fs::file_time_type::clock::now() - std::chrono::days{1};
  for (const auto& entry : fs::directory_iterator{parent, error}) {
    if (!entry.path().filename().native().starts_with(kDraftPrefix)) continue;
    const auto written = entry.last_write_time(error);
    if (!error && written < long_ago) sandbox::remove_tree(entry.path());
  }
}

Path new_problem_draft_in(const Path& parent) {
  remove_abandoned_drafts(parent);
  const Path above = parent / (std::string{kDraftPrefix} + random_hex(8));
  fs::create_directories(above);
  fs::permissions(above, fs::perms::owner_all);
  return fs::canonical(above);
}

/// A file that is shared with the original is on the disk already. Flushing 4000 one by one took 4.5 s.
void flush_draft(const Path& folder) {
  constexpr size_t kMostOneByOne = 100;
  std::vector<Path> written{folder};
  for (const auto& entry : fs::recursive_directory_iterator{folder})
    if (!entry.is_symlink() && (entry.is_directory() || entry.hard_link_count() == 1)) written.push_back(entry.path());
  if (written.size() > kMostOneByOne) {
    sandbox::check(::syncfs(Fd::open(folder, O_RDONLY).get()), "cannot write", folder.native());
    return;
  }
  for (const Path& path : written)
    sandbox::check(::fsync(Fd::open(path, O_RDONLY).get()), "cannot write", path.native());
}

bool is_anything_at(const Path& path) { return fs::exists(fs::symlink_status(path)); }

}  // namespace

ProblemDraft::ProblemDraft(const Path& parent, const std::string& id)
    : above_{new_problem_draft_in(parent)}, folder_{above_.path() / id} {}

void ProblemDraft::trade_with(const Path& place) const {
  if (!is_anything_at(folder_)) {
    fs::rename(place, folder_);
    return;
  }
  flush_draft(folder_);  // After a power cut, the name must not stand for files that never reached the disk.
  if (!is_anything_at(place)) {
    fs::rename(folder_, place);
  } else if (::renameat2(AT_FDCWD, folder_.c_str(), AT_FDCWD, place.c_str(), RENAME_EXCHANGE) != 0) {
    const Path aside = above_.path() / ".aside";
    fs::rename(place, aside);
    std::error_code failure;
    fs::rename(folder_, place, failure);
    fs::rename(aside, failure ? place : folder_);
    if (failure) throw std::system_error{failure, "cannot write " + place.string()};
  }
  ::fsync(Fd::open(place.parent_path(), O_RDONLY).get());
}

Message ProblemDraft::in_authors_terms(const Message& message) const {
  return {replace_all(message.text, (above_.path() / "").native(), ""), message.remedy};
}

void copy_by_links(const Path& original, const Path& copy) {
  const fs::file_status status = fs::symlink_status(original);
  if (fs::is_symlink(status)) {
    fs::copy_symlink(original, copy);
  } else if (fs::is_directory(status)) {
    fs::create_directory(copy);
    for (const auto& entry : fs::directory_iterator{original})
      copy_by_links(entry.path(), copy / entry.path().filename());
  } else if (fs::is_regular_file(status)) {
    std::error_code not_linked;
    fs::create_hard_link(original, copy, not_linked);
    if (not_linked) fs::copy_file(original, copy);
  }
}

std::string listing_of_folder(const Path& folder) {
  if (!fs::is_directory(fs::symlink_status(folder))) return "";
  Strings lines;
  for (const auto& entry : fs::recursive_directory_iterator{folder}) {
    std::error_code no_file;
    lines.push_back(fmt::format("{} {} {}", entry.path().native(), entry.file_size(no_file),
                                entry.last_write_time(no_file).time_since_epoch().count()));
  }
  std::ranges::sort(lines);
  return hash_of_parts(lines);
}

}  // namespace judge
