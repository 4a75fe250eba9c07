// What is stored of a hand-in, where the problem takes all of it and not only the program.
#include "tests/end_to_end/common.hpp"
#include "tests/support/archives.hpp"

namespace judge::test {
namespace {

Tree in_folder(const std::string& folder, const Tree& files) {
  Tree inside;
  for (const auto& [name, bytes] : files) inside[folder + name] = bytes;
  return inside;
}

/// `sum` takes a program. `essay` also wants a report, and `stack`, `lab2` and `tool` are projects.
class WholeFolder : public testing::Test {
 protected:
  WholeFolder() {
    site.add(sum_problem("", "sum/"));
    site.add(sum_problem("required: [README.md, report.pdf, .gitignore]\n", "essay/"));
    site.add(sum_problem("build: 'true'\nrun: sh sum.sh\n", "tool/"));
    add_project("stack", {{"stack.c", kRightSum}, {"stack.h", ""}});
    add_project("lab2", {{"queue.c", kRightSum}});
  }

  void add_project(const std::string& id, const Tree& reference) const {
    site.add(sum_problem("build: cc *.c -o sum\nrun: ./sum\nreference: solution/\n", id + "/"));
    site.add(in_folder(id + "/solution/", reference));
  }

  [[nodiscard]] Strings files_of(const std::string& id) const {
    return rows_of(site.json({"show", id, "--source"}).at("files"), {"name"});
  }

  [[nodiscard]] Strings stored_by(Strings arguments) const {
    arguments.insert(arguments.begin(), "submit");
    return files_of(text_of(site.json(arguments).at("id")));
  }

  /// "user problem: files" for each submission of the folder `class`, and "user?" for each student who is flagged.
  Strings graded(const Strings& problems, const Strings& options = {}) {
    Strings arguments{"grade", "class"};
    for (const std::string& problem : problems) append(arguments, {"--problem", problem});
    append(arguments, options);
    batch = site.json(arguments);
    Strings rows;
    for (const Json& submission : batch.at("submissions").as_array())
      rows.push_back(row_of(submission, {"user", "problem"}) + ": " +
                     join(files_of(text_of(submission.at("id"))), " "));
    for (const Json& student : batch.at("students").as_array())
      if (student.at("handed_in") == "unclear") rows.push_back(text_of(student.at("user")) + "?");
    return rows;
  }

  [[nodiscard]] Strings skipped() const { return rows_of(batch.at("skipped"), {"path", "reason"}); }

  Site site;
  Json batch;
  const std::string script = "#!/bin/sh\nread a b; echo $((a + b))\n";
  const Tree untidy{{"Makefile", "all:\n"},
                    {"README.md", "Mine."},
                    {"report.pdf", "%PDF"},
                    {".gitignore", "*.o"},
                    {"NOTES", "No extension."},
                    {"src/sum.c", kRightSum},
                    {"tools/check.sh", script},
                    {"src/sum.o", "object"},
                    {"src/sum.c~", "backup"},
                    {"sum", "\177ELF"},
                    {"on_a_mac", "\xCF\xFA\xED\xFE"},
                    {"catch.hpp", "framework"},
                    {".git/config", ""},
                    {".pytest_cache/README.md", ""},
                    {"out/CMakeCache.txt", ""},
                    {"out/README.md", ""},
                    {"out/huge.c", std::string(2 * kMiB, ' ')},
                    {"env/pyvenv.cfg", ""},
                    {"env/lib/six.py", ""}};
  const Strings tidy{".gitignore", "Makefile", "NOTES", "README.md", "report.pdf", "src/sum.c", "tools/check.sh"};
};

TEST_F(WholeFolder, KeepsAllButWhatToolsMade) {
  site.add(in_folder("hw/", untidy));
  site.add({{"hw.zip", packed("hw.zip", in_folder("hw/", untidy))}, {"hw.tar.gz", packed("hw.tar.gz", untidy)}});
  for (const char* operand : {"hw", "hw.zip", "hw.tar.gz"})
    EXPECT_THAT(stored_by({"essay", operand}), testing::UnorderedElementsAreArray(tidy)) << operand;
  EXPECT_THAT(stored_by({"sum", "hw"}), ElementsAre("sum.c"));
}

TEST_F(WholeFolder, MayHaveNoSourceInAKnownLanguage) {
  site.add({{"a/sum.sh", script}, {"b/report.pdf", "%PDF"}, {"c.zip", packed("c.zip", {{"sum.xyz", "+"}})}});
  EXPECT_THAT(stored_by({"tool", "a"}), ElementsAre("sum.sh"));
  EXPECT_THAT(stored_by({"tool", "c.zip"}), ElementsAre("sum.xyz"));
  EXPECT_THAT(site.refusal({"submit", "tool", "b"}), HasSubstr("no source code"));
}

TEST_F(WholeFolder, KeepsAHiddenFileThatIsNamedAndFollowsALink) {
  site.add({{"hw/.draft/sum.sh", script}, {"hw/README.md", ""}, {"other/notes.txt", ""}});
  EXPECT_THAT(stored_by({"tool", "hw/.draft/sum.sh", "hw/README.md"}), ElementsAre(".draft/sum.sh", "README.md"));
  fs::create_symlink(site / "hw/.draft/sum.sh", site / "other/sum.sh");
  EXPECT_THAT(stored_by({"tool", "other"}), ElementsAre("notes.txt", "sum.sh"));
}

TEST_F(WholeFolder, KeepsTheFolderOfAPackageThatTheProblemNames) {
  add_project("shapes", {{"geo/area.py", ""}, {"sum.c", kRightSum}});
  site.add({{"hw/geo/area.py", ""}, {"hw/geo/__init__.py", ""}});
  for (const char* operand : {"hw", "hw/geo"})
    EXPECT_THAT(stored_by({"shapes", operand}), ElementsAre("geo/__init__.py", "geo/area.py")) << operand;
}

TEST_F(WholeFolder, LosesItsLargestSpareFilesFirstAndSaysSo) {
  site.add(in_folder("hw/", {{"sum.c", kRightSum},
                             {"report.pdf", std::string(600 * kKiB, 'r')},
                             {"large.txt", std::string(300 * kKiB, 'l')},
                             {"small.txt", std::string(200 * kKiB, 's')},
                             {"film.mp4", std::string(2 * kMiB, 'f')}}));
  EXPECT_THAT(site.run({"submit", "essay", "hw"}).err,
              HasSubstr("left out film.mp4, large.txt: a submission has room"));
  EXPECT_THAT(files_of("1"), ElementsAre("report.pdf", "small.txt", "sum.c"));

  for (size_t i = 0; i < 120; ++i) site.add({{"many/data/" + std::to_string(i), std::string(i, 'd')}});
  site.add({{"many/sum.sh", script + std::string(500, '#')}});
  EXPECT_THAT(stored_by({"tool", "many"}), AllOf(testing::SizeIs(100), IsSupersetOf({"sum.sh", "data/98"})));
}

TEST_F(WholeFolder, IsRefusedIfWhatMustStayDoesNotFit) {
  site.add(in_folder("class/ada/", {{"sum.c", kRightSum}, {"report.pdf", std::string(2 * kMiB, 'r')}}));
  site.add(in_folder("class/bob/", {{"sum.c", kRightSum}, {"README.md", ""}}));
  EXPECT_THAT(site.refusal({"submit", "essay", "class/ada"}), HasSubstr("report.pdf cannot be left out"));
  EXPECT_THAT(graded({"essay"}), ElementsAre("bob essay: README.md sum.c", "ada?"));
  EXPECT_THAT(skipped(), Each(HasSubstr("report.pdf cannot be left out")));
}

TEST_F(WholeFolder, OpensArchivesOfWorkButNotOfDataOrOfItself) {
  const std::string own_copy = packed("a.zip", {{"hw/sum.sh", script}});
  site.add(
      in_folder("hw/", {{"sum.sh", script}, {"hw.zip", own_copy}, {"data.zip", packed("a.zip", {{"a.csv", ""}})}}));
  EXPECT_THAT(stored_by({"tool", "hw"}), ElementsAre("data.zip", "sum.sh"));

  site.add({{"v1.zip", packed("a.zip", {{"sum.sh", "1"}})}, {"v2.zip", packed("a.zip", {{"sum.sh", "2"}})}});
  EXPECT_THAT(site.refusal({"submit", "tool", "v1.zip", "v2.zip"}), HasSubstr("two versions of one file"));
  site.add({{"cut.zip", own_copy.substr(0, 60)}});
  EXPECT_THAT(site.refusal({"submit", "tool", "cut.zip"}), HasSubstr("cut.zip: "));
}

TEST_F(WholeFolder, IsTheSameInAClassAsWhenItIsSubmitted) {
  site.add(in_folder("class/ada/", untidy));
  site.add({{"class/bob.zip", packed("bob.zip", in_folder("project/", untidy))}});
  EXPECT_THAT(graded({"essay"}), ElementsAre(StartsWith("ada"), StartsWith("bob")));
  for (const char* id : {"1", "2"}) EXPECT_THAT(files_of(id), testing::UnorderedElementsAreArray(tidy));
  EXPECT_THAT(skipped(), AllOf(Contains("ada/sum a compiler made it"), Not(Contains(StartsWith("ada/.gitignore")))));
}

TEST_F(WholeFolder, IsWorkWithOnlyAHeaderOrAScriptButNotWithOnlyAPdf) {
  site.add(in_folder("class/", {{"ada/stack.h", ""},
                                {"bob.sh", script},
                                {"cy/report.pdf", "%PDF"},
                                {"dee/one.c", kRightSum},
                                {"dee/sum.c", kOverflowingSum},
                                {"eve/go", script}}));
  EXPECT_THAT(graded({"stack"}),
              ElementsAre("ada stack: stack.h", "bob stack: bob.sh", "dee stack: one.c sum.c", "eve stack: go", "cy?"));
  EXPECT_THAT(skipped(), ElementsAre("cy/report.pdf it is not source code in a known language"));
}

TEST_F(WholeFolder, GetsBackTheNamesThatCanvasChanged) {
  site.add(in_folder("class/amesada_LATE_1_", {{"10_Makefile-1", "all: util.o part-1.o"},
                                               {"11_stack.c", "old"},
                                               {"12_stack-1.c", "#include \"list.h\""},
                                               {"13_list-2.h", ""},
                                               {"14_util-1.c", ""},
                                               {"15_part-1.c", ""},
                                               {"16_README-1.md", ""},
                                               {"17_data-1.txt", ""}}));
  site.add(in_folder("class/bestbob_2_", {{"20_hw.zip", packed("a.zip", {{"stack.c", "old"}})},
                                          {"21_hw-1.zip", packed("a.zip", {{"stack.c", ""}, {"Makefile", ""}})},
                                          {"22_report.pdf", "%PDF"},
                                          {"text.html", "<p>Sorry.</p>"}}));
  EXPECT_THAT(graded({"stack"}), ElementsAre("1 stack: Makefile stack.c list.h util.c part-1.c README.md data-1.txt",
                                             "2 stack: Makefile stack.c report.pdf"));
  EXPECT_THAT(skipped(), Contains("amesada_LATE_1_11_stack.c a later upload replaces it"));
  EXPECT_EQ(batch.at("submissions").at(0).at("late"), true);
}

TEST_F(WholeFolder, ComesFromMoodle) {
  site.add(
      in_folder("class/Ada Ames_7_assignsubmission_",
                {{"file/sum.sh", script}, {"file/README.md", ""}, {"onlinetext/onlinetext.html", "<p>Done.</p>"}}));
  EXPECT_THAT(graded({"tool"}), ElementsAre("Ada Ames tool: README.md sum.sh"));
}

TEST_F(WholeFolder, OfOneAttemptCounts) {
  site.add({{"class/HW_ada_attempt_2020-01-01-09-00-00_sum.sh", script},
            {"class/HW_ada_attempt_2020-01-01-09-00-00_first.txt", ""},
            {"class/HW_ada_attempt_2020-01-02-09-00-00_sum.sh", script},
            {"class/HW_bob_attempt_2020-01-01-09-00-00_sum.sh", script},
            {"class/HW_bob_attempt_2020-01-02-09-00-00_sorry.pdf", "%PDF"}});
  EXPECT_THAT(graded({"tool"}), ElementsAre("ada tool: sum.sh", "bob tool: sum.sh", "bob?"));
  EXPECT_THAT(graded({"tool"}, {"--attempt", "first"}), ElementsAre("ada tool: first.txt sum.sh", "bob tool: sum.sh"));
}

TEST_F(WholeFolder, IsOneRepositoryWhateverFoldersItHas) {
  const Tree repository{{".git/HEAD", ""},        {".github/workflows/classroom.yml", ""},
                        {"Makefile", ""},         {"src/stack.c", ""},
                        {"include/stack.h", ""},  {"examples/a.c", kRightSum},
                        {"tools/b.c", kRightSum}, {"tests/case_1_1_in.txt", ""}};
  const std::string files = " stack: Makefile examples/a.c include/stack.h src/stack.c tests/case_1_1_in.txt tools/b.c";
  site.add(in_folder("class/hw-submissions/hw-ada/", repository));
  EXPECT_THAT(graded({"stack"}), ElementsAre("ada" + files));
  site.add(in_folder("class/hw-submissions/hw-bob/", repository));
  EXPECT_THAT(graded({"stack"}), ElementsAre("ada" + files, "bob" + files));
}

TEST_F(WholeFolder, IsNoCourseSitesDownloadForTheNamesOfItsTests) {
  for (const std::string number : {"1", "2"})
    site.add(
        in_folder("class/s" + number + "/", {{"Makefile", ""}, {"sum", script}, {"tests/t_" + number + "_1_in", ""}}));
  EXPECT_THAT(graded({"tool"}), ElementsAre(StartsWith("s1 tool"), StartsWith("s2 tool")));
}

TEST_F(WholeFolder, LeavesTheFoldersOfOtherProblemsAlone) {
  site.add({{"sum.c", kRightSum}});
  site.run({"submit", "sum", "sum.c"});
  site.add(in_folder("class/", {{"ada/stack/a.c", ""}, {"ada/sum/b.c", ""}, {"bob/a.c", ""}, {"bob/sum/b.c", ""}}));
  EXPECT_THAT(graded({"stack"}), ElementsAre("ada stack: a.c", "bob stack: a.c sum/b.c"));
}

TEST_F(WholeFolder, IsSharedOutAmongProblemsOfBothKinds) {
  site.add(in_folder("class/ada/", {{"stack/Makefile", ""},
                                    {"stack/sum.c", ""},
                                    {"stack/stack.c", ""},
                                    {"lab2/a.c", ""},
                                    {"sum.c", kRightSum},
                                    {"README.md", ""}}));
  site.add(in_folder("class/bob/", {{"Makefile", ""}, {"stack.c", ""}, {"queue.c", ""}, {"sum.c", kRightSum}}));
  site.add(in_folder("class/cy/", {{"one/Makefile", ""},
                                   {"one/src/stack.c", ""},
                                   {"one/lib/util.c", ""},
                                   {"two/Makefile", ""},
                                   {"two/queue.c", ""}}));
  site.add({{"class/dee/stack.zip", packed("a.zip", {{"stack.c", ""}, {"sum.c", kRightSum}})}});
  EXPECT_THAT(
      graded({"stack", "lab2", "sum"}),
      UnorderedElementsAre("ada stack: README.md stack/Makefile stack/stack.c stack/sum.c",
                           "ada lab2: README.md lab2/a.c", "ada sum: sum.c", "bob stack: Makefile stack.c",
                           "bob lab2: Makefile queue.c", "bob sum: sum.c", "cy stack: Makefile lib/util.c src/stack.c",
                           "cy lab2: Makefile queue.c", "dee stack: stack.c sum.c", "dee sum: sum.c"));
  EXPECT_THAT(skipped(), IsEmpty());
}

TEST_F(WholeFolder, ThatNamesNoProblemIsFlaggedUntilItIsMapped) {
  site.add(in_folder("class/", {{"ada/one/stack.c", ""},
                                {"ada/two/go.sh", script},
                                {"bob/stack.c", ""},
                                {"bob/answer.c", kRightSum},
                                {"cy/stack.c", ""},
                                {"cy/main.c", "#include \"stack.h\"\nint main() {}"}}));
  EXPECT_THAT(graded({"stack", "tool"}), ElementsAre("ada stack: stack.c", "bob stack: answer.c stack.c",
                                                     "cy stack: main.c stack.c", "ada?", "bob?"));
  EXPECT_THAT(graded({"stack", "tool"}, {"--map", "two/*=tool", "--map", "answer.c=tool"}),
              UnorderedElementsAre("ada stack: stack.c", "ada tool: go.sh", "bob stack: stack.c", "bob tool: answer.c",
                                   "cy stack: main.c stack.c"));
}

TEST_F(WholeFolder, IsFoundWithoutAChosenProblemOnlyByAllOfItsSources) {
  site.add(in_folder("class/",
                     {{"ada/queue.c", ""}, {"ada/Makefile", ""}, {"bob/sum.c", kRightSum}, {"bob/README.md", ""}}));
  graded({"lab2", "sum"});  // The course has them from now on.
  EXPECT_THAT(graded({}), ElementsAre("ada lab2: Makefile queue.c", "bob sum: sum.c"));
}

TEST_F(WholeFolder, IsStoredOnceAndADownloadOfOtherScriptsIsAnotherBatch) {
  site.add({{"class/ada/sum.sh", script}, {"class/bob/sum.sh", script}});
  graded({"tool"});
  site.add({{"class/ada/program", "\177ELF"}});
  graded({"tool"});
  EXPECT_THAT(rows_of(batch.at("submissions"), {"id", "batch"}), ElementsAre("1 class", "2 class"));
  site.add({{"class/ada/sum.sh", script + "# Better."}});
  graded({"tool"});
  EXPECT_THAT(rows_of(batch.at("submissions"), {"batch"}), Each("class-2"));
}

TEST_F(WholeFolder, IsNotSimilarForTheTeachersFiles) {
  const std::string given =
      "int check(int* a, int n) { int bad = 0; for (int i = 1; i < n; ++i) if (a[i - 1] > a[i]) bad += i * 2;\n"
      "  while (bad > n) { bad = bad / 3 + a[0] % 7; n = n - 1; } return bad ? -1 : n; }\n";
  site.add(sum_problem("required: [README.md]\nfiles: [check.c]\n", "given/"));
  site.add({{"given/check.c", given}});
  site.add(in_folder("class/", {{"ada/check.c", given}, {"ada/a.c", ""}, {"bob/check.c", given}, {"bob/b.c", ""}}));
  graded({"given"});
  EXPECT_THAT(rows_of(site.json({"similar", "--problem", "given"}).at("pairs"), {"problem"}), IsEmpty());
  graded({"essay"});
  EXPECT_THAT(rows_of(site.json({"similar", "--problem", "essay"}).at("pairs"), {"problem"}), ElementsAre("essay"));
}

}  // namespace
}  // namespace judge::test
