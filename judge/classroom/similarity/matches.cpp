#include "judge/classroom/similarity/matches.hpp"

#include <map>

#include "judge/files/encoding.hpp"
#include "judge/model/unicode.hpp"

namespace judge {
namespace {

/// Takes lines from one program until its share of a page is used up.
class Excerpter {
 public:
  explicit Excerpter(const Files& files) : files_{files} {}

  Excerpt take(const Lines& wanted) {
    constexpr size_t kLongestLine = 200;
    const std::vector<std::string_view>& all = lines_in(wanted.file);
    Excerpt excerpt{.file = wanted.file, .from = wanted.from};
    const auto end = std::min(static_cast<size_t>(wanted.to), all.size());
    for (auto at = static_cast<size_t>(wanted.from - 1); at < end && !is_full(); ++at) {
      excerpt.lines.push_back(shorten(all[at], kLongestLine));
      bytes_ += excerpt.lines.back().size();
      ++lines_;
    }
    return excerpt;
  }

  [[nodiscard]] bool is_full() const { return lines_ >= kMostLines || bytes_ >= kMostBytes; }

 private:
  static constexpr size_t kMostLines = 400;
  static constexpr Bytes kMostBytes = 16 * kKiB;

  struct Text {
    std::string whole;
    std::vector<std::string_view> lines;
  };

  const std::vector<std::string_view>& lines_in(const std::string& name) {
    const auto [entry, is_new] = texts_.try_emplace(name);
    Text& text = entry->second;
    if (!is_new) return text.lines;
    text.whole = clean_text(std::ranges::find(files_, name, &File::name)->bytes);
    std::string_view rest = text.whole;
    while (!rest.empty()) {
      const std::string_view line = rest.substr(0, rest.find('\n'));
      text.lines.push_back(line);
      rest.remove_prefix(std::min(line.size() + 1, rest.size()));
    }
    return text.lines;
  }

  const Files& files_;
  std::map<std::string, Text> texts_;
  size_t lines_ = 0, bytes_ = 0;
};

}  // namespace

Excerpts excerpts_of(const SimilarPair& pair, const Files& first, const Files& second) {
  Excerpter left{first};
  Excerpter right{second};
  Excerpts excerpts;
  for (const SimilarPair::Match& match : pair.matches) {
    excerpts.sides.emplace_back(left.take(match.first), right.take(match.second));
    excerpts.cut = left.is_full() || right.is_full();
    if (excerpts.cut) break;
  }
  return excerpts;
}

}  // namespace judge
