// Grading a download on the site, its files, and the lists of a class. tests/browser/ has the journeys.

#include <fmt/core.h>

#include <set>

#include "judge/files/archive.hpp"
#include "judge/service/classes/questions.hpp"
#include "tests/daemon/daemon.hpp"
#include "tests/end_to_end/database.hpp"
#include "tests/support/archives.hpp"

namespace judge::test {
namespace {

constexpr const char* kAddingScript = "print(sum(map(int, input().split())))\n";
constexpr const char* kProductScript = "a, b = map(int, input().split())\nprint(a * b)\n";
constexpr const char* kClassList = "id,name\ns1,Ann Ash\ns2,Bob Best\ns3,Cy Cole\n";
constexpr const char* kNamesakes = "id,name,email\ns1,Wei Li,w1@x.edu\ns2,Wei Li,w2@x.edu\n";
constexpr const char* kWorksheetHeadings =
    "Identifier,Full name,Email address,Status,Grade,Last modified (submission)\n";

class ClassPages : public Daemon {
 protected:
  using Uploaded = std::map<std::string, File>;  ///< By field.

  [[nodiscard]] std::string session_for(const std::string& key) const {
    http::Request request = request_of("POST /login", "", "key=" + key);
    request.headers.clear();
    return split(served.send(request).headers.at("set-cookie"), ';').front();
  }

  [[nodiscard]] Reply get(const std::string& target) const {
    http::Request request = request_of("GET " + target, "");
    request.headers = {{"cookie", session}, {"accept", "text/html"}};
    return served.send(request);
  }

  /// What follows the first `before`, up to a quote.
  static std::string value_after(const std::string& page, const std::string& before) {
    const size_t at = page.find(before);
    if (at == std::string::npos) throw std::runtime_error{"no " + before + " in " + page};
    const size_t start = at + before.size();
    return page.substr(start, page.find('"', start) - start);
  }

  Reply post(const std::string& path, Tree fields, const Uploaded& files = {}) {
    fields["token"] = value_after(get("/submissions").body, R"(name="token" value=")");
    const std::string start = "--edge\r\nContent-Disposition: form-data; name=\"";
    std::string body;
    for (const auto& [name, value] : fields) body += fmt::format("{}{}\"\r\n\r\n{}\r\n", start, name, value);
    for (const auto& [name, file] : files)
      body += fmt::format("{}{}\"; filename=\"{}\"\r\n\r\n{}\r\n", start, name, file.name, file.bytes);
    http::Request request = request_of("POST " + path, "", body + "--edge--\r\n");
    request.headers = {{"cookie", session}, {"content-type", "multipart/form-data; boundary=edge"}};
    return served.send(request);
  }

  /// Sends the preview's form with `form`, and keeps the page that comes.
  Reply send_preview(const std::string& path, const Uploaded& files = {}) {
    Reply reply = post(path, form, files);
    page = reply.body;
    for (const std::string name : {"upload", "previewed"})
      if (const std::string before = "name=\"" + name + "\" value=\""; has(page, before))
        form[name] = value_after(page, before);
    return reply;
  }

  void drop(const Tree& work, Uploaded files = {}) {
    files["class"] = {"week.zip", packed("week.zip", work)};
    send_preview("/upload", files);
  }

  /// Picks the option with that label, in the question that has that text.
  void choose(const std::string& question, const std::string& label) {
    const std::string rest = page.substr(page.find(question, page.find(R"(id="questions")")));
    const size_t option = rest.rfind("<option", rest.find(">" + label + "</option>"));
    form[value_after(rest, R"(<select name=")")] = value_after(rest.substr(option), R"(value=")");
  }

  /// The rows of the grades, once the batch `week` is judged.
  std::string grades_of_week() {
    EXPECT_TRUE(eventually([&] { return has(get("/batches/week").body, "get-grades"); }));
    return post("/batches/week/download", {{"draft", "on"}}).body.substr(3);
  }

  void set_homework() {
    site.add({{"hw.yaml", "name: hw\nproblems: [sum]\n"}});
    ASSERT_EQ(site.run({"assignment", "add", "hw.yaml"}).status, 0);
  }

  [[nodiscard]] bool is_published() const { return has(get("/assignments/hw").body, "Last published"); }

  [[nodiscard]] Strings on_record(const std::string& kind) const {
    return sql_in(site.data() / "judge.db",
                  "SELECT made_by || ' ' || what FROM record WHERE kind = '" + kind + "' ORDER BY id DESC");
  }

  static Tree unzipped(const std::string& bytes) {
    Tree files;
    Archive archive{bytes};
    while (const auto entry = archive.next()) files[entry->name] = archive.read(kMiB).value();
    return files;
  }

  std::string session = session_for(served.staff);
  std::string page;
  Tree form;
  Tree namesakes{{"Wei Li_71_assignsubmission_file/a.py", kAddingScript},
                 {"Wei Li_72_assignsubmission_file/a.py", kProductScript}};
  File namesakes_worksheet{"sheet.csv", std::string{kWorksheetHeadings} +
                                            "Participant 71,Wei Li,w1@x.edu,,,\nParticipant 72,Wei Li,w2@x.edu,,,\n"};
};

TEST_F(ClassPages, DoubtsAboutPeopleAreSettledByChoosingAndOnlyWhenGradingStarts) {
  form = {{"problem", "sum"}};
  drop({{"s1.py", kAddingScript}, {"pixel-fox.py", kProductScript}, {"guest.py", kAddingScript}},
       {{"roster", {"class.csv", kClassList}}});
  EXPECT_THAT(page, AllOf(HasSubstr("<b>no assignment</b>"), HasSubstr("2 questions left")));
  choose("pixel-fox", "Bob Best (s2)");
  choose("guest", "Nobody else: a person of their own");
  send_preview("/upload");
  EXPECT_THAT(page, AllOf(HasSubstr("Every question has an answer"), HasSubstr("selected>Bob Best (s2)")));
  EXPECT_THAT(site.run({"user", "list"}).out, Not(HasSubstr("s2")));

  ASSERT_EQ(send_preview("/batches").status, 303U);
  EXPECT_EQ(
      grades_of_week(),
      "student,id,sum,total\r\nAnn Ash,s1,100,100\r\nBob Best,s2,0,0\r\nCy Cole,s3,,0\r\nguest,guest,100,100\r\n");
  EXPECT_THAT(on_record("account"), testing::IsSupersetOf({"staff settled that the work of pixel-fox is theirs",
                                                           "staff settled that they are a person of their own"}));
  EXPECT_EQ(send_preview("/batches").status, 409U);
  ASSERT_EQ(served.ask("DELETE /api/v1/batches/week?dry_run=1", served.staff).status, 200U);
  ASSERT_EQ(served.ask("DELETE /api/v1/batches/week", served.staff).status, 200U);
  EXPECT_THAT(on_record("grade"),
              ElementsAre("staff removed the batch week, and kept its 3 submissions",
                          "staff graded a download with 3 submissions as the batch week, with a roster of 3 students"));
}

TEST_F(ClassPages, AMatchThatGivesAStudentTwoHandInsAsksWhichCounts) {
  form = {{"problem", "sum"}};
  drop({{"s1.py", kProductScript}, {"s2.py", kAddingScript}, {"zed.py", kAddingScript}},
       {{"roster", {"class.csv", kClassList}}});
  choose("zed", "Ann Ash (s1)");
  ASSERT_EQ(send_preview("/batches").status, 200U);
  EXPECT_THAT(page, HasSubstr("; leave one of them out"));
  choose("Which hand-in counts", "s1.py");
  ASSERT_EQ(send_preview("/batches").status, 303U);
  EXPECT_THAT(grades_of_week(), AllOf(HasSubstr("Ann Ash,s1,0,0"), Not(HasSubstr("notes"))));
  EXPECT_THAT(get("/submissions").body, HasSubstr("<b>2 submissions</b>"));
  form = {{"problem", "sum"}};
  drop({{"s1.py", kProductScript}, {"s2.py", kAddingScript}, {"zed.py", kAddingScript}});
  EXPECT_THAT(page, AllOf(HasSubstr("Every question has an answer"), HasSubstr("selected>s1.py")));
}

TEST_F(ClassPages, NamesakesInMoodleAreToldApartByChoosingAndStaySoInTheSameDownload) {
  form = {{"problem", "sum"}};
  const Tree work{{"Wei Li_71_assignsubmission_file/a.py", kAddingScript},
                  {"Wei Li_72_assignsubmission_file/a.py", kProductScript}};
  drop(work, {{"roster", {"class.csv", "id,name\ns1,Wei Li\ns2,Wei Li\n"}}});
  choose("Wei Li (71)", "Wei Li (s2)");
  choose("Wei Li (72)", "Wei Li (s1)");
  ASSERT_EQ(send_preview("/batches").status, 303U);
  EXPECT_EQ(grades_of_week(), "student,id,sum,total\r\nWei Li,s1,0,0\r\nWei Li,s2,100,100\r\n");
  form = {{"problem", "sum"}};
  drop(work);
  EXPECT_THAT(page, AllOf(HasSubstr("Batch: week<"), Not(HasSubstr("To settle"))));
}

TEST_F(ClassPages, TheBatchRemembersTheAnswersAboutFiles) {
  Tree work{{"ann/one.py", kAddingScript},
            {"ann/two.py", kProductScript},
            {"bob/sum.py", kAddingScript},
            {"bob/old.zip", "no archive"}};
  for (const std::string name : {"c1", "c2", "c3", "c4"}) work[name + "/q.py"] = kAddingScript;
  drop(work);
  EXPECT_THAT(page, AllOf(HasSubstr("say which one the file is for"), Not(HasSubstr("graded before"))));
  for (const char* file : {"<b>q.py", "<b>one.py", "<b>two.py"}) choose(file, "sum");
  choose("old.zip", "Leave it out");
  send_preview("/upload");
  choose("the program for", "one.py");
  ASSERT_EQ(send_preview("/batches").status, 303U);
  const std::string grades = grades_of_week();
  EXPECT_THAT(grades, HasSubstr("ann,ann,100,100"));

  form.clear();
  drop(work);
  EXPECT_THAT(page, AllOf(HasSubstr("Every question has an answer"), HasSubstr("was graded before, as the batch week"),
                          Not(HasSubstr("would stop counting"))));
  ASSERT_EQ(send_preview("/batches").status, 303U);
  EXPECT_EQ(grades_of_week(), grades);

  form.clear();
  drop(work);
  choose("the program for", "Decide later");
  send_preview("/upload");
  EXPECT_THAT(page, AllOf(HasSubstr("1 question left"), HasSubstr("submission 1 of ann for sum would stop counting")));
  EXPECT_EQ(grades_of_week(), grades);

  // A corrected download, which is named only once its preview is there.
  form.clear();
  work.erase("c4/q.py");
  work.erase("bob/old.zip");
  work["bob/sum.py"] = kProductScript;
  drop(work);
  EXPECT_THAT(page, HasSubstr("5 questions left"));
  choose("<b>one.py", "Decide later");
  form["name"] = "week";
  send_preview("/upload");
  EXPECT_THAT(page, AllOf(HasSubstr("Every question has an answer"), Not(HasSubstr("old.zip")),
                          HasSubstr("newer work would replace submission 2 of bob for sum")));
  ASSERT_EQ(send_preview("/batches").status, 303U);
  EXPECT_THAT(on_record("grade"),
              testing::Contains("staff replaced submission 2 for sum with submission 7, by grading a download as the "
                                "batch week"));
  ASSERT_EQ(served.ask("DELETE /api/v1/batches/week", served.staff).status, 200U);
  form = {{"name", "week"}};
  drop(work);
  EXPECT_THAT(page, HasSubstr("5 questions left"));
}

TEST_F(ClassPages, WorkThatComesBackHasTheTimeThatAnEarlierWorksheetGave) {
  site.add({{"week/Ann Ash_1_assignsubmission_file/a.py", kAddingScript},
            {"week/Bob Best_2_assignsubmission_file/sum.py", kAddingScript},
            {"sheet.csv", std::string{kWorksheetHeadings} +
                              "Participant 1,Ann Ash,a@x.edu,Submitted for grading - 3 hours late,,"
                              "\"Tuesday, 11 March 2025, 3:00 AM\"\n"}});
  const auto grade_with = [&](const std::string& option, const std::string& value) {
    const Outcome outcome = site.run({"grade", "week", option, value}, served.as(served.staff));
    EXPECT_EQ(outcome.status, 0) << outcome;
  };
  grade_with("--map", "a.py=sum");
  grade_with("--roster", "sheet.csv");
  EXPECT_THAT(sql_in(site.data() / "judge.db", "SELECT user || ' ' || what FROM record WHERE what LIKE 'withdrew%'"),
              ElementsAre("a@x.edu withdrew submission 1 for sum, by grading a download as the batch week"));
  grade_with("--map", "a.py=sum");
  EXPECT_THAT(sql_in(site.data() / "judge.db",
                     "SELECT batch || ' ' || late || ' ' || strftime('%Y-%m', submitted_at / 1000, 'unixepoch') "
                     "FROM submissions WHERE user = 'a@x.edu'"),
              ElementsAre("week 1 2025-03"));
}

TEST_F(ClassPages, AListWithADownloadKeepsSectionsAndWarnsOfNewNames) {
  site.add({{"labs.csv", "id,name,section\ns1,Ann Ash,Mon\ns2,Cy Cole,\n"},
            {"all.csv", "id,name,section\ns1,Ann Ash,Fall\ns2,Cyrus Cole,Fall\n"},
            {"week/s1.py", kAddingScript}});
  ASSERT_EQ(site.run({"user", "import", "labs.csv"}).status, 0);
  EXPECT_THAT(site.run({"grade", "week", "--problem", "sum", "--roster", "all.csv", "--dry-run"}).err,
              HasSubstr("changes 1 name in the course: Cy Cole (s2) becomes `Cyrus Cole`"));
  form = {{"problem", "sum"}};
  drop({{"s1.py", kAddingScript}}, {{"roster", {"all.csv", read_file(site / "all.csv", kMiB)}}});
  EXPECT_THAT(page, HasSubstr("Cy Cole (s2) becomes"));
  ASSERT_EQ(send_preview("/batches").status, 303U);
  EXPECT_THAT(grades_of_week(), AllOf(HasSubstr("Ann Ash,s1,100,100,Mon"), HasSubstr("Cyrus Cole,s2,,0,Fall")));
}

TEST_F(ClassPages, AWorksheetThatOverrulesWhoWasWhoSaysSo) {
  form = {{"problem", "sum"}};
  drop(namesakes, {{"roster", {"class.csv", kNamesakes}}});
  choose("Wei Li (71)", "Wei Li (s2)");
  choose("Wei Li (72)", "Wei Li (s1)");
  ASSERT_EQ(send_preview("/batches").status, 303U);
  EXPECT_EQ(on_record("grade").size(), 1U);

  form = {{"problem", "sum"}};
  drop(namesakes, {{"roster", namesakes_worksheet}});
  const auto warns = AllOf(
      HasSubstr("overrules who was who: Wei Li (71) in the download was taken for Wei Li (s2), and is now Wei Li (s1)"),
      HasSubstr("submission 2 for sum moves from Wei Li (s1) to Wei Li (s2)"));
  EXPECT_THAT(page, warns);
  ASSERT_EQ(send_preview("/batches").status, 303U);
  EXPECT_EQ(grades_of_week(), "student,id,sum,total\r\nWei Li,s1,100,100\r\nWei Li,s2,0,0\r\n");
  EXPECT_THAT(get("/batches/week").body, warns);
  EXPECT_THAT(sql_in(site.data() / "judge.db",
                     "SELECT user FROM record WHERE what LIKE 'moved submission 1 for sum from Wei Li (s2) to %'"),
              testing::UnorderedElementsAre("s1", "s2"));
}

TEST_F(ClassPages, TheRecordHasThoseWhomAWorksheetMerges) {
  form = {{"problem", "sum"}};
  drop(namesakes, {{"roster", {"class.csv", kNamesakes}}});
  ASSERT_EQ(send_preview("/batches").status, 303U);
  form = {{"problem", "sum"}};
  drop(namesakes, {{"roster", namesakes_worksheet}});
  EXPECT_THAT(page, Not(HasSubstr("overrules")));
  ASSERT_EQ(send_preview("/batches").status, 303U);
  EXPECT_THAT(sql_in(site.data() / "judge.db", "SELECT user FROM record WHERE what LIKE '%Wei Li (71)%'"),
              ElementsAre("s1"));
}

TEST_F(ClassPages, ThePreviewTellsNamesakesApartByTheirNumberAlone) {
  form = {{"problem", "sum"}};
  drop(namesakes, {{"roster", {"class.csv", kNamesakes}}});
  choose("Wei Li (71)", "Wei Li (s2)");
  ASSERT_EQ(send_preview("/batches").status, 303U);
  form = {{"name", "next"}};
  drop({{"Wei Li_71_assignsubmission_file/b.py", kProductScript},
        {"Wei Li_73_assignsubmission_file/sum.py", kAddingScript}});
  EXPECT_THAT(page, AllOf(HasSubstr("From Wei Li (71)<"), HasSubstr(R"(Wei Li <span class="quiet">(73)</span>)")));
  EXPECT_EQ(as_in_download({.id = "Wei Li (71) (2)", .name = "Wei Li", .aliases = {"moodle:71"}}), "Wei Li (71)");
}

TEST_F(ClassPages, CanvasNeedsAColumnOnlyIfItHasSeveralAssignments) {
  site.add({{"week/bob.py", kAddingScript}});
  site.run({"grade", "week", "--problem", "sum"});
  const auto filled = [&](const std::string& canvas) {
    return post("/batches/week/download", {{"what", "gradebook"}}, {{"gradebook", {"canvas.csv", canvas}}}).body;
  };
  EXPECT_THAT(filled("Student,ID,SIS User ID,Section,HW (7),Current Score\nPoints Possible,,,,10,(read only)\n"
                     "Bob,7,bob,,,\n"),
              HasSubstr("Bob,7,bob,,10,\n"));
  EXPECT_THAT(filled("Student,ID,SIS User ID,Section,HW (7),Quiz (8)\nPoints Possible,,,,10,\nBob,7,bob,,,\n"),
              HasSubstr("has columns for 2 assignments; name the column to fill: choose from HW (7), Quiz (8)"));
}

TEST_F(ClassPages, TypedCodeCanBeLeftOut) {
  drop({{"Ann Ash_1_assignsubmission_onlinetext/onlinetext.html", std::string{"<pre>"} + kAddingScript + "</pre>"},
        {"Bob Best_2_assignsubmission_file/sum.py", kAddingScript}});
  EXPECT_THAT(page, HasSubstr("the text that they typed is graded"));
  choose("Which problem", "Leave it out");
  send_preview("/upload");
  EXPECT_THAT(page, Not(HasSubstr("the text that they typed is graded")));
}

TEST_F(ClassPages, ACommandSaysTheSameAndCanBeRepeated) {
  site.add({{"class.csv", kClassList},
            {"week/s1/a[1].py", kAddingScript},
            {"week/s1/a1.py", kProductScript},
            {"week/fox/a.py", kAddingScript},
            {"week/guest/a.py", kAddingScript}});
  const auto grade = [&](const Strings& more) {
    Strings words{"grade", "week", "--problem", "sum", "--roster", "class.csv", "--map", "/s1/a[1].py=sum"};
    append(words, more);
    return site.run(words, served.as(served.staff));
  };
  EXPECT_THAT(grade({"--merge", "fox"}).err, HasSubstr("--merge takes FROM=INTO"));
  EXPECT_THAT(grade({"--merge", "wolf=s2"}).err, HasSubstr("nobody in this download goes by `wolf`"));
  EXPECT_THAT(grade({"--merge", "fox=s9"}).err, HasSubstr("there is no user `s9`"));
  EXPECT_THAT(grade({"--merge", "s1=s2"}).err, HasSubstr("there is no doubt that `s1` is Ann Ash"));
  EXPECT_EQ(get("/batches/week").status, 404U);
  for (int time = 0; time < 2; ++time) {
    ASSERT_EQ(grade({"--merge", "fox=s2", "--confirm", "guest"}).status, 0);
    EXPECT_EQ(grades_of_week(),
              "student,id,sum,total\r\nAnn Ash,s1,100,100\r\nBob Best,s2,100,100\r\nCy Cole,s3,,0\r\n"
              "guest,guest,100,100\r\n");
  }
  EXPECT_THAT(get("/submissions").body, HasSubstr("<b>3 submissions</b>"));
}

TEST_F(ClassPages, UnclearFilesAreSettledByChoosingAndAnAnswerCanRaiseAQuestion) {
  Tree work{{"ann/one[1].py", kAddingScript},
            {"ann/two.py", kProductScript},
            {"bob/sum.py", kAddingScript},
            {"bob/old.zip", "no archive"}};
  for (const std::string name : {"c1", "c2", "c3", "c4"}) work[name + "/q.py"] = kAddingScript;
  drop(work);
  EXPECT_THAT(page, AllOf(HasSubstr("4 questions left"), HasSubstr("From 4 hand-ins")));
  for (const char* file : {"<b>q.py", "<b>one[1].py", "<b>two.py"}) choose(file, "sum");
  choose("old.zip", "Leave it out");
  ASSERT_EQ(send_preview("/batches").status, 200U);
  EXPECT_THAT(page, AllOf(HasSubstr("Grading has not started"), HasSubstr("1 question left")));
  choose("the program for", "one[1].py");
  ASSERT_EQ(send_preview("/batches").status, 303U);
  EXPECT_EQ(grades_of_week(),
            "student,id,sum,total\r\nann,ann,100,100\r\nbob,bob,100,100\r\nc1,c1,100,100\r\nc2,c2,100,100\r\n"
            "c3,c3,100,100\r\nc4,c4,100,100\r\n");
}

TEST_F(ClassPages, AnErrorKeepsTheFormAndItsFilesAndNothingStartsUnseen) {
  set_homework();
  EXPECT_THAT(get("/upload?assignment=hw").body, HasSubstr(R"(value="hw" selected)"));
  form = {{"problem", "sum"}, {"at", "yesterday-ish"}, {"map", "*.txt=skip\r\n*.md=skip"}};
  drop({{"s1.py", kAddingScript}, {"s2.py", kAddingScript}, {"a.txt", ""}, {"a.md", ""}},
       {{"roster", {"class.csv", kClassList}}});
  EXPECT_THAT(page, AllOf(HasSubstr("Error: "), HasSubstr(R"(value="yesterday-ish")"), HasSubstr("week.zip ("),
                          HasSubstr(">*.txt=skip\n*.md=skip<"), HasSubstr(R"(value="sum" selected)")));
  form.erase("at");
  send_preview("/upload");
  EXPECT_THAT(page, AllOf(HasSubstr("Ann Ash"), HasSubstr("<b>no assignment</b>")));
  form["assignment"] = "hw";
  ASSERT_EQ(send_preview("/batches").status, 200U);
  EXPECT_THAT(page, AllOf(HasSubstr("Grading has not started"), HasSubstr("the assignment <b>hw</b>")));
  ASSERT_EQ(send_preview("/batches").status, 303U);
  EXPECT_THAT(get("/batches/week").body, HasSubstr(R"(It counts for <a href="/assignments/hw">)"));
}

TEST_F(ClassPages, TheFilesAreThoseOfTheCommandAndPublishUnlessTheyAreADraft) {
  set_homework();
  const std::string canvas = "Student,ID,SIS User ID,Section,HW\nPoints Possible,,,,10\nBob,7,bob,,\n";
  site.add({{"week/bob.c", kOverflowingSum}, {"week/李明.py", kAddingScript}, {"canvas.csv", canvas}});
  ASSERT_EQ(site.run({"grade", "week", "--assignment", "hw"}).status, 0);
  site.run({"report", "week", "--out", "out", "--draft", "--gradebook", "canvas.csv", "--column", "HW"});
  const Uploaded book{{"gradebook", {"canvas.csv", canvas}}};
  EXPECT_THAT(post("/batches/week/download", {{"what", "gradebook"}, {"column", "HW"}}, book).body,
              HasSubstr("even with warnings"));
  EXPECT_THAT(post("/batches/week/download", {{"what", "gradebook"}}).body, HasSubstr("choose the gradebook"));

  const Tree all = unzipped(post("/batches/week/download",
                                 {{"what", "everything"}, {"draft", "on"}, {"column", "HW"}, {"anyway", "on"}}, book)
                                .body);
  ASSERT_EQ(all.size(), 5U);
  for (const char* name : {"grades.csv", "gradebook.csv", "feedback/bob.txt", "feedback/李明.txt"})
    EXPECT_EQ(all.at(name), read_file(site / "out" / name, kMiB)) << name;
  EXPECT_THAT(all.at("gradebook.csv"), HasSubstr("Bob,7,bob,,6.67"));
  EXPECT_THAT(all.at("report.html"), HasSubstr("4000000001"));
  EXPECT_THAT(all.at("feedback/bob.txt"), Not(HasSubstr("4000000001")));
  EXPECT_THAT(post("/batches/week/download", {{"of_batch", "on"}}).body, Not(HasSubstr("ada")));
  EXPECT_THAT(post("/term/download", {{"what", "report"}, {"draft", "on"}}).body, HasSubstr("4000000001"));
  EXPECT_FALSE(is_published());

  EXPECT_EQ(unzipped(post("/assignments/hw/download", {{"what", "feedback"}}).body).size(), 2U);
  EXPECT_TRUE(is_published());
}

TEST_F(ClassPages, FindingOutWhyAddsToTheFeedback) {
  site.add({{"week/bob.c", kOverflowingSum}});
  site.run({"grade", "week", "--problem", "sum"});
  EXPECT_THAT(get("/batches/week").body, HasSubstr("Find out why 1 submission failed"));
  ASSERT_EQ(post("/batches/week/explain", {}).status, 303U);
  ASSERT_TRUE(eventually([&] { return !has(get("/batches/week").body, "still looking into"); }));
  EXPECT_THAT(get("/batches/week").body, Not(HasSubstr("Find out why")));
  EXPECT_TRUE(served.ask("GET /api/v1/submissions/1", served.staff).json().at("feedback").is_object());
}

TEST_F(ClassPages, AnAssistantReadsAllAndGetsOnlyDrafts) {
  set_homework();
  site.add({{"week/bob.c", kOverflowingSum}, {"second.yaml", "name: second\nproblems: [sum]\n"}});
  site.run({"grade", "week", "--assignment", "hw"});
  site.run({"assignment", "add", "second.yaml"});
  EXPECT_THAT(get("/batches/week").body, HasSubstr(R"(href="/batches/week/remove")"));
  const Json assistant =
      served.ask("POST /api/v1/users", served.staff, R"({"name": "tam", "role": "assistant"})").json();
  session = session_for(std::string{assistant.at("key").as_string()});
  for (const char* target : {"/batches/week", "/term", "/submissions"}) {
    const Reply reply = get(target);
    EXPECT_EQ(reply.status, 200U) << target;
    for (const char* absent : {"/remove", "/explain", "/rejudges", R"(type="checkbox" name="draft")"})
      EXPECT_THAT(reply.body, Not(HasSubstr(absent))) << target;
  }
  EXPECT_THAT(get("/batches/week").body, HasSubstr("/marking?batch=week"));
  for (const char* path : {"/batches/week/download", "/assignments/hw/download", "/term/download"}) {
    EXPECT_EQ(post(path, {}).status, 403U) << path;
    EXPECT_THAT(get(path).body, HasSubstr("bob,bob,")) << path;
    EXPECT_TRUE(unzipped(get(path + std::string{"?what=feedback"}).body).contains("feedback/bob.txt")) << path;
  }
  session = session_for(served.staff);
  EXPECT_FALSE(is_published());
}

TEST_F(ClassPages, SectionsShowAndNarrowOnlyOnceThereAreAny) {
  set_homework();
  site.add({{"week/s1.py", kAddingScript}, {"week/s2.py", kProductScript}});
  site.run({"grade", "week", "--assignment", "hw"});
  const Strings pages{"/batches/week", "/assignments/hw", "/term", "/submissions"};
  for (const std::string& path : pages) EXPECT_THAT(get(path).body, Not(HasSubstr(R"(name="section")"))) << path;

  const std::string roster = R"({"name": "list", "roster": [{"name": "s1", "display_name": "Ann Ash", "section": "Mon"},
                                                           {"name": "s2", "display_name": "Bob Best", "section": "Tue"}]})";
  ASSERT_EQ(served.ask("POST /api/v1/batches", served.staff, roster).status, 202U);
  for (const std::string& path : pages) {
    const std::string narrowed = get(path + "?section=mon").body;
    EXPECT_THAT(narrowed, AllOf(HasSubstr(R"(value="Mon" selected)"), HasSubstr(R"(href="/users/s1")"),
                                Not(HasSubstr(R"(href="/users/s2")"))))
        << path;
  }
  EXPECT_THAT(grades_of_week(), StartsWith("student,id,sum,total,section name\r\nAnn Ash,s1,100,100,Mon\r\n"));
}

TEST_F(ClassPages, TheListCountsAndPagesWhatTheViewerMayRead) {
  for (int i = 1; i <= 101; ++i) site.add({{fmt::format("week/s{}.py", i), kAddingScript}});
  site.run({"grade", "week", "--problem", "sum"});
  judged(ada, kRightSum);
  const auto rows_on = [&](const std::string& query) {
    const std::string body = get("/submissions" + query).body;
    std::set<int> ids;
    for (int id = 1; id <= 102; ++id)
      if (has(body, fmt::format("\"/submissions/{}\"", id))) ids.insert(id);
    return ids;
  };
  EXPECT_THAT(get("/submissions?page=2").body, HasSubstr("<b>102 submissions</b>; these are 51 to 100"));
  std::set<int> seen;
  for (const char* query : {"", "?page=2", "?page=3"}) seen.merge(rows_on(query));
  EXPECT_EQ(seen.size(), 102U);
  EXPECT_THAT(rows_on("?page=9223372036854775807"), ElementsAre(1, 2));
  EXPECT_THAT(rows_on("?batch=week&pick=best&page=3"), ElementsAre(1));
  const Json first = served.ask("GET /api/v1/submissions?limit=100", served.staff).json();
  EXPECT_THAT(rows_on("?cursor=" + std::string{first.at("next").as_string()}), ElementsAre(1, 2));

  for (const std::string wrong : {"page=0", "since=soonish"}) {
    const Reply reply = get("/submissions?batch=week&" + wrong);
    EXPECT_EQ(reply.status, 400U);
    EXPECT_THAT(reply.body, AllOf(HasSubstr("Error: "), HasSubstr(R"(name="batch" value="week")")));
  }
  session = session_for(ada);
  EXPECT_THAT(get("/submissions").body, HasSubstr("<b>1 submission</b>"));
}

}  // namespace
}  // namespace judge::test
