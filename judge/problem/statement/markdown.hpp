#pragma once

#include <functional>
#include <optional>
#include <string>

namespace judge {

struct Picture {
  std::string url, description;
  std::string width;  ///< Pixels like `300`, a share like `45%`, or empty.
};

/// Decides what a text's references to other files become.
struct ReferenceHandler {
  std::function<std::string(const Picture&)> html_of;
  /// Where a link leads. Without an address, only its text is left.
  std::function<std::optional<std::string>(const std::string& url)> address_of;
};

/// GitHub's Markdown with tables. HTML in it stays text, but for `<img>`, and a link cannot run a script. Formulas
/// become `<code class="math">` and `<code class="math display">` for KaTeX to set.
std::string render_markdown(const std::string& markdown, const ReferenceHandler& references);

/// Safe as an element's text, and within an attribute's double quotes.
std::string html_escaped(std::string_view text);

/// The file that a reference means, from the statement's folder. Empty for an address on the web or within the page.
std::string file_named_by(const std::string& url);

}  // namespace judge
