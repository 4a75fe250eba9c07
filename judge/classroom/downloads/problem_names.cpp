#include "judge/classroom/downloads/problem_names.hpp"

#include <boost/regex.hpp>
#include <ranges>

#include "judge/classroom/downloads/layouts.hpp"
#include "judge/classroom/people/roster.hpp"

namespace judge {
namespace {

std::string with_dashes(const std::string& name) {
  return replace_all(replace_all(replace_all(lower(name), "_", "-"), " ", "-"), ".", "-");
}

/// Browsers and file managers call a second copy `lab1 (2)`, which is not `lab12`.
std::string without_copy_number(const std::string& stem) {
  const size_t open = stem.rfind('(');
  if (open == std::string::npos || open == 0 || !stem.ends_with(')')) return stem;
  const bool is_numbered = stem.find_first_not_of("0123456789", open + 1) == stem.size() - 1;
  return is_numbered ? stem.substr(0, open) : stem;
}

}  // namespace

std::string without_upload_suffix(const std::string& name) {
  constexpr size_t kLongestName = 255;
  // The suffix is a small number or a UUID.
  static const boost::regex kRenamed{
      R"((?<stem>.+)-(?:\d{1,2}|[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})(?<extension>(?:\.\w+)+))"};
  boost::smatch match;
  if (name.size() > kLongestName || !boost::regex_match(name, match, kRenamed)) return name;
  return match["stem"] + match["extension"];
}

ProblemNames::ProblemNames(const Strings& ids) {
  ids_.reserve(ids.size());
  for (const std::string& id : ids) ids_.push_back({.text = id, .folded = folded(id)});
}

ProblemNames::Matches ProblemNames::find_matches(const std::string& part) const {
  constexpr size_t kShortestInside = 4;  // A shorter id must be a word of its own.
  const std::string stem = stem_of(part);
  const std::string name = folded(without_copy_number(stem));
  const Strings words = split(with_dashes(without_copy_number(stem)), '-');
  Matches found;
  Strings contained;
  for (const Id& id : ids_) {
    if (name == id.folded) found.whole.push_back(id.text);
    const bool is_substring = id.folded.size() >= kShortestInside && has(name, id.folded);
    if (is_substring || contains(words, id.folded)) contained.push_back(id.folded);
  }
  if (contained.empty()) {
    // Then `lab (1)` may be `lab1` after all.
    const std::string with_number = folded(stem);
    for (const Id& id : ids_)
      if (id.folded == with_number) found.inside.push_back(id.text);
    return found;
  }
  for (const Id& id : ids_) {
    // `lab12` also contains `lab1`.
    const auto is_longer = [&](const std::string& other) { return other != id.folded && has(other, id.folded); };
    if (contains(contained, id.folded) && std::ranges::none_of(contained, is_longer)) found.inside.push_back(id.text);
  }
  return found;
}

const ProblemNames::Matches& ProblemNames::matches_of(const std::string& part) {
  if (!cache_.contains(part)) cache_[part] = find_matches(part);
  return cache_.at(part);
}

Strings ProblemNames::named_by_parts(const Strings& parts) {
  Strings innermost_inside;
  for (const std::string& part : std::views::reverse(parts)) {
    const Matches& found = matches_of(part);
    if (!found.whole.empty()) return found.whole;
    if (innermost_inside.empty()) innermost_inside = found.inside;
  }
  return innermost_inside;
}

Strings ProblemNames::named_by(const Strings& parts, bool renamed) {
  // Only the ends of a very deep path are looked at.
  constexpr long kPartsAtEachEnd = 12;
  Strings path = parts;
  if (std::ssize(path) > 2 * kPartsAtEachEnd) path.erase(path.begin() + kPartsAtEachEnd, path.end() - kPartsAtEachEnd);
  Strings as_it_is = named_by_parts(path);
  if (!renamed) return as_it_is;

  const std::string name = path.front();
  path.front() = without_upload_suffix(name);
  Strings found = named_by_parts(path);
  if (found.empty()) return as_it_is;
  // `ex1-1` is `ex1` sent again and never `ex11`. But it may be `ex1-1`, as `lab-1` may be `lab1`.
  const size_t dash = stem_of(path.front()).size();
  const bool joins_numbers = dash > 0 && dash <= name.size() && is_digit(name[dash - 1]);
  for (const std::string& id : as_it_is) {
    const bool is_plausible = !joins_numbers || has(with_dashes(name), with_dashes(id));
    if (is_plausible && !contains(found, id)) found.push_back(id);
  }
  return found;
}

}  // namespace judge
