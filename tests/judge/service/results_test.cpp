#include "judge/classroom/sheets/results_json.hpp"
#include "judge/service/submissions/comments.hpp"
#include "judge/wire/json.hpp"
#include "tests/support/course.hpp"
#include "tests/support/made_up_class.hpp"

namespace judge::test {

class ResultsOfAClass : public InCourse {
 protected:
  ResultsOfAClass() {
    add_made_up_class(course(), "sum", 3,
                      [](unsigned student) { return "int x = " + std::to_string(student) + ";\n"; });
    add_comment(course(), Viewer::local(), {.submission = 2, .line = 1, .text = "Name it \"well\".\nPlease."});
  }

  ClassResults read() {
    return read_results(course(), Viewer::local(), {.batch = "sum-work", .options = {.files = true}});
  }

  std::vector<Submission> each_by_itself(bool files) {
    std::vector<Submission> all;
    for (const SubmissionId id : {1, 2, 3})
      all.push_back(show_submission(course(), Viewer::local(), id, {.files = files}));
    return all;
  }

  static std::string joined(void (*write)(const ClassResults&, bool, const OnText&), const ClassResults& results,
                            bool files) {
    std::string text;
    write(results, files, [&](std::string_view piece) { text += piece; });
    return text;
  }
};

TEST_F(ResultsOfAClass, TheirJsonInPiecesIsThatOfTheWhole) {
  const ClassResults results = read();
  for (const bool files : {false, true}) {
    GradedBatch batch = *results.batch;
    Term term = results.term;
    batch.submissions = each_by_itself(files);
    term.assignments.at(0).submissions = each_by_itself(files);
    EXPECT_EQ(joined(write_batch_json, results, files), to_json(batch));
    EXPECT_EQ(joined(write_grades_json, results, files), to_json(term.assignments.at(0)));
    EXPECT_EQ(joined(write_term_json, results, files), to_json(term));
  }
}

TEST_F(ResultsOfAClass, StayAsTheyWereReadWhateverHappensLater) {
  const ClassResults results = read();
  add_comment(course(), Viewer::local(), {.submission = 2, .line = 1, .text = "Later."});
  const Judgement wrong = made_up_judgement(*course().publisher.current("sum"), /*number=*/0);
  course().database.write([&](store::Connection& db) { store::add_judgement(db, 2, wrong); });
  EXPECT_EQ(read().submissions.brief(2).verdict, Verdict::WA);

  const Submission kept = results.submissions.without_files(2);
  EXPECT_EQ(kept.judgement.verdict, Verdict::AC);
  EXPECT_EQ(kept.comments.size(), 1U);
  EXPECT_EQ(results.submissions.files(2), (Files{{"main.c", "int x = 1;\n"}}));
}

TEST_F(ResultsOfAClass, ComeThroughLinesCutAnywhereAndAreRefusedIfThoseStopShort) {
  const ClassResults results = read();
  std::string lines;
  write_result_lines(results, [&](std::string_view piece) { lines += piece; });

  ResultLinesReader reader;
  for (size_t at = 0; at < lines.size(); at += 7) reader.add(lines.substr(at, 7));
  const ClassResults received = std::move(reader).finish();
  EXPECT_EQ(joined(write_batch_json, received, true), joined(write_batch_json, results, true));
  EXPECT_EQ(joined(write_term_json, received, true), joined(write_term_json, results, true));

  ResultLinesReader cut_off;
  cut_off.add(lines.substr(0, lines.rfind('{')));
  EXPECT_THROW(std::move(cut_off).finish(), std::runtime_error);
}

TEST_F(ResultsOfAClass, KeepWhichCommentsAreWithheld) {
  remove_assignment(course(), Viewer::local(), "sum", /*dry_run=*/false);
  EXPECT_TRUE(read().submissions.without_files(2).comments.at(0).withheld);
}

TEST_F(ResultsOfAClass, AreOfOneThing) {
  for (const ResultsRequest& request : {ResultsRequest{}, ResultsRequest{.batch = "sum-work", .whole_term = true},
                                        ResultsRequest{.assignments = {"sum", "sum"}}})
    EXPECT_THROW(read_results(course(), Viewer::local(), request), InputError);
}

}  // namespace judge::test
