#include "judge/problem/statement/latex.hpp"

#include <boost/regex.hpp>
#include <cmath>
#include <map>
#include <utility>

#include "judge/model/unicode.hpp"
#include "judge/model/units.hpp"
#include "judge/problem/statement/latex_scanner.hpp"
#include "judge/problem/statement/latex_words.hpp"
#include "judge/problem/statement/markdown_writer.hpp"

namespace judge {
namespace {

bool is_one_of_words(const std::string& name, std::string_view words) {
  return has(" " + std::string{words} + " ", " " + name + " ");
}

/// From `0.4`, or from the options of a picture, such as `width=0.4\textwidth`. 0 if it is not known.
int percent_of_text_width(const std::string& size) {
  static const boost::regex kWidth{
      R"((?:\A|\bwidth\s*=)\s*(\d{0,3}\.?\d{1,4})\s*(\\(?:text|line|column)width|cm|mm|in|pt|\z))"};
  static const std::map<std::string, double> kUnitsInText{{"cm", 16}, {"mm", 160}, {"in", 6.3}, {"pt", 455}};
  boost::smatch match;
  if (!boost::regex_search(size, match, kWidth)) return 0;
  const double units = kUnitsInText.contains(match[2]) ? kUnitsInText.at(match[2]) : 1;
  return static_cast<int>(std::lround(std::min(std::stod(match[1]) / units, 1.0) * 100));
}

/// Markdown's mark for the style that a command such as `textbf` or `bf` sets. Empty if it sets none.
std::string_view mark_of_style(const std::string& command) {
  if (is_one_of_words(command, "textbf bf bfseries")) return "**";
  if (is_one_of_words(command, "emph textit textsl underline uline em it sl itshape slshape")) return "*";
  if (is_one_of_words(command, "texttt t tt ttfamily")) return "`";
  return command == "sout" ? "~~" : "";
}

/// KaTeX has no numbers for equations to refer to, and fewer environments.
std::string tex_of_equations(const std::string& environment, std::string_view body) {
  static const boost::regex kNumbering{R"(\\label\{[^}]{0,200}\}|\\nonumber\b|\\notag\b)"};
  std::string tex = boost::regex_replace(std::string{body}, kNumbering, "");
  if (is_one_of_words(environment, "align flalign eqnarray")) return "\\begin{aligned}" + tex + "\\end{aligned}";
  if (is_one_of_words(environment, "gather multline")) return "\\begin{gathered}" + tex + "\\end{gathered}";
  return tex;
}

/// The number of each figure and table, by its label.
using LatexLabels = std::map<std::string, int>;

class LatexConverter {
 public:
  LatexConverter(const LatexSurroundings& surroundings, LatexLabels labels)
      : surroundings_{surroundings}, labels_{std::move(labels)} {}

  std::string converted(std::string_view latex, bool is_cell = false) {
    MarkdownWriter out{is_cell};
    write(latex, out);
    out.end_code();
    return out.markdown();
  }

  [[nodiscard]] const LatexLabels& labels() const { return labels_; }
  [[nodiscard]] const std::set<std::string>& unknown() const { return unknown_; }

 private:
  std::string within(std::string_view latex, const MarkdownWriter& out) { return converted(latex, out.is_cell()); }

  void write(std::string_view latex, MarkdownWriter& out) {
    constexpr int kDeepest = 40;
    if (depth_ == kDeepest) {
      write_text(latex, out);
      return;
    }
    ++depth_;
    for (LatexScanner in{latex}; !in.at_end();) {
      if (is_space(in.peek()))
        write_space(in, out);
      else if (in.peek() == '\\')
        write_command(std::string{in.take_command()}, in, out);
      else if (in.peek() == '{')
        write(in.take_argument(), out);
      else if (in.take_if("$"))
        write_formula(in.take_if("$") ? "$$" : "$", in, out);
      else
        write_character(in, out);
    }
    --depth_;
  }

  void write_text(std::string_view text, MarkdownWriter& out) const {
    if (is_in_code_)
      out.code(text);
    else
      out.text(text);
  }

  void write_space(LatexScanner& in, MarkdownWriter& out) const {
    const auto line_ends = std::ranges::count(in.take(in.rest().find_first_not_of(" \t\n\v\f\r")), '\n');
    if (line_ends > 1)
      out.end_paragraph();
    else if (is_in_code_)
      out.code(" ");
    else
      out.space(line_ends == 1 ? '\n' : ' ');
  }

  void write_character(LatexScanner& in, MarkdownWriter& out) const {
    static constexpr std::array kLigatures{std::pair{"---", "—"}, std::pair{"--", "–"}, std::pair{"``", "“"},
                                           std::pair{"''", "”"},  std::pair{"<<", "«"}, std::pair{">>", "»"},
                                           std::pair{"`", "‘"},   std::pair{"'", "’"},  std::pair{"~", "\u00A0"}};
    if (in.take_if("}")) return;
    if (is_in_code_) {
      // A backtick is an opening quote here too, but hyphens and angle brackets stay as they are.
      const char c = in.take(1).front();
      out.code(c == '~' ? " " : std::string(1, c == '`' ? '\'' : c));
      return;
    }
    for (const auto& [source, character] : kLigatures) {
      if (!in.take_if(source)) continue;
      out.text(character);
      return;
    }
    out.text(in.take(1));
  }

  /// One that is never closed is shown as it was written, with the rest of its line.
  void write_formula(std::string_view end, LatexScanner& in, MarkdownWriter& out) {
    constexpr int kMostUnclosed = 100;  // Each costs a long search.
    const auto tex = unclosed_formulas_ < kMostUnclosed ? in.take_formula(end) : std::nullopt;
    if (!tex) ++unclosed_formulas_;
    if (!tex)
      out.text((end.starts_with('$') ? std::string{end} : "") + std::string{in.take(in.rest().find('\n'))});
    else if (end == "$$" || end == "\\]")
      out.display_formula(tex_of_equations("", *tex));
    else
      out.formula(*tex, in.peek() == '{' || in.at_end() ? ' ' : in.peek());
  }

  void write_command(const std::string& name, LatexScanner& in, MarkdownWriter& out) {
    if (!name.empty() && is_letter(name.front()) && name != "verb") in.take_if("*");
    if (write_simple_command(name, in, out) || write_style(name, in, out) || write_insertion(name, in, out) ||
        write_structure(name, in, out))
      return;
    unknown_.insert("\\" + name);
    if (in.peek() != '{' && in.peek() != '[') out.text("\\" + name);
    in.take_option();
    for (bool is_first = true; in.peek() == '{'; is_first = false) {
      if (!is_first) out.space();
      write(in.take_argument(), out);
    }
  }

  bool write_simple_command(const std::string& name, LatexScanner& in, MarkdownWriter& out) {
    if (const auto symbol = latex_symbol(name)) {
      write_text(*symbol, out);
      // TeX drops the space after every such word, but only after a letter is that what the author wants.
      if (!name.empty() && name.size() <= 2 && is_letter(name.front())) in.skip_spaces();
      if (name.starts_with("text") && is_in_code_) in.skip_spaces();
    } else if (const auto accent = latex_accent(name)) {
      const std::string letter = replace_all(std::string{trim(in.take_argument())}, "\\", "");
      write_text(letter.empty() ? name : normalised(letter + *accent), out);
    } else if (const auto arguments = latex_layout_arguments(name)) {
      skip_layout(name, *arguments, in);
    } else if (is_one_of_words(name, "\\ newline linebreak")) {
      in.take_if("*");
      if (in.peek() == '[') in.take_option();
      out.line_break();
    } else if (name == "par" || name == "item") {
      out.end_paragraph();
    } else if (name == "(" || name == "[") {
      write_formula(name == "(" ? "\\)" : "\\]", in, out);
    } else {
      return false;
    }
    return true;
  }

  static void skip_layout(const std::string& name, int arguments, LatexScanner& in) {
    if (name == "cmidrule" && in.take_if("(")) in.take_until(")");
    if (arguments > 0 || name.ends_with("box") || name == "makecell") in.take_option();
    for (int i = 0; i < arguments; ++i) in.take_argument();
  }

  bool write_style(const std::string& name, LatexScanner& in, MarkdownWriter& out) {
    const std::string_view mark = mark_of_style(name);
    if (mark.empty()) return false;
    in.skip_spaces();
    // Polygon's authors write `\bf{word}` and mean only the word.
    const bool is_switch =
        is_one_of_words(name, "bf bfseries em it sl itshape slshape tt ttfamily") && in.peek() != '{';
    const std::string_view latex =
        is_switch ? in.take_part({"\\rm", "\\normalfont", "\\upshape", "\\mdseries"}) : in.take_argument();
    if (is_in_code_) {
      write(latex, out);
    } else if (mark == "`") {
      is_in_code_ = true;
      write(latex, out);
      is_in_code_ = false;
    } else {
      out.styled(within(latex, out), mark, is_switch ? '\\' : in.peek());
    }
    return true;
  }

  /// Of what stands within a line.
  bool write_insertion(const std::string& name, LatexScanner& in, MarkdownWriter& out) {
    if (name == "verb" || name == "lstinline") {
      if (name == "lstinline") in.take_option();
      out.code(in.take_delimited());
    } else if (name == "url" || name == "href") {
      const std::string url = replace_all(std::string{in.take_argument()}, "\\", "");
      MarkdownWriter label;
      label.text(url);
      out.link(name == "url" ? label.markdown() : within(in.take_argument(), out), url);
    } else if (name == "footnote") {
      out.markup(" (" + std::string{trim(within(in.take_argument(), out))} + ")");
    } else if (name == "textsuperscript" || name == "textsubscript") {
      const std::string start = name == "textsuperscript" ? "{}^" : "{}_";
      out.formula(start + "\\text{" + std::string{in.take_argument()} + "}", in.peek());
    } else if (name == "ensuremath") {
      const std::string_view tex = in.take_argument();
      out.formula(tex, in.peek());
    } else if (name == "label") {
      labels_[std::string{in.take_argument()}] = last_number_;
    } else if (is_one_of_words(name, "ref eqref autoref cref")) {
      const auto label = labels_.find(std::string{in.take_argument()});
      out.text(label == labels_.end() || label->second == 0 ? "?" : std::to_string(label->second));
    } else if (name == "includegraphics") {
      const std::string size{in.take_option().value_or("")};
      write_picture(in.take_argument(), size, out);
    } else {
      return false;
    }
    return true;
  }

  /// Of what stands between paragraphs.
  bool write_structure(const std::string& name, LatexScanner& in, MarkdownWriter& out) {
    if (const auto heading = polygon_heading(name, surroundings_.language)) {
      out.heading(2, *heading);
    } else if (is_one_of_words(name, "section subsection subsubsection paragraph")) {
      in.take_option();
      out.heading(name == "section" ? 2 : 3, within(in.take_argument(), out));
    } else if (name == "illustration") {
      const std::string size{in.take_argument()};
      out.end_paragraph();
      write_picture(in.take_argument(), size, out);
      write_caption("", in.take_argument(), out);
    } else if (name == "caption") {
      in.take_option();
      last_number_ = is_in_table_ ? ++tables_ : ++figures_;
      write_caption(caption_start(), in.take_argument(), out);
    } else if (name == "epigraph") {
      const std::string words = within(in.take_argument(), out);
      out.quotation(words + "\n\n— " + within(in.take_argument(), out));
    } else if (name == "begin") {
      const std::string environment{in.take_argument()};
      write_environment(replace_all(environment, "*", ""), in.take_environment(environment), out);
    } else {
      return false;
    }
    return true;
  }

  void write_picture(std::string_view name, const std::string& size, MarkdownWriter& out) const {
    std::string file{trim(name)};
    std::erase_if(file, [](char c) { return c == '{' || c == '}' || c == '"'; });
    out.picture(surroundings_.picture_called(file), percent_of_text_width(size));
  }

  [[nodiscard]] std::string caption_start() const {
    const std::string number = std::to_string(last_number_);
    if (!surroundings_.language.empty() && surroundings_.language != "en") return "(" + number + ") ";
    return (is_in_table_ ? "Table " : "Figure ") + number + ": ";
  }

  void write_caption(const std::string& start, std::string_view latex, MarkdownWriter& out) {
    out.end_paragraph();
    if (trim(latex) != "~") out.styled(start + std::string{trim(within(latex, out))}, "*", ' ');
    out.end_paragraph();
  }

  void write_environment(const std::string& name, std::string_view body, MarkdownWriter& out) {
    LatexScanner in{body};
    if (is_one_of_words(name, "comment example examplewide tutorial solution")) return;
    if (is_verbatim_environment(name)) {
      if (in.peek() == '[') in.take_option();
      if (name == "minted") in.take_argument();
      in.take_if("\n");
      out.code_block(in.rest());
    } else if (is_one_of_words(name, "equation displaymath math align flalign eqnarray gather multline")) {
      out.display_formula(tex_of_equations(name, body));
    } else if (is_one_of_words(name, "itemize enumerate description compactitem shortitems shortnums")) {
      write_list(name == "enumerate" || name == "shortnums", in, out);
    } else if (is_one_of_words(name, "tabular tabularx longtable")) {
      write_table(in, out);
    } else if (is_one_of_words(name, "quote quotation verse")) {
      out.quotation(within(body, out));
    } else if (is_one_of_words(name, "tikzpicture picture pspicture asy")) {
      unknown_.insert(name);
      out.block("*(A drawing that cannot be shown here.)*");
    } else {
      write_container(name, in, out);
    }
  }

  void write_container(const std::string& name, LatexScanner& in, MarkdownWriter& out) {
    static const std::map<std::string, int> kArguments{{"problem", 5},   {"minipage", 1},   {"subfigure", 1},
                                                       {"multicols", 1}, {"wrapfigure", 2}, {"wraptable", 2}};
    const bool is_section = name == "Input" || name == "Output" || name == "Interaction";
    if (is_section) out.heading(2, name);
    if (!is_section && !kArguments.contains(name) && !latex_layout_arguments(name) &&
        !is_one_of_words(name, "document center flushleft flushright figure table"))
      unknown_.insert(name);
    if (name != "center") in.take_option();
    for (int i = 0; kArguments.contains(name) && i < kArguments.at(name); ++i) in.take_group();
    const bool was_in_table = std::exchange(is_in_table_, is_in_table_ || name.ends_with("table"));
    out.block(within(in.rest(), out));
    is_in_table_ = was_in_table;
  }

  void write_list(bool is_numbered, LatexScanner& in, MarkdownWriter& out) {
    in.take_option();
    write(in.take_part({"\\item"}), out);
    Strings items;
    while (!in.at_end()) {
      MarkdownWriter item{out.is_cell()};
      if (const auto label = in.take_option()) item.styled(within(*label, out) + " ", "**", ' ');
      item.markup(within(in.take_part({"\\item"}), out));
      items.push_back(item.markdown());
    }
    out.list(items, is_numbered);
  }

  void write_table(LatexScanner& in, MarkdownWriter& out) {
    in.take_option();
    const std::string first{in.take_argument()};
    if (percent_of_text_width(first) > 0 || first.ends_with("width")) in.take_argument();
    std::vector<Strings> rows;
    while (!in.at_end()) {
      Strings row = cells_in(in.take_part({"\\\\", "\\tabularnewline"}));
      if (in.peek() == '[') in.take_option();
      if (!trim(join(row, "")).empty()) rows.push_back(std::move(row));
    }
    out.table(rows);
  }

  Strings cells_in(std::string_view row) {
    constexpr int64_t kWidestCell = 30;
    Strings cells;
    for (LatexScanner in{row}; !in.at_end();) {
      LatexScanner cell{in.take_part({"&"})};
      cells.push_back(converted(cell.take_part({"\\multicolumn"}), /*is_cell=*/true));
      if (cell.at_end()) continue;
      const int64_t columns = std::clamp<int64_t>(parse_integer(cell.take_argument()).value_or(1), 1, kWidestCell);
      cell.take_argument();
      cells.back() += converted(cell.rest(), /*is_cell=*/true);
      cells.resize(cells.size() + static_cast<size_t>(columns) - 1);
    }
    return cells;
  }

  const LatexSurroundings& surroundings_;
  LatexLabels labels_;
  std::set<std::string> unknown_;
  int depth_ = 0, unclosed_formulas_ = 0;
  int figures_ = 0, tables_ = 0, last_number_ = 0;
  bool is_in_code_ = false, is_in_table_ = false;
};

}  // namespace

ConvertedLatex latex_to_markdown(const std::string& latex, const LatexSurroundings& surroundings) {
  const std::string flat = flattened_latex(latex, surroundings.read);
  // As with LaTeX itself, it takes a first run to learn what the labels stand for.
  LatexConverter first_run{surroundings, {}};
  if (has(flat, "\\label")) first_run.converted(flat);
  LatexConverter converter{surroundings, first_run.labels()};
  const std::string markdown{trim(converter.converted(flat))};
  return {.markdown = markdown.empty() ? "" : valid_utf8(markdown) + "\n", .unknown = converter.unknown()};
}

}  // namespace judge
