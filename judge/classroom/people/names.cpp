#include "judge/classroom/people/names.hpp"

#include <unicode/normalizer2.h>
#include <unicode/uchar.h>
#include <unicode/unistr.h>

#include <boost/regex.hpp>
#include <stdexcept>

namespace judge {
namespace {

constexpr size_t kMostWordsInName = 12;

/// The characters of the categories in `kept`, after normalising.
std::string normalised_as(const icu::Normalizer2* (*form)(UErrorCode&), uint32_t kept, std::string_view text) {
  UErrorCode status = U_ZERO_ERROR;
  const icu::Normalizer2* normaliser = form(status);
  if (U_FAILURE(status)) throw std::runtime_error{std::string{"cannot load Unicode's tables: "} + u_errorName(status)};
  const auto source = icu::UnicodeString::fromUTF8({text.data(), static_cast<int32_t>(text.size())});
  const icu::UnicodeString all = normaliser->normalize(source, status);
  icu::UnicodeString wanted;
  for (int32_t at = 0; at < all.length(); at = all.moveIndex32(at, 1))
    if (U_GET_GC_MASK(all.char32At(at)) & kept) wanted.append(all.char32At(at));
  std::string result;
  return wanted.toUTF8String(result);
}

Strings folded_words(std::string name, std::initializer_list<std::string_view> separators) {
  for (const std::string_view separator : separators) name = replace_all(std::move(name), separator, " ");
  Strings words = words_of(name);
  for (std::string& word : words) word = folded(word);
  std::erase(words, "");
  return words;
}

bool has_word_of(const Strings& words, const Strings& others) {
  const bool is_without_spaces = words.size() == 1;
  return std::ranges::any_of(others, [&](const std::string& other) {
    if (is_without_spaces) return words.front().starts_with(other) || words.front().ends_with(other);
    return contains(words, other);
  });
}

}  // namespace

std::string folded(std::string_view name) {
  return normalised_as(icu::Normalizer2::getNFKCCasefoldInstance, U_GC_L_MASK | U_GC_M_MASK | U_GC_N_MASK, name);
}

Strings name_keys(const std::string& name) {
  Strings words = folded_words(name, {",", "_", "\u00A0", "\u3000"});
  Strings keys;
  for (size_t turn = 0; turn < std::min(words.size(), kMostWordsInName); ++turn) {
    std::string key = join(words, "");
    if (!contains(keys, key)) keys.push_back(std::move(key));
    std::ranges::rotate(words, words.begin() + 1);
  }
  return keys;
}

bool is_same_name(const std::string& a, const std::string& b) {
  const Strings keys = name_keys(a);
  return std::ranges::any_of(name_keys(b), [&](const std::string& key) { return contains(keys, key); });
}

Strings plain_words(const std::string& name) {
  Strings words = folded_words(name, {",", "_", "-", ".", "\u00A0", "\u3000"});
  for (std::string& word : words)
    word = normalised_as(icu::Normalizer2::getNFDInstance, U_GC_L_MASK | U_GC_N_MASK, word);
  std::erase(words, "");
  return words;
}

bool share_a_word(const std::string& a, const std::string& b) {
  const Strings first = plain_words(a);
  const Strings second = plain_words(b);
  return has_word_of(first, second) || has_word_of(second, first);
}

bool is_participant_word(const std::string& name) {
  static const Strings kWords = words_of(
      "participant teilnehmer teilnehmerin participante partecipante deelnemer uczestnik účastník deltagare deltaker "
      "deltager osallistuja участник учасник katılımcı 参与者 參與者 参加者 참여자 참가자");
  return contains(kWords, folded(name));
}

std::string loose_id(const std::string& id) {
  static const boost::regex kNumber{R"('?(\d+|\d{1,3}(?:[,. ']\d{3})+)(?:[.,]00?)?)"};
  boost::smatch match;
  if (!boost::regex_match(id, match, kNumber)) return lower(id);
  std::string digits = match[1];
  std::erase_if(digits, [](char c) { return !is_digit(c); });
  const size_t first_nonzero = digits.find_first_not_of('0');
  return first_nonzero == std::string::npos ? "0" : digits.substr(first_nonzero);
}

std::string number_in_alias(const std::string& alias) { return alias.substr(alias.find(':') + 1); }

}  // namespace judge
