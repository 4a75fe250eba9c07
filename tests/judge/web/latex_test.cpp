// What a reader gets of a statement in LaTeX, by way of Markdown.

#include "judge/problem/statement/latex.hpp"

#include "judge/web/problems/markdown.hpp"
#include "tests/support/fixtures.hpp"

namespace judge::test {
namespace {

ConvertedLatex converted_latex(const std::string& latex) {
  const Tree files{{"more.tex", "More % comment"}, {"loop.tex", "\\input{loop}\\input{loop}"}, {"a.txt", "1 % $\n"}};
  const auto read = [&](const std::string& name) {
    return files.contains(name) ? std::optional{files.at(name)} : std::nullopt;
  };
  return latex_to_markdown(latex,
                           {.read = read, .picture_called = [](const std::string& name) { return name + ".png"; }});
}

/// On one line, without the character that only parts marks, and with formulas as `<code m>`.
std::string html_of_latex(const std::string& latex) {
  const std::string html = web::markdown_to_html(converted_latex(latex).markdown, {{"tree.png", "/tree"}});
  return replace_all(replace_all(replace_all(html, "\u2060", ""), "\n", ""), R"(class="math")", "m");
}

TEST(Latex, TextStaysTextAndKeepsItsStyles) {
  const Tree cases{
      {R"(\problemname{Sum} 5\% of \$5 \& a\_b * c * d % hidden)", "5% of $5 &amp; a_b * c * d"},
      {R"(``a'' --- <<b>> 1--2 Erd\H{o}s \"a \aa r\ldots)", "“a” — «b» 1–2 Erdős ä år…"},
      {R"(1. <b> [a](b) \# \&amp;)", "1. &lt;b&gt; [a](b) # &amp;amp;"},
      {R"(\textbf{Note:}a \emph{b }c {\bf d \it e})",
       "<strong>Note:</strong>a <em>b</em> c <strong>d <em>e</em></strong>"},
      {R"(\textbf{a}\textbf{b}\emph{c})", "<strong>a</strong><strong>b</strong><em>c</em>"},
      {R"(\texttt{a--b\_\{`c'\}} \verb|%`$\x| \t{? $i$})",
       "<code>a--b_{'c'}</code> <code>%`$\\x</code> <code>?</code> <code m>i</code>"},
      {R"($|a_1| * b$, \(x\)2, $5 ($n)", "<code m>|a_1| * b</code>, <code m>x</code>2, <code m>5 (</code>n"},
      {R"(\href{http://a.org/b_(c)%20d}{e}\footnote{f})", R"(<a href="http://a.org/b_%28c%29%20d">e</a> (f))"},
      {R"(a\\b\\)", "a<br />b"},
      {R"(\newcommand{\p}[2][n]{#1_#2}\def\N{100}$\p{i} \le\N$ \N)", R"(<code m>n_i \le100</code> 100)"},
      {R"(\newif\ifanswers \ifanswers 42\else no\fi \iffalse 43\fi\begin{comment}44\end{comment})", "no"},
      {R"(\def\n#1{\#1 is #1}\n{a})", "#1 is a"},
      {R"(\input{more}\input{absent})", "More"}};
  for (const auto& [latex, html] : cases) EXPECT_EQ(html_of_latex(latex), "<p>" + html + "</p>") << latex;
}

TEST(Latex, BlocksKeepTheirShape) {
  const Tree cases{
      {"\\section*{Input}a\n\nb", "<h2>Input</h2><p>a</p><p>b</p>"},
      {R"(\begin{problem}{T}{in}{out}{1 s}{1 MB}a\OutputFile b\Example\begin{example}\exmp{1}{2}\end{example}\end{problem})",
       "<p>a</p><h2>Output</h2><p>b</p>"},
      {R"(\begin{enumerate}\item a\item[b:] c\end{enumerate})", "<ol><li>a</li><li><strong>b:</strong> c</li></ol>"},
      {R"(\begin{itemize}\item a\begin{itemize}\item b\end{itemize}\end{itemize})",
       "<ul><li><p>a</p><ul><li>b</li></ul></li></ul>"},
      {"{\\begin{verbatim}\n  } $a$ % b\n\\end{verbatim}}", "<pre><code>  } $a$ % b</code></pre>"},
      {R"(\verbatiminput{a.txt})", "<pre><code>1 % $</code></pre>"},
      {R"(\begin{align*}a &= b\label{x}\end{align*})",
       R"(<p><code class="math display">\begin{aligned}a &amp;= b\end{aligned}</code></p>)"},
      {R"(\begin{tabular}{|l|l|}\hline\multicolumn{2}{c}{a}\\\hline $|s|$ & \t{|}\&\\\hline\end{tabular})",
       "<table><thead><tr><th>a</th><th></th></tr></thead>"
       "<tbody><tr><td><code m>|s|</code></td><td><code>|</code>&amp;</td></tr></tbody></table>"},
      {R"(See \ref{t}\begin{figure}[h]\includegraphics[width=.4\textwidth]{tree}\caption{A}\label{t}\end{figure})",
       R"(<p>See 1</p><p><img src="/tree" alt="" width="40%"></p><p><em>Figure 1: A</em></p>)"},
      {R"(\illustration{0.3}{tree}{By me}a)",
       R"(<p><img src="/tree" alt="" width="30%"></p><p><em>By me</em></p><p>a</p>)"}};
  for (const auto& [latex, html] : cases) EXPECT_EQ(html_of_latex(latex), html) << latex;
}

TEST(Latex, WhatIsNotUnderstoodStaysReadableAndIsReported) {
  const std::string latex = R"(\odd[1]{a} \star\begin{box}b\end{box}\begin{tikzpicture}\draw;\end{tikzpicture}{$c)";
  EXPECT_EQ(html_of_latex(latex),
            R"(<p>a \star</p><p>b</p><p><em>(A drawing that cannot be shown here.)</em></p><p>$c</p>)");
  EXPECT_THAT(converted_latex(latex).unknown, ElementsAre("\\odd", "\\star", "box", "tikzpicture"));
}

TEST(Latex, WhatNeverEndsIsCutShort) {
  for (const std::string& start : {std::string{R"(\def\a{\a\a}\a)"}, std::string{R"(\def\a#1{\a{#1#1}}\a{x})"},
                                   std::string{R"(\input{loop})"}, std::string(5000, '{')})
    EXPECT_THAT(converted_latex(start + " the end").markdown, testing::EndsWith("the end\n"));
}

}  // namespace
}  // namespace judge::test
