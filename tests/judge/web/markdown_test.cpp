#include "judge/web/problems/markdown.hpp"

#include "tests/support/fixtures.hpp"

namespace judge::test {

TEST(Markdown, FormulasAreLiftedOutAndNothingBecomesMarkup) {
  const Tree cases{{"$a_1 * b_2 * c$ *d*", R"(<p><code class="math">a_1 * b_2 * c</code> <em>d</em></p>)"},
                   {"$$\n- x < y\n$$", R"(<p><code class="math display"> - x &lt; y </code></p>)"},
                   {"`$a$` costs $5 or $6, \\$7", "<p><code>$a$</code> costs $5 or $6, $7</p>"},
                   {"```\n$a$\n```", "<pre><code>$a$\n</code></pre>"},
                   {"a<b and c>d", "<p>a&lt;b and c&gt;d</p>"},
                   {"<script>x</script>", "<pre><code>&lt;script&gt;x&lt;/script&gt;\n</code></pre>"},
                   {"[x](javascript:x)", R"(<p><a href="">x</a></p>)"},
                   {"[x](y '$\"><b>$')", R"(<p><a href="y" title="`&quot;&gt;&lt;b&gt;`">x</a></p>)"}};
  for (const auto& [markdown, html] : cases) EXPECT_EQ(web::markdown_to_html(markdown), html + "\n") << markdown;
  EXPECT_THAT(web::markdown_to_html("| a |\n|---|\n| $|s|$ |"),
              testing::HasSubstr(R"(<td><code class="math">\vert s\vert </code></td>)"));
}

}  // namespace judge::test
