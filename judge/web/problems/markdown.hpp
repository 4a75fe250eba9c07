#pragma once

#include <map>
#include <string>

namespace judge::web {

/// Where the site has each of a statement's files, by its name.
using FileAddresses = std::map<std::string, std::string>;

/// As `render_markdown` makes it. A picture that is not among the files becomes its description, and a link to a file
/// that is not among them its text.
std::string markdown_to_html(const std::string& markdown, const FileAddresses& files = {});

}  // namespace judge::web
