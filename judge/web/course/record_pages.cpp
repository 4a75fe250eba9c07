// Who changed what, and when.

#include "judge/service/course/record.hpp"
#include "judge/web/site_views.hpp"

namespace judge::web {
namespace {

Response get_record_page(PageCall& call) {
  Fields filter = call.request.query;
  std::erase_if(filter, [](const auto& field) { return trim(field.second).empty(); });
  Object view{{"kinds", choices(all_names<RecordKind>(), call.asked("kind"))},
              {"asked_subject", call.asked("subject")},
              {"asked_user", call.asked("user")},
              {"asked_by", call.asked("by")}};
  RecordPage page;
  try {
    page = read_record(call.course, call.viewer, parse_record_filter(filter));
  } catch (const InputError& error) {
    view["error"] = error.what();  // Under the form, which keeps what was typed.
  }

  List rows;
  for (const RecordEntry& entry : page.entries)
    rows.push_back({{"when", time_view(entry.at, call.zone)},
                    {"by", entry.by},
                    {"kind", name_of(entry.kind)},
                    {"subject", entry.subject},
                    {"subject_link", target_of({"record"}, {{"subject", entry.subject}})},
                    {"user", name_and_id(entry.user, entry.name)},
                    {"user_link", student_link(entry.user)},
                    {"what", entry.what}});
  view["rows"] = std::move(rows);
  if (filter.erase("before") > 0) view["newest"] = target_of({"record"}, filter);
  if (page.next) {
    filter["before"] = std::to_string(*page.next);
    view["earlier"] = target_of({"record"}, filter);
  }
  return call.frame.page("record", "Record of changes", std::move(view));
}

}  // namespace

PageRoutes record_pages() { return {{"GET", "/record", Action::ReadRecord, get_record_page}}; }

}  // namespace judge::web
