#include "judge/classroom/sheets/results_json.hpp"

#include "judge/classroom/grades/term.hpp"
#include "judge/wire/json.hpp"

namespace judge {
namespace {

SubmissionsOf<Grades> counting_as_json(const ClassResults& results, bool with_files) {
  return [&results, with_files](const Grades& grades, const OnText& on_each) {
    for (const SubmissionId id : counting_in(grades)) on_each(results.submissions.json(id, with_files));
  };
}

}  // namespace

void write_batch_json(const ClassResults& results, bool with_files, const OnText& out) {
  const auto submissions = [&](const GradedBatch&, const OnText& on_each) {
    for (const SubmissionId id : results.in_batch) on_each(results.submissions.json(id, with_files));
  };
  stream_json(results.batch.value(), submissions, out);
}

void write_grades_json(const ClassResults& results, bool with_files, const OnText& out) {
  stream_json(results.term.assignments.at(0), counting_as_json(results, with_files), out);
}

void write_term_json(const ClassResults& results, bool with_files, const OnText& out) {
  stream_json(results.term, counting_as_json(results, with_files), out);
}

void write_result_lines(const ClassResults& results, const OnText& out) {
  const auto write = [&](const ResultLine& line) { out(to_json(line) + "\n"); };
  write({.settings = results.settings});
  if (results.batch) {
    ResultLine head{.batch = results.batch};
    head.batch->students.clear();
    write(head);
    for (const Student& student : results.batch->students) write({.student = student});
    for (const SubmissionId id : results.in_batch) write({.in_batch = id});
  }
  for (const Grades& grades : results.term.assignments) {
    write({.grades = Grades{
               .assignment = grades.assignment, .published_at = grades.published_at, .changes = grades.changes}});
    for (const Grade& grade : grades.students) write({.grade = grade});
  }
  for (const SubmissionId id : results.submissions.ids())
    out(R"({"submission":)" + results.submissions.json(id, /*with_files=*/true) + "}\n");
  write({.end = true});
}

void ResultLinesReader::add(std::string_view piece) {
  for (size_t end = piece.find('\n'); end != std::string_view::npos; end = piece.find('\n')) {
    unfinished_line_ += piece.substr(0, end);
    add_line(from_json<ResultLine>(unfinished_line_));
    unfinished_line_.clear();
    piece.remove_prefix(end + 1);
  }
  unfinished_line_ += piece;
}

void ResultLinesReader::add_line(ResultLine line) {
  if (line.settings) results_.settings = std::move(*line.settings);
  if (line.batch) results_.batch = std::move(line.batch);
  if (line.student && results_.batch) results_.batch->students.push_back(std::move(*line.student));
  if (line.in_batch) results_.in_batch.push_back(*line.in_batch);
  if (line.grades) {
    const size_t class_size = assignments_.empty() ? 0 : assignments_.back().students.size();
    assignments_.emplace_back(std::move(*line.grades)).students.reserve(class_size);
  }
  if (line.grade && !assignments_.empty()) assignments_.back().students.push_back(std::move(*line.grade));
  if (line.submission) results_.submissions.put(std::move(*line.submission));
  if (line.end) ended_ = true;
}

ClassResults ResultLinesReader::finish() && {
  if (!ended_) throw std::runtime_error{"the results were cut short on their way here; try again"};
  results_.term = term_of(std::move(assignments_), results_.settings);
  return std::move(results_);
}

}  // namespace judge
