#include "judge/service/course/record.hpp"

#include "judge/model/errors.hpp"
#include "judge/model/unicode.hpp"
#include "judge/service/people/lookup.hpp"
#include "judge/service/rights.hpp"
#include "judge/store/record.hpp"

namespace judge {
namespace {

RecordKind record_kind_from(const std::string& text) {
  if (const auto kind = parse_name<RecordKind>(text)) return *kind;
  throw InputError{"the record has no kind `" + text + "`; choose from " + join(all_names<RecordKind>(), ", ")};
}

int64_t record_number_from(const std::string& name, const std::string& text, int64_t most) {
  const auto number = parse_integer(text);
  if (number && *number >= 1) return std::min(*number, most);
  throw InputError{"`" + name + "` takes a whole number from 1 up, not `" + text + "`"};
}

}  // namespace

void put_on_record(store::Connection& db, const Course& course, const Viewer& viewer, RecordEntry entry) {
  entry.by = viewer.user;
  entry.at = course.clock();
  store::add_to_record(db, entry);
}

RecordFilter parse_record_filter(const std::map<std::string, std::string>& text) {
  constexpr int64_t kLongestPage = 10'000;
  const Strings names{"kind", "subject", "user", "by", "before", "limit"};
  RecordFilter filter;
  for (const auto& [name, value] : text) {
    if (!contains(names, name)) throw InputError{"there is no filter `" + name + "`; " + suggest(name, names)};
    if (name == "kind") filter.kind = record_kind_from(value);
    if (name == "subject") filter.subject = normalised(value);
    if (name == "user") filter.user = normalised(value);
    if (name == "by") filter.by = normalised(value);
    if (name == "before") filter.before = record_number_from(name, value, INT64_MAX);
    if (name == "limit") filter.limit = record_number_from(name, value, kLongestPage);
  }
  return filter;
}

RecordPage read_record(Course& course, const Viewer& viewer, RecordFilter filter) {
  require(viewer, Action::ReadRecord);
  return course.database.read([&](store::Connection& db) {
    if (filter.user) filter.user = known_user(db, *filter.user).id;
    if (filter.by) filter.by = user_meant(db, *filter.by).value_or(*filter.by);  // A login on the server is no user.
    return store::read_record(db, filter);
  });
}

}  // namespace judge
