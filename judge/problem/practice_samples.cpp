#include "judge/problem/practice_samples.hpp"

#include <boost/regex.hpp>

#include "judge/files/encoding.hpp"
#include "judge/model/errors.hpp"
#include "judge/problem/formats.hpp"
#include "judge/problem/pairing.hpp"
#include "judge/wire/binding.hpp"

namespace judge {
namespace {

/// What the editor extension CPH keeps for each source, in .cph/.NAME_HASH.prob.
struct CphProblem {
  struct Case {
    std::string input, output;
  };

  std::vector<Case> tests;
  double time_ms = 0, memory_mb = 0;
};

void describe(auto& bind, CphProblem::Case& v) {
  bind("input", v.input);
  bind("output", v.output);
}

void describe(auto& bind, CphProblem& v) {
  bind("tests", v.tests);
  bind("timeLimit", v.time_ms);
  bind("memoryLimit", v.memory_mb);
}

PracticeSamples read_cph_file(const Path& file) try {
  CphProblem saved;
  wire::decode(wire::parse(read_text(file, kMaxProgramFileSize)), /*key=*/"", saved);
  PracticeSamples samples;
  for (const auto& [input, output] : saved.tests) {
    TestSource& test = samples.tests.emplace_back();
    test.name = std::to_string(samples.tests.size());
    test.input_text = input.ends_with('\n') ? input : input + "\n";
    if (!trim(output).empty()) test.answer_text = output;
  }
  if (saved.time_ms >= 1 && saved.time_ms <= 600'000) samples.limits.time = Millis{static_cast<int64_t>(saved.time_ms)};
  if (saved.memory_mb >= 4 && saved.memory_mb <= 65'536)
    samples.limits.memory = static_cast<Bytes>(saved.memory_mb) * kMiB;
  return samples;
} catch (const InputError& error) {
  throw InputError{prefixed(file.string() + ": ", message_of(error))};
}

/// The hash is of the source's path, so a moved folder has several. The newest counts.
PracticeSamples cph_samples(const Path& source, const Path& home) {
  std::optional<Path> newest;
  for (std::error_code missing; const fs::directory_entry& entry : fs::directory_iterator{home / ".cph", missing}) {
    const std::string name = entry.path().filename();
    if (!name.starts_with("." + source.filename().string() + "_") || !name.ends_with(".prob")) continue;
    if (!newest || entry.last_write_time() > fs::last_write_time(*newest)) newest = entry.path();
  }
  return newest ? read_cph_file(*newest) : PracticeSamples{};
}

bool is_text_file(const Path& file) {
  std::error_code unreadable;
  return fs::is_regular_file(file, unreadable) && !is_binary(read_all(open_regular(file, UINT64_MAX), 4 * kKiB));
}

bool has_input_name(const Path& file) {
  static const boost::regex kName{R"((.*[^a-z])?(in|inp|input)([^a-z].*)?)", boost::regex::icase};
  return boost::regex_match(file.filename().string(), kName);
}

/// Beside a solution, a.out may be its executable, and 1.out what it printed last time. So a file that can only be an
/// answer comes first.
std::optional<Path> likeliest_answer(const TestSource& test) {
  static const boost::regex kInputWord{"(?<![a-z])in(put|p)?(?![a-z])(?!.*(?<![a-z])in(put|p)?(?![a-z]))",
                                       boost::regex::icase};
  for (const char* word : {"ans", "answer", "expected", "exp", "out", "output"}) {
    Path file = test.input->parent_path() / boost::regex_replace(test.input->filename().string(), kInputWord, word);
    if (file != *test.input && is_text_file(file)) return file;
  }
  return test.answer && is_text_file(*test.answer) ? test.answer : std::nullopt;
}

/// As in a1.in or a_input0.txt for a.cpp.
bool is_named_after(const Path& file, const Path& source) {
  const std::string name = lower(file.filename().native());
  const std::string stem = lower(source.stem().native());
  if (!name.starts_with(stem) || name.size() == stem.size()) return false;
  const char next = name[stem.size()];
  return !is_letter(next) && !(is_digit(next) && is_digit(stem.back()));
}

std::vector<TestSource> samples_in(const Path& folder, const Languages& languages) {
  std::error_code unreadable;
  if (!fs::is_directory(folder, unreadable) || !may_list(folder)) return {};
  std::vector<Path> files = entries_of(folder);
  for (const char* inner : {"in", "input"})
    if (fs::is_directory(folder / inner, unreadable)) append(files, entries_of(folder / inner));
  std::erase_if(
      files, [&](const Path& file) { return languages.is_code(file) || has_answer_name(file) || !is_text_file(file); });
  std::vector<TestSource> tests = pair_with_answers(files);
  for (TestSource& test : tests) test.answer = likeliest_answer(test);
  std::erase_if(tests, [](const TestSource& test) { return !test.answer && !has_input_name(*test.input); });
  name_after_inputs(tests);
  return tests;
}

/// One folder may serve a whole contest, with the samples of a.cpp beside those of b.cpp.
void keep_those_of(const Path& source, const std::vector<Path>& other_sources, std::vector<TestSource>& tests) {
  const auto is_own = [&](const TestSource& test) { return is_named_after(*test.input, source); };
  const auto is_downloaded_and_own = [&](const TestSource& test) {
    return is_own(test) && !has(test.name, kSavedSampleMark);
  };
  const bool has_own = std::ranges::any_of(tests, is_downloaded_and_own);
  std::erase_if(tests, [&](const TestSource& test) {
    if (has_own || has(test.name, kSavedSampleMark)) return !is_own(test);
    return std::ranges::any_of(other_sources, [&](const Path& other) { return is_named_after(*test.input, other); });
  });
}

/// Those of the first usual place that has any with answers.
std::vector<TestSource> sample_files(const Path& source, const Path& home, const Languages& known) {
  const Languages languages = known.for_program({source});
  std::vector<Path> other_sources = entries_of(source.has_parent_path() ? source.parent_path() : ".");
  std::erase_if(other_sources, [&](const Path& file) { return !languages.is_code(file); });
  const std::string stem = source.stem();
  std::vector<TestSource> without_answers;
  for (const char* usual : {"test", "tests", "samples", "sample", "examples", "testcases", "data/sample", ""})
    for (const Path& place : {home / usual / stem, home / usual}) {
      std::vector<TestSource> tests = samples_in(place, languages);
      if (place.filename() != stem) keep_those_of(source, other_sources, tests);
      if (std::ranges::any_of(tests, [](const TestSource& test) { return test.answer.has_value(); })) return tests;
      if (without_answers.empty()) without_answers = std::move(tests);
    }
  return without_answers;
}

}  // namespace

PracticeSamples practice_samples(const Path& source, const std::optional<Path>& folder, const Languages& languages) {
  if (folder && !fs::is_directory(*folder))
    throw InputError{"there is no folder " + folder->string(), Refusal::NotFound};
  const Path parent = source.has_parent_path() ? source.parent_path() : ".";
  const Path home = folder.value_or(fs::is_directory(source) ? source : parent);
  PracticeSamples samples = cph_samples(source, home);
  std::vector<TestSource> files = sample_files(source, home, languages);
  if (!samples.tests.empty())
    std::erase_if(files, [](const TestSource& test) { return !has(test.name, kSavedSampleMark); });
  append(samples.tests, files);
  return samples;
}

}  // namespace judge
