// Styles, scripts and fonts.

#include "judge/web/page_call.hpp"

namespace judge::web {
namespace {

Response asset_in(const Path& folder, const std::string& name) {
  const Fields types{{".css", "text/css; charset=utf-8"},
                     {".js", "text/javascript; charset=utf-8"},
                     {".svg", "image/svg+xml"},
                     {".woff2", "font/woff2"}};
  const auto type = types.find(Path{name}.extension());
  // The name is looked for in the listing, and is never part of a path that is opened.
  if (type != types.end()) {
    for (const Path& file : entries_of(folder))
      if (file.filename() == name)
        return {.headers = {{"content-type", type->second}, {"cache-control", "max-age=600"}},
                .body = read_file(file, 4 * kMiB)};
  }
  throw InputError{"there is no such file", Refusal::NotFound};
}

Response get_own_asset(PageCall& call) { return asset_in(call.course.installation().pages(), call.captured.at(0)); }
Response get_katex(PageCall& call) { return asset_in(Installation::katex(), call.captured.at(0)); }
Response get_katex_font(PageCall& call) { return asset_in(Installation::katex() / "fonts", call.captured.at(0)); }

}  // namespace

PageRoutes asset_pages() {
  return {{"GET", "/static/{file}", Action::Visit, get_own_asset},
          {"GET", "/katex/{file}", Action::Visit, get_katex},
          {"GET", "/katex/fonts/{file}", Action::Visit, get_katex_font}};
}

}  // namespace judge::web
