#include "judge/web/problems/markdown.hpp"

#include <fmt/core.h>

#include "judge/problem/statement/files.hpp"
#include "judge/problem/statement/markdown.hpp"

namespace judge::web {
namespace {

std::string absent_picture_html(const Picture& picture, const std::string& name) {
  const std::string label = html_escaped(picture.description.empty() ? name : picture.description);
  if (picture.url.starts_with("https://") || picture.url.starts_with("http://"))
    return fmt::format(R"(<a href="{}">{}</a>)", html_escaped(picture.url), label.empty() ? "Picture" : label);
  return fmt::format(R"(<span class="absent">Missing picture{}{}</span>)", label.empty() ? "" : ": ", label);
}

std::string picture_html(const Picture& picture, const FileAddresses& files) {
  std::string name = file_named_by(picture.url);
  if (shown_media_type(name) == "application/pdf" && files.contains(name_of_drawing(name)))
    name = name_of_drawing(name);
  const std::string type = files.contains(name) ? shown_media_type(name) : "";
  if (type.empty() && !picture.url.starts_with("data:image/")) return absent_picture_html(picture, name);
  const std::string address = html_escaped(type.empty() ? picture.url : files.at(name));
  if (type == "application/pdf") {
    const std::string label = html_escaped(Path{name}.filename().native());
    return fmt::format(R"(<object data="{0}#toolbar=0&amp;view=Fit" type="application/pdf" aria-label="{1}"></object>)"
                       R"(<a href="{0}">Open {1}</a>)",
                       address, label);
  }
  const std::string width = picture.width.empty() ? "" : fmt::format(R"( width="{}")", html_escaped(picture.width));
  return fmt::format(R"(<img src="{}" alt="{}"{}>)", address, html_escaped(picture.description), width);
}

std::optional<std::string> link_address(const std::string& url, const FileAddresses& files) {
  const std::string name = file_named_by(url);
  if (files.contains(name)) return files.at(name);
  if (name.empty() || url.starts_with('/')) return url;
  return {};
}

}  // namespace

std::string markdown_to_html(const std::string& markdown, const FileAddresses& files) {
  return render_markdown(markdown, {.html_of = [&](const Picture& picture) { return picture_html(picture, files); },
                                    .address_of = [&](const std::string& url) { return link_address(url, files); }});
}

}  // namespace judge::web
