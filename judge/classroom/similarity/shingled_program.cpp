#include "judge/classroom/similarity/shingled_program.hpp"

#include <boost/unordered/unordered_flat_map.hpp>

namespace judge {
namespace {

bool is_within(const Lines& part, const Lines& whole) {
  return part.file == whole.file && part.from >= whole.from && part.to <= whole.to;
}

}  // namespace

ShingledProgram::ShingledProgram(const Files& files, const Languages& languages) : files_{files} {
  // A table of numbers repeats a few shingles endlessly, and each repeat would be tried against each.
  constexpr int kMostRepeats = 16;
  boost::unordered_flat_map<uint64_t, int> repeats;
  for (const Shingle& shingle : shingles_of(files, languages)) {
    if (repeats.size() >= kMostShinglesCompared) break;
    int& times_seen = repeats[shingle.hash];
    ++times_seen;
    if (times_seen > kMostRepeats) continue;
    by_hash_.push_back({.hash = shingle.hash, .index = shingles_.size()});
    shingles_.push_back(shingle);
  }
  std::ranges::sort(by_hash_);
}

size_t ShingledProgram::length_of_run(size_t start, const ShingledProgram& other, size_t other_start) const {
  const uint32_t own_file = shingles_[start].file;
  const uint32_t other_file = other.shingles_[other_start].file;
  const size_t most = std::min(shingles_.size() - start, other.shingles_.size() - other_start);
  for (size_t length = 0; length < most; ++length) {
    const Shingle& ours = shingles_[start + length];
    const Shingle& theirs = other.shingles_[other_start + length];
    if (ours.hash != theirs.hash || ours.file != own_file || theirs.file != other_file) return length;
  }
  return most;
}

ShingledProgram::Run ShingledProgram::longest_run_from(size_t start, const ShingledProgram& other) const {
  const uint64_t hash = shingles_[start].hash;
  Run longest{.own_start = start};
  for (const Occurrence& same : std::ranges::equal_range(other.by_hash_, hash, {}, &Occurrence::hash)) {
    const size_t other_start = same.index;
    const size_t length = length_of_run(start, other, other_start);
    if (length > longest.length) longest = {.own_start = start, .other_start = other_start, .length = length};
  }
  return longest;
}

Lines ShingledProgram::lines_of_run(size_t start, size_t length) const {
  return {.file = files_[shingles_[start].file].name,
          .from = shingles_[start].first_line,
          .to = shingles_[start + length - 1].last_line};
}

std::vector<SimilarPair::Match> ShingledProgram::matches_with(const ShingledProgram& other,
                                                              const std::function<bool(uint64_t)>& counts) const {
  constexpr size_t kShortestRun = 4;
  constexpr size_t kMostMatches = 100;
  std::vector<Run> runs;
  size_t at = 0;
  while (at < shingles_.size()) {
    const Run run = counts(shingles_[at].hash) ? longest_run_from(at, other) : Run{};
    if (run.length >= kShortestRun) {
      runs.push_back(run);
      at += run.length;
    } else {
      ++at;
    }
  }
  std::ranges::stable_sort(runs, std::greater{}, &Run::length);
  runs.resize(std::min(runs.size(), kMostMatches));
  std::ranges::sort(runs, {}, &Run::own_start);

  std::vector<SimilarPair::Match> matches;
  for (const Run& run : runs) {
    SimilarPair::Match match{.first = lines_of_run(run.own_start, run.length),
                             .second = other.lines_of_run(run.other_start, run.length)};
    const bool repeats_last = !matches.empty() && is_within(match.first, matches.back().first) &&
                              is_within(match.second, matches.back().second);
    if (!repeats_last) matches.push_back(std::move(match));
  }
  return matches;
}

}  // namespace judge
