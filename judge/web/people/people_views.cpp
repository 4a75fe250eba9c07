#include "judge/web/people/people_views.hpp"

#include "judge/classroom/people/personal_links.hpp"
#include "judge/service/people/sessions.hpp"
#include "judge/service/people/users.hpp"
#include "judge/web/people/session_cookie.hpp"
#include "judge/web/site_views.hpp"
#include "judge/wire/base64.hpp"

namespace judge::web {
namespace {

std::string percent_encoded(const std::string& text) { return target_of({text}).substr(1); }

/// Empty if their address is not known.
std::string mail_link(const User& user, const std::string& link) {
  const std::string address = address_of(user);
  if (address.empty()) return "";
  return "mailto:" + replace_all(percent_encoded(address), "%40", "@") +
         "?subject=" + percent_encoded("Your link to the course") +
         "&body=" + percent_encoded("This link signs you in. Keep it to yourself: " + link);
}

}  // namespace

Object person_fields(const PageCall& call, const User& user) {
  return {{"name", user.name},
          {"section", user.section},
          {"sections", choices(list_sections(call.course, call.viewer))},
          {"roles", choices({"student", "assistant", "staff"}, name_of(user.role))}};
}

UserChange person_in_form(const PageCall& call) {
  return {.name = call.filled("name").value_or(""),
          .section = call.filled("section").value_or(""),
          .role = parse_name<Role>(call.form.field("role"))};
}

Response keys_page(PageCall& call, const std::vector<User>& users) {
  const std::string site = site_address(call.request);
  std::vector<User> with_keys = users;
  std::erase_if(with_keys, [](const User& user) { return !user.key; });
  List rows;
  // In a course site's frame, a key's cookie would not come back.
  const bool is_launched = !launch_session_of(call.request).empty();
  std::string session = call.session;
  for (const User& user : with_keys) {
    const std::string link = personal_link(site, user);
    rows.push_back({{"user", name_and_id(user.id, user.name)}, {"link", link}, {"mail", mail_link(user, link)}});
    if (user.id == call.viewer.user && !is_launched) session = begin_session(call.course, *user.key);
  }

  const size_t kept = users.size() - with_keys.size();
  constexpr std::string_view kMarkForExcel = "\xEF\xBB\xBF";
  const std::string csv = std::string{kMarkForExcel} + keys_csv(with_keys, site, /*with_addresses=*/true);
  const Response page =
      call.frame.page("keys", "Personal links",
                      {{"token", form_token(session)},
                       {"has_rows", !rows.empty()},
                       {"rows", rows},
                       {"csv", to_base64(csv)},
                       {"kept", kept > 0 ? counted(kept, "account") : ""},
                       {"is_local", has(site, "//127.") || has(site, "//localhost") || has(site, "//[::1]")}});
  return session == call.session ? page : with_session(call.request, page, session);
}

}  // namespace judge::web
