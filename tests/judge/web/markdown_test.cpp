#include "judge/web/problems/markdown.hpp"

#include "tests/support/fixtures.hpp"

namespace judge::test {
namespace {

/// With formulas as ⟨x⟩, and those on a line of their own as ⟪x⟩.
std::string brief_html(const std::string& markdown, const web::FileAddresses& files = {}) {
  std::string html = web::markdown_to_html(markdown, files);
  for (const auto& [tag, mark] : {std::pair{R"(<code class="math">)", "⟨"}, {R"(<code class="math display">)", "⟪"}}) {
    for (size_t start = 0; (start = html.find(tag)) != std::string::npos;) {
      html.replace(html.find("</code>", start), std::string_view{"</code>"}.size(), "⟩");
      html.replace(start, std::string_view{tag}.size(), mark);
    }
  }
  return std::string{trim(html)};
}

void expect_paragraphs(const Tree& cases, const web::FileAddresses& files = {}) {
  for (const auto& [markdown, html] : cases) EXPECT_EQ(brief_html(markdown, files), "<p>" + html + "</p>") << markdown;
}

TEST(Markdown, NothingBecomesMarkup) {
  expect_paragraphs({{"a<b and c>d", "a&lt;b and c&gt;d"},
                     {"[x](javascript:x)", R"(<a href="">x</a>)"},
                     {"[x](#y '$\"><b>$')", R"(<a href="#y" title="$&quot;&gt;&lt;b&gt;$">x</a>)"},
                     {"$x$ [y](#z '&#xFDD0;0&#xFDD1;')", R"(⟨x⟩ <a href="#z" title="$x$">y</a>)"}});
  EXPECT_EQ(brief_html("<script>$x$</script>"), "<pre><code>&lt;script&gt;$x$&lt;/script&gt;\n</code></pre>");
}

TEST(Markdown, AFormulaComesAsWritten) {
  expect_paragraphs(
      {{"$a_1 * b_2 * c$ *d*", "⟨a_1 * b_2 * c⟩ <em>d</em>"},
       {"$$\n- x < y\n$$", "⟪\n- x &lt; y\n⟩"},
       {"$$\r\na\r\n=\r\n    b\r\n$$", "⟪\na\n=\n    b\n⟩"},
       {"\uFEFF$|s|$", "⟨|s|⟩"},
       {R"($\begin{array}{c|c} a \\ \|b\| \end{array}$)", R"(⟨\begin{array}{c|c} a \\ \|b\| \end{array}⟩)"},
       {R"($\{1\}$, $\$5$, $\text{if $x$}$)", R"(⟨\{1\}⟩, ⟨\$5⟩, ⟨\text{if $x$}⟩)"},
       {"$ n $, $1 + 2 $ and the $5$th", "⟨ n ⟩, ⟨1 + 2 ⟩ and the ⟨5⟩th"},
       {"$a$$b$ **$c$** `d`$e$", "⟨a⟩⟨b⟩ <strong>⟨c⟩</strong> <code>d</code>⟨e⟩"},
       {"$`a, `$1 and $$$n$$$", "⟨a, ⟩1 and ⟨n⟩"},
       {"```math\nx\n```", "⟪x\n⟩"}});
}

TEST(Markdown, ADollarThatIsNoFormulaStays) {
  expect_paragraphs({{"`$a$` costs $5 or $6, \\$7", "<code>$a$</code> costs $5 or $6, $7"},
                     {"It costs $5, and $n$ cost more", "It costs $5, and ⟨n⟩ cost more"},
                     {"$5 for ($n$ items)", "$5 for (⟨n⟩ items)"},
                     {R"($5 if $\pi$, or $5-$6)", R"($5 if ⟨\pi⟩, or $5-$6)"},
                     {"$5 each, and $ n $ of them", "$5 each, and ⟨ n ⟩ of them"},
                     {"$5 and $$x$$", "$5 and ⟪x⟩"},
                     {"花费$5购买$n$个", "花费$5购买⟨n⟩个"},
                     {"5$, 6$ or $n$", "5$, 6$ or ⟨n⟩"},
                     {"$HOME/$USER and ${A} or ${B}", "$HOME/$USER and ${A} or ${B}"},
                     {"'$' or '$'", "'$' or '$'"},
                     {R"(\$a$ and \\$b$)", R"($a$ and \⟨b⟩)"},
                     {"$5 `a$` ``$b`$``", "$5 <code>a$</code> <code>$b`$</code>"},
                     {"a ` and $x$", "a ` and ⟨x⟩"}});
}

TEST(Markdown, CodeKeepsItsDollars) {
  for (const std::string markdown : {"    cd $HOME; echo $a$\n", "\tcd $HOME; echo $a$", "```\ncd $HOME; echo $a$\n```",
                                     "~~~~\ncd $HOME; echo $a$\n~~~~", "```\ncd $HOME; echo $a$"})
    EXPECT_EQ(brief_html(markdown), "<pre><code>cd $HOME; echo $a$\n</code></pre>") << markdown;
  EXPECT_EQ(brief_html("    echo $HOME\nx$ is $y$"), "<pre><code>echo $HOME\n</code></pre>\n<p>x$ is ⟨y⟩</p>");
  EXPECT_THAT(brief_html("- a\n\n      $b$\n\n    $c$"), HasSubstr("<pre><code>$b$\n</code></pre>\n<p>⟨c⟩</p>"));
}

TEST(Markdown, FormulasStayWithinTheirCellsItemsAndQuotations) {
  EXPECT_THAT(brief_html("| $|s|$ | b |\n|---|---|\n| $5 | $P(a|b)$ |"),
              AllOf(HasSubstr("<th>⟨|s|⟩</th>"), HasSubstr("<td>$5</td>\n<td>⟨P(a|b)⟩</td>")));
  EXPECT_EQ(brief_html("- $a\n- b$ and $c$"), "<ul>\n<li>$a</li>\n<li>b$ and ⟨c⟩</li>\n</ul>");
  EXPECT_EQ(brief_html("> $$\n> a\n> $$"), "<blockquote>\n<p>⟪\na\n⟩</p>\n</blockquote>");
}

TEST(Markdown, PicturesAndLinksLeadToTheStatementsFiles) {
  expect_paragraphs(
      {{"![a $n$ \"b\"](./fig/a%20b.png)", R"(<img src="/f/1" alt="a $n$ &quot;b&quot;">)"},
       {"![](<file://fig/a b.png>)", R"(<img src="/f/1" alt="">)"},
       {"<center><img src='fig/a b.png' width=40% onload=x></center>", R"(<img src="/f/1" alt="" width="40%">)"},
       {"![](data:image/png;base64,AA)", R"(<img src="data:image/png;base64,AA" alt="">)"},
       {"![tree](gone.png)", R"(<span class="absent">Missing picture: tree</span>)"},
       {"![tree](https://example.org/a.png)", R"(<a href="https://example.org/a.png">tree</a>)"},
       {"[a](attachments/a.zip) [*b*](tests/1.in) [c](/term)",
        R"(<a href="/f/2">a</a> <em>b</em> <a href="/term">c</a>)"}},
      {{"fig/a b.png", "/f/1"}, {"attachments/a.zip", "/f/2"}});
}

}  // namespace
}  // namespace judge::test
