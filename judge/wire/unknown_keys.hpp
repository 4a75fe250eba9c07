// Walks JSON along the descriptions of binding.hpp, to find the keys that none of them binds.
#pragma once

#include "judge/model/text.hpp"
#include "judge/wire/binding.hpp"

namespace judge::wire {

template <class T>
void find_unknown_keys(const json::value& from, Messages& warnings);

/// Collects the keys that a description binds, and looks for unknown keys inside their values.
struct KeyLister {
  const json::object& object;
  Messages& warnings;
  Strings known;

  template <class T>
  void operator()(std::string_view key, const T&) {
    known.emplace_back(key);
    if constexpr (HasRemedy<T>) append(known, {std::string{key} + "_remedy", std::string{key} + "_remedies"});
    if (const json::value* found = object.if_contains(key)) find_unknown_keys<T>(*found, warnings);
  }
  void if_set(std::string_view key, const auto& value) { (*this)(key, value); }
};

template <class T>
void find_unknown_keys(const json::value& from, Messages& warnings) {
  constexpr size_t kMostWarnings = 10;
  constexpr size_t kLongestKeyShown = 60;
  if constexpr (kIs<T, std::optional>) {
    find_unknown_keys<typename T::value_type>(from, warnings);
  } else if constexpr (kIs<T, std::vector>) {
    if (from.is_array())
      for (const json::value& item : from.get_array()) find_unknown_keys<typename T::value_type>(item, warnings);
  } else if constexpr (requires(KeyLister lister, T value) { describe(lister, value); }) {
    if (!from.is_object()) return;
    KeyLister lister{from.get_object(), warnings};
    T value{};
    wire::decode(from, "", value);  // Some keys are bound only if another has a value.
    describe(lister, value);
    for (const auto& member : lister.object) {
      if (warnings.size() >= kMostWarnings || contains(lister.known, member.key())) continue;
      const std::string key = shorten(member.key(), kLongestKeyShown);
      warnings.emplace_back("the key `" + key + "` means nothing here, and was ignored; " + suggest(key, lister.known));
    }
  }
}

}  // namespace judge::wire
