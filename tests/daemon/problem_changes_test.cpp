// Adding and editing problems through a daemon. tests/browser/ has the same on the site.

#include <fmt/core.h>
#include <boost/json/serialize.hpp>

#include "judge/store/sqlite.hpp"
#include "judge/wire/base64.hpp"
#include "tests/daemon/daemon.hpp"
#include "tests/support/archives.hpp"

namespace judge::test {
namespace {

constexpr const char* kRoomyLimits = "limits: {time: 100s, memory: 64MB}\n";

Tree adding_problem(const std::string& more_yaml = "", const Tree& more_files = {}) {
  Tree files = sum_problem();
  files["problem.yaml"] = std::string{"# Week 1.\ntitle: Add\n"} + kRoomyLimits + more_yaml;
  for (const auto& [name, bytes] : more_files) files[name] = bytes;
  return files;
}

std::string files_as_json(const Tree& files) {
  boost::json::array list;
  for (const auto& [name, bytes] : files) list.push_back({{"name", name}, {"base64", to_base64(bytes)}});
  return serialize(list);
}

class ProblemChanges : public Daemon {
 protected:
  Reply upload(const Tree& files, const std::string& query = "", const std::string& id = "add") {
    return served.ask("POST /api/v1/problems?wait=300" + query, served.staff,
                      R"({"id": ")" + id + R"(", "files": )" + files_as_json(files) + "}");
  }
  Reply upload_zip(const Tree& files) { return upload({{"add.zip", packed("add.zip", files)}}); }
  Reply edit(const std::string& body, const std::string& id = "add") {
    return served.ask("POST /api/v1/problems/" + id + "/edits?wait=300", served.staff, body);
  }
  Reply read(const std::string& path) { return served.ask("GET /api/v1/problems/" + path, served.staff); }
  std::string verdict_on(const std::string& problem, const std::string& source) {
    return text_of(
        served.ask("POST /api/v1/submissions?wait=100", ada, submission_body(problem, source)).json().at("verdict"));
  }
  Outcome remotely(Strings words) {
    append(words, {"--server", served.url});
    return client.run(words, served.as(served.staff));
  }
  [[nodiscard]] Strings on_record() const {
    return store::Connection{site.data() / "judge.db"}.all<std::string>(
        "SELECT subject || ' ' || iif(made_by = '', 'nobody', 'somebody') || ' ' || what FROM record "
        "WHERE kind = 'problem' ORDER BY id");
  }

  const Site client;
};

TEST_F(ProblemChanges, AReplacementMustBeAskedForAndOneThatFailsLosesNothing) {
  ASSERT_EQ(upload(adding_problem("", {{"notes.txt", "mine"}})).json().at("state"), "published");
  EXPECT_EQ(verdict_on("add", kOverflowingSum), "WA");
  EXPECT_EQ(upload(adding_problem()).status, 409U);
  EXPECT_EQ(upload(adding_problem(), "", "false-coin").status, 409U);
  EXPECT_EQ(upload(adding_problem(), "", "new").status, 400U);

  const Reply broken =
      upload(adding_problem("checker: check.c\nprotocol: testlib\n", {{"check.c", "not C"}}), "&replace");
  EXPECT_EQ(broken.status, 422U);
  EXPECT_THAT(broken.body, AllOf(HasSubstr("the checker does not compile"), Not(HasSubstr(site.data().string()))));
  EXPECT_EQ(read("add/publishing").json().at("state"), "failed");
  EXPECT_EQ(read("add/source/file?name=notes.txt").body, "mine");
  EXPECT_EQ(verdict_on("add", kRightSum), "AC");

  Tree easier = adding_problem();
  std::erase_if(easier, [](const auto& file) { return file.first.starts_with("tests/3"); });
  EXPECT_EQ(row_of(upload(easier, "&replace").json(), {"state", "stale"}), "published 2");
  EXPECT_EQ(verdict_on("add", kOverflowingSum), "AC");
  EXPECT_THAT(on_record(),
              ElementsAre("add somebody added the problem", "add somebody replaced the problem: removed the test 3"));
  EXPECT_EQ(std::distance(fs::directory_iterator{site.data() / "problems"}, {}), 1);
}

TEST_F(ProblemChanges, AnEditChangesOnlyWhatItNamesAndOnlyTheVersionThatItSaw) {
  const std::string version =
      text_of(upload(adding_problem("reference: r.c  # Ours.\n", {{"r.c", kRightSum}})).json().at("version"));
  const Reply first = edit(R"({"version": ")" + version + R"(", "title": {"": "A: \"b\""}, "time": "90s",
      "statement": {"": "Add."},
      "tests": [{"add": true, "name": "big", "input": "7 8\n", "sample": true}, {"name": "sample", "remove": true}]})");
  ASSERT_EQ(first.status, 200U) << first.body;
  const Json shown = served.ask("GET /api/v1/problems/add", ada).json();
  EXPECT_EQ(shown.at("title").at(""), "A: \"b\"");
  EXPECT_EQ(row_of(shown.at("limits"), {"time_ms", "memory_bytes"}), "90000 67108864");
  EXPECT_THAT(rows_of(shown.at("samples"), {"name", "answer"}), ElementsAre("big 15\n"));
  EXPECT_THAT(read("add/source/file?name=problem.yaml").body, AllOf(HasSubstr("# Week 1."), HasSubstr("# Ours.")));
  EXPECT_THAT(on_record().back(), HasSubstr("changed the time limit from 100 s to 90 s; added the test big"));

  EXPECT_EQ(edit(R"({"version": ")" + version + R"(", "time": "5s"})").status, 409U);
  EXPECT_EQ(edit(R"({"time": "5"})").status, 400U);
  EXPECT_THAT(edit(R"({"tme": "5s"})").body, HasSubstr("did you mean `time`"));
  EXPECT_EQ(edit(R"({"time": "5s", "remove": ["r.c"]})").status, 422U);
  EXPECT_EQ(read("add").json().at("limits").at("time_ms"), 90000);
}

TEST_F(ProblemChanges, APackageIsEditedInItsOwnFormatAndItsZipLoadsAgain) {
  const Reply added = upload_zip({{"p/problem.yaml", "name: Add\nlimits:\n  time_limit: 100\n  output: 4\n"},
                                  {"p/data/secret/a/1.in", "1 2\n"},
                                  {"p/data/secret/a/1.ans", "3\n"},
                                  {"p/data/secret/b/1.in", "-> ../a/1.in"},
                                  {"p/data/secret/b/1.ans", "-> ../a/1.ans"}});
  ASSERT_EQ(added.status, 200U) << added.body;
  const Reply edited = edit(R"({"memory": "128MB", "statement": {"": "Add."}, "tests": [
      {"add": true, "group": "a", "input": "4000000000 1\n", "answer": "4000000001\n"},
      {"add": true, "sample": true, "input": "2 2\n", "answer": "4\n"}]})");
  ASSERT_EQ(edited.status, 200U) << edited.body;
  EXPECT_EQ(read("add/source").json().at("format"), "icpc");
  EXPECT_EQ(row_of(read("add").json().at("limits"), {"time_ms", "memory_bytes", "output_bytes"}),
            "100000 134217728 4194304");
  EXPECT_EQ(verdict_on("add", kOverflowingSum), "WA");

  client.add({{"again.zip", read("add/zip").body}});
  ASSERT_EQ(remotely({"problem", "add", "again.zip"}).status, 0);
  for (const char* key : {"statement", "limits", "tests", "groups", "samples"})
    EXPECT_EQ(read("again").json().at(key), read("add").json().at(key)) << key;
}

TEST_F(ProblemChanges, AStatementKeepsItsPicturesAndTranslationsAndShowsNothingFromOutside) {
  client.add({{"canary.png", "\x89PNG CANARY-TEXT"}, {"canary.tex", "CANARY-TEXT"}});
  const std::string outside = "../../../../../../../../.." + (client / "canary").string();
  const Reply added = upload({{"problem.yaml", "name: Add\nlimits: {time_limit: 100}\n"},
                              {"data/secret/1.in", "1 2\n"},
                              {"data/secret/1.ans", "3\n"},
                              {"problem_statement/sum.png", "\x89PNG ours"},
                              {"problem_statement/problem.sv.tex", "Addera. \\input{" + outside + ".tex}"},
                              {"problem_statement/problem.en.tex", R"(Add \emph{them}. \includegraphics{sum})"}});
  ASSERT_EQ(added.status, 200U) << added.body;
  const std::string shown = text_of(read("add/source").json().at("statement").at("en"));
  EXPECT_THAT(shown, AllOf(HasSubstr("them"), Not(HasSubstr("emph"))));

  const boost::json::object change{
      {"statement", boost::json::object{{"en", "Now: " + shown + "\n\n![](" + outside + ".png)"}}}};
  ASSERT_EQ(edit(serialize(change)).status, 200U);
  const Reply problem = read("add");
  EXPECT_THAT(text_of(problem.json().at("statement").at("en")), StartsWith("Now: "));
  EXPECT_THAT(problem.body, AllOf(HasSubstr("Addera."), Not(HasSubstr("CANARY-TEXT"))));
  EXPECT_EQ(problem.json().at("statement_files"), boost::json::array{"sum.png"});
}

TEST_F(ProblemChanges, OtherPackagesStayAsTheyAreAndOnlyTheirFilesChange) {
  const Tree polygon{{"problem.xml", R"(<problem><judging><testset name="tests">
      <time-limit>100000</time-limit><memory-limit>67108864</memory-limit><tests><test/></tests>
      <input-path-pattern>tests/%d</input-path-pattern><answer-path-pattern>tests/%d.a</answer-path-pattern>
      </testset></judging></problem>)"},
                     {"tests/1", "1 2\n"},
                     {"tests/1.a", "3\n"}};
  const Tree hydro{{"testdata/config.yaml", "time: 100s\n"}, {"testdata/1.in", "1 2\n"}, {"testdata/1.out", "3\n"}};
  for (const auto& [format, files] : {std::pair{"polygon", polygon}, {"hydro", hydro}}) {
    const std::string id = format;
    const std::string archive = id + ".tar.gz";
    ASSERT_EQ(upload({{archive, packed(archive, files)}}, "", "").status, 200U) << id;
    EXPECT_EQ(read(id + "/source").json().at("format"), format);
    EXPECT_THAT(edit(R"({"time": "5s"})", id).body, HasSubstr("in its own files"));
    const std::string test = text_of(read(id + "/source").json().at("tests").at(0).at("name"));
    EXPECT_EQ(
        edit(R"({"tests": [{"name": ")" + test + R"(", "input": "4000000000 1", "answer": "4000000001"}]})", id).status,
        200U);
    EXPECT_EQ(verdict_on(id, kOverflowingSum), "WA");
    EXPECT_EQ(verdict_on(id, kRightSum), "AC");
  }
}

TEST_F(ProblemChanges, BareTestsAndMaterialsBecomeProblemsFromAnotherMachine) {
  client.add(
      {{"bare/input1.txt", "1 2\n"}, {"bare/output1.txt", "3\n"}, {"in/a.in", "4000000000 1\n"}, {"r.c", kRightSum}});
  EXPECT_THAT(remotely({"problem", "add", "bare"}).err, HasSubstr("give a time limit and a memory limit"));
  EXPECT_EQ(remotely({"problem", "add", "bare", "--time", "100s", "--memory", "64MB"}).status, 0);
  EXPECT_EQ(verdict_on("bare", kOverflowingSum), "AC");
  EXPECT_THAT(remotely({"problem", "add", "bare"}).err, HasSubstr("--replace"));

  const Strings make{"problem", "new", "made", "--solution", "r.c", "--inputs", "in", "--time", "100s"};
  EXPECT_EQ(remotely(make).status, 0);
  EXPECT_EQ(verdict_on("made", kOverflowingSum), "WA");
  fs::remove_all(client / "made");
  EXPECT_EQ(remotely(make).status, 2);
  EXPECT_FALSE(fs::exists(client / "made"));
  EXPECT_FALSE(fs::exists(client.data() / "judge.db"));
}

TEST_F(ProblemChanges, AWatchedFolderIsNeverWrittenAndIsOutrankedOnlyOnRequest) {
  give_sum_a_manual_part();
  const std::string theirs = read_file(site / "sum/problem.yaml", kMiB);
  EXPECT_EQ(edit(R"({"time": "90s"})", "sum").status, 409U);
  const Json taken = edit(R"({"time": "90s", "take_over": true})", "sum").json();
  EXPECT_EQ(row_of(taken, {"origin", "unused_folder"}), "course " + (site / "sum").string());
  EXPECT_EQ(read_file(site / "sum/problem.yaml", kMiB), theirs);
  served.restart();
  EXPECT_EQ(site.json({"problem", "show", "sum", "--problems", "."}).at("limits").at("time_ms"), 90000);
  EXPECT_EQ(read("sum").json().at("limits").at("time_ms"), 90000);
}

TEST_F(ProblemChanges, AnEditOfAFolderIsOnTheRecordAsNobodys) {
  ASSERT_EQ(read("sum").status, 200U);
  site.add({{"sum/problem.yaml", "title: Sum\nlimits: {time: 90s, memory: 64MB}\n"}});
  ASSERT_EQ(site.run({"submit", "sum", "right.c"}).status, 0);
  EXPECT_THAT(on_record(), ElementsAre("sum nobody changed the time limit from 100 s to 90 s"));
}

TEST_F(ProblemChanges, UploadsAndEditsOutliveABackupAndACopyOfTheCourse) {
  ASSERT_EQ(upload(adding_problem()).status, 200U);
  ASSERT_EQ(edit(R"({"time": "90s"})").status, 200U);
  ASSERT_EQ(edit(R"({"title": {"en": "Noughts"}})", "tic-tac-toe").status, 200U);
  ASSERT_EQ(site.run({"backup", client / "course.db"}).status, 0);
  ASSERT_EQ(site.run({"course", "copy", client / "next", "--shift", "26w"}).status, 0);
  EXPECT_EQ(client.json({"problem", "show", "add", "--data", "next"}).at("limits").at("time_ms"), 90000);
  EXPECT_EQ(client.json({"problem", "show", "tic-tac-toe", "--data", "next"}).at("title").at("en"), "Noughts");
  EXPECT_TRUE(fs::exists(client / "next/problems/add/.uploaded"));

  const Site restored;
  fs::create_directories(restored.data());
  fs::copy_file(client / "course.db", restored.data() / "judge.db");
  const Served again{restored};
  EXPECT_EQ(again.ask("GET /api/v1/problems/tic-tac-toe", ada).json().at("title").at("en"), "Noughts");
  EXPECT_EQ(again.ask("POST /api/v1/problems/add/verify", served.staff).json().at("ok"), true);
  EXPECT_EQ(again.ask("POST /api/v1/problems/add/edits?wait=300", served.staff, R"({"memory": "32MB"})").status, 200U);
  EXPECT_EQ(row_of(again.ask("GET /api/v1/problems/add", ada).json().at("limits"), {"time_ms", "memory_bytes"}),
            "90000 33554432");
  EXPECT_THAT(read_file(restored.data() / "problems/add/problem.yaml", kMiB), HasSubstr("# Week 1."));
}

TEST_F(ProblemChanges, NoPluginIsLoadedFromAnUploadOrAnEdit) {
  // The library works, so it would be published if it were loaded.
  const Path library = built_installation().plugins() / "tic-tac-toe.so";
  const Tree plugin{{"p.so", read_file(library, kGiB)}, {"p.c", "int x;"}};
  const auto with_tests = [&](const std::string& yaml) {
    Tree files = plugin;
    files.insert({{"problem.yaml", kRoomyLimits + yaml}, {"tests/1.in", "X0X\n.0.\n.X.\n"}, {"tests/1.ans", "x\n"}});
    return files;
  };
  for (const std::string yaml : {"reference: {plugin: p.so}", "reference: {plugin: p.c}", "validator: {plugin: p.so}",
                                 "generator: {plugin: ./p.so}", "reference: {source: p.c, language: plugin-c}"})
    EXPECT_THAT(upload(with_tests(yaml + "\n")).body, HasSubstr("has a native plugin")) << yaml;
  Tree exact = with_tests("exact_rules: rules.json\n");
  exact["rules.json"] = R"({"tests": [{"name": "1", "input": "tests/1.in", "answer": "tests/1.ans"}],
      "programs": {"reference": {"language": "", "files": [{"name": "plugin.so", "content": "p.so"}]}}})";
  EXPECT_THAT(upload(exact).body, HasSubstr("has a native plugin"));
  Tree linked = with_tests("reference: {plugin: q.so}\n");
  linked["q.so"] = "-> " + library.string();
  EXPECT_THAT(upload_zip(linked).body, HasSubstr("leads outside"));
  EXPECT_EQ(read("add").status, 404U);

  ASSERT_EQ(upload(with_tests("reference: {plugin: tic-tac-toe}\n")).status, 200U);
  const std::string naming_it = kRoomyLimits + std::string{"reference: {plugin: p.so}\n"};
  EXPECT_THAT(edit(R"({"files": )" + files_as_json({{"problem.yaml", naming_it}}) + "}").body,
              HasSubstr("has a native plugin"));
  EXPECT_EQ(edit(R"({"remove": [".uploaded"]})").status, 404U);

  ASSERT_EQ(remotely({"problem", "export", "add", "back"}).status, 0);
  client.add({{"back/problem.yaml", naming_it}});
  EXPECT_THAT(client.refusal({"problem", "show", "./back"}), HasSubstr("has a native plugin"));
  fs::remove(client / "back/.uploaded");
  EXPECT_THAT(remotely({"problem", "add", "back"}).err, HasSubstr("has a native plugin"));
  EXPECT_EQ(client.run({"problem", "add", "back"}).status, 0);  // Into a data folder that is the user's own.
}

TEST_F(ProblemChanges, AnUploadNeitherReadsNorWritesOutsideItsFolder) {
  client.add({{"private/canary.c", "CANARY-TEXT"},
              {"private/canary.h", ""},
              {"private/canary.json", R"({"tests": "CANARY-TEXT"})"}});
  const std::string canary = client / "private/canary.c";
  const std::string upwards = "../../../../../../../../.." + canary;
  std::vector<Tree> uploads;
  for (const std::string& path : {canary, upwards, (client / "private").string(), (client / "private/x.c").string()}) {
    for (const std::string key : {"reference", "checker", "validator", "files", "libraries", "autograder"})
      uploads.push_back(adding_problem(fmt::format("{}: {}\n", key, path)));
    uploads.push_back({{"problem.yaml", "exact_rules: " + path + "\n"}});
    uploads.push_back(
        {{"problem.yaml", "unit_tests: {framework: gtest, files: [" + path + "]}\nreference: r.cpp\n"}, {"r.cpp", ""}});
    uploads.push_back({{"config.yaml", fmt::format("cases: [{{input: {0}, output: {0}}}]\n", path)}});
  }
  // The second list takes the place of the first, which must not be looked at all the same.
  uploads.push_back(
      adding_problem("files: {cpp: " + (client / "private/canary.json").string() + ", c++: a.h}\n", {{"a.h", ""}}));
  uploads.push_back(
      {{"problem.yaml", kRoomyLimits + std::string{"exact_rules: rules.json\n"}},
       {"1", ""},
       {"rules.json",
        R"({"rules": {"program_name": "../escaped"}, "tests": [{"name": "1", "input": "1", "answer": "1"}]})"}});
  uploads.push_back(adding_problem("reference: ../add/r.c\n", {{"r.c", kRightSum}}));
  for (const Tree& files : uploads) {
    const Reply reply = upload(files);
    EXPECT_EQ(reply.status, 422U);
    EXPECT_THAT(reply.body,
                AllOf(HasSubstr("leads outside"), Not(HasSubstr("CANARY-TEXT")), Not(HasSubstr("canary.h"))))
        << testing::PrintToString(files);
  }

  for (const std::string& name : Strings{"../escaped", "tests/../../../escaped", client / "escaped"}) {
    EXPECT_EQ(upload(adding_problem("", {{name, "x"}})).status, 400U) << name;
    EXPECT_EQ(upload_zip(adding_problem("", {{name, "x"}})).status, 400U) << name;
  }
  for (const std::string& target : {canary, upwards})
    EXPECT_THAT(upload_zip(adding_problem("", {{"statement.md", "-> " + target}})).body, HasSubstr("leads outside"));
  EXPECT_EQ(upload(adding_problem(), "", "../escaped").status, 400U);

  ASSERT_EQ(upload(adding_problem("groups: [{name: ../../../escaped, points: 1, tests: ['*']}]\n")).status, 200U);
  EXPECT_EQ(edit(R"({"files": [{"name": "../escaped", "base64": ""}]})").status, 400U);
  EXPECT_EQ(edit(R"({"statement": {"/../../escaped": "x"}})").status, 400U);
  EXPECT_EQ(edit(R"({"tests": [{"add": true, "name": "../../escaped", "input": "", "answer": "1"}]})").status, 400U);
  EXPECT_EQ(edit(R"({"tests": [{"add": true, "group": "../../../escaped", "input": "", "answer": "1"}]})").status,
            400U);
  EXPECT_EQ(read("add/source/file?name=../../judge.db").status, 404U);
  EXPECT_FALSE(fs::exists(client / "escaped"));
  for (const auto& entry : fs::recursive_directory_iterator{site.data()})
    EXPECT_THAT(entry.path().string(), Not(HasSubstr("escaped")));
}

TEST_F(ProblemChanges, AnUploadDoesNotLearnWhichFilesTheServerHas) {
  const auto polygon = [](const std::string& tests, const std::string& statement) -> Tree {
    return {{"problem.xml", R"(<problem><statements><statement type="application/pdf" path=")" + statement +
                                R"("/></statements><judging><testset name="tests">
        <time-limit>100000</time-limit><memory-limit>67108864</memory-limit><tests><test/></tests>
        <input-path-pattern>)" + tests +
                                "%d</input-path-pattern><answer-path-pattern>" + tests +
                                "%d</answer-path-pattern></testset></judging></problem>"},
            {"t1", "1\n"}};
  };
  const std::string file = client / "private/t1";
  const std::string upwards = "../../../../../../../../.." + file;
  const std::vector<Tree> uploads{
      polygon(client / "private/t", "none"),
      polygon("t", file),
      {{"config.yaml", "checker_type: testlib\nchecker: c.c\njudge_extra_files: [" + file + "]\n"},
       {"c.c", "int main() {}"},
       {"1.in", ""},
       {"1.out", ""}},
      {{"config.ini", "1\n" + file + "|" + file + "|1|100\n"}},
      adding_problem("reference: {plugin: " + file + "}\n"),
      adding_problem("", {{"statement.md", "![](" + upwards + ")"}}),
      adding_problem("attachments: [" + file + "]\n")};
  const auto replies = [&] {
    Strings all;
    for (const Tree& files : uploads) {
      const Reply reply = upload(files, "&replace");
      all.push_back(reply.status == 200U ? serialize(reply.json().at("warnings")) : reply.body);
    }
    return all;
  };
  const Strings without = replies();
  client.add({{"private/t1", "%PDF-1.4"}});
  EXPECT_THAT(replies(), testing::ElementsAreArray(without));
}

TEST_F(ProblemChanges, AnEditOfATestLeavesThoseThatShareItsFiles) {
  ASSERT_EQ(upload_zip({{"problem.yaml", "limits: {time_limit: 100}\n"},
                        {"data/secret/1.in", "1 2\n"},
                        {"data/secret/1.ans", "3\n"},
                        {"data/secret/2.in", "2 1\n"},
                        {"data/secret/2.ans", "-> 1.ans"},
                        {"data/secret/3.in", "5 5\n"},
                        {"data/secret/3.ans", "10\n"},
                        {"data/secret/4.in", "-> 3.in"},
                        {"data/secret/4.ans", "-> 3.ans"}})
                .status,
            200U);
  EXPECT_EQ(edit(R"({"tests": [{"name": "secret/1", "input": "2 2\n", "answer": "4\n"}]})").status, 200U);
  EXPECT_EQ(verdict_on("add", kRightSum), "AC");
  // The last two are one test under two names.
  EXPECT_EQ(edit(R"({"tests": [{"name": "secret/3", "input": "4 6\n"}]})").status, 200U);
  EXPECT_EQ(edit(R"({"tests": [{"name": "secret/3", "remove": true}]})").status, 200U);
  EXPECT_EQ(read("add/source/file?name=data/secret/4.in").body, "4 6\n");

  const Tree hydro{{"config.yaml", "cases: [{input: a.in, output: 3.out}, {input: b.in, output: 3.out}]\n"},
                   {"a.in", "1 2\n"},
                   {"b.in", "2 1\n"},
                   {"3.out", "3\n"}};
  ASSERT_EQ(upload(hydro, "", "hydro").status, 200U);
  EXPECT_THAT(edit(R"({"tests": [{"name": "a", "input": "2 2\n", "answer": "4\n"}]})", "hydro").body,
              HasSubstr("also uses 3.out"));
}

TEST_F(ProblemChanges, ARemovedSampleTakesWhatStoodInForItAlong) {
  ASSERT_EQ(upload({{"problem.yaml", "limits: {time_limit: 100}\n"},
                    {"data/secret/1.in", "1 2\n"},
                    {"data/secret/1.ans", "3\n"},
                    {"data/sample/a.in", "1 1\n"},
                    {"data/sample/a.ans", "2\n"},
                    {"data/sample/a.ans.statement", "two\n"}})
                .status,
            200U);
  ASSERT_EQ(edit(R"({"tests": [{"name": "sample/a", "remove": true},
      {"add": true, "name": "a", "sample": true, "input": "2 2\n", "answer": "4\n"}]})")
                .status,
            200U);
  EXPECT_THAT(rows_of(read("add").json().at("samples"), {"answer"}), ElementsAre("4\n"));
}

TEST_F(ProblemChanges, AnInputThatIsChangedWithoutItsAnswerGetsAWarning) {
  ASSERT_EQ(upload(adding_problem("reference: r.c\n", {{"r.c", kRightSum}})).status, 200U);
  EXPECT_THAT(edit(R"({"tests": [{"name": "3", "input": "20 22\n"}]})").body,
              AllOf(HasSubstr("On test 3"), HasSubstr("the reference says `42`")));
}

TEST_F(ProblemChanges, BareTestsWithOneNameAreAllKept) {
  client.add(
      {{"bare/1.in", "1 2\n"}, {"bare/1.out", "3\n"}, {"bare/input1.txt", "2 2\n"}, {"bare/output1.txt", "4\n"}});
  ASSERT_EQ(remotely({"problem", "add", "bare", "--time", "100s", "--memory", "64MB"}).status, 0);
  EXPECT_EQ(read("bare").json().at("tests"), 2);
}

TEST_F(ProblemChanges, AFolderThatWasPutThereByHandIsKeptBeforeItChanges) {
  for (const auto& [name, bytes] : adding_problem("", {{".git/HEAD", "mine"}}))
    write_file(site.data() / "problems/add" / name, bytes);
  write_file(site.data() / "replaced", "in the way");
  EXPECT_NE(upload(adding_problem(), "&replace").status, 200U);
  EXPECT_TRUE(fs::exists(site.data() / "problems/add/.git/HEAD"));

  fs::remove(site.data() / "replaced");
  ASSERT_EQ(edit(R"({"time": "90s"})").status, 200U);
  ASSERT_EQ(upload(adding_problem(), "&replace").status, 200U);
  const std::vector<Path> kept = entries_of(site.data() / "replaced");
  ASSERT_EQ(kept.size(), 1U);
  EXPECT_EQ(read_file(kept.front() / ".git/HEAD", kKiB), "mine");
  EXPECT_THAT(read_file(kept.front() / "problem.yaml", kKiB), HasSubstr("100s"));
}

TEST_F(ProblemChanges, AnUploadedReferenceRunsInTheSandbox) {
  client.add({{"canary", "CANARY-TEXT"}});
  const std::string source = "#include <stdio.h>\nint main() { puts(fopen(\"" + (client / "canary").string() +
                             R"c(", "r") ? "open" : "shut"); fopen(")c" + (client / "made").string() +
                             R"c(", "w"); })c";
  ASSERT_EQ(
      upload(
          {{"problem.yaml", kRoomyLimits + std::string{"reference: r.c\n"}}, {"r.c", source}, {"tests/sample.in", ""}})
          .status,
      200U);
  EXPECT_EQ(read("add").json().at("samples").at(0).at("answer"), "shut\n");
  EXPECT_FALSE(fs::exists(client / "made"));
}

TEST_F(ProblemChanges, AnAuditThroughADaemonAddsItsInputAsATest) {
  ASSERT_EQ(upload({{"problem.yaml", kRoomyLimits + std::string{"reference: r.c\ngenerator: g.c\n"}},
                    {"r.c", kRightSum},
                    {"g.c", "#include <stdio.h>\nint main() { puts(\"4000000000 5\"); }"},
                    {"tests/1.in", "1 2\n"}})
                .status,
            200U);
  ASSERT_EQ(verdict_on("add", kOverflowingSum), "AC");
  EXPECT_THAT(remotely({"audit", "--save"}).out, HasSubstr("add/tests/stress-"));
  EXPECT_EQ(read("add/publishing").json().at("stale"), 1);
  EXPECT_EQ(verdict_on("add", kOverflowingSum), "WA");
  remotely({"audit", "--save"});
  EXPECT_EQ(read("add").json().at("tests"), 2);
}

TEST_F(ProblemChanges, AnAssistantReadsAllOfItAndChangesNothing) {
  ASSERT_EQ(upload(adding_problem()).status, 200U);
  const std::string tom = text_of(
      served.ask("POST /api/v1/users", served.staff, R"({"name": "tom", "role": "assistant"})").json().at("key"));
  for (const std::string part : {"publishing", "source", "source/file?name=tests/3.in", "zip", "verification"})
    EXPECT_EQ(served.ask("GET /api/v1/problems/add/" + part, tom).status, 200U) << part;
  for (const std::string path : {"problems", "problems/add/edits", "problems/add/verification", "caught-inputs"})
    EXPECT_EQ(served.ask("POST /api/v1/" + path, tom, "{}").status, 403U) << path;
  EXPECT_EQ(served.ask("POST /api/v1/problems/add/verify", tom).status, 200U);
  EXPECT_THAT(keys_of(read("add/verification").json()), Not(Contains("last")));

  EXPECT_EQ(served.ask("POST /api/v1/problems/add/verification", served.staff).status, 202U);
  ASSERT_TRUE(eventually([&] { return read("add/verification").json().at("running") == false; }));
  served.restart();
  EXPECT_EQ(read("add/verification").json().at("last").at("report").at("tests"), 3);
  EXPECT_EQ(read("add/verification").json().at("outdated"), false);
  ASSERT_EQ(edit(R"({"time": "90s"})").status, 200U);
  EXPECT_EQ(read("add/verification").json().at("outdated"), true);
}

}  // namespace
}  // namespace judge::test
