#include "judge/web/page_call.hpp"

#include "judge/classroom/sheets/handback.hpp"
#include "judge/http/spooled_response.hpp"

namespace judge::web {

Response Frame::page(const std::string& name, const std::string& title, Object own) const {
  own = with(values, std::move(own));
  own["page_title"] = title;
  return {.headers = {{"content-type", "text/html; charset=utf-8"}},
          .body = templates.render("site-start", own) + templates.render("site-" + name, own) +
                  templates.file("site-end.html")};
}

std::optional<std::string> PageCall::filled(const std::string& field) const {
  const std::string text{trim(form.field(field))};
  return text.empty() ? std::nullopt : std::optional{text};
}

std::string PageCall::asked(const std::string& parameter) const {
  return request.query.contains(parameter) ? request.query.at(parameter) : "";
}

std::string site_address(const http::Request& request) {
  if (const std::string origin = request.header("origin"); has(origin, "://")) return origin;
  return (request.header("x-forwarded-proto") == "https" ? "https://" : "http://") + request.header("host");
}

Response redirect(const std::string& target) { return {.status = 303, .headers = {{"location", target}}}; }

Response redirect_within_site(const std::string& target) {
  // Taken apart and put together again, it can only be a path.
  http::Request parts;
  if (!http::parse_target(target, parts)) return redirect("/");
  return redirect(target_of(parts.path, parts.query));
}

Response file_download(const std::string& name, const std::string& type, std::string bytes) {
  const std::string encoded_name = target_of({portable_name(name)}).substr(1);
  return {.headers = {{"content-type", type}, {"content-disposition", "attachment; filename*=UTF-8''" + encoded_name}},
          .body = std::move(bytes)};
}

Response file_download(const std::string& name, const std::string& type, Spool bytes) {
  return http::with_body(file_download(name, type, std::string{}), std::move(bytes));
}

Response csv_download(const std::string& name, std::string bytes) {
  return file_download(name + ".csv", "text/csv", std::move(bytes));
}

}  // namespace judge::web
