#include "judge/model/text.hpp"

#include <fnmatch.h>

#include <numeric>

namespace judge {
namespace {

constexpr std::string_view kSpaces = " \t\n\v\f\r";

/// Levenshtein's, with one row of the table at a time.
size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    size_t diagonal = row[0];
    ++row[0];
    for (size_t j = 1; j < row.size(); ++j) {
      const size_t replaced = letter == b[j - 1] ? diagonal : diagonal + 1;
      const size_t deleted = row[j] + 1;
      const size_t inserted = row[j - 1] + 1;
      diagonal = row[j];
      row[j] = std::min({replaced, deleted, inserted});
    }
  }
  return row.back();
}

/// The edit distance, except that a word is always close to one that contains it.
size_t spelling_distance(std::string_view a, std::string_view b) {
  constexpr size_t kShortestContained = 4;
  constexpr size_t kDistanceIfContained = 2;
  const size_t edits = edit_distance(a, b);
  const bool is_contained = std::min(a.size(), b.size()) >= kShortestContained && (has(a, b) || has(b, a));
  return is_contained ? std::min(edits, kDistanceIfContained) : edits;
}

/// Takes a run of digits off the front, and returns it without leading zeros.
std::string_view take_number(std::string_view& text) {
  std::string_view digits = text.substr(0, text.find_first_not_of("0123456789"));
  text.remove_prefix(digits.size());
  while (digits.starts_with('0')) digits.remove_prefix(1);
  return digits;
}

}  // namespace

std::string lower(std::string_view text) {
  std::string result{text};
  for (char& c : result) c = static_cast<char>(to_lower(c));
  return result;
}

std::string_view trim(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(kSpaces), text.size()));
  return text.substr(0, text.find_last_not_of(kSpaces) + 1);
}

Strings split(std::string_view text, char separator) {
  Strings parts;
  size_t end = text.find(separator);
  while (end != std::string_view::npos) {
    parts.emplace_back(text.substr(0, end));
    text.remove_prefix(end + 1);
    end = text.find(separator);
  }
  parts.emplace_back(text);
  return parts;
}

Strings lines_of(std::string_view text) {
  Strings lines = split(text, '\n');
  if (lines.back().empty()) lines.pop_back();
  return lines;
}

Strings words_of(std::string_view text) {
  Strings words;
  text = trim(text);
  while (!text.empty()) {
    const std::string_view word = text.substr(0, text.find_first_of(kSpaces));
    words.emplace_back(word);
    text = trim(text.substr(word.size()));
  }
  return words;
}

std::string join(const Strings& parts, std::string_view separator) {
  std::string text;
  for (size_t i = 0; i < parts.size(); ++i) {
    if (i > 0) text += separator;
    text += parts[i];
  }
  return text;
}

std::string replace_all(std::string text, std::string_view from, std::string_view to) {
  if (from.empty() || !has(text, from)) return text;
  std::string result;
  size_t done = 0;
  size_t found = text.find(from);
  while (found != std::string::npos) {
    result.append(text, done, found - done);
    result += to;
    done = found + from.size();
    found = text.find(from, done);
  }
  return result.append(text, done);
}

std::string counted(size_t count, std::string_view noun) {
  return std::to_string(count) + " " + std::string{noun} + (count == 1 ? "" : "s");
}

bool natural_less(std::string_view a, std::string_view b) {
  const bool less_as_bytes = a < b;
  while (!a.empty() && !b.empty()) {
    if (is_digit(a.front()) && is_digit(b.front())) {
      const std::string_view x = take_number(a);
      const std::string_view y = take_number(b);
      if (x.size() != y.size()) return x.size() < y.size();
      if (x != y) return x < y;
    } else if (a.front() != b.front()) {
      return a < b;
    } else {
      a.remove_prefix(1);
      b.remove_prefix(1);
    }
  }
  if (a.empty() && b.empty()) return less_as_bytes;  // They differ at most in leading zeros.
  return a.empty();
}

bool matches(const std::string& pattern, const std::string& text) {
  return pattern == text || ::fnmatch(pattern.c_str(), text.c_str(), 0) == 0;
}

std::optional<std::string> nearest_to(std::string_view word, const Strings& choices) {
  constexpr size_t kLongestCompared = 100;
  if (choices.empty()) return {};
  const std::string wanted = lower(word.substr(0, kLongestCompared));
  const auto distance = [&](const std::string& choice) { return spelling_distance(wanted, lower(choice)); };
  const std::string& nearest = *std::ranges::min_element(choices, {}, distance);
  // Two typos and one more for every eight letters, but at most half of the word.
  const size_t most_typos = std::min(2 + (wanted.size() / 8), wanted.size() / 2);
  if (distance(nearest) <= most_typos) return nearest;
  return {};
}

std::string suggest(std::string_view word, const Strings& choices) {
  constexpr size_t kMostListed = 24;
  if (choices.empty()) return "there are none";
  if (const auto nearest = nearest_to(word, choices)) return "did you mean `" + *nearest + "`?";
  if (choices.size() <= kMostListed) return "choose from " + join(choices, ", ");
  const Strings listed(choices.begin(), choices.begin() + kMostListed);
  return "choose from " + join(listed, ", ") + ", ...";
}

}  // namespace judge
