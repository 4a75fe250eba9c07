#include "judge/http/routes/statements.hpp"

#include "judge/classroom/sheets/handback.hpp"
#include "judge/http/transport/url.hpp"
#include "judge/service/problems/statement.hpp"

namespace judge::http {
namespace {

/// An SVG that is opened by itself is a document. `sandbox` gives it an origin of its own, and lets no script run.
/// A PDF is a frame within any frame that shows its page.
std::string policy_for_authors_files(const Call& call) {
  Strings framers{"'self'"};
  append(framers, call.framers);
  return "sandbox; default-src 'none'; style-src 'unsafe-inline'; img-src data:; font-src data:; frame-ancestors " +
         join(framers, " ");
}

/// Without a media type, a browser saves it.
Response authors_file(const Call& call, const std::string& name, const std::string& media_type) {
  const std::string disposition = media_type.empty() ? "attachment" : "inline";
  const std::string encoded_name = target_of({portable_name(Path{name}.filename())}).substr(1);
  return {.headers = {{"content-type", media_type.empty() ? "application/octet-stream" : media_type},
                      {"content-disposition", disposition + "; filename*=UTF-8''" + encoded_name},
                      {"content-security-policy", policy_for_authors_files(call)}}};
}

}  // namespace

Response get_statement_file(Call& call) {
  const StatementFile file = open_statement_file(call.course, call.viewer, call.captured.at(0), call.captured.at(1));
  Response response = authors_file(call, file.name, file.media_type);
  // A browser may keep it, but has to ask each time, since the right to see it can end.
  const std::string tag = '"' + file.content + '"';
  response.headers.insert({{"etag", tag}, {"cache-control", "private, no-cache"}});
  if (has(call.request.header("if-none-match"), tag))
    response.status = 304;
  else
    response.body = read_all(file.bytes);
  return response;
}

Response get_sample_part(Call& call) {
  File part = read_sample(call.course, call.viewer, call.captured.at(0), call.captured.at(1), call.captured.at(2));
  Response response = authors_file(call, part.name, /*media_type=*/"");
  response.body = std::move(part.bytes);
  return response;
}

Routes statement_routes() {
  return {{"GET", "/api/v1/problems/{id}/files/{name}", Action::ReadCourse, get_statement_file},
          {"GET", "/api/v1/problems/{id}/samples/{number}/{part}", Action::ReadCourse, get_sample_part}};
}

}  // namespace judge::http
