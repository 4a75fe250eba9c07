// What students are shown in place of a sample's own files.
#include "judge/model/unicode.hpp"
#include "judge/problem/formats.hpp"

namespace judge {
namespace {

std::string shown_text(const Path& file, Problem& problem) {
  problem.shown_files.push_back(file);
  return valid_utf8(shorten(read_own_text(file, kMaxProgramFileSize, problem), kLongestSample));
}

}  // namespace

void show_files(const std::string& name, const Path& input, const Path& answer, Problem& problem) {
  Sample sample{.name = name};
  if (fs::exists(input)) sample.input = shown_text(input, problem);
  if (fs::exists(answer)) sample.answer = shown_text(answer, problem);
  problem.shown.push_back(std::move(sample));
}

void show_interaction(const std::string& name, const Path& file, Problem& problem) {
  Sample sample{.name = name, .interaction = shown_text(file, problem)};
  for (const std::string& line : lines_of(sample.interaction)) {
    if (line.starts_with('<')) sample.input += line.substr(1) + '\n';
    if (line.starts_with('>')) sample.answer += line.substr(1) + '\n';
  }
  problem.shown.push_back(std::move(sample));
}

}  // namespace judge
