#include "judge/service/classes/batch.hpp"
#include "tests/support/course.hpp"

namespace judge::test {

using namespace std::chrono_literals;
using Jobs = InCourse;

TEST_F(Jobs, OneThatKeepsFailingEndsAsJeWithoutAScore) {
  const SubmissionId id = hand_in("ada", kRightSum);
  Dispatcher& source = course().dispatcher;
  for (int failure = 0; failure < StoredJobs::kMaxFailures; ++failure) {
    EXPECT_EQ(show_submission(course(), Viewer::local(), id).status, Status::Queued);
    source.fail(source.take({}).value(), std::runtime_error{"the launcher died"});
  }
  const Judgement judgement = judgement_of(id);
  EXPECT_EQ(judgement.verdict, Verdict::JE);
  EXPECT_FALSE(judgement.score);
  EXPECT_EQ(judgement.message, "the launcher died");
}

TEST_F(Jobs, ThoseOfADeadProcessComeBackAndItsLateResultIsRefused) {
  const SubmissionId id = hand_in("ada", kRightSum);
  const Job abandoned = course().dispatcher.take({}).value();
  reopen();
  course().dispatcher.recover();
  course().dispatcher.finish(abandoned, Judgement{.verdict = Verdict::WA});
  EXPECT_EQ(judgement_of(id).verdict, Verdict::AC);
  EXPECT_EQ(show_submission(course(), Viewer::local(), id, {.history = true}).history->size(), 1U);
}

TEST_F(Jobs, ALiveWorkerKeepsItsLease) {
  options.dispatch.lease = 2s;
  reopen();
  const SubmissionId id = hand_in("ada", kRightSum);
  const Job job = course().dispatcher.take({}).value();
  std::this_thread::sleep_for(3s);
  course().dispatcher.finish(job, Judgement{.verdict = Verdict::PE});
  EXPECT_EQ(show_submission(course(), Viewer::local(), id).judgement.verdict, Verdict::PE);
}

TEST_F(Jobs, ThoseLeftByAnInterruptedBatchAreJudgedByTheProblemAsItIsNow) {
  const Batch batch{.entries = {{.user = "ada", .problem = "sum", .files = {{"a.c", kRightSum}}}}};
  folder.add({{"offered/sum/tests/2.ans", "a slip"}});
  const SubmissionId id = queue_batch(course(), Viewer::local(), batch).submissions.at(0);
  reopen();
  folder.add(sum_problem("", "offered/sum/"));
  EXPECT_THAT(queue_batch(course(), Viewer::local(), batch).submissions, testing::ElementsAre(id));
  EXPECT_EQ(judgement_of(id).verdict, Verdict::AC);
}

}  // namespace judge::test
