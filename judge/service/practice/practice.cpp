#include "judge/service/practice/practice.hpp"

#include "judge/feedback/explain.hpp"
#include "judge/files/encoding.hpp"
#include "judge/files/hash.hpp"
#include "judge/grading/file_store.hpp"
#include "judge/inputs/notation.hpp"
#include "judge/model/errors.hpp"
#include "judge/problem/made_inputs.hpp"
#include "judge/problem/native.hpp"
#include "judge/problem/practice_samples.hpp"

namespace judge {
namespace {

/// Its tests are all samples, so that their input and output are shown.
Revision revision_of(Judgehost& judgehost, const Practice& practice, const PracticeSamples& samples) {
  constexpr Millis kUsualTime = std::chrono::seconds{2};
  constexpr Bytes kUsualMemory = kGiB;
  Problem problem{{.id = practice.source.stem()}};
  Rules& rules = problem.rules;
  rules.limits = {.time = practice.given.time.value_or(samples.limits.time.value_or(kUsualTime)),
                  .memory = practice.given.memory.value_or(samples.limits.memory.value_or(kUsualMemory))};
  rules.encoding = practice.encoding;
  rules.scoring = tree_without_groups(Scoring::Each, all_test_indices(samples.tests.size()));
  if (practice.tolerance)
    rules.comparison = {
        .by = CompareBy::Tokens, .absolute_tolerance = practice.tolerance, .relative_tolerance = practice.tolerance};

  Revision revision{static_cast<const Specification&>(problem)};
  FileStore store{judgehost, problem};
  const auto stored = [&](const std::optional<Path>& file, const std::string& text) {
    return file ? store.test(*file) : judgehost.cache().put(clean_text(text));
  };
  for (const TestSource& test : samples.tests)
    revision.tests.push_back({.name = test.name,
                              .sample = true,
                              .input = stored(test.input, test.input_text),
                              .answer = stored(test.answer, test.answer_text.value_or(""))});
  std::ranges::for_each(store.warnings(), practice.on_warning);
  return revision;
}

Task task_of(Judgehost& judgehost, const Practice& practice, Revision revision) {
  const Entry& entry = practice.entry;
  const std::string language = judgehost.language_for(revision, entry.language, entry.files).id;
  judgehost.toolchain(language);  // Throws if it is not installed.
  return {
      .revision = std::make_shared<const Revision>(std::move(revision)), .language = language, .files = entry.files};
}

Program program_in_file(Judgehost& judgehost, const Path& file) {
  const std::string name = clean_name(file.filename().native());
  const Hash content = judgehost.cache().put(read_file(file, kMaxSubmissionSize));
  return {.language = judgehost.languages().for_program({name}).of_files({name}).id,
          .files = {{.name = name, .content = content}}};
}

/// The file has the notation, alone or as `judge problem infer` prints it.
std::string format_in_file(const Path& file) {
  std::string text = read_text(file, kMiB);
  if (text.starts_with("input_format:") || has(text, "\ninput_format:")) return read_input_format(Yaml::load(file));
  try {
    inputs::parse_format(text);
  } catch (const InputError& error) {
    throw InputError{prefixed(file.string() + ": ", message_of(error))};
  }
  return text;
}

std::string where_samples_are_sought(const Practice& practice) {
  return practice.tests_folder ? "in " + practice.tests_folder->string() : "beside " + practice.source.string();
}

/// Named so that it is found again with the others.
Path save_as_sample(const Practice& practice, const PracticeSamples& samples, const SearchResult& found) {
  const bool has_files = !samples.tests.empty() && samples.tests.back().input;
  const Path beside = has_files ? *samples.tests.back().input : practice.source;
  const Path folder = has_files ? beside.parent_path() : practice.tests_folder.value_or(beside.parent_path());
  Path file = folder / (practice.source.stem().string() + kSavedSampleMark + hash_of(found.input).substr(0, 8) + ".in");
  write_file(Path{file}.replace_extension(".ans"), found.answer);
  write_file(file, found.input);
  return file;
}

}  // namespace

PracticeReport test_on_samples(Judgehost& judgehost, const Practice& practice, bool explains, const OnTest& on_test) {
  PracticeSamples samples = practice_samples(practice.source, practice.tests_folder, judgehost.languages());
  std::erase_if(samples.tests, [&](const TestSource& test) {
    if (test.answer || test.answer_text) return false;
    practice.on_warning((test.input ? test.input->string() : "sample " + test.name) + " has no answer, and is not run");
    return true;
  });
  if (samples.tests.empty())
    throw InputError{"there are no samples " + where_samples_are_sought(practice) +
                         "; save an input as 1.in and its answer as 1.ans there, or name their folder",
                     Remedy::NameTests, Refusal::NotFound};
  const Task task = task_of(judgehost, practice, revision_of(judgehost, practice, samples));
  PracticeReport report{
      .judgement =
          grade(judgehost, task,
                {.on_test = on_test, .idle_cores = [&] { return judgehost.jobs() - 1; }, .stop = practice.stop})};
  if (explains && report.judgement.verdict != Verdict::AC) {
    report.feedback = explain(judgehost, task, report.judgement, practice.stop);
    report.feedback->obstacle.clear();
  }
  return report;
}

StressReport stress_against(Judgehost& judgehost, const Practice& practice, PracticeStress request) {
  const PracticeSamples samples = practice_samples(practice.source, practice.tests_folder, judgehost.languages());
  if (samples.tests.empty() && !request.generator && !request.input_format)
    throw InputError{"there are no samples " + where_samples_are_sought(practice) +
                         " to learn the input from; save one as 1.in there, or give a generator or the input's format",
                     Remedy::GiveGenerator};
  Revision revision = revision_of(judgehost, practice, samples);
  revision.programs[ProgramKind::Reference] = program_in_file(judgehost, request.reference);
  if (request.generator) revision.programs[ProgramKind::Generator] = program_in_file(judgehost, *request.generator);
  if (request.input_format) revision.input_format = format_in_file(*request.input_format);
  const Task task = task_of(judgehost, practice, std::move(revision));

  Solution solution{{.judgehost = judgehost,
                     .revision = *task.revision,
                     .language = task.language,
                     .files = task.files,
                     .stop = practice.stop}};
  if (const auto complaint = solution.compile()) return {.compile_error = complaint};
  request.options.is_practice = true;
  for (const Test& test : task.revision->tests) request.options.failed_tests.push_back(&test);
  const SearchResult searched =
      search_for_counterexample(judgehost, *task.revision, solution, request.options, practice.stop);
  if (!searched.obstacle.empty())
    throw InputError{"nothing can be compared, since " + searched.obstacle, Remedy::GiveGenerator};
  StressReport report = searched.report();
  if (searched.found && request.save) report.saved = save_as_sample(practice, samples, searched);
  return report;
}

}  // namespace judge
