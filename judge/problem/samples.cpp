// What students are shown in place of a sample's own files.
#include "judge/model/unicode.hpp"
#include "judge/problem/formats.hpp"

namespace judge {
namespace {

std::string whole_text(const Path& file, Problem& problem) {
  problem.shown_files.push_back(file);
  return read_own_text(file, kMaxProgramFileSize, problem);
}

std::string start_of_text(const std::string& text) { return valid_utf8(shorten(text, kLongestSample)); }

/// Keeps the whole under that name, if only its start can be shown.
std::string shown_text(const std::string& name, const std::string& text, Problem& problem) {
  if (text.size() > kLongestSample) problem.whole_samples[name] = text;
  return start_of_text(text);
}

}  // namespace

void show_files(const std::string& name, const Path& input, const Path& answer, Problem& problem) {
  Sample sample{.name = name};
  if (fs::exists(input)) sample.input = shown_text(name + "/input", whole_text(input, problem), problem);
  if (fs::exists(answer)) sample.answer = shown_text(name + "/answer", whole_text(answer, problem), problem);
  problem.shown.push_back(std::move(sample));
}

void show_interaction(const std::string& name, const Path& file, Problem& problem) {
  const auto lines_after = [&](char mark, const std::string& dialogue) {
    std::string text;
    for (const std::string& line : lines_of(dialogue)) {
      if (line.starts_with(mark)) text += line.substr(1) + '\n';
      if (problem.rules.task.is_multi_pass() && trim(line) == "---") text += "---\n";
    }
    return text;
  };
  const std::string whole = whole_text(file, problem);
  const std::string start = start_of_text(whole);
  problem.shown.push_back(
      {.name = name, .input = lines_after('<', start), .answer = lines_after('>', start), .interaction = start});
  if (whole.size() <= kLongestSample) return;
  problem.whole_samples[name + "/input"] = lines_after('<', whole);
  problem.whole_samples[name + "/answer"] = lines_after('>', whole);
}

}  // namespace judge
