#include "judge/language/shell.hpp"
#include "judge/problem/statement/files.hpp"
#include "judge/problem/statement/markdown.hpp"
#include "judge/wire/json.hpp"
#include "tests/support/packages.hpp"

namespace judge::test {
namespace {

constexpr const char* kPng = "\x89PNG and so on";
constexpr const char* kPdf = "%PDF-1.4";

Tree own_problem_with(const Tree& more) {
  return merged({{{"problem.yaml", "limits: {time: 1s, memory: 64MB}\n"}}, parrot_test("tests/1", true), more});
}

Tree icpc_package_with(const Tree& more) {
  return merged({{{"problem.yaml", "limits: {time_limit: 1}\n"}}, parrot_test("data/secret/1", true), more});
}

Strings statement_file_names(const auto& problem) {
  Strings names;
  for (const auto& file : problem.statement_files) names.push_back(file.name);
  return names;
}

TEST(StatementFiles, AreThoseThatTheStatementRefersTo) {
  const Tree problem = own_problem_with({{"statement.md", "![](fig/a.png) [b](attachments/b.txt) `![](unused.png)`"},
                                         {"statement.zh.md", R"(<img src="c.svg">)"},
                                         {"statement.de.pdf", kPdf},
                                         {"fig/a.png", kPng},
                                         {"c.svg", "<svg/>"},
                                         {"unused.png", kPng},
                                         {"attachments/b.txt", "b"},
                                         {"attachments/unused.txt", "c"}});
  const auto revision = prepared(problem);
  EXPECT_THAT(statement_file_names(*revision),
              ElementsAre("attachments/b.txt", "c.svg", "fig/a.png", "statement.de.pdf"));
  EXPECT_EQ(revision->statement_pdf, (Translations{{"de", "statement.de.pdf"}}));
  EXPECT_THAT(warnings_about(problem), ElementsAre());
}

TEST(StatementFiles, OneThatCannotBeShownIsAWarning) {
  const Tree cases{{"![](gone.png)", "gone.png is left out of the statement: the problem's folder has no such file"},
                   {"![](../outside.png)", "has no such file"},
                   {"![](outside-link.png)", "has no such file"},
                   {"![](tests/1.png)", "among the tests"},
                   {"![](test-link.png)", "among the tests"},
                   {"![](submissions/AC/a.png)", "among the tests"},
                   {"![](tests/1.ans)", "cannot show it"},
                   {"[a](tests/1.ans)", "no picture or PDF"},
                   {"[a](attachments/../problem.yaml)", "no picture or PDF"},
                   {"[a](attachments/answer.txt)", "no picture or PDF"},
                   {"![](text.png)", "not the kind of file"},
                   {"![](large.png)", "larger than 16 MB"},
                   {"![](https://example.org/a.png)", "other hosts"}};
  const TempDir folder{{{"outside.png", kPng}}};
  const Path root = folder / "problem";
  for (const auto& [name, bytes] : own_problem_with({{"tests/1.png", kPng},
                                                     {"submissions/AC/a.png", kPng},
                                                     {"text.png", "a"},
                                                     {"large.png", kPng},
                                                     {"attachments/a", ""}}))
    write_file(root / name, bytes);
  fs::resize_file(root / "large.png", kMaxStatementFileSize + 1);
  fs::create_symlink("../outside.png", root / "outside-link.png");
  fs::create_symlink("tests/1.png", root / "test-link.png");
  fs::create_symlink("../tests/1.ans", root / "attachments/answer.txt");
  for (const auto& [markdown, warning] : cases) {
    write_file(root / "statement.md", markdown);
    const Problem problem = loaded(root);
    EXPECT_THAT(statement_file_names(problem), ElementsAre()) << markdown;
    EXPECT_THAT(problem.warnings, ElementsAre(HasSubstr(warning))) << markdown;
  }
}

TEST(StatementFiles, AreLimitedInNumber) {
  Tree files;
  for (size_t i = 0; i <= kMaxStatementFiles; ++i) {
    files["statement.md"] += "![](" + std::to_string(i) + ".png)";
    files[std::to_string(i) + ".png"] = kPng;
  }
  const TempDir folder{own_problem_with(files)};
  const Problem problem = loaded(folder.path());
  EXPECT_EQ(problem.statement_files.size(), kMaxStatementFiles);
  EXPECT_THAT(problem.warnings, ElementsAre(HasSubstr("may have 200 files")));
}

TEST(StatementFiles, MarkupThatWouldTakeGigabytesIsPlainText) {
  const auto times = [](size_t count, const std::string& text) { return join(Strings(count, text), ""); };
  const Tree cases{{"too many cells", times(20'000, "|a") + "\n" + times(20'000, "|-") + "\n" + times(20'000, "a\n")},
                   {"too many pictures", times(50'000, "![a") + times(50'000, "](b)")},
                   {"definitions of links", "[a]: /" + times(100'000, "x") + "\n\n" + times(100'000, "[a] ")}};
  for (const auto& [why, markdown] : cases) {
    const TempDir folder{own_problem_with({{"statement.md", markdown}})};
    EXPECT_THAT(loaded(folder.path()).warnings, ElementsAre(HasSubstr(why)));
    EXPECT_TRUE(render_markdown("<b>\n\n" + markdown, {}).starts_with("<pre>&lt;b&gt;")) << why;
  }
  // Looking for the end of each of these anew would take an hour.
  EXPECT_TRUE(render_markdown(times(300'000, "\\``") + " $x$", {}).ends_with("<code class=\"math\">x</code></p>\n"));
}

TEST(StatementFiles, ChangeNoVerdictAndNoHashOfAProblemWithoutThem) {
  const auto plain = prepared(own_problem_with({}));
  const auto first = prepared(own_problem_with({{"statement.md", "![](a.png)"}, {"a.png", kPng}}));
  const auto second = prepared(own_problem_with({{"statement.md", "![](a.png)"}, {"a.png", "GIF89a"}}));
  EXPECT_NE(first->statement_files.at(0).content, second->statement_files.at(0).content);
  EXPECT_EQ(grading_hash(*first), grading_hash(*plain));
  EXPECT_EQ(grading_hash(*second), grading_hash(*plain));
  for (const char* key : {"statement_files", "statement_pdf", "attachments", "whole_samples"})
    EXPECT_THAT(to_json(*plain), Not(HasSubstr(key)));
}

TEST(StatementFiles, AFigureInPdfIsDrawnOrElseStaysAsItIs) {
  if (!look_for("pdftocairo")) GTEST_SKIP() << "poppler-utils is not installed";
  const Tree problem = own_problem_with({{"statement.md", "![](blank.pdf) ![](broken.pdf)"},
                                         {"blank.pdf", R"(%PDF-1.4
1 0 obj <</Type /Catalog /Pages 2 0 R>> endobj
2 0 obj <</Type /Pages /Kids [3 0 R] /Count 1>> endobj
3 0 obj <</Type /Page /Parent 2 0 R /MediaBox [0 0 90 30]>> endobj
trailer <</Root 1 0 R>>
)"},
                                         {"broken.pdf", kPdf}});
  const auto revision = prepared(problem);
  ASSERT_THAT(statement_file_names(*revision), ElementsAre("blank.pdf", "broken.pdf", "blank.pdf.png"));
  EXPECT_THAT(read_all(shared_judgehost().open(revision->statement_files.back().content)),
              testing::StartsWith("\x89PNG"));
  EXPECT_THAT(warnings_about(problem),
              ElementsAre(HasSubstr("broken.pdf is shown as a PDF, since it could not be drawn")));
}

TEST(PackageStatement, IcpcHasLatexMarkdownPdfAndAttachments) {
  const auto revision = prepared(icpc_package_with({{"statement/problem.en.tex", R"(\emph{A} \includegraphics{a})"},
                                                    {"statement/problem.sv.md", "![](b.png){{nextsample}}"},
                                                    {"statement/problem.sv.tex", "Not read"},
                                                    {"statement/problem.de.pdf", kPdf},
                                                    {"statement/a.pdf", kPdf},
                                                    {"statement/a.png", kPng},
                                                    {"statement/b.png", kPng},
                                                    {"attachments/tool.py", "pass"}}));
  EXPECT_EQ(revision->statement, (Translations{{"en", "*A* ![](a.png)\n"}, {"sv", "![](b.png)"}}));
  EXPECT_THAT(statement_file_names(*revision),
              ElementsAre("a.png", "attachments/tool.py", "b.png", "statement.de.pdf"));
  EXPECT_THAT(revision->attachments, ElementsAre("attachments/tool.py"));
  EXPECT_EQ(prepared(icpc_package_with({{"problem.pdf", kPdf}}))->statement_pdf, (Translations{{"", "statement.pdf"}}));
}

TEST(PackageStatement, LatexBringsInNoFileFromElsewhere) {
  const TempDir folder{icpc_package_with(
      {{"problem_statement/problem.tex", R"(A \verbatiminput{../data/secret/1.ans}\input{../notes.tex}\input{b})"},
       {"problem_statement/b.tex", "B"},
       {"notes.tex", "C"}})};
  const Problem problem = loaded(folder.path());
  EXPECT_EQ(problem.statement, (Translations{{"", "A B\n"}}));
  EXPECT_THAT(problem.warnings, ElementsAre(HasSubstr("among the tests"), HasSubstr("outside the statement's folder")));
}

TEST(PackageStatement, PolygonHasSectionsOrAWholeFileButNeverItsTutorial) {
  const auto revision =
      prepared({{"problem.xml", R"(<problem>
      <statements>
        <statement language="russian" path="statements/russian/problem.tex" type="application/x-tex"/>
        <statement language="english" path="statements/.pdf/english/problem.pdf" type="application/pdf"/>
      </statements>
      <judging><testset name="tests">
        <time-limit>1000</time-limit><memory-limit>268435456</memory-limit>
        <input-path-pattern>tests/%d</input-path-pattern><answer-path-pattern>tests/%d.a</answer-path-pattern>
        <tests><test/></tests>
      </testset></judging></problem>)"},
                {"tests/1", ""},
                {"tests/1.a", ""},
                {"statement-sections/english/legend.tex", R"(\includegraphics{a.png})"},
                {"statement-sections/english/input.tex", "B"},
                {"statement-sections/english/tutorial.tex", "Sort."},
                {"statement-sections/english/a.png", kPng},
                {"statements/russian/problem.tex", R"(\begin{problem}{}{}{}{}{}A\Note B\end{problem})"},
                {"statements/.pdf/english/problem.pdf", kPdf}});
  EXPECT_EQ(revision->statement, (Translations{{"en", "![](statement-sections/english/a.png)\n\n## Input\n\nB\n"},
                                               {"ru", "A\n\n## Примечание\n\nB\n"}}));
  EXPECT_THAT(statement_file_names(*revision), ElementsAre("statement-sections/english/a.png", "statement.en.pdf"));
}

TEST(PackageStatement, HydroHasItsAdditionalFiles) {
  const auto revision = prepared(merged({parrot_test("testdata/1", true, ".out"),
                                         {{"problem_zh.md", "![a](file://a.png =300x)"},
                                          {"problem_en.md", "@[pdf](file://b.pdf)\n"},
                                          {"additional_file/b.pdf", kPdf},
                                          {"additional_file/a.png", kPng},
                                          {"additional_file/big.zip", "zip"}}}));
  EXPECT_EQ(revision->statement, (Translations{{"zh", R"(<img src="file://a.png" alt="a" width="300">)"}}));
  EXPECT_THAT(statement_file_names(*revision), ElementsAre("a.png", "b.pdf", "big.zip", "statement.en.pdf"));
}

TEST(PackageStatement, AReadmeHasItsPicturesButNotTheFilesThatItLinksTo) {
  const TempDir folder{
      {{".github/classroom/autograding.json", R"({"tests": [{"name": "a", "run": "true", "points": 1}]})"},
       {"README.md", "![](/img/a.png) [main](main.py)"},
       {"img/a.png", kPng},
       {"main.py", "pass"}}};
  EXPECT_THAT(statement_file_names(loaded(folder.path())), ElementsAre("img/a.png"));
}

}  // namespace
}  // namespace judge::test
