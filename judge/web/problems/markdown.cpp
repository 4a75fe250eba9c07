#include "judge/web/problems/markdown.hpp"

#include <cmark-gfm-core-extensions.h>
#include <cmark-gfm.h>

#include <memory>
#include <mutex>
#include <optional>

#include "judge/model/text.hpp"

namespace judge::web {
namespace {

// A formula travels through Markdown as a code span that starts with one of these private characters. So its `_` and
// `*` mean nothing there, and it is the library that escapes it.
constexpr std::string_view kInlineMark = "\uE000";
constexpr std::string_view kDisplayMark = "\uE001";

std::string without_marks(std::string text) {
  return replace_all(replace_all(std::move(text), kInlineMark, ""), kDisplayMark, "");
}

/// What stands between the dollars at the start of `rest`, unless they are plain dollars, as in "$5 or $6".
std::optional<std::string_view> formula_at(std::string_view rest, std::string_view dollars) {
  constexpr size_t kLongest = 4096;
  rest = rest.substr(dollars.size(), kLongest);
  size_t end = 0;
  while (end < rest.size() && !rest.substr(end).starts_with(dollars)) end += rest[end] == '\\' ? 2U : 1U;
  if (end == 0 || end >= rest.size()) return {};
  const std::string_view formula = rest.substr(0, end);
  const bool price = dollars.size() == 1 && end + 1 < rest.size() && is_digit(rest[end + 1]);
  if (price || has(formula, "`") || has(formula, "\n\n")) return {};
  return formula;
}

/// The length of the code, fenced or inline, or of the escape that starts `rest`; else 1.
size_t plain_length(std::string_view rest) {
  if (rest.front() == '\\') return std::min<size_t>(2, rest.size());
  if (rest.front() != '`' && !rest.starts_with("~~~")) return 1;
  const std::string_view fence = rest.substr(0, rest.find_first_not_of(rest.front()));
  const size_t end = rest.find(fence, fence.size());
  return end == std::string_view::npos ? fence.size() : end + fence.size();
}

std::string lift_formulas(std::string_view rest) {
  std::string lifted;
  while (!rest.empty()) {
    const std::string_view dollars = rest.starts_with("$$") ? "$$" : "$";
    if (const auto formula = rest.front() == '$' ? formula_at(rest, dollars) : std::nullopt) {
      // A bar would end a table's cell, and a line might start a list.
      std::string tex = replace_all(replace_all(std::string{*formula}, "\\|", "\\Vert "), "|", "\\vert ");
      std::ranges::replace(tex, '\n', ' ');
      if (lifted.ends_with('`')) lifted += "&#8203;";
      lifted.append("`").append(dollars == "$" ? kInlineMark : kDisplayMark).append(tex).append("`");
      rest.remove_prefix(formula->size() + (2 * dollars.size()));
    } else {
      const size_t length = plain_length(rest);
      lifted += rest.substr(0, length);
      rest.remove_prefix(length);
    }
  }
  return lifted;
}

/// The library would drop it, and `a<b and c>d` with it.
void turn_html_into_text(cmark_node* document) {
  std::vector<cmark_node*> found;
  const std::unique_ptr<cmark_iter, decltype(&cmark_iter_free)> walk{cmark_iter_new(document), cmark_iter_free};
  while (cmark_iter_next(walk.get()) != CMARK_EVENT_DONE) {
    cmark_node* node = cmark_iter_get_node(walk.get());
    if (const auto type = cmark_node_get_type(node); type == CMARK_NODE_HTML_INLINE || type == CMARK_NODE_HTML_BLOCK)
      found.push_back(node);
  }
  for (cmark_node* html : found) {
    cmark_node* text =
        cmark_node_new(cmark_node_get_type(html) == CMARK_NODE_HTML_INLINE ? CMARK_NODE_TEXT : CMARK_NODE_CODE_BLOCK);
    cmark_node_set_literal(text, cmark_node_get_literal(html));
    const bool replaced = cmark_node_replace(html, text);
    cmark_node_free(replaced ? html : text);
  }
}

}  // namespace

std::string markdown_to_html(const std::string& markdown) {
  static std::mutex mutex;  // The library's extensions keep global state.
  const std::scoped_lock lock{mutex};
  cmark_gfm_core_extensions_ensure_registered();
  const std::unique_ptr<cmark_parser, decltype(&cmark_parser_free)> parser{cmark_parser_new(CMARK_OPT_DEFAULT),
                                                                           cmark_parser_free};
  for (const char* extension : {"table", "strikethrough"})
    cmark_parser_attach_syntax_extension(parser.get(), cmark_find_syntax_extension(extension));
  const std::string text = lift_formulas(without_marks(markdown));
  cmark_parser_feed(parser.get(), text.data(), text.size());
  const std::unique_ptr<cmark_node, decltype(&cmark_node_free)> document{cmark_parser_finish(parser.get()),
                                                                         cmark_node_free};
  turn_html_into_text(document.get());
  const std::unique_ptr<char, void (*)(void*)> rendered{
      cmark_render_html(document.get(), CMARK_OPT_DEFAULT, cmark_parser_get_syntax_extensions(parser.get())),
      std::free};

  const std::string html = replace_all(rendered.get(), "<code>" + std::string{kInlineMark}, R"(<code class="math">)");
  return without_marks(replace_all(html, "<code>" + std::string{kDisplayMark}, R"(<code class="math display">)"));
}

}  // namespace judge::web
