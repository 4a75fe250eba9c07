#include "judge/http/multipart.hpp"

#include "judge/model/errors.hpp"

namespace judge::http {
namespace {

/// The `name=value` pairs after the first semicolon of a header. Senders write a quote inside a value as %22.
Fields parameters_of(std::string_view header) {
  Fields parameters;
  size_t at = header.find(';');
  while (true) {
    const size_t equals = header.find('=', at);
    if (equals == std::string_view::npos) break;
    const bool quoted = header.substr(equals + 1).starts_with('"');
    const size_t start = equals + (quoted ? 2 : 1);
    const size_t end = std::min(header.find(quoted ? '"' : ';', start), header.size());
    parameters[lower(trim(header.substr(at + 1, equals - at - 1)))] =
        replace_all(std::string{header.substr(start, end - start)}, "%22", "\"");
    at = header.find(';', end);
  }
  return parameters;
}

void add_part(std::string_view part, Form& form) {
  const size_t blank = part.find("\r\n\r\n");
  if (blank == std::string_view::npos) throw InputError{"a part of the form has no headers"};
  Fields disposition;
  for (const std::string& line : lines_of(part.substr(0, blank)))
    if (lower(line).starts_with("content-disposition:")) disposition = parameters_of(trim(line));
  std::string content{part.substr(blank + 4)};
  if (!disposition.contains("filename")) {
    form.fields[disposition["name"]] = std::move(content);
  } else if (!disposition["filename"].empty()) {  // A browser sends an empty one if no file was chosen.
    form.files.push_back({disposition["filename"], std::move(content)});
    form.file_fields.push_back(disposition["name"]);
  }
}

}  // namespace

bool is_multipart(const Request& request) {
  return lower(request.header("content-type")).starts_with("multipart/form-data");
}

Form parse_multipart(const Request& request) {
  constexpr size_t kMostParts = 1000;
  constexpr size_t kLongestBoundary = 70;
  const std::string boundary = parameters_of(request.header("content-type"))["boundary"];
  if (boundary.empty() || boundary.size() > kLongestBoundary)
    throw InputError{"the Content-Type needs a boundary of 1 to 70 characters"};
  const std::string delimiter = "\r\n--" + boundary;
  const std::string_view body = request.body;

  Form form;
  size_t at = body.find(delimiter.substr(2));
  if (at != std::string_view::npos) at += delimiter.size() - 2;
  for (size_t count = 0; at < body.size() && !body.substr(at).starts_with("--"); ++count) {
    if (count == kMostParts) throw InputError{"a form may have " + counted(kMostParts, "part"), Refusal::TooLarge};
    const size_t end = body.find(delimiter, at);
    if (end == std::string_view::npos) break;
    add_part(body.substr(at, end - at), form);
    at = end + delimiter.size();
  }
  if (at >= body.size() || !body.substr(at).starts_with("--")) throw InputError{"the form is cut short; send it again"};
  return form;
}

}  // namespace judge::http
