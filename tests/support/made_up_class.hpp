// Classes that are too large to judge each time. Their verdicts are made up, and stored as a worker would store them.
#pragma once

#include <fmt/core.h>

#include "judge/classroom/assignments/assignment_file.hpp"
#include "judge/service/assignments/assignments.hpp"
#include "judge/service/classes/batch.hpp"
#include "judge/store/queue.hpp"
#include "judge/store/submissions.hpp"
#include "tests/support/fixtures.hpp"

namespace judge::test {

/// A problem that adds two numbers, in the folder `prefix`.
inline Tree adding_problem(const std::string& prefix, size_t tests) {
  Tree files{{prefix + "problem.yaml", "limits: {time: 10s, memory: 256MB}\n"}};
  for (size_t i = 0; i < tests; ++i) {
    files[fmt::format("{}tests/{:02}.in", prefix, i)] = fmt::format("{} {}\n", i * 7, i + 1);
    files[fmt::format("{}tests/{:02}.ans", prefix, i)] = fmt::format("{}\n", (i * 8) + 1);
  }
  return files;
}

inline std::string made_up_id(unsigned student) { return fmt::format("s{:05}", student); }

/// Of each five, one fails a test.
inline Judgement made_up_judgement(const Revision& revision, size_t number) {
  Judgement judgement{.verdict = Verdict::AC, .score = 100, .max_score = 100, .revision = revision.hash};
  judgement.judged_at = now();
  for (const Test& test : revision.tests)
    judgement.tests.push_back({.name = test.name,
                               .verdict = Verdict::AC,
                               .time = Millis{1},
                               .memory_kb = 1000,
                               .key = test.input.substr(32)});
  if (number % 5 != 0) return judgement;
  TestResult& failed = judgement.tests[number / 5 % judgement.tests.size()];
  failed.verdict = Verdict::WA;
  failed.difference = {.line = 1, .expected = "1", .actual = "0"};
  judgement.verdict = Verdict::WA;
  judgement.score = static_cast<double>(number % 100);
  return judgement;
}

/// Sets the problem as an assignment of the same name, and stores a batch for it, which is called `NAME-work`.
inline void add_made_up_class(Course& course, const std::string& problem, unsigned students,
                              const std::function<std::string(unsigned)>& source_of) {
  const RevisionPtr revision = course.publisher.current(problem);
  add_assignment(course, Viewer::local(),
                 parse_assignment(fmt::format("name: {0}\nproblems: [{0}]\n", problem), "the assignment", "", "UTC"),
                 /*replace=*/false);
  Batch batch{.name = problem + "-work", .problems = {problem}, .assignment = problem};
  for (unsigned i = 0; i < students; ++i) {
    batch.students.push_back({.id = made_up_id(i), .name = fmt::format("Student {}", i)});
    batch.entries.push_back({.user = made_up_id(i), .problem = problem, .files = {{"main.c", source_of(i)}}});
  }
  const std::vector<SubmissionId> ids = queue_batch(course, Viewer::local(), std::move(batch)).submissions;
  course.database.write([&](store::Connection& db) {
    store::remove_jobs_of(db, ids);
    for (size_t i = 0; i < ids.size(); ++i) store::add_judgement(db, ids[i], made_up_judgement(*revision, i));
  });
}

}  // namespace judge::test
