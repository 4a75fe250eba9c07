// Which user is a member of a course site, when they first appear?
//
// This is stricter than `recognise`, since whoever is taken for a user can sign in as them. A name is never enough. An
// id that a student can edit is enough only if the site's whole roster shows that nobody else could be meant.
#pragma once

#include "judge/model/lti.hpp"

namespace judge {

struct SiteRoster {
  std::string issuer;                 ///< Of the members' identities.
  std::vector<lti::Member> everyone;  ///< All that are known, with the newcomers.
  bool is_whole = false;              ///< The platform has listed them, so they are not only those who have launched.
};

struct Arrival {
  /// With the member's identity, and those of their ids that can be trusted. The id is a new one unless they join.
  User user;
  bool joins = false;
  Strings candidates;  ///< Other users who may be the same person, for staff to decide.
};

/// One for each newcomer.
std::vector<Arrival> arrivals_of(const std::vector<lti::Member>& newcomers, const SiteRoster& roster,
                                 const std::vector<User>& users);

}  // namespace judge
