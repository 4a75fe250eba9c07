// Handing new keys out.
#pragma once

#include "judge/model/account.hpp"

namespace judge {

/// A link that signs the user in to the site at that address; empty if their key is not known. The key is in the
/// fragment, which a browser sends to no server, so it reaches no proxy's log.
std::string personal_link(std::string site, const User& user);

/// For a mail merge. It has a column of links if there is a site, and one of addresses if any is known and wanted.
std::string keys_csv(const std::vector<User>& users, const std::optional<std::string>& site, bool with_addresses);

/// The first of their addresses; empty if none is known.
std::string address_of(const User& user);

}  // namespace judge
