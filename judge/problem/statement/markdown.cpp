// A formula passes through the Markdown library as a placeholder, so that nothing in it is taken for markup. Pictures
// leave the library in the same way. Where a placeholder ends up in code or in an attribute, its source is put back;
// everywhere else, its HTML.
#include "judge/problem/statement/markdown.hpp"

#include <cmark-gfm-core-extensions.h>
#include <cmark-gfm.h>

#include <boost/regex.hpp>
#include <boost/url/decode_view.hpp>
#include <filesystem>
#include <memory>
#include <mutex>

#include "judge/model/text.hpp"
#include "judge/model/unicode.hpp"
#include "judge/model/units.hpp"
#include "judge/problem/statement/formulas.hpp"
#include "judge/problem/statement/markdown_limits.hpp"

namespace judge {
namespace {

// Unicode keeps these from ever being characters.
constexpr std::string_view kPlaceholderStart = "\uFDD0";
constexpr std::string_view kPlaceholderEnd = "\uFDD1";

std::string without_placeholder_marks(std::string text) {
  return replace_all(replace_all(std::move(text), kPlaceholderStart, ""), kPlaceholderEnd, "");
}

class LiftedPieces {
 public:
  std::string add(std::string source, std::string html) {
    pieces_.push_back({.source = std::move(source), .html = std::move(html)});
    return std::string{kPlaceholderStart} + std::to_string(pieces_.size() - 1) + std::string{kPlaceholderEnd};
  }
  [[nodiscard]] std::string as_source(const char* text) const { return filled(text ? text : "", &Piece::source); }
  [[nodiscard]] std::string as_html(const char* text) const { return filled(text, &Piece::html); }

 private:
  struct Piece {
    std::string source, html;
  };

  [[nodiscard]] std::string filled(std::string_view text, std::string Piece::* form) const {
    constexpr size_t kLongestPlaceholder = 16;
    std::string result;
    for (size_t start = 0; (start = text.find(kPlaceholderStart)) != std::string_view::npos;) {
      result += text.substr(0, start);
      text.remove_prefix(start + kPlaceholderStart.size());
      const size_t end = text.substr(0, kLongestPlaceholder).find(kPlaceholderEnd);
      if (end == std::string_view::npos) continue;
      const auto index = static_cast<size_t>(parse_integer(text.substr(0, end)).value_or(-1));
      if (index < pieces_.size() && result.size() < kLongestHtml) result += pieces_[index].*form;
      text.remove_prefix(end + kPlaceholderEnd.size());
    }
    return without_placeholder_marks(result.append(text));
  }

  static constexpr Bytes kLongestHtml = 32 * kMiB;
  std::vector<Piece> pieces_;
};

using MarkdownParser = std::unique_ptr<cmark_parser, decltype(&cmark_parser_free)>;
using MarkdownNode = std::unique_ptr<cmark_node, decltype(&cmark_node_free)>;

MarkdownNode parse_markdown(const MarkdownParser& parser, const std::string& text) {
  cmark_parser_feed(parser.get(), text.data(), text.size());
  return {cmark_parser_finish(parser.get()), cmark_node_free};
}

MarkdownParser new_markdown_parser() {
  cmark_gfm_core_extensions_ensure_registered();
  MarkdownParser parser{cmark_parser_new(CMARK_OPT_DEFAULT), cmark_parser_free};
  for (const char* extension : {"table", "strikethrough"})
    cmark_parser_attach_syntax_extension(parser.get(), cmark_find_syntax_extension(extension));
  return parser;
}

/// Each comes before those that it holds.
std::vector<cmark_node*> nodes_in(cmark_node* root) {
  std::vector<cmark_node*> nodes;
  const std::unique_ptr<cmark_iter, decltype(&cmark_iter_free)> walk{cmark_iter_new(root), cmark_iter_free};
  for (cmark_event_type event{}; (event = cmark_iter_next(walk.get())) != CMARK_EVENT_DONE;)
    if (event == CMARK_EVENT_ENTER) nodes.push_back(cmark_iter_get_node(walk.get()));
  return nodes;
}

std::vector<LineKind> kinds_of_lines(const std::string& markdown) {
  std::vector<LineKind> kinds(static_cast<size_t>(std::ranges::count(markdown, '\n')) + 1, LineKind::Continues);
  const MarkdownParser parser = new_markdown_parser();
  const MarkdownNode document = parse_markdown(parser, markdown);
  for (cmark_node* node : nodes_in(document.get())) {
    const cmark_node_type type = cmark_node_get_type(node);
    const auto first = static_cast<size_t>(cmark_node_get_start_line(node) - 1);
    if ((type & CMARK_NODE_TYPE_MASK) != CMARK_NODE_TYPE_BLOCK || first >= kinds.size()) continue;
    kinds[first] = LineKind::StartsBlock;
    if (type != CMARK_NODE_CODE_BLOCK) continue;
    // Its own lines are counted, since the end that the library reports can be the next block's first line.
    int length = 0;
    int offset = 0;
    char fence = 0;
    const size_t fences = cmark_node_get_fenced(node, &length, &offset, &fence) ? 1 : 0;
    const std::string_view code = cmark_node_get_literal(node);
    const size_t end = first + fences + static_cast<size_t>(std::ranges::count(code, '\n'));
    for (size_t line = first; line < std::min(end, kinds.size()); ++line) kinds[line] = LineKind::Code;
  }
  return kinds;
}

std::string formula_html(const std::string& tex, bool is_display) {
  return (is_display ? R"(<code class="math display">)" : R"(<code class="math">)") + html_escaped(tex) + "</code>";
}

std::string with_formulas_lifted(const std::string& markdown, LiftedPieces& placeholders) {
  std::string lifted;
  size_t done = 0;
  for (const Formula& formula : formulas_in(markdown, kinds_of_lines(markdown))) {
    lifted += markdown.substr(done, formula.start - done);
    lifted +=
        placeholders.add(markdown.substr(formula.start, formula.size), formula_html(formula.tex, formula.is_display));
    done = formula.start + formula.size;
  }
  return lifted + markdown.substr(done);
}

std::string attribute_in_tag(const std::string& tag, const std::string& name) {
  static const boost::regex kAttribute{R"re(\s([\w-]+)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s"'>]+)))re"};
  for (boost::sregex_iterator found{tag.begin(), tag.end(), kAttribute}; found != boost::sregex_iterator{}; ++found)
    if (lower(found->str(1)) == name) return replace_all(found->format("$2$3$4"), "&amp;", "&");
  return "";
}

/// None unless the HTML is only pictures, and the tags that are commonly put around one to centre it.
std::vector<Picture> pictures_in_html(const std::string& html) {
  constexpr size_t kLongestTags = 4096;
  static const boost::regex kAllowedTag{R"(</?(img|p|div|center|figure|br)\b[^<>]*>)", boost::regex::icase};
  static const boost::regex kWidth{R"((\d{1,4}%?)(?:px)?)"};
  if (html.size() > kLongestTags || !trim(boost::regex_replace(html, kAllowedTag, "")).empty()) return {};
  std::vector<Picture> pictures;
  for (boost::sregex_iterator tag{html.begin(), html.end(), kAllowedTag}; tag != boost::sregex_iterator{}; ++tag) {
    Picture picture{.url = attribute_in_tag(tag->str(), "src"), .description = attribute_in_tag(tag->str(), "alt")};
    const std::string width = attribute_in_tag(tag->str(), "width");
    if (boost::smatch match; boost::regex_match(width, match, kWidth)) picture.width = match[1];
    if (!picture.url.empty()) pictures.push_back(std::move(picture));
  }
  return pictures;
}

class MarkdownRewriter {
 public:
  MarkdownRewriter(LiftedPieces& placeholders, const ReferenceHandler& references)
      : lifted_{placeholders}, references_{references} {}

  /// It may remove the node, and all that it holds.
  void rewrite(cmark_node* node) {
    switch (cmark_node_get_type(node)) {
      case CMARK_NODE_CODE: cmark_node_set_literal(node, source_of(node).c_str()); break;
      case CMARK_NODE_CODE_BLOCK: rewrite_code_block(node); break;
      case CMARK_NODE_HTML_INLINE:
      case CMARK_NODE_HTML_BLOCK: rewrite_html(node); break;
      case CMARK_NODE_LINK: rewrite_link(node); break;
      case CMARK_NODE_IMAGE: rewrite_image(node); break;
      default: break;
    }
  }

 private:
  [[nodiscard]] std::string source_of(cmark_node* node) const {
    return lifted_.as_source(cmark_node_get_literal(node));
  }

  static cmark_node* new_node(cmark_node_type type, const std::string& literal) {
    cmark_node* node = cmark_node_new(type);
    cmark_node_set_literal(node, literal.c_str());
    return node;
  }

  static void replace(cmark_node* node, cmark_node* other) {
    const bool replaced = cmark_node_replace(node, other);
    cmark_node_free(replaced ? node : other);
  }

  void replace_by_html(cmark_node* node, const std::string& description, const std::string& html) {
    cmark_node* other = new_node(CMARK_NODE_TEXT, lifted_.add(description, html));
    if ((cmark_node_get_type(node) & CMARK_NODE_TYPE_MASK) == CMARK_NODE_TYPE_BLOCK) {
      cmark_node* paragraph = cmark_node_new(CMARK_NODE_PARAGRAPH);
      cmark_node_append_child(paragraph, other);
      other = paragraph;
    }
    replace(node, other);
  }

  void rewrite_code_block(cmark_node* node) {
    const std::string language = lifted_.as_source(cmark_node_get_fence_info(node));
    const std::string code = source_of(node);
    cmark_node_set_fence_info(node, language.c_str());
    cmark_node_set_literal(node, code.c_str());
    if (language == "math") replace_by_html(node, code, formula_html(code, /*is_display=*/true));
  }

  /// The library would drop it, and `a<b and c>d` with it.
  void rewrite_html(cmark_node* node) {
    const std::string source = source_of(node);
    Strings pictures;
    for (const Picture& picture : pictures_in_html(source)) pictures.push_back(references_.html_of(picture));
    if (!pictures.empty())
      replace_by_html(node, "", join(pictures, " "));
    else if (cmark_node_get_type(node) == CMARK_NODE_HTML_INLINE)
      replace(node, new_node(CMARK_NODE_TEXT, cmark_node_get_literal(node)));
    else
      replace(node, new_node(CMARK_NODE_CODE_BLOCK, source));
  }

  void rewrite_link(cmark_node* node) {
    if (const auto address = references_.address_of(lifted_.as_source(cmark_node_get_url(node)))) {
      cmark_node_set_url(node, address->c_str());
      cmark_node_set_title(node, lifted_.as_source(cmark_node_get_title(node)).c_str());
      return;
    }
    while (cmark_node* child = cmark_node_first_child(node))
      if (!cmark_node_insert_before(node, child)) break;
    cmark_node_free(node);
  }

  void rewrite_image(cmark_node* node) {
    Picture picture{.url = lifted_.as_source(cmark_node_get_url(node))};
    for (cmark_node* inner : nodes_in(node))
      picture.description += cmark_node_get_type(inner) == CMARK_NODE_SOFTBREAK ? " " : source_of(inner);
    // Pictures can be nested, and each has the descriptions of all within it.
    constexpr size_t kLongestDescription = 2000;
    picture.description = shorten(picture.description, kLongestDescription);
    replace_by_html(node, picture.description, references_.html_of(picture));
  }

  LiftedPieces& lifted_;
  const ReferenceHandler& references_;
};

}  // namespace

std::string render_markdown(const std::string& markdown, const ReferenceHandler& references) {
  std::string text = replace_all(without_placeholder_marks(markdown), "\r\n", "\n");
  std::ranges::replace(text, '\r', '\n');
  text = replace_all(std::move(text), "\uFEFF", "");
  if (!excess_in_markdown(text).empty()) return "<pre>" + html_escaped(text) + "</pre>\n";

  static std::mutex mutex;  // The library's extensions keep global state.
  const std::scoped_lock lock{mutex};
  LiftedPieces placeholders;
  const MarkdownParser parser = new_markdown_parser();
  const MarkdownNode document = parse_markdown(parser, with_formulas_lifted(text, placeholders));
  std::vector<cmark_node*> nodes = nodes_in(document.get());
  std::ranges::reverse(nodes);  // So that none is removed before its turn.
  MarkdownRewriter rewriter{placeholders, references};
  for (cmark_node* node : nodes) rewriter.rewrite(node);
  const std::unique_ptr<char, void (*)(void*)> html{
      cmark_render_html(document.get(), CMARK_OPT_DEFAULT, cmark_parser_get_syntax_extensions(parser.get())),
      std::free};
  return placeholders.as_html(html.get());
}

std::string html_escaped(std::string_view text) {
  std::string escaped = replace_all(std::string{text}, "&", "&amp;");
  for (const auto& [character, entity] : {std::pair{"<", "&lt;"}, {">", "&gt;"}, {"\"", "&quot;"}})
    escaped = replace_all(std::move(escaped), character, entity);
  return escaped;
}

std::string file_named_by(const std::string& url) {
  static const boost::regex kElsewhere{R"(\A(?:[a-zA-Z][a-zA-Z0-9+.-]+:|//))"};
  constexpr std::string_view kHydroScheme = "file://";
  std::string name = url.starts_with(kHydroScheme) ? url.substr(kHydroScheme.size()) : url;
  if (boost::regex_search(name, kElsewhere)) return "";
  name = name.substr(0, name.find_first_of("?#"));
  if (const auto encoded = boost::urls::make_pct_string_view(name)) {
    const boost::urls::decode_view decoded = **encoded;
    name = std::string(decoded.begin(), decoded.end());
  }
  std::ranges::replace(name, '\\', '/');
  std::erase(name, '\0');
  return std::filesystem::path{normalised(valid_utf8(name))}.relative_path().lexically_normal();
}

}  // namespace judge
