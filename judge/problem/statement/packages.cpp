#include "judge/problem/statement/packages.hpp"

#include <fmt/core.h>

#include <boost/regex.hpp>

#include "judge/files/confinement.hpp"
#include "judge/files/encoding.hpp"
#include "judge/model/unicode.hpp"
#include "judge/problem/formats.hpp"
#include "judge/problem/statement/files.hpp"
#include "judge/problem/statement/latex.hpp"
#include "judge/problem/statement/markdown.hpp"

namespace judge {
namespace {

bool is_a_file(const Path& path) {
  std::error_code unreadable;
  return Confinement::allows(path) && fs::is_regular_file(path, unreadable);
}

/// LaTeX may leave out the extension, or name a kind of file that only it can show while another lies beside that.
Path picture_for_browsers(const Path& named) {
  const std::string type = shown_media_type(named);
  if (type.starts_with("image/")) return named;
  const bool has_extension = !type.empty() || named.extension() == ".eps";
  for (const char* extension : {".png", ".jpg", ".jpeg", ".svg", ".gif", ".webp", ".PNG", ".JPG", ".pdf", ".eps"}) {
    const Path other = has_extension ? Path{named}.replace_extension(extension) : Path{named}.concat(extension);
    if (is_a_file(other)) return other;
  }
  return named;
}

/// `source` is the file or folder that the text is from, and `folder` where it has its pictures.
void add_latex_statement(const std::string& language, const std::string& latex, const Path& source, const Path& folder,
                         StatementFiles& files, Problem& problem) {
  constexpr size_t kLongestList = 200;
  const LatexSurroundings surroundings{
      .language = language,
      .read = [&](const std::string& name) { return files.text_of((folder / name).lexically_normal()); },
      .picture_called =
          [&](const std::string& name) {
            const Path picture = picture_for_browsers(folder / Path{name}.relative_path());
            return picture.lexically_relative(problem.statement_folder).lexically_normal().string();
          }};
  const ConvertedLatex converted = latex_to_markdown(latex, surroundings);
  if (!converted.markdown.empty()) problem.statement[language] = converted.markdown;
  if (converted.unknown.empty()) return;
  const std::string names = join({converted.unknown.begin(), converted.unknown.end()}, ", ");
  problem.warn(fmt::format("{}: the statement is shown without the effect of {}; if that matters, add it as a PDF",
                           source.native(), printable(shorten(names, kLongestList))));
}

/// As the problem.tex that Polygon would make of them. Its tutorial lies among them, and is none of these.
std::string polygon_sections_in(const Path& folder, StatementFiles& files) {
  std::string latex;
  for (const auto& [name, heading] : {std::pair{"legend.tex", ""},
                                      {"input.tex", "\\InputFile"},
                                      {"output.tex", "\\OutputFile"},
                                      {"interaction.tex", "\\Interaction"},
                                      {"scoring.tex", "\\Scoring"},
                                      {"notes.tex", "\\Note"}}) {
    const std::string text = is_a_file(folder / name) ? files.text_of(folder / name).value_or("") : "";
    if (!trim(text).empty()) latex += fmt::format("{}\n{}\n\n", heading, text);
  }
  return latex;
}

/// Hydro has its own words for a picture's size, and for a PDF that is the statement.
void add_hydro_statement(const std::string& language, std::string markdown, StatementFiles& files, Problem& problem) {
  static const boost::regex kSizedPicture{R"re(!\[([^\]"\n]{0,200})\]\(([^\s()"]{1,400}) =(\d{0,4}%?)x\d{0,4}%?\))re"};
  static const boost::regex kPdf{R"(@\[pdf\]\((file://[^\s()]{1,400})\))"};
  if (boost::smatch pdf; boost::regex_search(markdown, pdf, kPdf)) {
    files.add_pdf(language, problem.attachment_folder / file_named_by(pdf[1]));
    markdown = pdf.prefix().str() + pdf.suffix().str();
    if (trim(markdown).empty()) return;
  }
  problem.statement[language] = boost::regex_replace(replace_all(markdown, "@[pdf](", "[PDF]("), kSizedPicture,
                                                     R"(<img src="$2" alt="$1" width="$3">)");
}

}  // namespace

std::string language_of_statement(const Path& file) { return replace_all(file.stem().extension(), ".", ""); }

std::string polygon_language_code(const std::string& language) {
  static const std::map<std::string, std::string> kCodes{{"english", "en"}, {"chinese", "zh"}, {"russian", "ru"}};
  return kCodes.contains(language) ? kCodes.at(language) : language;
}

void read_icpc_statements(const Path& folder, Problem& problem) {
  const bool is_legacy = entries_of(folder / "statement").empty();
  problem.statement_folder = folder / (is_legacy ? "problem_statement" : "statement");
  StatementFiles files{problem};
  for (const Path& file : entries_of(problem.statement_folder)) {
    const std::string language = language_of_statement(file);
    const bool is_statement = file.stem().stem() == "problem";
    if (file.extension() == ".md" && (is_statement || !is_legacy)) {
      if (const auto text = files.text_of(file))
        problem.statement[language] = replace_all(replace_all(*text, "{{nextsample}}", ""), "{{remainingsamples}}", "");
    } else if (is_statement && file.extension() == ".pdf") {
      files.add_pdf(language, file);
    } else if (is_statement && file.extension() == ".tex" && !problem.statement.contains(language)) {
      add_latex_statement(language, files.text_of(file).value_or(""), file, problem.statement_folder, files, problem);
    }
  }
  // Where DOMjudge has it.
  if (problem.statement_pdf.empty() && is_a_file(folder / "problem.pdf")) files.add_pdf("", folder / "problem.pdf");
  files.add_attachments(folder / "attachments", "attachments/");
}

void read_polygon_statements(pugi::xml_node root, const Path& folder, Problem& problem) {
  StatementFiles files{problem};
  problem.statement_folder = folder;
  for (const Path& sections : entries_of(folder / "statement-sections")) {
    const std::string language = polygon_language_code(clean_name(sections.filename().native()));
    add_latex_statement(language, polygon_sections_in(sections, files), sections, sections, files, problem);
  }
  for (const pugi::xml_node statement : root.child("statements").children("statement")) {
    const std::string language = polygon_language_code(statement.attribute("language").value());
    const std::string type = statement.attribute("type").value();
    const Path file = folder / statement.attribute("path").value();
    if (!is_a_file(file)) continue;
    if (type == "application/pdf") files.add_pdf(language, file);
    if (type == "application/x-tex" && !problem.statement.contains(language))
      add_latex_statement(language, files.text_of(file).value_or(""), file, file.parent_path(), files, problem);
  }
}

void read_hydro_statements(const Path& folder, Problem& problem) {
  problem.attachment_folder = folder / "additional_file";
  StatementFiles files{problem};
  constexpr size_t kLanguageStart = std::string_view{"problem_"}.size();
  for (const Path& statement : entries_of(folder)) {
    const std::string name = statement.stem();
    if (!name.starts_with("problem") || statement.extension() != ".md" || fs::is_symlink(statement)) continue;
    const std::string language = name.size() > kLanguageStart ? name.substr(kLanguageStart) : "";
    add_hydro_statement(language, read_own_text(statement, kMiB, problem), files, problem);
  }
  files.add_attachments(problem.attachment_folder, "");
}

}  // namespace judge
