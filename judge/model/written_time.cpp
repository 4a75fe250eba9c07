#include "judge/model/written_time.hpp"

#include <fmt/core.h>

#include "judge/model/calendar_words.hpp"
#include "judge/model/errors.hpp"
#include "judge/model/zones.hpp"

namespace judge {
namespace {

/// Words that say nothing which the order of the numbers does not. Chinese, Japanese and Korean put the year first.
const Strings kDateFillers = words_of(
    "t at on of the o'clock um den le à às a las la de del d' alle ore om kl klo feira г года в р r "
    "年 月 日 号 년 월 일");

/// A letter, or any byte beyond ASCII.
bool in_date_word(char c) { return is_letter(c) || (c & 0x80); }

bool in_zone_name(char c) { return in_date_word(c) || is_digit(c) || contains(std::string_view{"/_+-"}, c); }

bool is_month_name(const std::string& word) {
  const auto has_month = [&](const CalendarWords& words) { return words.months.contains(word); };
  if (english_calendar_words().weekdays.contains(word)) return false;
  return has_month(english_calendar_words()) || std::ranges::any_of(foreign_calendar_words(), has_month);
}

/// Reads a text from left to right. A `take_` function that returns a bool consumes what it names if that comes next,
/// and says whether it did.
class TimeScanner {
 public:
  TimeScanner(std::string_view text, WrittenBy writer)
      : text_{replace_all(folded_for_dates(text), "\u2019", "'")},
        rest_{text_},
        by_person_{writer == WrittenBy::Person} {}

  WrittenTime scan() && {
    while (!rest_.empty()) {
      if (take_offset() || take_clock() || take_number() || take_word()) continue;
      skip_punctuation();
    }
    return std::move(found_);
  }

 private:
  enum class HalfOfDay : uint8_t { Unsaid, Morning, Afternoon };

  struct Clock {
    int hour = 0, minute = 0, second = 0;
    Millis fraction{};
    HalfOfDay half = HalfOfDay::Unsaid;
    bool has_seconds = false;
  };

  [[noreturn]] static void refuse_at(std::string_view part) {
    throw InputError{fmt::format("`{}` has no place in a date; {}", part, kHowToWriteATime)};
  }

  /// How many digits in a row stand at that offset of the rest.
  [[nodiscard]] size_t digits_at(size_t at) const {
    const std::string_view from = rest_.substr(std::min(at, rest_.size()));
    return static_cast<size_t>(std::ranges::find_if_not(from, is_digit) - from.begin());
  }
  [[nodiscard]] std::string_view passed() const {
    return std::string_view{text_}.substr(0, text_.size() - rest_.size());
  }
  [[nodiscard]] bool is_right_after_clock() const { return rest_.size() == left_after_clock_; }

  std::string_view take(size_t size) {
    const std::string_view taken = rest_.substr(0, size);
    rest_ = rest_.substr(size);
    return taken;
  }
  int take_digits(size_t size) { return static_cast<int>(parse_integer(take(size)).value_or(0)); }

  /// Any of these, after spaces, unless it only begins a longer word.
  bool take_any(std::initializer_list<std::string_view> words) {
    const std::string_view from = rest_.substr(std::min(rest_.find_first_not_of(' '), rest_.size()));
    const auto comes_next = [&](std::string_view word) {
      return from.starts_with(word) && (from.size() == word.size() || !is_letter(from[word.size()]));
    };
    const auto* const found = std::ranges::find_if(words, comes_next);
    if (found == words.end()) return false;
    rest_ = from.substr(found->size());
    return true;
  }

  /// One of the marks, and then exactly two digits.
  std::optional<int> take_two_digits_after(std::string_view marks) {
    if (digits_at(1) != 2 || !has(marks, rest_.substr(0, 1))) return {};
    rest_.remove_prefix(1);
    return take_digits(2);
  }

  void skip_punctuation() {
    const std::string_view mark = rest_.substr(0, 1);
    const bool marks_year = mark == "'" && digits_at(1) == 2;
    if (!marks_year && !has(" \t,./-()[]@", mark)) refuse_at(mark);
    rest_.remove_prefix(1);
  }

  [[nodiscard]] bool has_whole_date() const {
    const auto is_number = [](const WrittenTime::Field& field) { return is_digit(field.text.front()); };
    const auto numbers = std::ranges::count_if(found_.date, is_number);
    const bool has_month_name = std::ranges::any_of(found_.date, [](const WrittenTime::Field& field) {
      return !is_digit(field.text.front()) && is_month_name(field.text);
    });
    return numbers >= 3 || (numbers == 2 && has_month_name);
  }

  bool take_offset() {
    const bool has_sign = rest_.starts_with('+') || rest_.starts_with('-');
    if (!has_sign || digits_at(1) == 0) return false;
    // A dash also joins the parts of a date, which may come after the time.
    const bool starts_word = passed().empty() || passed().ends_with(' ');
    if (rest_.starts_with('-') && !starts_word && !is_right_after_clock()) {
      if (has_whole_date() && !found_.since_midnight) refuse_at(rest_);
      return false;
    }
    read_offset();
    return true;
  }

  /// `+1`, `+01`, `+01:00`, `+100` or `+0100`.
  void read_offset() {
    const bool may_end_range = by_person_ && casual_clock_ && is_right_after_clock();  // As in `9:00-11:00`.
    const bool is_negative = take(1) == "-";
    const size_t size = digits_at(0);
    if (size > 4) refuse_at(take(size));
    int hours = 0;
    int minutes = 0;
    if (size > 2) {
      hours = take_digits(size - 2);
      minutes = take_digits(2);
    } else {
      hours = take_digits(size);
      minutes = take_two_digits_after(":").value_or(0);
    }
    const std::chrono::minutes amount = std::chrono::hours{hours} + std::chrono::minutes{minutes};
    const std::chrono::minutes offset = is_negative ? -amount : amount;
    if (may_end_range && is_negative && amount > *found_.since_midnight)
      throw InputError{"that is a range of times; write one of them, or put a space before a zone's offset"};
    if (minutes > 59 || offset < std::chrono::hours{-12} || offset > std::chrono::hours{14})
      throw InputError{"no zone has that offset; write one from -12:00 to +14:00"};
    found_.zones.push_back(cctz::fixed_time_zone(offset));
  }

  /// `23:59:00.5`, `11.59pm`, `9 am`, `23h59`, `下午11时59分`; after a whole date, also `23.59` and `235900`.
  std::optional<Clock> read_clock() {
    if (take_any({"12 noon", "noon"})) return Clock{.hour = 12};
    if (take_any({"12 midnight", "midnight"}))
      throw InputError{"midnight can be the start of that day or its end; write 00:00 or 24:00"};
    Clock clock;
    const bool twelve_is_ambiguous = take_any({"上午", "午前"});
    if (twelve_is_ambiguous || take_any({"오전"})) clock.half = HalfOfDay::Morning;
    if (take_any({"下午", "午後", "오후"})) clock.half = HalfOfDay::Afternoon;
    if (clock.half != HalfOfDay::Unsaid && rest_.starts_with(' ')) rest_.remove_prefix(1);

    const size_t size = digits_at(0);
    const bool compact = (size == 4 || size == 6) && has_whole_date();
    if (!compact && size != 1 && size != 2) return {};
    clock.hour = take_digits(std::min<size_t>(size, 2));
    bool is_certain = true;
    if (compact) {
      clock.minute = take_digits(2);
      clock.has_seconds = size == 6;
      if (clock.has_seconds) clock.second = take_digits(2);
    } else {
      is_certain = read_minutes(clock);
    }
    if (by_person_ && twelve_is_ambiguous && clock.hour == 12)
      throw InputError{
          fmt::format("12 in the morning can be night or noon; write 00:{0:02} or 12:{0:02} alone", clock.minute)};
    if (take_any({"am", "a.m.", "a.m", "a. m."})) clock.half = HalfOfDay::Morning;
    if (take_any({"pm", "p.m.", "p.m", "p. m."})) clock.half = HalfOfDay::Afternoon;
    const bool has_unit = take_any({"uhr", "h", "hrs", "uur"});
    if (is_certain || has_unit || clock.half != HalfOfDay::Unsaid) return clock;
    return {};
  }

  /// Up to two digits and their unit, as in `59分`. Without digits it is 0.
  int take_count_of(std::initializer_list<std::string_view> units) {
    if (rest_.starts_with(' ') && digits_at(1) > 0) rest_.remove_prefix(1);
    const int count = take_digits(std::min<size_t>(digits_at(0), 2));
    for (const std::string_view unit : units) take_any({unit});
    return count;
  }

  /// `.5` or `,500` after the seconds. Digits beyond the third are dropped.
  Millis take_fraction() {
    const bool has_point = rest_.starts_with('.') || rest_.starts_with(',');
    if (!has_point || digits_at(1) == 0) return Millis::zero();
    rest_.remove_prefix(1);
    std::string thousandths{take(digits_at(0))};
    thousandths.resize(3, '0');
    return Millis{*parse_integer(thousandths)};
  }

  /// Reads all that follows the hour. Returns whether that can only be part of a time of day.
  bool read_minutes(Clock& clock) {
    if (take_any({"时", "時", "点", "시"})) {
      clock.minute = take_count_of({"分", "분"});
      clock.second = take_count_of({"秒", "초"});
      return true;
    }
    const bool dotted = rest_.starts_with('.');
    const auto minute = take_two_digits_after(":h.");
    if (!minute) return false;
    clock.minute = *minute;
    if (const auto second = take_two_digits_after(dotted ? "." : ":")) {
      clock.has_seconds = true;
      clock.second = *second;
      clock.fraction = take_fraction();
    }
    return !dotted || has_whole_date();  // `15.01` may be the start of a date.
  }

  /// Allows 24:00 and a leap second. Throws an InputError for any other time that no clock shows.
  static Millis time_of_day(const Clock& clock) {
    int hour = clock.hour;
    if (clock.half == HalfOfDay::Morning && hour == 12) hour = 0;
    if (clock.half == HalfOfDay::Afternoon && hour < 12) hour += 12;
    const Millis time = std::chrono::hours{hour} + std::chrono::minutes{clock.minute} +
                        std::chrono::seconds{clock.second} + clock.fraction;
    const bool wrong_half =
        (clock.half == HalfOfDay::Morning && hour > 12) || (clock.half == HalfOfDay::Afternoon && clock.hour == 0);
    const bool past_the_day = hour > 23 && time != std::chrono::hours{24};
    if (wrong_half || past_the_day || clock.minute > 59 || clock.second > 60)
      throw InputError{"there is no such time of day; write one like 23:59 or 11:59 pm"};
    return time;
  }

  /// Whether the `T` of ISO 8601 has just been passed, as in `2027-01-15T`.
  [[nodiscard]] bool is_after_iso_t() const {
    std::string_view before = passed();
    if (!before.ends_with('t')) return false;
    before.remove_suffix(1);
    return !before.empty() && is_digit(before.back());
  }

  bool take_clock() {
    if (found_.since_midnight || rest_.starts_with(' ')) return false;
    const std::string_view start = rest_;
    const bool after_t = is_after_iso_t();
    const std::optional<Clock> clock = read_clock();
    if (!clock) {
      rest_ = start;
      return false;
    }
    found_.since_midnight = time_of_day(*clock);
    left_after_clock_ = rest_.size();
    casual_clock_ = !after_t && !clock->has_seconds;
    return true;
  }

  /// The `Field::lead` of a number that starts here.
  [[nodiscard]] char lead() const {
    const std::string_view before = trim(passed());
    if (before.ends_with(',') || before.ends_with('\'')) return before.back();
    return passed().ends_with(' ') ? ' ' : '\0';
  }

  bool take_number() {
    const size_t size = digits_at(0);
    if (size == 0) return false;
    if (size == 8) {  // As in `20270115`.
      for (const size_t width : {4U, 2U, 2U}) found_.date.push_back({.text = std::string{take(width)}});
      return true;
    }
    const char follows = lead();
    const std::string digits{take(size)};
    if (size > 4 || size == 3) refuse_at(digits);
    const bool ordinal = !rest_.starts_with(' ') && take_any({"st", "nd", "rd", "th", "er"});
    found_.date.push_back({.text = digits, .ordinal = ordinal, .lead = follows});
    take_any({"年", "月", "日", "号", "년", "월", "일"});  // The next word may follow these without a space.
    return true;
  }

  [[nodiscard]] size_t word_length() const {
    const auto length_while = [&](auto goes_on) {
      return static_cast<size_t>(std::ranges::find_if_not(rest_, goes_on) - rest_.begin());
    };
    const size_t size = length_while(in_date_word);
    const std::string_view after = rest_.substr(size);
    constexpr std::string_view kRestOfOClock = "'clock";
    if (after.starts_with(kRestOfOClock)) return size + kRestOfOClock.size();
    if (size == 1 && after.starts_with('\'')) return 2;  // As in `d'abril`.
    const bool is_zone_name = after.size() > 1 && after[0] == '/' && is_letter(after[1]);
    if (is_zone_name) return length_while(in_zone_name);
    // The time may follow a word without a space, as in `星期五下午11:59`.
    for (const char* half : {"上午", "下午"}) {
      const size_t at = rest_.substr(0, size).find(half);
      if (at != std::string_view::npos && at > 0) return at;
    }
    return size;
  }

  /// Moves up to a `+` or `-` if only spaces stand before it, and says whether it did.
  bool skip_to_sign() {
    if (!take_any({"+", "-"})) return false;
    const size_t sign = passed().size() - 1;
    rest_ = std::string_view{text_}.substr(sign);
    return true;
  }

  bool take_word() {
    if (!in_date_word(rest_.front())) return false;
    const std::string word{take(word_length())};
    const bool names_offset = (word == "utc" || word == "gmt") && skip_to_sign();
    if (names_offset) {
      if (digits_at(1) == 0) refuse_at(rest_);
      read_offset();
    } else if (has(word, "/") || is_zone_abbreviation(word)) {
      found_.zones.push_back(zone_named(word));
      found_.zone_word = word;
    } else if (!contains(kDateFillers, word)) {
      found_.date.push_back({.text = word});
    }
    return true;
  }

  const std::string text_;
  std::string_view rest_;
  bool by_person_;
  size_t left_after_clock_ = 0;  ///< The size of `rest_` when the time of day had been read.
  bool casual_clock_ = false;    ///< The time of day has neither seconds nor the `T` of ISO 8601.
  WrittenTime found_;
};

}  // namespace

WrittenTime split_time(std::string_view text, WrittenBy writer) {
  constexpr size_t kLongest = 200;
  if (text.size() > kLongest) throw InputError{std::string{"it is too long for a date; "} + kHowToWriteATime};
  return TimeScanner{trim(text), writer}.scan();
}

}  // namespace judge
