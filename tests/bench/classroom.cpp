
#include "judge/classroom/downloads/intake.hpp"
#include "judge/service/classes/batch.hpp"
#include "judge/store/submissions.hpp"
#include "tests/bench/bench.hpp"
#include "tests/support/archives.hpp"
#include "tests/support/programs.hpp"

namespace judge::test {
namespace {

/// Judging is not what is measured, so the verdicts are made up, and stored as a worker would store them.
void invent_verdicts(Course& course, const QueuedBatch& batch) {
  const RevisionPtr revision = course.publisher.current("false-coin");
  course.database.write([&](store::Connection& db) {
    for (const SubmissionId id : batch.submissions) {
      Judgement judgement{.verdict = Verdict::WA,
                          .score = static_cast<double>(id % 100),
                          .max_score = 100,
                          .revision = revision->hash,
                          .judged_at = now()};
      for (const Test& test : revision->tests)
        judgement.tests.push_back({test.name, false, Verdict::AC, Millis{1}, 1000, test.input.substr(32)});
      judgement.tests[static_cast<size_t>(id) % judgement.tests.size()].verdict = Verdict::WA;
      store::add_judgement(db, id, judgement);
    }
  });
}

struct Cost {
  double seconds = 0, megabytes = 0;
};

Cost cost_of_class(unsigned students) {
  Tree files;
  for (unsigned i = 0; i < students; ++i)
    files[fmt::format("Student {0}_{0}_assignsubmission_file/main.c", i)] =
        random_program(i % 50 ? i : i + 1, i % 50 == 0);
  const Site site{{{"class.zip", packed("class.zip", files)}}};
  Cost cost;
  {
    Course course{{.data = site.data(), .judgehost = judgehost_options()}};
    course.publisher.current("false-coin");
    QueuedBatch batch;
    cost.seconds += seconds_of([&] {
      batch =
          queue_batch(course, Viewer::local(),
                      read_class(site / "class.zip", {course.judgehost.languages(), {"false-coin"}, {"false-coin"}}));
    });
    require(batch.submissions.size() == students, "intake lost students");
    invent_verdicts(course, batch);
  }
  for (const Strings& command : {Strings{"similar", "--batch", "class"}, Strings{"report", "class", "--out", "out"}})
    cost.seconds += seconds_of([&] { require(site.run(command).status == 0, command.front() + " failed"); });
  // Intake again, as a process of its own whose memory can be told.
  for (const Strings& command : {Strings{"grade", "class.zip", "--problem", "false-coin", "--dry-run"},
                                 Strings{"similar", "--batch", "class"}, Strings{"report", "class", "--out", "out"}})
    cost.megabytes =
        std::max(cost.megabytes,
                 std::stod(lines_of(site.run(command, {.wrapper = {"/usr/bin/time", "-f", "%M"}}).err).back()) / 1024);
  return cost;
}

void class_scaling() {
  const Cost small = cost_of_class(300);
  const Cost large = cost_of_class(3000);
  report_at_most("intake, similarity and report: 3,000 against 300", large.seconds / small.seconds, 15,
                 fmt::format("{:.2f} s against {:.2f} s", large.seconds, small.seconds));
  report_at_most("their peak memory for 3,000, MB", large.megabytes, 500, "");
}

const Benchmark kClassScaling{"large-class", class_scaling};

}  // namespace
}  // namespace judge::test
