// Every mode skips equal bytes at the speed of memcmp, and applies its own rules only where they differ: if it allows
// the difference, it steps past it on both sides and goes on.
#include "judge/grading/compare.hpp"

#include <cmath>
#include <cstring>

#include "judge/grading/cursor.hpp"
#include "judge/grading/loose_comparison.hpp"
#include "judge/model/unicode.hpp"

namespace judge {
namespace {

constexpr int kEnd = Cursor::kEnd;

bool is_blank(int byte) { return byte == ' ' || byte == '\t' || byte == '\r'; }
bool in_token(int byte) { return byte != kEnd && !is_space(byte); }

size_t common_length(std::string_view a, std::string_view b) {
  const size_t size = std::min(a.size(), b.size());
  size_t at = 0;
  for (const size_t stride : {size_t{4096}, size_t{8}})  // By pages, then by words, and last by bytes.
    while (at + stride <= size && std::memcmp(a.data() + at, b.data() + at, stride) == 0) at += stride;
  while (at < size && a[at] == b[at]) ++at;
  return at;
}

/// Returns whether both ended.
bool skip_common(Cursor& answer, Cursor& output) {
  while (const size_t length = common_length(answer.window(), output.window())) {
    answer.advance(length);
    output.advance(length);
  }
  return answer.peek() == kEnd && output.peek() == kEnd;
}

// Each `same_*` leaves the cursors at the difference when it returns false.

bool same_lines(Cursor& answer, Cursor& output) {
  while (!skip_common(answer, output)) {
    answer.skip_while(is_blank);
    output.skip_while(is_blank);
    if (answer.peek() == '\n' && output.peek() == '\n') continue;
    if (answer.peek() != kEnd && output.peek() != kEnd) return false;

    Cursor& longer = answer.peek() == kEnd ? output : answer;
    Cursor& shorter = answer.peek() == kEnd ? answer : output;
    const bool on_a_later_line = longer.peek() == '\n';
    longer.skip_while([](int byte) { return is_blank(byte) || byte == '\n'; });
    if (longer.peek() == kEnd) return true;
    if (on_a_later_line) shorter.advance();  // Past its end, which tells `excerpt` that it has no such line.
    return false;
  }
  return true;
}

/// Forgives only CR at the end of a line, and a missing last line end.
bool same_strictly(Cursor& answer, Cursor& output) {
  while (!skip_common(answer, output)) {
    const auto is_carriage_return = [](int byte) { return byte == '\r'; };
    answer.skip_while(is_carriage_return);
    output.skip_while(is_carriage_return);
    if (answer.peek() == '\n' && output.peek() == '\n') continue;
    if (answer.peek() != kEnd && output.peek() != kEnd) return false;
    if (answer.peek() == '\n') answer.advance();
    if (output.peek() == '\n') output.advance();
    return answer.peek() == kEnd && output.peek() == kEnd;
  }
  return true;
}

bool close_enough(std::string_view expected_text, std::string_view actual_text, const Comparison& how) {
  const auto expected = parse_number(expected_text);
  const auto actual = parse_number(actual_text);
  if (!expected || !actual) return false;
  // Decimals are not exact in binary: 0.31 against 0.30 is within 0.01, though the doubles are not.
  constexpr double kBinaryRounding = 4e-16;
  const double error = std::abs(*expected - *actual) - (std::abs(*expected) * kBinaryRounding);
  return (how.absolute_tolerance && error <= *how.absolute_tolerance) ||
         (how.relative_tolerance && error <= *how.relative_tolerance * std::abs(*expected));
}

/// The rest of the token; empty if it is too long to be a number.
std::string take_number(Cursor& cursor) {
  constexpr size_t kLongestNumber = 4096;
  std::string token;
  while (in_token(cursor.peek())) {
    if (token.size() == kLongestNumber) return {};
    token += static_cast<char>(cursor.peek());
    cursor.advance();
  }
  return token;
}

/// From the starts of two tokens to their ends.
bool same_token(Cursor& answer, Cursor& output, const Comparison& how) {
  const Bytes answer_start = answer.position();
  const Bytes output_start = output.position();
  const auto rewind = [&] {
    answer.seek(answer_start);
    output.seek(output_start);
  };
  const auto fold = [&](int byte) { return how.ignore_case ? to_lower(byte) : byte; };
  while (in_token(answer.peek()) && fold(answer.peek()) == fold(output.peek())) {
    answer.advance();
    output.advance();
  }
  if (!in_token(answer.peek()) && !in_token(output.peek())) return true;

  rewind();
  if (how.absolute_tolerance || how.relative_tolerance) {
    const std::string expected = take_number(answer);
    if (close_enough(expected, take_number(output), how)) return true;
    rewind();
  }
  return false;
}

void return_to_token_starts(Cursor& answer, Cursor& output) {
  while (in_token(answer.previous()) && in_token(output.previous())) {
    answer.step_back();
    output.step_back();
  }
}

bool same_tokens(Cursor& answer, Cursor& output, const Comparison& how) {
  const auto skip_spaces = [&] {
    answer.skip_while(is_space);
    output.skip_while(is_space);
  };
  while (!skip_common(answer, output)) {
    if (in_token(answer.peek()) || in_token(output.peek())) return_to_token_starts(answer, output);
    if (how.exact_spaces && (!in_token(answer.peek()) || !in_token(output.peek()))) return false;
    skip_spaces();
    if (!same_token(answer, output, how)) return false;
    if (!how.exact_spaces) skip_spaces();
  }
  return true;
}

int64_t line_number(Cursor& cursor) {
  const Bytes place = cursor.position();
  int64_t line = 1;
  cursor.seek(0);
  while (cursor.position() < place && cursor.peek() != kEnd) {
    const std::string_view bytes = cursor.window().substr(0, place - cursor.position());
    line += std::ranges::count(bytes, '\n');
    cursor.advance(bytes.size());
  }
  cursor.seek(place);
  return line;
}

/// The line at the cursor, or of a long one the part around it.
std::optional<std::string> excerpt(Cursor& cursor, const Fd& file) {
  constexpr Bytes kBefore = 40;
  constexpr size_t kLength = 120;
  constexpr Bytes kMostContinuationBytes = 3;
  const auto is_utf8_continuation = [](int byte) { return (byte & 0xc0) == 0x80; };
  const Bytes place = cursor.position();
  if (place > size_of(file)) return {};
  const auto at_line_start = [&] { return cursor.previous() == '\n' || cursor.previous() == kEnd; };
  if (cursor.peek() == kEnd && at_line_start()) return {};
  while (!at_line_start()) {
    const Bytes before = place - cursor.position();
    const bool inside_character = is_utf8_continuation(cursor.peek()) && before < kBefore + kMostContinuationBytes;
    if (before >= kBefore && !inside_character) break;
    cursor.step_back();
  }

  std::string text = at_line_start() ? "" : "...";
  while (cursor.peek() != kEnd && cursor.peek() != '\n' && text.size() <= kLength) {
    text += static_cast<char>(cursor.peek());
    cursor.advance();
  }
  return valid_utf8(shorten(text, kLength));
}

bool same_by_rules(Cursor& answer, Cursor& output, const Comparison& how) {
  switch (how.by) {
    case CompareBy::Lines: return same_lines(answer, output);
    case CompareBy::Strict: return same_strictly(answer, output);
    case CompareBy::Tokens: return same_tokens(answer, output, how);
    case CompareBy::Exact:
    case CompareBy::Contains:
    case CompareBy::Regex: break;
  }
  return skip_common(answer, output);
}

}  // namespace

Compared compare(const Fd& answer, const Fd& output, const Comparison& how) {
  if (how.as_github_classroom) return compare_as_github_classroom(read_all(answer), read_all(output), how.by);
  if (how.by == CompareBy::Contains) return find_lines(read_all(answer), read_all(output), how.ignore_case);
  if (how.by == CompareBy::Regex) return find_pattern(read_all(answer), read_all(output), how.ignore_case);
  if (how.ignore_prompts) return compare_without_prompts(answer, output, how);
  Cursor expected{answer};
  Cursor actual{output};
  if (same_by_rules(expected, actual, how)) return {.verdict = Verdict::AC};

  const int64_t line = line_number(actual.peek() == kEnd ? expected : actual);
  Difference difference{.line = line, .expected = excerpt(expected, answer), .actual = excerpt(actual, output)};
  expected.seek(0);
  actual.seek(0);
  const bool only_spaces_differ =
      how.by != CompareBy::Tokens && same_tokens(expected, actual, {.by = CompareBy::Tokens});
  return {.verdict = only_spaces_differ ? Verdict::PE : Verdict::WA, .difference = std::move(difference)};
}

}  // namespace judge
