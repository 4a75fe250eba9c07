#include "judge/language/prelude.hpp"

#include "judge/files/hash.hpp"

namespace judge {
namespace {

/// Any other header may define a macro that breaks those after it, and then the order matters.
bool is_standard(std::string_view header) {
  static const Strings kOthers = words_of(
      "bits/stdc++.h assert.h ctype.h errno.h float.h inttypes.h limits.h math.h stddef.h stdint.h stdio.h stdlib.h "
      "string.h time.h");
  return header.find_first_of("./") == std::string_view::npos || contains(kOthers, header);
}

/// Reads the includes of standard headers that a source starts with. It stops at the first thing that is not plainly
/// one of those or a comment.
class LeadingIncludes {
 public:
  // A backslash or a trigraph can join a line to the one before, as to a comment.
  explicit LeadingIncludes(std::string_view source)
      : rest_{source.substr(0, std::min(source.find('\\'), source.find("??")))} {}

  Strings read() && {
    Strings headers;
    while (true) {
      skip_comments();
      const std::optional<std::string_view> header = take_include();
      if (!header || !is_standard(*header)) return headers;
      headers.emplace_back(*header);
      // The rest of the line belongs to the directive, even past a comment.
      skip(" \t");
      if (!rest_.starts_with('\n') && !rest_.starts_with("//")) return headers;
    }
  }

 private:
  void skip(std::string_view blanks) { rest_.remove_prefix(std::min(rest_.find_first_not_of(blanks), rest_.size())); }

  /// Moves past the word, if it comes next.
  bool take(std::string_view word) {
    if (!rest_.starts_with(word)) return false;
    rest_.remove_prefix(word.size());
    return true;
  }

  /// Moves past `end`, and returns what came before it. Without an `end`, nothing is left to read.
  std::optional<std::string_view> take_through(std::string_view end) {
    const size_t at = rest_.find(end);
    if (at == std::string_view::npos) {
      rest_ = {};
      return {};
    }
    const std::string_view taken = rest_.substr(0, at);
    rest_.remove_prefix(at + end.size());
    return taken;
  }

  void skip_comments() {
    while (true) {
      skip(" \t\n");
      if (take("//"))
        take_through("\n");
      else if (take("/*"))
        take_through("*/");
      else
        return;
    }
  }

  std::optional<std::string_view> take_include() {
    for (const std::string_view word : {"#", "include", "<"}) {
      skip(" \t");
      if (!take(word)) return {};
    }
    return take_through(">");
  }

  std::string_view rest_;
};

constexpr std::string_view kAllHeaders = "bits/stdc++.h";

/// Counts this time too. Processes that count at the same moment may lose a count.
int64_t times_wanted(Cache& cache, const Hash& key) {
  const Hash tally = hash_of_parts({"times wanted", key});
  int64_t times = 1;
  if (const auto noted = cache.recall(tally))
    if (const auto file = cache.open(*noted)) times += parse_integer(read_all(*file)).value_or(0);
  cache.note(tally, cache.put(std::to_string(times)));
  return times;
}

Preludes::Folder folder_with_prelude(sandbox::Sandbox& sandbox, const std::string& text) {
  auto folder = std::make_shared<const sandbox::Folder>(sandbox.folder());
  write_all(folder->create(kPreludeFile), text);
  return folder;
}

}  // namespace

Strings headers_of_prelude(std::string_view source, const Strings& groups) {
  // Including it again defines `assert` anew, which the prelude would prevent.
  if (source.find(kAllHeaders) != source.rfind(kAllHeaders)) return {};
  const Strings leading = LeadingIncludes{source}.read();
  for (const std::string& group : groups) {
    Strings headers = words_of(group);
    std::erase_if(headers, [&](const std::string& header) { return !contains(leading, header); });
    if (!headers.empty()) return headers;
  }
  return {};
}

Strings preludes_of(const Strings& headers, bool with_pragma) {
  Strings texts;
  std::string text;
  for (const std::string& header : headers) {
    // It has no guard, and the source's own include would read much of it again, but for `#import`.
    text += header == kAllHeaders ? "#pragma GCC system_header\n#import <" : "#include <";
    text.append(header).append(">\n");
    if (with_pragma && texts.empty()) text += kInstantiatePragma;
    texts.push_back(text);
  }
  return texts;
}

bool Preludes::claim(const Hash& key) {
  const std::scoped_lock lock{mutex_};
  return claimed_.insert(key).second;
}

void Preludes::release(const Hash& key) {
  const std::scoped_lock lock{mutex_};
  claimed_.erase(key);
}

void Preludes::make(Cache& cache, const Hash& key, const std::string& text, const Precompile& precompile) {
  const bool is_claimed = claim(key);
  if (!is_claimed) return;
  try {
    const std::optional<Fd> made = precompile(text);
    if (!made) return;  // The claim stays, so that it is not tried again.
    cache.put_large(key, *made);
  } catch (const std::system_error&) {
    return;  // No room for it. The compilation may still fit.
  } catch (...) {
    release(key);
    throw;
  }
  release(key);
}

Preludes::Folder Preludes::find(sandbox::Sandbox& sandbox, Cache& cache, const Hash& key, const std::string& text) {
  constexpr size_t kMostStaged = 8;  // They are copies where the cache is on another file system.
  {
    const std::scoped_lock lock{mutex_};
    const auto found = std::ranges::find(staged_, key, &StagedPrelude::key);
    if (found != staged_.end()) {
      staged_.splice(staged_.begin(), staged_, found);
      return found->folder;
    }
  }
  const std::optional<Fd> precompiled = cache.open_large(key);
  if (!precompiled) return nullptr;
  Folder folder = folder_with_prelude(sandbox, text);
  try {
    folder->share(*precompiled, std::string{kPreludeFile} + ".gch");
  } catch (const std::system_error&) {
    return nullptr;  // No room for a copy. The compilation may still fit.
  }
  const std::scoped_lock lock{mutex_};
  staged_.push_front({.key = key, .folder = folder});
  if (staged_.size() > kMostStaged) staged_.pop_back();
  return folder;
}

Preludes::Staged Preludes::stage(sandbox::Sandbox& sandbox, Cache& cache, const Hash& command, const Strings& texts,
                                 const Precompile& precompile) {
  constexpr int64_t kWantsOfFirst = 2;
  constexpr int64_t kWantsOfLast = 8;
  for (size_t index = texts.size(); index-- > 0;) {
    const std::string& text = texts[index];
    const Hash key = hash_of_parts({"prelude", command, text});
    if (Folder folder = find(sandbox, cache, key, text)) return {.folder = std::move(folder), .index = index};

    const bool is_first = index == 0;
    const bool is_last = index + 1 == texts.size();
    if (!is_first && !is_last) continue;
    if (times_wanted(cache, key) < (is_first ? kWantsOfFirst : kWantsOfLast)) continue;
    if (!cache.open_large(key)) make(cache, key, text, precompile);
    if (Folder folder = find(sandbox, cache, key, text)) return {.folder = std::move(folder), .index = index};
  }
  return {.folder = folder_with_prelude(sandbox, texts.at(0))};
}

}  // namespace judge
