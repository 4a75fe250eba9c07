// What the pages about people share.
#pragma once

#include "judge/web/page_call.hpp"

namespace judge::web {

/// For site-person-fields.html.
Object person_fields(const PageCall& call, const User& user);
/// What those fields hold now.
UserChange person_in_form(const PageCall& call);

/// Shows the new keys of these users, as links. If the visitor's own is among them, they stay signed in.
Response keys_page(PageCall& call, const std::vector<User>& users);

}  // namespace judge::web
