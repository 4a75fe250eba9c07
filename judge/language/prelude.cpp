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

/// Stops at the first thing that is not plainly a comment or the inclusion of a standard header.
Strings leading_includes(std::string_view source) {
  // Either can join a line to the one before, as to a comment.
  std::string_view rest = source.substr(0, std::min(source.find('\\'), source.find("??")));
  const auto take = [&](std::string_view word, std::string_view blanks) {
    rest.remove_prefix(std::min(rest.find_first_not_of(blanks), rest.size()));
    const bool found = rest.starts_with(word);
    if (found) rest.remove_prefix(word.size());
    return found;
  };
  const auto take_through = [&](std::string_view end) -> std::optional<std::string_view> {
    const size_t at = rest.find(end);
    if (at == std::string_view::npos) return {};
    return std::exchange(rest, rest.substr(at + end.size())).substr(0, at);
  };

  Strings headers;
  while (true) {
    if (take("//", " \t\n")) {
      if (!take_through("\n")) break;
    } else if (take("/*", "")) {
      if (!take_through("*/")) break;
    } else {
      if (!take("#", "") || !take("include", " \t") || !take("<", " \t")) break;
      const auto header = take_through(">");
      if (!header || !is_standard(*header)) break;
      headers.emplace_back(*header);
      // The rest of the line belongs to the directive, even past a comment.
      if (!take("\n", " \t") && !rest.starts_with("//")) break;
    }
  }
  return headers;
}

}  // namespace

std::string prelude_for(std::string_view source, const Strings& groups) {
  const Strings headers = leading_includes(source);
  std::string text;
  for (const std::string& group : groups) {
    for (const std::string& header : words_of(group))
      if (contains(headers, header)) text.append("#include <").append(header).append(">\n");
    if (!text.empty()) break;
  }
  return text;
}

std::optional<Fd> Preludes::obtain(Cache& cache, const Hash& key, const Precompile& precompile) {
  if (auto ready = cache.open_large(key)) return ready;
  const Hash wanted = hash_of_parts({"wanted", key});
  if (!cache.recall(wanted)) {
    cache.note(wanted, cache.put(""));
    return {};
  }
  if (const std::scoped_lock lock{mutex_}; !claimed_.insert(key).second) return {};
  const auto release = [&] {
    const std::scoped_lock lock{mutex_};
    claimed_.erase(key);
  };
  try {
    const std::optional<Fd> made = precompile();
    if (!made) return {};
    cache.put_large(key, *made);
  } catch (const std::system_error&) {
    return {};  // No room for it. The compilation may still fit.
  } catch (...) {
    release();
    throw;
  }
  release();
  return cache.open_large(key);
}

Preludes::Folder Preludes::stage(sandbox::Sandbox& sandbox, Cache& cache, const Hash& key, const std::string& text,
                                 const Precompile& precompile) {
  constexpr size_t kMostStaged = 16;  // They are copies where the cache is on another file system.
  {
    const std::scoped_lock lock{mutex_};
    const auto found = std::ranges::find(staged_, key, &std::pair<Hash, Folder>::first);
    if (found != staged_.end()) {
      staged_.splice(staged_.begin(), staged_, found);
      return found->second;
    }
  }
  auto folder = std::make_shared<const sandbox::Folder>(sandbox.folder());
  write_all(folder->create(kPreludeFile), text);
  if (const auto precompiled = obtain(cache, key, precompile)) {
    folder->share(*precompiled, std::string{kPreludeFile} + ".gch");
    const std::scoped_lock lock{mutex_};
    staged_.emplace_front(key, folder);
    if (staged_.size() > kMostStaged) staged_.pop_back();
  }
  return folder;
}

}  // namespace judge
