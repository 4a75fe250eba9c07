#include "judge/model/answer_files.hpp"

namespace judge {
namespace {

constexpr std::string_view kAnswerEnding = ".out";

std::string last_parts_joined(const Strings& parts, size_t count) {
  return join({parts.end() - static_cast<std::ptrdiff_t>(count), parts.end()}, "-");
}

std::string stem_of_wanted(const std::string& name) { return name.substr(0, name.rfind('.')); }

/// Some editors add `.txt` to any name.
std::string stem_of_answer(std::string name) {
  if (name.ends_with(".txt")) name.resize(name.rfind('.'));
  if (name.ends_with(kAnswerEnding) || name.ends_with(".ans")) name.resize(name.rfind('.'));
  return name;
}

/// Without one of the `words` in front, and a number without its leading zeros: `output_03` is `3`.
std::string bare_stem(std::string_view stem, std::initializer_list<std::string_view> words) {
  for (const std::string_view word : words) {
    if (!stem.starts_with(word) || stem.size() == word.size()) continue;
    const bool has_separator = has("_-.", stem.substr(word.size(), 1));
    if (!has_separator && !is_digit(stem[word.size()])) continue;
    stem.remove_prefix(word.size() + (has_separator ? 1 : 0));
    break;
  }
  if (std::ranges::all_of(stem, is_digit))
    while (stem.size() > 1 && stem.front() == '0') stem.remove_prefix(1);
  return std::string{stem};
}

}  // namespace

Strings answer_file_names(const Strings& tests) {
  Strings names(tests.size());
  std::vector<size_t> parts_taken(tests.size(), 1);
  bool has_grown = true;
  while (has_grown) {
    std::map<std::string, size_t> uses;
    for (size_t i = 0; i < tests.size(); ++i) {
      names[i] = last_parts_joined(split(tests[i], '/'), parts_taken[i]).append(kAnswerEnding);
      ++uses[lower(names[i])];
    }
    has_grown = false;
    for (size_t i = 0; i < tests.size(); ++i) {
      if (uses.at(lower(names[i])) == 1 || parts_taken[i] == split(tests[i], '/').size()) continue;
      ++parts_taken[i];
      has_grown = true;
    }
  }
  return names;
}

std::string input_name_for(const std::string& answer_file) { return stem_of_wanted(answer_file) + ".in"; }

std::string some_answer_files(const Strings& names) {
  constexpr size_t kMostListed = 6;
  if (names.size() <= kMostListed) return join(names, ", ");
  return join({names[0], names[1], names[2], "...", names.back()}, ", ");
}

AnswerFiles::AnswerFiles(Strings wanted) : wanted_{std::move(wanted)} {
  for (size_t i = 0; i < wanted_.size(); ++i) {
    const std::string stem = lower(stem_of_wanted(wanted_[i]));
    most_parts_ = std::max(most_parts_, split(stem, '-').size());
    by_stem_.try_emplace(stem, i);
    const auto [known, is_new] = by_bare_stem_.try_emplace(bare_stem(stem, {"input"}), i);
    if (!is_new) known->second.reset();
  }
}

std::optional<size_t> AnswerFiles::with_stem(const std::string& stem) const {
  if (by_stem_.contains(stem)) return by_stem_.at(stem);
  const auto found = by_bare_stem_.find(bare_stem(stem, {"output", "answer"}));
  return found == by_bare_stem_.end() ? std::nullopt : found->second;
}

std::optional<size_t> AnswerFiles::meant_by(const std::string& path) const {
  Strings parts = split(lower(path), '/');
  if (parts.empty()) return {};
  parts.back() = stem_of_answer(parts.back());
  for (size_t count = std::min(parts.size(), most_parts_); count > 1; --count)
    if (const auto found = with_stem(last_parts_joined(parts, count))) return found;
  // A package's sample/1 is not its secret/1.
  const bool is_for_sample = parts.size() > 1 && parts[parts.size() - 2] == "sample";
  return is_for_sample ? std::nullopt : with_stem(parts.back());
}

}  // namespace judge
