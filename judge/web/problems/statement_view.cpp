#include "judge/web/problems/statement_view.hpp"

#include "judge/web/problems/markdown.hpp"
#include "judge/web/site_views.hpp"

namespace judge::web {
namespace {

/// Stands in an address for the statement that names no language.
constexpr const char* kOriginalLanguage = "original";

/// Each under its own code. A PDF that names no language goes with every text.
Translations statement_languages(const ProblemSummary& problem) {
  Translations codes;
  for (const auto& [code, text] : problem.statement) codes[code] = code;
  for (const auto& [code, name] : problem.statement_pdf)
    if (!code.empty() || problem.statement.empty()) codes[code] = code;
  return codes;
}

List translation_links(const PageCall& call, const ProblemSummary& problem, const std::string& shown) {
  static const Fields kNames{{"", "Original"},  {"da", "Dansk"},    {"de", "Deutsch"}, {"en", "English"},
                             {"es", "Español"}, {"fr", "Français"}, {"ja", "日本語"},  {"ru", "Русский"},
                             {"sv", "Svenska"}, {"zh", "中文"}};
  List links;
  for (const auto& [code, same] : statement_languages(problem)) {
    if (code == shown) continue;
    Fields query = call.request.query;
    query["lang"] = code.empty() ? kOriginalLanguage : code;
    links.push_back(
        {{"label", kNames.contains(code) ? kNames.at(code) : code}, {"href", target_of(call.request.path, query)}});
  }
  return links;
}

/// Empty if there is none in that language.
std::string pdf_address(const ProblemSummary& problem, const std::string& language, const FileAddresses& files) {
  for (const std::string& code : {language, std::string{}})
    if (problem.statement_pdf.contains(code)) return files.at(problem.statement_pdf.at(code));
  return "";
}

Object sample_view(const ProblemSummary& problem, size_t index) {
  const Sample& sample = problem.samples.at(index);
  std::vector<SamplePart> parts{{.key = "input", .heading = "Input of " + sample.name, .text = sample.input},
                                {.key = "answer", .heading = "Output", .text = sample.answer}};
  append(parts, extra_parts_of(sample));
  List views;
  for (const SamplePart& part : parts) {
    const std::string address = target_of({"problems", problem.id, "samples", std::to_string(index + 1), part.key});
    views.push_back({{"heading", part.heading},
                     {"text", part.text},
                     {"download", part.key.empty() ? "" : address},
                     {"cut", contains(sample.cut, part.key)}});
  }
  return {{"name", sample.name}, {"sample_title", sample.title}, {"command", sample.command}, {"parts", views}};
}

}  // namespace

std::string statement_language(const PageCall& call, const ProblemSummary& problem) {
  const std::string asked = language_of(call);
  const Translations codes = statement_languages(problem);
  return codes.empty() ? asked : translated(codes, asked == kOriginalLanguage ? "" : asked);
}

Object statement_view(const PageCall& call, const ProblemSummary& problem) {
  FileAddresses files;
  for (const std::string& name : problem.statement_files)
    files[name] = target_of({"problems", problem.id, "files", name});
  const std::string code = statement_language(call, problem);
  const std::string html = problem.statement.contains(code) ? markdown_to_html(problem.statement.at(code), files) : "";
  List attachments;
  for (const std::string& name : problem.attachments)
    if (!has(html, R"(<img src=")" + files.at(name) + '"'))
      attachments.push_back({{"label", Path{name}.filename().string()}, {"href", files.at(name)}});
  List samples;
  for (size_t i = 0; i < problem.samples.size(); ++i) samples.push_back(sample_view(problem, i));
  return {{"lang", problem.statement.contains(code) ? code : ""},
          {"statement", html},
          {"pdf", pdf_address(problem, code, files)},
          {"formulas", fs::exists(Installation::katex())},
          {"translations", translation_links(call, problem, code)},
          {"has_attachments", !attachments.empty()},
          {"attachments", attachments},
          {"has_samples", !samples.empty()},
          {"samples", samples},
          {"longest_sample", format_size(kLongestSample)}};
}

}  // namespace judge::web
