// Grading a download on the site, its files, and the lists of a class. tests/browser/ has the journeys.

#include <fmt/core.h>

#include <set>

#include "judge/files/archive.hpp"
#include "tests/daemon/daemon.hpp"
#include "tests/end_to_end/database.hpp"
#include "tests/support/archives.hpp"

namespace judge::test {
namespace {

constexpr const char* kAddingScript = "print(sum(map(int, input().split())))\n";
constexpr const char* kProductScript = "a, b = map(int, input().split())\nprint(a * b)\n";
constexpr const char* kClassList = "id,name\ns1,Ann Ash\ns2,Bob Best\ns3,Cy Cole\n";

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
  choose("Which hand-in counts", "s1.py");
  ASSERT_EQ(send_preview("/batches").status, 303U);
  EXPECT_THAT(grades_of_week(), AllOf(HasSubstr("Ann Ash,s1,0,0"), Not(HasSubstr("notes"))));
  EXPECT_THAT(get("/submissions").body, HasSubstr("<b>2 submissions</b>"));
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
