// A class that is just too large for a report of one file.

#include <sys/file.h>

#include "judge/files/archive.hpp"
#include "tests/end_to_end/served.hpp"
#include "tests/support/made_up_class.hpp"

namespace judge::test {

class LargeReport : public testing::Test {
 protected:
  static constexpr unsigned kStudents = 1001;

  LargeReport() {
    Course course{{.data = site.data(), .problem_dirs = {site / "."}, .judgehost = judgehost_options()}};
    const auto source_of = [](unsigned student) { return "/* By " + made_up_id(student) + ". */\n"; };
    add_made_up_class(course, "big", kStudents, source_of);
    add_made_up_class(course, "tiny", 2, source_of);
  }

  [[nodiscard]] Tree report_in(const Path& folder) const {
    Tree files{{"report.html", read_file(site / folder / "report.html", kGiB)}};
    for (const Path& page : entries_of(site / folder / "report-pages"))
      files["report-pages/" + page.filename().string()] = read_file(page, kGiB);
    return files;
  }

  /// Each student's row must lead to a page with their row and their code.
  static void expect_whole(const Tree& files) {
    const std::string& overview = files.at("report.html");
    size_t at = 0;
    for (unsigned student = 0; student < kStudents; ++student) {
      at = overview.find(fmt::format(R"(title="Student {}"><a href=")", student), at);
      ASSERT_NE(at, std::string::npos) << student;
      const size_t start = overview.find("report-pages/", at);
      const Strings target = split(overview.substr(start, overview.find('"', start) - start), '#');
      const std::string& page = files.at(target.at(0));
      ASSERT_TRUE(has(page, R"(id=")" + target.at(1))) << student;
      ASSERT_TRUE(has(page, "By " + made_up_id(student))) << student;
    }
    EXPECT_FALSE(has(overview, "By s00500"));
  }

  const Site site{adding_problem("big/", 2), adding_problem("tiny/", 2)};
};

TEST_F(LargeReport, HasPagesAndLeavesNoneOfThemBehind) {
  const Strings command{"report", "big", "--out", "out", "--draft"};
  ASSERT_EQ(site.run(command).status, 0);
  const Tree first = report_in("out");
  EXPECT_EQ(first.size(), 12U);
  EXPECT_EQ(entries_of(site / "out/feedback").size(), kStudents);

  // With report.html out of reach, the new pages are taken back.
  fs::remove(site / "out/report.html");
  fs::create_directory(site / "out/report.html");
  EXPECT_EQ(site.run(command).status, 2);
  fs::remove(site / "out/report.html");
  site.add({{"out/report.html", first.at("report.html")}});
  EXPECT_TRUE(report_in("out") == first);

  site.add({{"out/report-pages/notes.html", "mine"}});
  ASSERT_EQ(site.run(command).status, 0);
  EXPECT_EQ(report_in("out").size(), 13U);
  expect_whole(report_in("out"));

  fs::remove(site / "out/report-pages/notes.html");
  ASSERT_EQ(site.run({"report", "tiny-work", "--of-batch", "--out", "out"}).status, 0);
  EXPECT_FALSE(fs::exists(site / "out/report-pages"));
  EXPECT_TRUE(has(report_in("out").at("report.html"), "By s00001"));
  EXPECT_THAT(entries_of(site.temporary()), testing::IsEmpty());
}

TEST_F(LargeReport, SparesAndNamesWhatATeacherHasPutAmongItsPages) {
  ASSERT_EQ(site.run({"report", "big", "--out", "out", "--draft"}).status, 0);
  const std::string edited = "report-pages/" + entries_of(site / "out/report-pages").at(0).filename().string();
  site.add({{"out/" + edited, "with my notes"}, {"out/report-pages/20270115-1.html", "mine"}});

  const Outcome again = site.run({"report", "tiny-work", "--of-batch", "--out", "out"});
  EXPECT_EQ(again.status, 0);
  EXPECT_THAT(again.err, testing::AllOf(testing::HasSubstr(edited), testing::HasSubstr("20270115-1.html")));
  Tree left = report_in("out");
  left.erase("report.html");
  EXPECT_EQ(left, (Tree{{edited, "with my notes"}, {"report-pages/20270115-1.html", "mine"}}));
}

TEST_F(LargeReport, ExportsIntoOneFolderTakeTurns) {
  fs::create_directory(site / "out");
  Fd turn = Fd::open(site / "out", O_RDONLY);
  ASSERT_EQ(::flock(turn.get(), LOCK_EX), 0);
  const Strings command{"report", "big", "--out", "out", "--draft"};
  Process first = site.start(command);
  Process second = site.start(command);
  for (Process* process : {&first, &second})
    ASSERT_TRUE(eventually([&] { return process->has_ended() || has(process->err(), "Waiting for another export"); }));
  EXPECT_TRUE(fs::is_empty(site / "out"));

  turn = {};
  EXPECT_EQ(first.wait().status, 0);
  EXPECT_EQ(second.wait().status, 0);
  EXPECT_EQ(report_in("out").size(), 12U);
  expect_whole(report_in("out"));
}

TEST_F(LargeReport, AnExportThatFailsLeavesTheEarlierGrades) {
  // A folder stands where each of these files belongs.
  for (const std::string blocked : {"report.html", "feedback/s00001.txt"}) {
    site.add({{"out/grades.csv", "earlier"}, {"out/" + blocked + "/file", ""}});
    EXPECT_EQ(site.run({"report", "tiny-work", "--of-batch", "--out", "out"}).status, 2) << blocked;
    EXPECT_EQ(read_file(site / "out/grades.csv", kMiB), "earlier") << blocked;
    fs::remove_all(site / "out");
  }
}

TEST_F(LargeReport, IsMadeWithoutAFolderForTemporaryFiles) {
  site.add({{"not-a-folder", ""}});
  fs::permissions(site / "not-a-folder", fs::perms::owner_all);
  const Outcome made =
      site.run({"report", "big", "--out", "out", "--draft"}, {.environment = {{"TMPDIR", site / "not-a-folder"}}});
  ASSERT_EQ(made.status, 0) << made.err;
  expect_whole(report_in("out"));
}

TEST_F(LargeReport, IsTheSameThroughADaemonAndIsAZipOnItsSite) {
  const Outcome local = site.run({"report", "big-work", "--json"});
  EXPECT_EQ(local.json().at("submissions").as_array().size(), kStudents);

  const Served served{site};
  const Outcome remote = site.run({"report", "big-work", "--json", "--out", "out"}, served.as(served.staff));
  EXPECT_TRUE(remote.out == local.out) << remote.err;
  expect_whole(report_in("out"));
  EXPECT_TRUE(served.ask("GET /api/v1/batches/big-work", served.staff).body == local.out);

  http::Request request = request_of("POST /login", "", "key=" + served.staff);
  request.headers.clear();
  const std::string session = split(served.send(request).headers.at("set-cookie"), ';').front();
  request = request_of("GET /assignments/big/download?what=report", "");
  request.headers = {{"cookie", session}};
  const Reply download = served.send(request);
  EXPECT_TRUE(download.headers.at("content-disposition").ends_with("big-report.zip"));
  Tree files;
  Archive archive{download.body};
  while (const auto entry = archive.next()) files[entry->name] = archive.read(kGiB).value();
  expect_whole(files);
}

TEST(LargeSources, ReachTheCourseWholeWithOrWithoutADaemon) {
  Tree work;
  for (unsigned student = 0; student < 4; ++student)
    work["class/" + made_up_id(student) + ".py"] =
        fmt::format("#{}\nprint(sum(map(int, input().split())) + {})\n", std::string(200'000, 'x'), student % 2);
  const Site site{adding_problem("add/", 1), work};
  const auto check = [&](const std::string& name, const Launch& launch) {
    const Strings command{"grade", "class", "--problem", "add", "--name", name};
    const Json graded = site.json(command, launch);
    EXPECT_THAT(rows_of(graded.at("submissions"), {"verdict"}), testing::ElementsAre("AC", "WA", "AC", "WA"));
    EXPECT_EQ(rows_of(site.json(command, launch).at("submissions"), {"id"}), rows_of(graded.at("submissions"), {"id"}));
  };
  const Served served{site};
  check("remote", served.as(served.staff));
  check("local", {});
}

}  // namespace judge::test
