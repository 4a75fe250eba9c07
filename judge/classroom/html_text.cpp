#include "judge/classroom/html_text.hpp"

#include <libxml/HTMLparser.h>

#include <memory>

#include "judge/model/text.hpp"

namespace judge {
namespace {

std::string_view as_chars(const xmlChar* text) { return text ? reinterpret_cast<const char*>(text) : ""; }

struct PageText : HtmlText {
  void add(std::string_view text, bool in_pre) {
    all += text;
    if (in_pre) preformatted += text;
  }
  [[nodiscard]] bool is_at_line_start() const { return all.empty() || all.ends_with('\n'); }
  void end_line(bool in_pre) {
    if (!is_at_line_start()) add("\n", in_pre);
  }
};

// The parser bounds the depth.
void add_text_of(const xmlNode* first, bool in_pre, PageText& text) {
  static const Strings kBlocks = words_of("p div pre li tr blockquote h2 h3 h4 h5 h6");
  static const Strings kUnseen = words_of("head script style h1");  // Canvas puts its own title in the last.
  for (const xmlNode* node = first; node; node = node->next) {
    const std::string name{as_chars(node->name)};
    if (node->type == XML_TEXT_NODE) {
      std::string_view content = as_chars(node->content);
      // Editors break the line of their HTML after a paragraph or a <br>. That is no line end of the text.
      if (!in_pre && text.is_at_line_start())
        content.remove_prefix(std::min(content.find_first_not_of("\r\n"), content.size()));
      text.add(content, in_pre);
    } else if (name == "br") {
      text.add("\n", in_pre);
    } else if (node->type == XML_ELEMENT_NODE && !contains(kUnseen, name)) {
      const bool inside_pre = in_pre || name == "pre";
      if (contains(kBlocks, name)) text.end_line(in_pre);
      add_text_of(node->children, inside_pre, text);
      if (contains(kBlocks, name)) text.end_line(inside_pre);
    }
  }
}

}  // namespace

HtmlText text_of_html(const std::string& html) {
  const std::unique_ptr<xmlDoc, void (*)(xmlDoc*)> page{
      htmlReadMemory(html.data(), static_cast<int>(html.size()), nullptr, "UTF-8",
                     HTML_PARSE_NONET | HTML_PARSE_NOERROR | HTML_PARSE_NOWARNING),
      xmlFreeDoc};
  PageText text;
  if (page) add_text_of(page->children, /*in_pre=*/false, text);
  return {.all = std::move(text.all), .preformatted = std::move(text.preformatted)};
}

}  // namespace judge
