// A solution's files mean the same on the site and through a daemon as they do in a local command.

#include "judge/files/archive.hpp"
#include "tests/daemon/daemon.hpp"
#include "tests/support/archives.hpp"
#include "tests/support/task_problems.hpp"

namespace judge::test {
namespace {

class SolutionUpload : public Daemon {
 protected:
  [[nodiscard]] std::string cookie_for(const std::string& key) const {
    http::Request request = request_of("POST /login", "", "key=" + key);
    request.headers.clear();
    return split(served.send(request).headers.at("set-cookie"), ';').front();
  }

  [[nodiscard]] std::string page_at(const std::string& path) const {
    http::Request request = request_of("GET " + path, "");
    request.headers = {{"cookie", cookie}, {"accept", "text/html"}};
    return served.send(request).body;
  }

  /// Sends a form, by default the one under the problem's statement. Fields whose names have a dot are files.
  Reply upload(Tree fields, const std::string& path = "/problems/sum", const std::string& file_field = "file") {
    const std::string page = page_at("/");
    constexpr std::string_view kBefore = R"(name="token" value=")";
    fields.insert({{"token", page.substr(page.find(kBefore) + kBefore.size(), 64)}, {"language", "cpp"}});

    std::string body;
    for (const auto& [name, value] : fields)
      body.append("--edge\r\nContent-Disposition: form-data; name=\"")
          .append(has(name, ".") ? file_field + "\"; filename=\"" : "")
          .append(name)
          .append("\"\r\n\r\n")
          .append(value)
          .append("\r\n");
    http::Request request = request_of("POST " + path, "", body + "--edge--\r\n");
    request.headers = {{"cookie", cookie}, {"content-type", "multipart/form-data; boundary=edge"}};
    return served.send(request);
  }

  std::string cookie = cookie_for(ada);
  const Tree project{{"hw.cpp",
                      "#include <stdio.h>\nextern \"C\" long add(long, long);\n"
                      R"(int main() { long a, b; scanf("%ld %ld", &a, &b); printf("%ld\n", add(a, b)); })"},
                     {"add.c", "long add(long a, long b) { return a + b; }"},
                     {"test_hw.py", "import unittest\nunittest.main()"}};
};

TEST_F(SolutionUpload, ASecondaryLanguageCountsIfItIsPastedOrThereIsNoOtherCode) {
  const std::string in_bash = "read -r a b\necho $((a + b))\n";
  const auto outcome_of = [&](const Tree& fields) {
    const std::string page = upload(fields).headers["location"];
    return row_of(served.ask("GET /api/v1" + page + "?wait=100", ada).json(), {"language", "verdict"});
  };
  EXPECT_EQ(outcome_of({{"language", "bash"}, {"source", in_bash}}), "bash AC");
  EXPECT_EQ(outcome_of({{"work.zip", packed("work.zip", {{"w/adder.sh", in_bash}, {"w/notes.pdf", "words"}})}}),
            "bash AC");
  EXPECT_EQ(outcome_of({{"language", "bash"}, {"a.c", kRightSum}, {"run.sh", "gcc a.c"}}), "c AC");
  EXPECT_THAT(page_at("/problems/sum"), AllOf(HasSubstr(R"(value="bash")"), Not(HasSubstr(R"(value="sql")"))));

  site.add({{"work/sum.sh", "gcc a.c"},
            {"work/a.c", kRightSum},
            {"scripts/a.pl", "print eval join '+', split ' ', <>"},
            {"scripts/run.sh", "perl a.pl"}});
  const Launch remotely = served.as(ada);
  EXPECT_EQ(row_of(site.json({"submit", "sum", "work"}, remotely), {"language", "verdict"}), "c AC");
  EXPECT_EQ(row_of(site.json({"submit", "sum", "scripts"}, remotely), {"language", "verdict"}), "perl AC");
}

class AnswersUpload : public SolutionUpload {
 protected:
  void SetUp() override {
    site.add(eleven_problem());
    ASSERT_TRUE(eventually([&] { return served.ask("GET /api/v1/problems/eleven", ada).status == 200; }));
  }

  [[nodiscard]] Json judged_as_ada(int id) const {
    return served.ask("GET /api/v1/submissions/" + std::to_string(id) + "?wait=100", ada).json();
  }
};

TEST_F(AnswersUpload, ThePageOffersTheInputsAndAFormForFiles) {
  EXPECT_THAT(page_at("/problems/eleven"),
              AllOf(HasSubstr("/problems/eleven/files/inputs.zip"), HasSubstr("1.out, 2.out, 3.out, 4.out"),
                    HasSubstr("Input of sample"), Not(HasSubstr("<textarea"))));
  const std::string zip = page_at("/problems/eleven/files/inputs.zip");
  EXPECT_EQ(served.ask("GET /api/v1/problems/eleven/files/inputs.zip", ada).body, zip);
  Tree files;
  Archive archive{zip};
  while (const auto entry = archive.next()) files[entry->name] = archive.read(kKiB).value();
  EXPECT_EQ(files, (Tree{{"1.in", "1\n"}, {"2.in", "2\n"}, {"3.in", "3\n"}, {"4.in", "4\n"}}));
  EXPECT_EQ(served.ask("GET /api/v1/problems/sum/files/inputs.zip", ada).status, 404U);
}

TEST_F(AnswersUpload, AStudentLearnsWhichFileIsMissingButNoAnswer) {
  const Tree files{{"1.out", "11"}, {"more.zip", packed("more.zip", {{"2.out", "wrong"}, {"7.out", ""}})}};
  EXPECT_EQ(upload(files, "/problems/eleven").headers.at("location"), "/submissions/1");
  const Json submission = judged_as_ada(1);
  EXPECT_EQ(submission.at("score"), 25);
  EXPECT_THAT(keys_of(submission.at("tests").at(1)), AllOf(Not(Contains("difference")), Not(Contains("message"))));
  EXPECT_THAT(page_at("/submissions/1"),
              AllOf(HasSubstr("has no file 3.out"), HasSubstr("7.out: it is named after no test")));
  EXPECT_THAT(upload({}, "/problems/eleven").body, AllOf(HasSubstr("choose 1.out"), Not(HasSubstr("<textarea"))));
  EXPECT_THAT(upload(files, "/problems/eleven/trial").body, HasSubstr("no program to try"));
}

TEST_F(AnswersUpload, TheApiWarnsOfAFileForNoTest) {
  const Reply reply = served.ask(
      "POST /api/v1/submissions?wait=100", ada,
      R"({"problem": "eleven", "files": [{"name": "3.txt", "base64": "MzM="}, {"name": "three.txt", "base64": "MzM="}]})");
  EXPECT_EQ(row_of(reply.json(), {"language", "score"}), "output-only 25") << reply.body;
  EXPECT_THAT(reply.body, HasSubstr("left out three.txt"));
  EXPECT_EQ(served.ask("POST /api/v1/submissions", ada, submission_body("eleven", kRightSum)).status, 400U);
}

TEST_F(AnswersUpload, ACommandSendsMoreThanFitsInARequestAndThePageShowsItsStart) {
  site.add({{"4.out", "44" + std::string(6 * kMiB, '\n')}});
  EXPECT_EQ(site.json({"submit", "eleven", "4.out"}, served.as(ada)).at("score"), 25);
  const std::string page = page_at("/submissions/1");
  EXPECT_LT(page.size(), 100 * kKiB);
  EXPECT_THAT(page, HasSubstr("This is the start of its"));
}

TEST_F(SolutionUpload, IsTriedOnAllPassesOfASampleAndOnceOnAnInput) {
  site.add(relay_problem());
  ASSERT_TRUE(eventually([&] { return served.ask("GET /api/v1/problems/relay", ada).status == 200; }));
  EXPECT_THAT(page_at("/problems/relay"), HasSubstr("Run up to 2 times"));
  EXPECT_THAT(upload({{"a.c", relay_solution("putchar('x');")}}, "/problems/relay/trial").body, HasSubstr("in pass 2"));
  EXPECT_THAT(upload({{"a.c", relay_solution()}, {"input", "send 6"}}, "/problems/relay/trial?on=input").body,
              AllOf(HasSubstr("It ran to its end"), HasSubstr("xxxxxx")));
}

TEST_F(SolutionUpload, HasItsProgramChosen) {
  ASSERT_EQ(upload(project).status, 303U);
  EXPECT_EQ(served.ask("GET /api/v1/submissions/1?wait=100", ada).json().at("verdict"), "AC");
  for (const auto& [name, bytes] : project) site.add({{"hw/" + name, bytes}});
  EXPECT_EQ(site.json({"submit", "sum", "hw"}, served.as(ada)).at("verdict"), "AC");
}

TEST_F(SolutionUpload, IsReadInTheEncodingThatIsNamedBesideIt) {
  const std::string source = "assert '\xC4' == '\\u0414'\nprint(sum(map(int, input().split())))";
  EXPECT_THAT(upload({{"a.py", source}, {"encoding", "klingon"}}).body, HasSubstr("there is no encoding"));
  ASSERT_EQ(upload({{"a.py", source}, {"encoding", "cp1251"}}).status, 303U);
  EXPECT_EQ(served.ask("GET /api/v1/submissions/1?wait=100", ada).json().at("verdict"), "AC");
}

TEST_F(SolutionUpload, IsTheSameInAZipOrAFolderWithClutter) {
  Tree folder{{"__MACOSX/hw/._hw.cpp", "junk"}, {"hw/.vscode/old.cpp", kOverflowingSum}, {"hw/.DS_Store", "junk"}};
  for (const auto& [name, bytes] : project) folder["hw/" + name] = bytes;
  ASSERT_EQ(upload({{"hw.zip", packed("hw.zip", folder)}}).status, 303U);
  ASSERT_EQ(upload(folder).status, 303U);
  ASSERT_EQ(upload({{"lib.zip", packed("lib.zip", {{"add.c", project.at("add.c")}})}, {"hw.cpp", project.at("hw.cpp")}})
                .status,
            303U);
  site.add(folder);
  site.run({"submit", "sum", "hw"}, served.as(ada));
  for (const std::string id : {"1", "2", "3", "4"}) {
    const Json submission = served.ask("GET /api/v1/submissions/" + id + "?wait=100&source=1", ada).json();
    EXPECT_EQ(submission.at("verdict"), "AC") << id;
    EXPECT_THAT(rows_of(submission.at("files"), {"name"}), testing::UnorderedElementsAre("add.c", "hw.cpp")) << id;
  }
}

TEST_F(SolutionUpload, TellsWhichFilesOfAZipAreLeftOut) {
  const Tree folder{{"hw/a.py", "print(open('data.txt').read())"},
                    {"hw/data.txt", "42"},
                    {"hw/notes.txt", "Mine."},
                    {"hw/report.pdf", "%PDF"},
                    {"__MACOSX/hw/._a.py", "junk"}};
  ASSERT_EQ(upload({{"hw.zip", packed("hw.zip", folder)}}).status, 303U);
  EXPECT_THAT(page_at("/submissions/1"), testing::ContainsRegex("left out [^ ]*notes.txt, [^ ]*report.pdf: only"));
}

TEST_F(SolutionUpload, HasBothItsTextAndItsFiles) {
  ASSERT_EQ(upload({{"source", project.at("hw.cpp")}, {"add.c", project.at("add.c")}}).status, 303U);
  ASSERT_EQ(upload({{"source", project.at("add.c")}, {"language", "c"}, {"hw.cpp", project.at("hw.cpp")}}).status,
            303U);
  ASSERT_EQ(upload({{"source", kRightSum}, {"the_same.cpp", kRightSum}}).status, 303U);
  for (const std::string id : {"1", "2", "3"})
    EXPECT_EQ(served.ask("GET /api/v1/submissions/" + id + "?wait=100", ada).json().at("verdict"), "AC") << id;
}

TEST_F(SolutionUpload, ThatIsUnclearOrUnreadableUsesNoAttempt) {
  const std::string python = "print(sum(map(int, input().split())))";
  const std::string zip = packed("hw.zip", {{"a.c", kRightSum}});
  const std::vector<std::pair<Tree, std::string>> refusals{
      {{{"source", kOverflowingSum}, {"a.cpp", kRightSum}}, "the code in the editor and a.cpp are two solutions"},
      {{{"source", kOverflowingSum}, {"sum.cpp", kRightSum}}, "the code in the editor and sum.cpp are two solutions"},
      {{{"source", kOverflowingSum}, {"solution.cpp", kRightSum}}, "and solution.cpp are two solutions"},
      {{{"source", kOverflowingSum}, {"main.py", python}}, "and main.py are two solutions"},
      {{{"source", kOverflowingSum}, {"hw.zip", zip}}, "and a.c are two solutions"},
      {{{"a.c", kRightSum}, {"b.c", kOverflowingSum}}, "a.c and b.c are two programs"},
      {{{"a.c", kOverflowingSum}, {"hw.zip", zip}}, "two versions of a.c"},
      {{{"hw.zip", packed("hw.zip", {{"notes.txt", "Mine."}})}}, "no source code in hw.zip"},
      {{{"hw.zip", zip.substr(0, zip.size() / 3)}}, "hw.zip: "},
      {{{"a.doc", kRightSum}}, "cannot tell the language of a.doc"}};
  for (const auto& [form, why] : refusals) EXPECT_THAT(upload(form).body, HasSubstr(why));
  EXPECT_EQ(served.ask("GET /api/v1/submissions/1", ada).status, 404U);

  ASSERT_EQ(upload({{"sum.c", kRightSum}, {"old.c", kOverflowingSum}}).status, 303U);
  EXPECT_THAT(page_at("/submissions/1"), HasSubstr("old.c is not judged: sum.c is graded instead"));
}

/// `essay` wants a README beside the program, and `lab` is a project.
class FolderUpload : public SolutionUpload {
 protected:
  FolderUpload() {
    site.add(sum_problem("required: [README.md]\n", "essay/"));
    site.add(sum_problem("build: c++ adder.cpp -o adder\nrun: ./adder\nreference: solution/\n", "lab/"));
    site.add({{"lab/solution/adder.cpp", kRightSum}, {"lab/solution/adder.h", ""}});
    served.restart();
  }

  [[nodiscard]] Strings files_of(const std::string& id) const {
    return rows_of(served.ask("GET /api/v1/submissions/" + id + "?source=1", ada).json().at("files"), {"name"});
  }

  const Tree folder{{"a.c", kRightSum}, {"README.md", "Mine."}, {"build.sh", "cc a.c"}, {"a.o", "object"}};
  const Strings kept{"README.md", "a.c", "build.sh"};
};

TEST_F(FolderUpload, IsTheSameAsFilesAsAZipAndThroughACommand) {
  ASSERT_EQ(upload(folder, "/problems/essay").status, 303U);
  ASSERT_EQ(upload({{"hw.zip", packed("hw.zip", folder)}}, "/problems/essay").status, 303U);
  for (const auto& [name, bytes] : folder) site.add({{"hw/" + name, bytes}});
  EXPECT_EQ(site.json({"submit", "essay", "hw"}, served.as(ada)).at("verdict"), "AC");
  for (const char* id : {"1", "2", "3"}) EXPECT_EQ(files_of(id), kept) << id;
  EXPECT_THAT(page_at("/problems/essay"), AllOf(HasSubstr("or a zip"), Not(HasSubstr("accept="))));
}

TEST_F(FolderUpload, GoesThroughTheApiAsItIs) {
  const std::string body = R"({"problem": "lab", "files": [{"name": "Makefile", "base64": ""},
                                                          {"name": "bin/go.sh", "base64": ""}]})";
  ASSERT_EQ(served.ask("POST /api/v1/submissions", ada, body).status, 202U);
  EXPECT_THAT(files_of("1"), ElementsAre("Makefile", "bin/go.sh"));
}

TEST_F(FolderUpload, ThatIsPastedTakesTheNameOfTheProblemsSource) {
  ASSERT_EQ(upload({{"source", kRightSum}}, "/problems/lab").status, 303U);
  ASSERT_EQ(upload({{"source", "print(1)"}, {"language", "python"}}, "/problems/lab").status, 303U);
  EXPECT_THAT(files_of("1"), ElementsAre("adder.cpp"));
  EXPECT_THAT(files_of("2"), ElementsAre("solution.py"));
}

TEST_F(FolderUpload, TakesPastedTextBesideItsFilesButNotInPlaceOfOne) {
  ASSERT_EQ(upload({{"source", kRightSum}, {"README.md", "Mine."}}, "/problems/essay").status, 303U);
  EXPECT_THAT(files_of("1"), testing::UnorderedElementsAre("README.md", "solution.cpp"));
  const std::string header = packed("hw.zip", {{"hw/adder.h", "long add();"}});
  ASSERT_EQ(upload({{"source", kRightSum}, {"hw.zip", header}}, "/problems/lab").status, 303U);
  EXPECT_THAT(files_of("2"), testing::UnorderedElementsAre("adder.cpp", "adder.h"));
  EXPECT_THAT(upload({{"source", kOverflowingSum}, {"adder.cpp", kRightSum}}, "/problems/lab").body,
              HasSubstr("the code in the editor and adder.cpp are two solutions"));
}

TEST_F(FolderUpload, TellsWhatThereWasNoRoomFor) {
  Tree files = folder;
  files["film.mp4"] = std::string(kMiB, 'f');
  ASSERT_EQ(upload(files, "/problems/essay").status, 303U);
  EXPECT_THAT(page_at("/submissions/1"), HasSubstr("left out film.mp4"));
  EXPECT_THAT(upload(files, "/problems/essay/trial").body,
              AllOf(HasSubstr("left out film.mp4"), HasSubstr("Your output")));
  files["README.md"] = std::string(kMiB, 'r');
  EXPECT_THAT(upload(files, "/problems/essay").body, HasSubstr("the largest is README.md"));
}

TEST_F(FolderUpload, OfAClassIsReadOnTheSiteAndThroughADaemon) {
  site.add({{"class.zip", packed("class.zip", {{"ada/go.sh", ""}, {"ada/Makefile", ""}, {"bob/adder.h", ""}})}});
  cookie = cookie_for(served.staff);
  const Tree form{{"class.zip", read_file(site / "class.zip", kMiB)}, {"problem", "lab"}};
  EXPECT_THAT(upload(form, "/upload", "class").body, AllOf(HasSubstr("Makefile, ada"), HasSubstr("2 submissions")));
  site.run({"grade", "class.zip", "--problem", "lab"}, served.as(served.staff));
  EXPECT_THAT(files_of("1"), ElementsAre("Makefile", "go.sh"));
  EXPECT_EQ(site.run({"similar", "--problem", "lab"}, served.as(served.staff)).status, 0);
}

}  // namespace
}  // namespace judge::test
