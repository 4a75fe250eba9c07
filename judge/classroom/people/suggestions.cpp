#include "judge/classroom/people/suggestions.hpp"

#include "judge/classroom/people/names.hpp"
#include "judge/classroom/people/user_index.hpp"

namespace judge {
namespace {

enum class ByteKind : uint8_t { Separator, Digit, Letter, BeyondAscii };

ByteKind kind_of_byte(char byte) {
  if (static_cast<unsigned char>(byte) >= 0x80) return ByteKind::BeyondAscii;
  if (is_digit(byte)) return ByteKind::Digit;
  return is_letter(byte) ? ByteKind::Letter : ByteKind::Separator;
}

/// Consecutive bytes of one kind, other than separators.
struct LabelRun {
  size_t start = 0, end = 0;
};

std::vector<LabelRun> runs_in_label(const std::string& label) {
  constexpr size_t kMostRuns = 16;
  std::vector<LabelRun> runs;
  for (size_t at = 0; at < label.size() && runs.size() <= kMostRuns; ++at) {
    const ByteKind kind = kind_of_byte(label[at]);
    if (kind == ByteKind::Separator) continue;
    const bool starts_run = at == 0 || kind_of_byte(label[at - 1]) != kind;
    if (starts_run) runs.push_back({.start = at});
    runs.back().end = at + 1;
  }
  return runs;
}

/// Whether a cut before this byte would split a word. An accented letter starts a new run, but no new word.
bool splits_a_word(const std::string& label, size_t at) {
  const auto is_in_word = [](char byte) { return is_letter(byte) || kind_of_byte(byte) == ByteKind::BeyondAscii; };
  return at > 0 && at < label.size() && is_in_word(label[at - 1]) && is_in_word(label[at]);
}

/// Canvas writes a name without spaces, so its first and last words are among its starts and ends.
Strings words_to_look_for(const std::string& name) {
  constexpr size_t kShortestWord = 3;
  constexpr size_t kLongestWord = 40;
  Strings words = plain_words(name);
  if (words.size() != 1) return words;
  const std::string whole = words.front();
  for (size_t size = kShortestWord; size < std::min(whole.size(), kLongestWord); ++size)
    append(words, {whole.substr(0, size), whole.substr(whole.size() - size)});
  return words;
}

}  // namespace

Suggestions::Suggestions(const std::vector<const User*>& users) {
  for (const User* user : users)
    for (const std::string& word : plain_words(personal_name(*user))) by_word_[word].push_back(user);
}

std::vector<const User*> Suggestions::like(const std::string& name) const {
  constexpr size_t kMostWithOneWord = 20;  // A word that more share points to nobody.
  std::vector<const User*> hits;
  for (const std::string& word : words_to_look_for(name)) {
    const auto found = by_word_.find(word);
    if (found != by_word_.end() && found->second.size() <= kMostWithOneWord) append(hits, found->second);
  }
  std::unordered_map<const User*, size_t> words_shared;
  size_t most = 0;
  for (const User* user : hits) {
    ++words_shared[user];
    most = std::max(most, words_shared[user]);
  }
  std::vector<const User*> closest;
  for (const User* user : hits)
    if (words_shared[user] == most && !contains(closest, user)) closest.push_back(user);
  return closest;
}

Strings parts_of_label(const std::string& label) {
  const std::vector<LabelRun> runs = runs_in_label(label);
  Strings parts;
  for (size_t first = 0; first < runs.size(); ++first)
    for (size_t last = first; last < runs.size(); ++last) {
      const size_t start = runs[first].start;
      const size_t end = runs[last].end;
      if (!splits_a_word(label, start) && !splits_a_word(label, end)) parts.push_back(label.substr(start, end - start));
    }
  std::erase(parts, label);
  return parts;
}

}  // namespace judge
