#include "judge/service/submissions/kept_feedback.hpp"

#include "judge/service/queue/rejudge.hpp"
#include "judge/service/submissions/feedback.hpp"
#include "tests/support/course.hpp"

namespace judge::test {

/// The generator's one input, 5000000000 0, overflows as test 3 does.
class KeptFeedback : public InCourse {
 protected:
  KeptFeedback() {
    folder.add({{"offered/sum/problem.yaml", "limits: {time: 100s, memory: 64MB}\nreference: r.c\ngenerator: g.c\n"},
                {"offered/sum/r.c", kRightSum},
                {"offered/sum/g.c", "#include <stdio.h>\nint main() { puts(\"5000000000 0\"); }"}});
  }

  SubmissionId asked_to_explain(const std::string& source) {
    const SubmissionId id = hand_in("ada", source);
    queue_feedback(course(), Viewer::local(), {id},
                   judgement_of(id).verdict == Verdict::AC ? FeedbackKind::Audit : FeedbackKind::Explanation);
    return id;
  }
  SubmissionId explained(const std::string& source = kOverflowingSum) {
    const SubmissionId id = asked_to_explain(source);
    judge_locally(course(), {id}, {}, store::JobKind::Feedback);
    EXPECT_EQ(expected_in(id), "5000000000\n");
    return id;
  }
  void rejudge_after(const Tree& edits) {
    for (const auto& [name, bytes] : edits) folder.add({{"offered/sum/" + name, bytes}});
    judge_locally(course(), queue_rejudge(course(), Viewer::local(), {.force = true}).submissions);
  }
  /// The answer of its counterexample.
  std::string expected_in(SubmissionId id) {
    const auto feedback = show_submission(course(), Viewer::local(), id).feedback;
    return feedback ? feedback->counterexample.value().expected : "no feedback";
  }

  const std::string other_reference = "#include <stdio.h>\nint main() { puts(\"other\"); }";
};

TEST_F(KeptFeedback, OutlivesRejudgesThatFailInTheSameWay) {
  const SubmissionId id = explained();
  rejudge_after({});
  EXPECT_EQ(expected_in(id), "5000000000\n");
  rejudge_after({{"statement.md", "Add."}, {"tests/4.in", "1 1\n"}});
  EXPECT_EQ(expected_in(id), "5000000000\n");
}

TEST_F(KeptFeedback, AnAuditStaysWhileTheWorkIsAccepted) {
  folder.add({{"offered/sum/tests/3.in", "4 1\n"}, {"offered/sum/tests/3.ans", "5\n"}});
  const SubmissionId id = explained();
  rejudge_after({});
  EXPECT_EQ(expected_in(id), "5000000000\n");
  rejudge_after({{"tests/3.ans", "6\n"}});
  EXPECT_EQ(expected_in(id), "no feedback");
}

TEST_F(KeptFeedback, GoesWithTheReference) {
  const SubmissionId id = explained();
  const auto is_outdated = [&] {
    const RevisionPtr current = course().publisher.current("sum");
    return course().database.read([&](store::Connection& db) { return has_outdated_feedback(db, id, *current); });
  };
  EXPECT_FALSE(is_outdated());
  folder.add({{"offered/sum/r.c", other_reference}});
  EXPECT_TRUE(is_outdated());
  rejudge_after({});
  EXPECT_EQ(expected_in(id), "no feedback");
}

TEST_F(KeptFeedback, GoesWithTheFailingTest) {
  const SubmissionId id = explained();
  rejudge_after({{"tests/3.in", "3999999999 2\n"}});
  EXPECT_EQ(expected_in(id), "no feedback");
}

TEST_F(KeptFeedback, GoesWhenItsInputBecomesAHiddenTest) {
  const SubmissionId id = explained();
  rejudge_after({{"tests/4.in", "5000000000 0\n"}});
  EXPECT_EQ(expected_in(id), "no feedback");
}

TEST_F(KeptFeedback, ThatWasQueuedIsMadeForTheNewJudgement) {
  const SubmissionId failed = asked_to_explain(kOverflowingSum);
  rejudge_after({{"r.c", other_reference}});
  judge_locally(course(), {failed}, {}, store::JobKind::Feedback);
  EXPECT_EQ(expected_in(failed), "other\n");

  const SubmissionId accepted = asked_to_explain(kRightSum);
  rejudge_after({});
  judge_locally(course(), {accepted}, {}, store::JobKind::Feedback);
  EXPECT_EQ(expected_in(accepted), "other\n");
}

}  // namespace judge::test
