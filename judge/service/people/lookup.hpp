// Who is meant by what staff type: an id, an address, a login or a name.
#pragma once

#include "judge/model/account.hpp"
#include "judge/model/query.hpp"
#include "judge/store/sqlite.hpp"

namespace judge {

/// The id of the one user whom it fits; an id goes before an alias, and that before a name. Empty if it fits nobody.
/// Throws an InputError that lists them if it fits several.
std::optional<std::string> user_meant(store::Connection& db, const std::string& text);

/// Throws an InputError that suggests the nearest if there is none.
User known_user(store::Connection& db, const std::string& text);

/// "did you mean Ann Ash (1002)?", or where to look. Whoever has that very id is left out.
Message nearest_users(store::Connection& db, const std::string& text);

/// Puts the id in place of the filter's user. Returns a warning if that is nobody, so that it will match nothing.
Messages resolve_user(store::Connection& db, Filter& filter);

}  // namespace judge
