#include "judge/model/calendar_words.hpp"

#include <unicode/dtfmtsym.h>
#include <unicode/normalizer2.h>
#include <unicode/ucal.h>

#include <span>
#include "judge/model/text.hpp"

namespace judge {
namespace {

std::string calendar_word(const icu::UnicodeString& name) {
  std::string bytes;
  const std::string word = folded_for_dates(name.toUTF8String(bytes));
  return word.substr(0, word.find_first_of(".-"));  // As in `janv.` and `sexta-feira`.
}

using CalendarNames = std::span<const icu::UnicodeString>;

void add_month_names(CalendarWords& words, CalendarNames names) {
  for (size_t index = 0; index < names.size(); ++index) {
    const std::string name = calendar_word(names[index]);
    const std::string last_word = name.substr(name.rfind(' ') + 1);  // As in `de gener`.
    words.months[last_word] = static_cast<int>(index) + 1;
  }
}

/// ICU leaves the first of the names empty, so that Sunday is 1.
void add_weekday_names(CalendarWords& words, CalendarNames names) {
  for (size_t day = UCAL_SUNDAY; day < names.size(); ++day)
    words.weekdays[calendar_word(names[day])] = static_cast<int>(day);
}

CalendarWords calendar_words_of(const std::string& language) {
  using Symbols = icu::DateFormatSymbols;
  CalendarWords words;
  UErrorCode status = U_ZERO_ERROR;
  const Symbols symbols{icu::Locale{language.c_str()}, status};
  if (U_FAILURE(status)) throw std::runtime_error{"ICU has no calendar for the language " + language};
  for (const auto context : {Symbols::FORMAT, Symbols::STANDALONE})
    for (const auto width : {Symbols::WIDE, Symbols::ABBREVIATED}) {
      int32_t count = 0;
      const icu::UnicodeString* months = symbols.getMonths(count, context, width);
      add_month_names(words, {months, static_cast<size_t>(count)});
      const icu::UnicodeString* weekdays = symbols.getWeekdays(count, context, width);
      add_weekday_names(words, {weekdays, static_cast<size_t>(count)});
    }
  return words;
}

}  // namespace

const CalendarWords& english_calendar_words() {
  static const CalendarWords kWords = [] {
    CalendarWords words = calendar_words_of("en");
    words.months["sept"] = 9;
    words.weekdays.insert(
        {{"tues", UCAL_TUESDAY}, {"weds", UCAL_WEDNESDAY}, {"thur", UCAL_THURSDAY}, {"thurs", UCAL_THURSDAY}});
    return words;
  }();
  return kWords;
}

const std::vector<CalendarWords>& foreign_calendar_words() {
  static const std::vector<CalendarWords> kLanguages = [] {
    std::vector<CalendarWords> all;
    std::ranges::transform(
        words_of("bg ca cs da de de_AT el es et fi fr hr hu id it ja ko nb nl pl pt ro ru sk sl sv tr uk zh zh_Hant"),
        std::back_inserter(all), calendar_words_of);
    return all;
  }();
  return kLanguages;
}

std::string folded_for_dates(std::string_view text) {
  const bool is_ascii = std::ranges::none_of(text, [](char c) { return c & 0x80; });
  if (is_ascii) return lower(text);
  UErrorCode status = U_ZERO_ERROR;
  std::string folded;
  icu::StringByteSink<std::string> sink{&folded};
  if (const icu::Normalizer2* folder = icu::Normalizer2::getNFKCCasefoldInstance(status))
    folder->normalizeUTF8(0, {text.data(), static_cast<int32_t>(text.size())}, sink, nullptr, status);
  for (const char* dash : {"\u2010", "\u2012", "\u2013", "\u2014", "\u2212"}) folded = replace_all(folded, dash, "-");
  return folded;
}

}  // namespace judge
