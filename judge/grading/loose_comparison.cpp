#include "judge/grading/loose_comparison.hpp"

#include <boost/regex.hpp>
#include <ranges>

#include "judge/grading/tasks/attempt.hpp"
#include "judge/language/tokens.hpp"
#include "judge/model/errors.hpp"
#include "judge/model/unicode.hpp"

namespace judge {
namespace {

constexpr size_t kLongestQuoted = 300;

Compared lacking(const std::string& what, const std::string& output) {
  const std::string printed{trim(output)};
  return {.verdict = Verdict::WA,
          .message = what + (printed.empty() ? "" : ". The output is:\n" + both_ends(printed, 2 * kLongestQuoted))};
}

std::string quoted_briefly(const std::string& text) { return "`" + valid_utf8(shorten(text, kLongestQuoted)) + "`"; }

/// Any run of spaces is one space.
std::string with_single_spaces(const std::string& text, bool ignore_case) {
  std::string squeezed;
  for (const char c : text) {
    const bool is_blank = is_space(c) && c != '\n';
    if (!is_blank || !squeezed.ends_with(' ')) squeezed += is_blank ? ' ' : c;
  }
  return ignore_case ? lower(squeezed) : squeezed;
}

/// Whether `text` goes on with the word or number that `found` starts or ends in. 5 is not in 15, -5 or 5.5.
bool is_part_of_more(std::string_view text, size_t start, size_t end) {
  const auto at = [&](size_t place) { return place < text.size() ? text[place] : ' '; };
  const auto continues = [](char inside, char outside) {
    return (is_letter(inside) && is_letter(outside)) || (is_digit(inside) && is_digit(outside));
  };
  if (continues(at(start), at(start - 1)) || continues(at(end - 1), at(end))) return true;
  const bool has_sign =
      at(start - 1) == '-' && !is_digit(at(start - 2)) && !is_letter(at(start - 2)) && at(start - 2) != '-';
  const bool has_whole_part = at(start - 1) == '.' && is_digit(at(start - 2));
  const bool has_fraction = at(end) == '.' && is_digit(at(end + 1));
  return (is_digit(at(start)) && (has_sign || has_whole_part)) || (is_digit(at(end - 1)) && has_fraction);
}

boost::regex pattern_of(const std::string& answer, boost::regex::flag_type flags) {
  const std::string_view pattern{answer.data(), answer.find_last_not_of("\r\n") + 1};
  return boost::regex{pattern.begin(), pattern.end(), flags | boost::regex::perl | boost::regex::no_mod_s};
}

Compared search_output(const std::string& answer, const std::string& output, boost::regex::flag_type flags) {
  const boost::regex pattern = pattern_of(answer, flags);
  try {
    if (boost::regex_search(output, pattern)) return {};
  } catch (const std::runtime_error&) {  // An output can make the search too long, and that must not be JE.
    return {.verdict = Verdict::WA, .message = "the output is too long or too repetitive to be searched"};
  }
  return lacking("the output does not match " + quoted_briefly(std::string{trim(answer)}), output);
}

bool asks_for_input(std::string_view text) {
  static const boost::regex kAsking{
      R"(\A\W*(enter|input|please|type|give|provide|insert|choose|select|how many|what is|请输入|请)(?![a-z]))",
      boost::regex::icase};
  const std::string start{trim(text).substr(0, 40)};
  return trim(text).ends_with('?') || boost::regex_search(start, kAsking);
}

/// A line is any number of labels, each with some word and then `:`, `?` or `>`, and the rest.
struct LabelledLine {
  Strings labels;
  std::string rest;
};

LabelledLine split_labels(const std::string& line) {
  constexpr size_t kMostLabels = 1000;
  LabelledLine split;
  size_t start = 0;
  bool has_word = false;
  for (size_t at = 0; at < line.size() && split.labels.size() < kMostLabels; ++at) {
    const char c = line[at];
    const bool is_wide_colon = at >= 2 && line.compare(at - 2, 3, "：") == 0;
    const bool is_within_time =
        c == ':' && at > 0 && is_digit(line[at - 1]) && at + 1 < line.size() && is_digit(line[at + 1]);
    const bool ends_label = ((c == ':' && !is_within_time) || c == '?' || is_wide_colon) && has_word;
    if (is_letter(c) || !is_ascii_byte(c)) has_word = true;
    const bool is_arrow = c == '>' && (at + 1 == line.size() || line[at + 1] == ' ');
    if (!ends_label && !is_arrow) continue;
    const size_t next = std::min(line.find_first_not_of(' ', at + 1), line.size());
    split.labels.push_back(line.substr(start, next - start));
    start = next;
    at = next - 1;
    has_word = false;
  }
  split.rest = line.substr(start);
  return split;
}

/// The answer's lines that are not blank, without what asks for input.
std::vector<LabelledLine> wanted_lines(const std::string& answer) {
  std::vector<LabelledLine> lines;
  for (const std::string& text : lines_of(answer)) {
    LabelledLine line = split_labels(text);
    const auto last_prompt = std::ranges::find_if(line.labels | std::views::reverse, asks_for_input);
    line.labels.erase(line.labels.begin(), last_prompt.base());
    if (!line.labels.empty() || !trim(line.rest).empty()) lines.push_back(std::move(line));
  }
  return lines;
}

std::string text_of_line(const LabelledLine& line) { return join(line.labels, "") + line.rest + "\n"; }

/// Input is not echoed, so an answer follows its prompt on the same line, perhaps with no `:` between them.
bool is_prompt_and_then(const std::string& text, const LabelledLine& wanted) {
  const std::string answer{trim(text_of_line(wanted))};
  const std::string_view line = trim(text);
  return !answer.empty() && asks_for_input(line) && line.ends_with(answer) &&
         !is_part_of_more(line, line.size() - answer.size(), line.size());
}

/// Of each line it keeps as many labels as the answer's line has, and drops the lines that are only prompts.
std::string output_without_prompts(const std::string& output, const std::vector<LabelledLine>& wanted,
                                   bool within_prompts) {
  std::string kept;
  size_t next = 0;
  for (const std::string& text : lines_of(output)) {
    LabelledLine line = split_labels(text);
    const LabelledLine none;
    const LabelledLine& beside = next < wanted.size() ? wanted[next] : none;
    if (within_prompts && is_prompt_and_then(text, beside)) line = beside;
    const size_t prompts = line.labels.size() - std::min(line.labels.size(), beside.labels.size());
    line.labels.erase(line.labels.begin(), line.labels.begin() + static_cast<long>(prompts));
    const bool is_wanted = next < wanted.size() && words_of(text_of_line(line)) == words_of(text_of_line(beside));
    const bool is_prompt = trim(line.rest).empty() || (line.labels.empty() && asks_for_input(line.rest));
    if (is_prompt && !is_wanted) continue;
    kept += text_of_line(line);
    ++next;
  }
  return kept;
}

}  // namespace

Compared find_lines(const std::string& answer, const std::string& output, bool ignore_case) {
  const std::string text = with_single_spaces(output, ignore_case);
  size_t from = 0;
  for (const std::string& line : lines_of(answer)) {
    const std::string wanted = with_single_spaces(std::string{trim(line)}, ignore_case);
    if (wanted.empty()) continue;
    size_t at = text.find(wanted, from);
    while (at != std::string::npos && is_part_of_more(text, at, at + wanted.size())) at = text.find(wanted, at + 1);
    if (at == std::string::npos)
      return lacking("the output lacks " + quoted_briefly(std::string{trim(line)}) +
                         (from > 0 ? " after the lines before that" : ""),
                     output);
    from = at + wanted.size();
  }
  return {};
}

Compared find_pattern(const std::string& answer, const std::string& output, bool ignore_case) {
  return search_output(answer, replace_all(output, "\r\n", "\n"),
                       ignore_case ? boost::regex::icase : boost::regex::normal);
}

void check_pattern(const std::string& answer) try {
  pattern_of(answer, boost::regex::normal);
} catch (const boost::regex_error& error) {
  throw InputError{std::string{"its answer is no regular expression: "} + error.what()};
}

Compared compare_without_prompts(const Fd& answer, const Fd& output, Comparison how) {
  how.ignore_prompts = false;
  if (compare(answer, output, how).verdict == Verdict::AC) return {};
  std::vector<LabelledLine> wanted = wanted_lines(read_all(answer));
  const std::string printed = read_all(output);
  // A line of the answer that asks for input without a label is a prompt too, unless the output has it.
  std::erase_if(wanted, [&](const LabelledLine& line) {
    return line.labels.empty() && asks_for_input(line.rest) && !has(printed, trim(line.rest));
  });
  std::string bare_answer;
  for (const LabelledLine& line : wanted) bare_answer += text_of_line(line);
  const auto compare_rest = [&](bool within_prompts) {
    return compare(sandbox::Input{bare_answer}.reader(),
                   sandbox::Input{output_without_prompts(printed, wanted, within_prompts)}.reader(), how);
  };
  Compared compared = compare_rest(/*within_prompts=*/false);
  if (compared.verdict == Verdict::AC || compare_rest(/*within_prompts=*/true).verdict == Verdict::AC) return {};
  if (!compared.difference || compared.difference->actual) return compared;
  return lacking(
      "apart from its prompts, the output lacks " + quoted_briefly(compared.difference->expected.value_or("")),
      printed);
}

Compared compare_as_github_classroom(const std::string& answer, const std::string& output, CompareBy by) {
  const std::string wanted{trim(replace_all(answer, "\r\n", "\n"))};
  const std::string printed{trim(replace_all(output, "\r\n", "\n"))};
  if (by == CompareBy::Regex) return search_output(wanted, printed, boost::regex::no_mod_m);
  if (by == CompareBy::Exact)
    return compare(sandbox::Input{wanted}.reader(), sandbox::Input{printed}.reader(), {.by = CompareBy::Exact});
  if (has(printed, wanted)) return {};
  return lacking("the output lacks " + quoted_briefly(wanted), printed);
}

}  // namespace judge
