// Styles, scripts and fonts.

#include "judge/files/code_editor.hpp"
#include "judge/web/page_call.hpp"

namespace judge::web {
namespace {

/// The name is looked for in the listing, and is never part of a path that is opened.
Path entry_named(const Path& folder, const std::string& name) {
  if (fs::is_directory(folder)) {
    for (const Path& entry : entries_of(folder))
      if (entry.filename() == name) return entry;
  }
  throw InputError{"there is no such file", Refusal::NotFound};
}

/// `names` lead from the folder to the file.
Response asset_in(const Path& folder, const Strings& names) {
  const Fields types{{".css", "text/css; charset=utf-8"},
                     {".js", "text/javascript; charset=utf-8"},
                     {".svg", "image/svg+xml"},
                     {".woff2", "font/woff2"}};
  Path file = folder;
  for (const std::string& name : names) file = entry_named(file, name);
  const auto type = types.find(file.extension());
  if (type == types.end()) throw InputError{"there is no such file", Refusal::NotFound};
  return {.headers = {{"content-type", type->second}, {"cache-control", "max-age=600"}},
          .body = read_file(file, 4 * kMiB)};
}

Response get_own_asset(PageCall& call) { return asset_in(call.course.installation().pages(), call.captured); }
Response get_katex(PageCall& call) { return asset_in(Installation::katex(), call.captured); }
Response get_katex_font(PageCall& call) { return asset_in(Installation::katex() / "fonts", call.captured); }
Response get_editor_part(PageCall& call) { return asset_in(code_editor_folder(), call.captured); }

}  // namespace

PageRoutes asset_pages() {
  return {{"GET", "/static/{file}", Action::Visit, get_own_asset},
          {"GET", "/katex/{file}", Action::Visit, get_katex},
          {"GET", "/katex/fonts/{file}", Action::Visit, get_katex_font},
          {"GET", "/codemirror/{folder}/{file}", Action::Visit, get_editor_part},
          {"GET", "/codemirror/{folder}/{part}/{file}", Action::Visit, get_editor_part}};
}

}  // namespace judge::web
