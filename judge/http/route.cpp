#include "judge/http/route.hpp"

#include "judge/model/filter_text.hpp"
#include "judge/service/course/settings.hpp"

namespace judge::http {

int64_t Call::number() const {
  if (const auto id = parse_integer(captured.at(0))) return *id;
  throw InputError{"`" + captured.at(0) + "` is not a number", Refusal::NotFound};
}

Filter Call::filter(const Fields& fields) const {
  return parse_filter(fields, course.clock(), read_settings(course).zone);
}

Sender sender_of(const Viewer& viewer) { return {viewer.user, may(viewer, Action::ExceedQuotas)}; }

std::optional<Strings> match(const std::string& path, const Strings& segments) {
  Strings captured;
  std::string_view rest = path == "/" ? "" : std::string_view{path};
  for (const std::string& segment : segments) {
    if (rest.empty()) return {};
    const std::string_view own = rest.substr(1, rest.find('/', 1) - 1);
    rest.remove_prefix(own.size() + 1);
    if (own.starts_with('{'))
      captured.push_back(segment);
    else if (own != segment)
      return {};
  }
  return rest.empty() ? std::optional{captured} : std::nullopt;
}

bool take_switch(Fields& fields, const std::string& name) {
  const auto field = fields.extract(name);
  return field && field.mapped() != "false" && field.mapped() != "0";
}

}  // namespace judge::http
