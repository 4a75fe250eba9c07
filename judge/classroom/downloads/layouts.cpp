#include "judge/classroom/downloads/layouts.hpp"

#include <boost/regex.hpp>
#include <map>
#include <set>
#include <span>

#include "judge/classroom/downloads/sites.hpp"
#include "judge/classroom/sequences.hpp"
#include "judge/language/arrange.hpp"
#include "judge/language/language.hpp"

namespace judge {
namespace {

using ItemRange = std::span<const Item>;

/// Which site a file or folder seems to come from.
struct Vote {
  const Site* site = nullptr;  ///< Null for none.
  std::set<std::string> students;
  size_t depth = 0;  ///< The least at which the site's names stand.
};

/// The runs of items that have one name at `depth`, without the clutter.
std::vector<ItemRange> children_of(ItemRange items, size_t depth) {
  std::vector<ItemRange> children;
  while (!items.empty()) {
    const Strings& first = items.front().parts;
    if (first.size() <= depth) {
      items = items.subspan(1);
      continue;
    }
    const auto differs = [&](const Item& item) {
      return item.parts.size() <= depth || item.parts[depth] != first[depth];
    };
    const ItemRange child{items.begin(), std::ranges::find_if(items, differs)};
    if (!is_clutter({first[depth]})) children.push_back(child);
    items = items.subspan(child.size());
  }
  return children;
}

Vote vote_of_folder(ItemRange items, size_t depth, const Clues& clues);

bool is_named_by(const Site& site, const std::string& name, boost::smatch& match) {
  constexpr size_t kLongestName = 600;  // Twice what a file system takes. It bounds the cost of a pattern.
  return name.size() <= kLongestName && boost::regex_match(name, match, *site.pattern);
}

/// By its own name if that is a site's, and else by what is in it, unless it is a student's own folder.
std::vector<Vote> votes_of_child(ItemRange child, size_t depth, const std::set<std::string>& siblings,
                                 const Clues& clues) {
  const Strings& path = child.front().parts;
  const bool is_folder = path.size() > depth + 1;
  // Some sites give files only. A teacher may unpack those, but a lone `lab_2027_01_15` is the folder around a class.
  const bool may_wrap = is_folder && siblings.size() == 1 && !is_archive(path[depth]);
  std::vector<Vote> votes;
  for (const Site& site : all_sites()) {
    const bool lacks_index = !site.index.empty() && !siblings.contains(site.index);
    if (lacks_index || (may_wrap && !site.has_folders)) continue;
    boost::smatch match;
    if (is_named_by(site, path[depth], match))
      votes.push_back({.site = &site, .students = {match["who"]}, .depth = depth});
  }
  if (votes.empty() && is_folder && !clues.names_student(path[depth]))
    votes.push_back(vote_of_folder(child, depth + 1, clues));
  return votes;
}

/// The site that most of a folder's children vote for. A child has one vote, however much is in it.
Vote vote_of_folder(ItemRange items, size_t depth, const Clues& clues) {
  const std::vector<ItemRange> children = children_of(items, depth);
  std::set<std::string> names;
  for (const ItemRange child : children) names.insert(child.front().parts[depth]);

  // A project's `tests/case_1_2_in.txt` is not the work of Canvas's student 1.
  const bool is_project = depth > 0 && std::ranges::any_of(items, [&](const Item& item) {
                            return item.parts.size() > depth && clues.marks_project(item.parts[depth]);
                          });

  std::map<const Site*, size_t> counts;
  std::map<const Site*, Vote> sums;
  size_t voters = 0;
  for (const ItemRange child : children) {
    bool voted = std::ranges::any_of(child, [&](const Item& item) { return clues.may_be_work(item); });
    for (Vote& vote : votes_of_child(child, depth, names, clues)) {
      if (!vote.site || (is_project && vote.depth > depth)) continue;
      voted = true;
      if (!sums.contains(vote.site)) sums[vote.site] = {.site = vote.site, .depth = vote.depth};
      Vote& sum = sums.at(vote.site);
      // In each student's folder there may be a `lab_1_2_sum.c`, which is not the work of Canvas's student 1.
      const bool is_one_student_below = vote.depth > depth && vote.students.size() == 1;
      const bool repeats = is_one_student_below && sum.students.contains(*vote.students.begin());
      if (!repeats) ++counts[vote.site];
      sum.students.merge(vote.students);
      sum.depth = std::min(sum.depth, vote.depth);
    }
    if (voted) ++voters;
  }
  const Site& best = *std::ranges::max_element(all_sites(), {}, [&](const Site& site) { return counts[&site]; });
  const bool has_majority = counts[&best] * 2 > voters;
  if (!has_majority) return {};
  return std::move(sums[&best]);
}

Vote vote_of_download(const Download& download, const Clues& clues) {
  return vote_of_folder(download.items, /*depth=*/0, clues);
}

/// The item under the first name in its path that the site gave. Empty if there is none, or if it is in clutter.
std::optional<NamedItem> under_site_name(const Item& item, const Vote& vote) {
  for (size_t depth = vote.depth; depth < item.parts.size(); ++depth) {
    boost::smatch match;
    if (!is_named_by(*vote.site, item.parts[depth], match)) continue;
    const NamedItem named{.item = &item, .depth = depth};
    if (is_clutter(named.path_to_name())) return {};
    return named;
  }
  return {};
}

ClassLayout place_by_site(const Vote& vote, const Items& items, const std::string& zone) {
  const Site& site = *vote.site;
  std::vector<NamedItem> named;
  for (const Item& item : items)
    if (const auto found = under_site_name(item, vote)) named.push_back(*found);
  ClassLayout of_named = site.place(named, items, zone);

  ClassLayout layout{.name = site.name, .local_times = of_named.local_times};
  layout.placements.reserve(items.size());
  for (const Item& item : items) {
    const bool is_index = item.parts.back() == site.index;
    layout.placements.push_back({.reason = is_index ? site.name + "'s list of submitters"
                                                    : "its name is not one that " + site.name + " gives"});
  }
  for (size_t i = 0; i < named.size(); ++i)
    layout.placements[index_in(items, named[i].item)] = std::move(of_named.placements[i]);
  return layout;
}

/// A few archives may be a download for each section or each problem, and a lone one may hold the class in any layout.
/// Returns the download with those open; empty if its archives are the students' own.
std::optional<Download> unwrapped(const Download& download, const Clues& clues, const std::string& name_encoding,
                                  const ClassLimits& limits) {
  constexpr size_t kMostDownloads = 20;
  std::vector<const Item*> archives;
  size_t work_files = 0;
  for (const Item& item : download.items) {
    if (!clues.may_be_work(item)) continue;
    ++work_files;
    const bool can_be_opened = is_archive(item.parts.back()) && item.fault.empty();
    if (can_be_opened && std::ranges::none_of(item.parts, clues.names_student)) archives.push_back(&item);
  }
  if (archives.empty() || archives.size() > kMostDownloads) return {};
  Download opened = with_archives_open(download, archives, name_encoding, limits);
  const auto is_named_after_problem = [&](const Item* item) {
    return item->parts.size() == 1 && clues.names_problem(stem_of(item->parts[0]));
  };
  const bool by_problem = work_files == archives.size() && std::ranges::all_of(archives, is_named_after_problem);
  if (work_files == 1 || by_problem || vote_of_download(opened, clues).site) return opened;
  return {};
}

}  // namespace

std::string stem_of(const std::string& name) {
  if (is_archive(name)) return without_archive_extension(name);
  return name.substr(0, lower(name).rfind(lower(extension_of(name))));
}

bool Clues::marks_project(const std::string& name) const {
  return has_projects && (is_build_file(name) || name == ".github");
}

ClassLayout find_layout(Download& download, const std::string& name, const Clues& clues,
                        const std::string& name_encoding, const ClassLimits& limits) {
  constexpr int kMostWrappers = 2;
  Vote vote = vote_of_download(download, clues);
  for (int wrappers = 0; wrappers < kMostWrappers && !vote.site; ++wrappers) {
    std::optional<Download> inside = unwrapped(download, clues, name_encoding, limits);
    if (!inside) break;
    download = std::move(*inside);
    vote = vote_of_download(download, clues);
  }
  if (vote.site) return place_by_site(vote, download.items, clues.zone);
  return place_folders(download.items, name, clues);
}

}  // namespace judge
