#include "judge/grading/tasks/output_only.hpp"

#include <fmt/core.h>

#include "judge/files/encoding.hpp"
#include "judge/files/hash.hpp"
#include "judge/model/answer_files.hpp"
#include "judge/wire/json.hpp"

namespace judge {
namespace {

/// These files are made on any system, and Windows gives them CRLF, a byte order mark or UTF-16. Bytes that are text
/// only by a guess may be meant as they are.
std::string as_if_printed_here(const std::string& bytes, const Test& test, const Rules& rules) {
  const bool is_exact = test.rules.comparison.value_or(rules.comparison).by == CompareBy::Exact;
  return is_exact || detect_encoding(bytes).guessed ? bytes : clean_text(bytes);
}

}  // namespace

OutputOnly::OutputOnly(const Attempted& attempted) : attempted_{attempted} {
  const Revision& revision = attempted.revision;
  const Rules& rules = revision.rules;
  const Rules checking{.limits = rules.limits,
                       .comparison = rules.comparison,
                       .protocol = rules.protocol,
                       .task = {.kind = rules.task.kind, .solution_files = rules.task.solution_files}};
  const auto checker = revision.programs.find(ProgramKind::Checker);
  Strings parts{to_json(checking), checker == revision.programs.end() ? "" : to_json(checker->second)};
  for (const File& file : attempted.files) append(parts, {file.name, hash_of(file.bytes)});
  conditions_ = hash_of_parts(parts);
}

std::optional<std::string> OutputOnly::compile() {
  const Revision& revision = attempted_.revision;
  const AnswerFiles names{revision.rules.task.solution_files};
  std::vector<const File*> files(names.wanted().size());
  for (const File& file : attempted_.files) {
    const std::optional<size_t> place = names.meant_by(file.name);
    if (!place) continue;
    if (const File* other = files[*place]; other && other->bytes != file.bytes)
      return fmt::format("{} and {} are two answers to one test; hand in one of them", other->name, file.name);
    files[*place] = &file;
  }
  if (std::ranges::all_of(files, [](const File* file) { return file == nullptr; }))
    return "no file is named after a test; this problem takes the answers, as " + some_answer_files(names.wanted());

  size_t place = 0;
  for (const Test& test : revision.tests) {
    if (test.sample) continue;
    by_test_[test.name] = {.wanted_name = names.wanted().at(place), .file = files.at(place)};
    ++place;
  }
  if (!checker_) checker_.emplace(attempted_.judgehost, revision, attempted_.stop);
  return {};
}

Run OutputOnly::run(const Test& test, RunMode /*mode*/) const {
  if (test.sample) return {.result = {.verdict = Verdict::AC, .kind = TestKind::Case}};
  const Rules& rules = attempted_.revision.rules;
  const auto& [wanted_name, file] = by_test_.at(test.name);
  Run run{.result = {.verdict = Verdict::WA, .kind = TestKind::Case}};
  TestResult& result = run.result;
  if (!file) {
    result.file_missing = true;
    result.message = "the submission has no file " + wanted_name;
    return run;
  }
  const Bytes limit = test.rules.limits.value_or(rules.limits).output;
  if (file->bytes.size() > limit) {
    result.verdict = Verdict::OLE;
    result.message = file->name + " is larger than " + format_size(limit);
    return run;
  }
  Judgehost& judgehost = attempted_.judgehost;
  const sandbox::Input output{as_if_printed_here(file->bytes, test, rules)};
  checker_->check(test.rules, sandbox::Input{judgehost.open(test.input)}, judgehost.open(test.answer), output.reader(),
                  result);
  if (result.verdict == Verdict::WA && file->bytes.empty()) result.message = file->name + " is empty";
  return run;
}

void OutputOnly::itemise(Judgement& judgement) const {
  std::erase_if(judgement.tests, [](const TestResult& test) { return test.sample && !test.verdict; });
}

}  // namespace judge
