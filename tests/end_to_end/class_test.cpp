#include <fmt/core.h>

#include "tests/end_to_end/common.hpp"
#include "tests/support/archives.hpp"
#include "tests/support/programs.hpp"

namespace judge::test {
namespace {

class Class : public testing::Test {
 protected:
  struct Pupil {
    std::string id, name, login, source;
  };

  /// `pattern` is a path with {0} id, {1} name, {2} login and {3} a number.
  [[nodiscard]] Tree laid_out(const std::string& pattern, int first_number = 70) const {
    Tree files;
    for (const Pupil& pupil : pupils)
      files[fmt::format(fmt::runtime(pattern), pupil.id, pupil.name, pupil.login, first_number++)] = pupil.source;
    return files;
  }
  Outcome grade_zip(const Tree& files, const Strings& more = {}, const std::string& name = "submissions.zip") const {
    site.add({{name, packed(name, files)}});
    Strings arguments{"grade", name, "--problem", "sum"};
    append(arguments, more);
    return site.run(arguments);
  }
  [[nodiscard]] std::string file(const std::string& name) const { return read_file(site / name, kGiB); }
  [[nodiscard]] size_t stored() const { return site.json({"verdicts"}).at("submissions").as_array().size(); }

  std::vector<Pupil> pupils{{"s1", "Jane Doe", "doejane", kRightSum},
                            {"s2", "李明", "li-ming", kOverflowingSum},
                            {"s3", "=Rick Roe", "roerick", "no C"}};
  const Site site{sum_with_solutions(),
                  {{"roster.csv",
                    "Student ID,Name,Username,ID\ns1,Jane Doe,doejane,70\ns2,李明,li-ming,71\ns3,=Rick "
                    "Roe,roerick,72\ns4,Al Absent,al,73\n"}}};
};

TEST_F(Class, PackedInEachLayoutGetsTheSameGrades) {
  std::string metadata;
  for (int number = 70; const Pupil& pupil : pupils)
    metadata += fmt::format(
        "submission_{}:\n  :submitters:\n  - :name: '{}'\n    :sid: {}\n  :created_at: 2027-01-10 09:00:00.000000000 "
        "-08:00\n",
        number++, pupil.name, pupil.id);
  const std::vector<std::tuple<std::string, std::string, Tree>> layouts{
      {"canvas.zip", "{1}_{3}_9{3}_main.c", {}},
      {"moodle.zip", "{1}_5{3}_assignsubmission_file/src/main.c", {}},
      {"old moodle.zip", "{1}_6{3}_assignsubmission_file_/main.c", {}},
      {"flat moodle.zip", "{1}_7{3}_assignsubmission_file_main.c", {}},
      {"blackboard.zip", "Week_1_{2}_attempt_2027-01-10-09-00-00_main.c", {}},
      {"gradescope.zip",
       "assignment_1_export/submission_{3}/main.c",
       {{"assignment_1_export/submission_metadata.yml", metadata}}},
      {"clones.tar.gz", "hw-1-submissions/hw-1-{2}/main.c", {{"hw-1-submissions/hw-1-doejane/.git/HEAD", ""}}},
      {"lemon.7z", "day1/source/{0}/sum/sum.c", {{"day1/day1.cdf", ""}, {"day1/data/sum/check.cpp", "int main() {}"}}},
      {"plain.zip", "week/{1}.c", {}}};
  for (const auto& [name, pattern, extra] : layouts) {
    Tree files;
    for (const auto& [path, source] : laid_out(pattern))
      files[name == "canvas.zip" ? lower(replace_all(path, " ", "")) : path] = source;
    files.insert(extra.begin(), extra.end());
    const Outcome outcome = grade_zip(files, {"--roster", "roster.csv", "--out", name + ".out"}, name);
    EXPECT_THAT(outcome.out, HasSubstr("Handed in nothing:\n  Al Absent (s4)")) << name << outcome;
    EXPECT_EQ(file(name + ".out/grades.csv"),
              "\xEF\xBB\xBFstudent,id,sum,total\r\n'=Rick Roe,s3,0,0\r\nAl Absent,s4,,0\r\nJane "
              "Doe,s1,100,100\r\n李明,s2,66.67,66.67\r\n")
        << name;
  }
}

TEST_F(Class, ADryRunStoresNothingAndLateFilesAddOnlyThemselves) {
  const Tree files = laid_out("{1}_{3}_assignsubmission_file/main.c");
  EXPECT_THAT(grade_zip(files, {"--dry-run"}).out,
              ContainsRegex("Jane Doe +sum +c +Jane Doe_70_assignsubmission_file/main.c"));
  EXPECT_EQ(stored(), 0U);
  grade_zip(files, {"--name", "hw"});
  EXPECT_THAT(rows_of(grade_zip({{"Late Comer_80_assignsubmission_file/a.c", kRightSum}}, {"--name", "hw", "--json"})
                          .json()
                          .at("submissions"),
                      {"user"}),
              UnorderedElementsAre("Jane Doe", "李明", "=Rick Roe", "Late Comer"));
  EXPECT_THAT(rows_of(grade_zip(files, {"--name", "hw", "--roster", "roster.csv", "--json"}).json().at("students"),
                      {"user", "handed_in"}),
              UnorderedElementsAre("s1 work", "s2 work", "s3 work", "s4 nothing", "Late Comer work"));
  EXPECT_EQ(stored(), 4U);

  const Json next_week = grade_zip(laid_out("{1}_{3}_assignsubmission_file/main.c", 170), {"--json"}).json();
  EXPECT_EQ(next_week.at("batch"), "submissions");
  EXPECT_EQ(stored(), 7U);
}

TEST_F(Class, ADoubtfulMatchIsLeftToAMerge) {
  const Tree files{{"Albert Absent_9_assignsubmission_file/a.c", kRightSum}};
  EXPECT_THAT(grade_zip(files, {"--roster", "roster.csv"}).out, HasSubstr("Albert Absent may be s4"));
  ASSERT_EQ(site.run({"user", "merge", "Albert Absent", "s4"}).status, 0);
  for (const Outcome& outcome : {site.run({"report", "submissions"}), grade_zip(files, {"--roster", "roster.csv"})}) {
    EXPECT_THAT(squeezed_lines(outcome.out), Contains("Al Absent (s4) AC 100 100"));
    EXPECT_THAT(outcome.out, Not(HasSubstr("Albert")));
  }
  EXPECT_EQ(stored(), 1U);
}

TEST_F(Class, TheBestAttemptCountsOnRequest) {
  const Tree files{{"hw_ada_attempt_2027-01-10-09-00-00_a.c", kRightSum},
                   {"hw_ada_attempt_2027-01-11-09-00-00_a.c", kOverflowingSum}};
  EXPECT_THAT(grade_zip(files, {"--attempt", "best"}).out, HasSubstr("AC"));
  EXPECT_THAT(grade_zip(files).out, HasSubstr("WA"));
}

TEST_F(Class, TheGradebookIsCheckedFirstAndFeedbackKeepsHiddenTestsHidden) {
  const Tree files = laid_out("{2}_{3}_1_a.c");
  site.add({{"book.csv", "Student,ID,Section,HW (5)\nPoints Possible,,,30\n\"Doe, Jane\",70,,\nLi,71,,\nRoe,72,,\n"}});
  EXPECT_EQ(grade_zip(files, {"--out", "out", "--gradebook", "book.csv", "--column", "Quiz"}).status, 2);
  EXPECT_EQ(stored(), 0U);
  grade_zip(files);
  ASSERT_EQ(site.run({"report", "submissions", "--out", "out", "--gradebook", "book.csv", "--column", "HW"}).status, 0);
  EXPECT_EQ(file("out/gradebook.csv"),
            "Student,ID,Section,HW (5)\nPoints Possible,,,30\n\"Doe, Jane\",70,,30\nLi,71,,20\nRoe,72,,0\n");
  EXPECT_THAT(file("out/feedback/71.txt"), AllOf(HasSubstr("Wrong answer, 66.67 of 100"), Not(HasSubstr("4000000001")),
                                                 Not(HasSubstr("294967295"))));
  EXPECT_THAT(file("out/feedback/72.txt"), HasSubstr("error"));
  EXPECT_THAT(file("out/report.html"), HasSubstr("4000000001"));
}

TEST_F(Class, AJudgeErrorIsBlankAndFlagged) {
  site.add({{"class/ada.c", kSleepingSum}});
  Process command = site.start({"grade", "class", "--problem", "sum", "--out", "out"});
  signal_guests_to_the_end(command, SIGKILL);
  EXPECT_THAT(file("out/grades.csv"), HasSubstr("total,notes\r\nada,ada,,,\"sum: JE"));
}

TEST_F(Class, TheReportSortsInABrowserAndStudentsTextStaysText) {
  const std::string markup = "<img src=x onerror=document.title=`pwned`>";
  pupils = {{"", "a", "", random_program(1) + "//</pre></script>" + markup},
            {"", "b", "", random_program(1, true)},
            {"", "c" + markup, "", kOverflowingSum},
            {"", "d", "", kOverflowingSum + std::string{"\n"}},
            {"", "e", "", "#error " + markup}};
  grade_zip(laid_out("{1}.c"), {"--out", "out"});
  const std::string probe = R"(<script>document.querySelectorAll("#grades button")[2].click();
    const texts = (selector) => [...document.querySelectorAll(selector)].map((e) => e.textContent.trim()[0]).join("");
    document.body.textContent = ["order", texts("#grades tbody th"), "mistake", texts(".mistake a"), "pairs", texts(".pair h3"),
                                 "images", document.images.length].join(" ");</script>)";
  site.add({{"probe.html", file("out/report.html") + probe}});
  Strings browser = words_of(
      "/usr/bin/chromium --headless --disable-gpu --no-first-run --disable-background-networking "
      "--disable-component-update --disable-sync --dump-dom");
  append(browser, {"--user-data-dir=" + (site / "profile").string(), "file://" + (site / "probe.html").string()});
  if (::geteuid() == 0) browser.emplace_back("--no-sandbox");
  EXPECT_THAT(Process(browser, site / "", {.environment = {{"HOME", site.home()}}}).wait().out,
              AllOf(HasSubstr("order ecdab mistake cd pairs ab"), HasSubstr("images 0"), Not(HasSubstr("pwned"))));
  EXPECT_THAT(site.run({"similar", "--user", "b"}).out, ContainsRegex("100% +sum +b .*helper_3.*long f3"));
}

}  // namespace
}  // namespace judge::test
