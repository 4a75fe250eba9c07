#pragma once

#include <string>

namespace judge {

/// What a reader sees of something that was typed into a course site's editor.
struct HtmlText {
  std::string all, preformatted;
};
HtmlText text_of_html(const std::string& html);

}  // namespace judge
