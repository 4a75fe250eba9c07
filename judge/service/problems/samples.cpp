#include "judge/service/problems/samples.hpp"

#include "judge/language/shell.hpp"
#include "judge/model/errors.hpp"
#include "judge/model/unicode.hpp"

namespace judge {
namespace {

constexpr size_t kMostSampleFiles = 10;

/// The files of a sample, by the keys of its parts.
using SampleContents = std::map<std::string, Hash>;

SampleContents contents_of_sample(const Test& test) {
  SampleContents contents{{"input", test.input}, {"answer", test.answer}};
  if (!test.errors.empty()) contents["errors"] = test.errors;
  for (const StoredFile& file : test.files) contents["files/" + file.name] = file.content;
  for (const StoredFile& file : test.expected) contents["expected/" + file.name] = file.content;
  return contents;
}

/// Only those that it does not have whole itself.
SampleContents contents_of_stand_in(const Sample& sample, const Revision& revision) {
  SampleContents contents;
  for (const StoredFile& file : revision.whole_samples)
    for (const char* key : {"input", "answer"})
      if (file.name == sample.name + "/" + key) contents[key] = file.content;
  return contents;
}

std::string command_of_sample(const TestRules& rules, const TaskRules& task) {
  const std::string program =
      task.run.empty() ? "./" + (task.program_name.empty() ? "program" : task.program_name) : task.run;
  if (!rules.command.empty()) return replace_all(rules.command, "$PROGRAM", program);
  return rules.arguments.empty() ? "" : program + " " + quoted_for_shell(rules.arguments);
}

bool is_shown_as_sample(const Test& test, TaskKind kind) {
  if (!test.sample || test.rules.secret || test.rules.check != CheckKind::None) return false;
  return kind == TaskKind::Program || kind == TaskKind::OutputOnly ||
         (kind == TaskKind::GithubClassroom && !test.rules.any_output);
}

Sample sample_from(Judgehost& judgehost, const Test& test, const TaskRules& task) {
  Sample sample{.name = test.name,
                .title = test.title,
                .command = command_of_sample(test.rules, task),
                .exit_code = test.rules.exit_code};
  const auto text_of = [&](const std::string& key, const Hash& content) {
    const std::string start = read_all(judgehost.open(content), kLongestSample + 1);
    if (start.size() > kLongestSample) sample.cut.push_back(key);
    return valid_utf8(shorten(start, kLongestSample));
  };
  const auto texts_of_files = [&](const std::string& folder, const std::vector<StoredFile>& files) {
    std::vector<Sample::Text> texts;
    for (const StoredFile& file : files) {
      if (texts.size() == kMostSampleFiles) break;
      const std::string text = text_of(folder + file.name, file.content);
      texts.push_back({.name = file.name, .text = is_binary(text) ? "(not text)" : text});
    }
    return texts;
  };
  sample.input = text_of("input", test.input);
  sample.answer = text_of("answer", test.answer);
  if (!test.errors.empty()) sample.errors = text_of("errors", test.errors);
  sample.files = texts_of_files("files/", test.files);
  sample.expected = texts_of_files("expected/", test.expected);
  return sample;
}

/// One of the two is null.
struct SampleSource {
  const Test* test = nullptr;
  const Sample* stand_in = nullptr;
};

std::vector<SampleSource> sample_sources(const Revision& revision) {
  std::vector<SampleSource> sources;
  std::vector<const Sample*> stand_ins;
  stand_ins.reserve(revision.shown.size());
  for (const Sample& sample : revision.shown) stand_ins.push_back(&sample);
  for (const Test& test : revision.tests) {
    if (const auto shown = std::ranges::find(stand_ins, test.name, &Sample::name); shown != stand_ins.end()) {
      sources.push_back({.stand_in = *shown});
      stand_ins.erase(shown);
    } else if (is_shown_as_sample(test, revision.rules.task.kind)) {
      sources.push_back({.test = &test});
    }
  }
  for (const Sample* sample : stand_ins) sources.push_back({.stand_in = sample});
  return sources;
}

std::string whole_content(Judgehost& judgehost, const Hash& content) {
  const Fd file = judgehost.open(content);
  if (size_of(file) > kLargestSampleDownload)
    throw InputError{"this sample is larger than the " + format_size(kLargestSampleDownload) +
                         " that can be downloaded; ask the staff for it",
                     Refusal::TooLarge};
  return read_all(file);
}

std::string file_name_of_part(const std::string& sample, const std::string& key) {
  static const std::map<std::string, std::string> kExtensions{{"input", ".in"}, {"answer", ".ans"}, {"errors", ".err"}};
  return kExtensions.contains(key) ? replace_all(sample, "/", "-") + kExtensions.at(key)
                                   : Path{key}.filename().string();
}

}  // namespace

std::vector<Sample> samples_of(Judgehost& judgehost, const Revision& revision) {
  std::vector<Sample> samples;
  for (const auto& [test, stand_in] : sample_sources(revision)) {
    samples.push_back(test ? sample_from(judgehost, *test, revision.rules.task) : *stand_in);
    if (test) continue;
    for (const auto& [key, content] : contents_of_stand_in(*stand_in, revision)) samples.back().cut.push_back(key);
  }
  return samples;
}

std::optional<File> whole_sample_part(Judgehost& judgehost, const Revision& revision, size_t index,
                                      const std::string& key) {
  const std::vector<SampleSource> sources = sample_sources(revision);
  if (index >= sources.size()) return {};
  const auto [test, stand_in] = sources[index];
  const std::string name = file_name_of_part(test ? test->name : stand_in->name, key);
  const SampleContents contents = test ? contents_of_sample(*test) : contents_of_stand_in(*stand_in, revision);
  if (contents.contains(key)) return File{.name = name, .bytes = whole_content(judgehost, contents.at(key))};
  if (test || (key != "input" && key != "answer")) return {};
  return File{.name = name, .bytes = key == "input" ? stand_in->input : stand_in->answer};
}

}  // namespace judge
