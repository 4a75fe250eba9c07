#include "judge/problem/statement/markdown_limits.hpp"

#include <algorithm>

#include "judge/model/text.hpp"
#include "judge/model/units.hpp"

namespace judge {
namespace {

/// Each row is filled up to the width of the line of hyphens above it.
size_t most_table_cells(const Strings& lines) {
  size_t cells = 0;
  size_t columns = 0;
  for (const std::string& line : lines) {
    if (line.find_first_not_of(" \t") == std::string::npos) columns = 0;
    if (has(line, "-") && line.find_first_not_of("|-:> \t\v\f") == std::string::npos)
      columns = std::max(columns, static_cast<size_t>(std::ranges::count(line, '|')));
    cells += columns;
  }
  return cells;
}

/// Each use of a definition like `[name]: address` copies it, and it can reach to the end of its paragraph.
size_t longest_link_definition(const Strings& lines) {
  size_t longest = 0;
  size_t length = 0;
  for (const std::string& line : lines) {
    if (line.find_first_not_of(" \t") == std::string::npos) length = 0;
    if (length > 0 || has(line, "]:")) length += line.size();
    longest = std::max(longest, length);
  }
  return longest;
}

size_t picture_starts_in(std::string_view markdown) {
  size_t count = 0;
  for (size_t at = markdown.find("!["); at != std::string_view::npos; at = markdown.find("![", at + 1)) ++count;
  return count;
}

}  // namespace

std::string excess_in_markdown(const std::string& markdown) {
  constexpr size_t kMostCells = 200'000;
  constexpr size_t kMostPictures = 2000;
  constexpr Bytes kMostCopied = 32 * kMiB;
  const Strings lines = split(replace_all(replace_all(markdown, "\r\n", "\n"), "\r", "\n"), '\n');
  if (most_table_cells(lines) > kMostCells) return "its tables have too many cells";
  if (picture_starts_in(markdown) > kMostPictures) return "it has too many pictures";
  if (longest_link_definition(lines) * static_cast<size_t>(std::ranges::count(markdown, ']')) > kMostCopied)
    return "its definitions of links are too long";
  return "";
}

}  // namespace judge
