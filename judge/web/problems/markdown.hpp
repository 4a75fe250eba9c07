#pragma once

#include <string>

namespace judge::web {

/// GitHub's Markdown with tables. HTML in it stays text, and a link cannot run a script. Formulas, between `$` or `$$`,
/// become `<code class="math">` and `<code class="math display">` for KaTeX to set.
std::string markdown_to_html(const std::string& markdown);

}  // namespace judge::web
