// The platforms that are let in, and their courses.
#pragma once

#include "judge/model/lti.hpp"
#include "judge/store/sqlite.hpp"

namespace judge::store {

std::optional<std::string> lti_key(Connection& db);
/// Unless there is one by now.
void add_lti_key(Connection& db, const std::string& key);
void remove_lti_key(Connection& db);

struct StoredInvitation : lti::Invitation {
  std::string by;
};
/// In place of any other.
void put_invitation(Connection& db, const Hash& secret, const StoredInvitation& invitation);
std::optional<StoredInvitation> find_invitation(Connection& db, const Hash& secret, Time moment);
void remove_invitation(Connection& db);

/// In place of the one with its issuer and client id, whose courses stay. Returns its id.
int64_t put_platform(Connection& db, const lti::Platform& platform);
std::vector<lti::Platform> all_platforms(Connection& db);
std::optional<lti::Platform> find_platform(Connection& db, int64_t id);
/// With its courses and their sessions. Users keep their identities.
void remove_platform(Connection& db, int64_t id);

/// False if it has been used already. Forgets those from before `oldest`.
bool use_nonce(Connection& db, const std::string& nonce, Time moment, Time oldest);

std::vector<lti::SiteCourse> all_site_courses(Connection& db);
std::optional<lti::SiteCourse> find_site_course(Connection& db, int64_t id);
/// The one with that platform, deployment and context.
std::optional<lti::SiteCourse> find_site_course(Connection& db, const lti::SiteCourse& launched);
/// Adds it, not connected, or brings up to date what a launch tells of it. Of those that have never been in use, each
/// platform keeps only its newest fifty.
void put_site_course(Connection& db, const lti::SiteCourse& launched);
void set_connected(Connection& db, int64_t course, bool connected);

void note_roster_read(Connection& db, int64_t course, Time moment);
void note_trouble(Connection& db, int64_t course, const std::string& trouble);
void set_next_read(Connection& db, int64_t course, Time moment);

}  // namespace judge::store
