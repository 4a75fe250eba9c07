// A course site that the judge is an LTI 1.3 tool of. LTI calls such a site a *platform*, and its courses *contexts*.
#pragma once

#include "judge/model/account.hpp"

namespace judge::lti {

/// One that staff have let in. Its issuer and client id tell it from all others.
struct Platform {
  int64_t id = 0;
  std::string issuer, client_id;
  std::string auth_url, token_url, keys_url;
  std::string token_audience;  ///< Empty if it is the `token_url`.
  Strings addresses;           ///< The origins of its pages and services. The first names it.
  std::string site;            ///< The origin of the judge's own site, as the platform knows it.

  bool operator==(const Platform&) const = default;
};

/// What lets one platform register itself, once.
struct Invitation {
  std::string address, site;  ///< As in `Platform`.
  std::string url;            ///< To paste into the platform. It is known only at the moment when it is made.
  Time expires_at;
};

/// What a platform's form asks for, when the judge is registered by hand.
struct ToolSettings {
  std::string launch_url, login_url, keys_url;
  std::string canvas_json;
};

inline constexpr const char* kMoodleProduct = "moodle";
inline constexpr const char* kCanvasProduct = "canvas";

/// As the time of something that waits.
inline constexpr Time kAtOnce{};

/// A course of a platform, as one deployment of the judge sees it.
struct SiteCourse {
  int64_t id = 0, platform = 0;
  std::string deployment, context;  ///< The platform's own ids.
  std::string title;
  std::string product;                      ///< Such as `moodle` or `canvas`.
  std::string members_url, line_items_url;  ///< Empty if that service is off.
  std::string asked_by;                     ///< The teacher who last came from it while it was not connected.
  bool connected = false;                   ///< Staff have said that it is this course.
  std::optional<Time> roster_read_at;
  Time next_read_at;
  std::string trouble;  ///< What went wrong when it was last read.
};

/// A person as a platform describes them. What it does not tell is empty.
struct Member {
  std::string subject;  ///< The platform's id for them.
  std::string name;
  std::string number;          ///< Their student number as it is spelt. Ids are in lower case.
  Identities fixed_ids;        ///< Those that only the platform's administrators can change.
  Identities own_ids;          ///< Those that a student may be able to edit in their profile.
  Role role = Role::Stranger;  ///< That is anyone who neither teaches nor studies there.
  bool active = true;
  bool is_test_student = false;  ///< The one as whom a teacher in Canvas tries the course out.
};

/// A member's place in one site course.
struct Membership {
  int64_t course = 0;
  Member member;
  std::optional<Role> listed_as;  ///< By the roster. An administrator who only looks in is on none.
  Time launched_at;
  std::string user;  ///< Whoever has the member's identity by now. It is not stored.
};

/// A column of a site course's gradebook.
struct LineItem {
  int64_t id = 0, course = 0;
  std::string url, label;
  std::string assignment;  ///< Whose grades go there.
  std::string product;     ///< That of its site course.
};

struct Score {
  std::optional<double> given;  ///< Empty clears the grade.
  double maximum = 0;

  bool operator==(const Score&) const = default;
};

enum class Outcome : uint8_t {
  Unknown,  ///< It is under way, or failed in a way that may pass. The platform may have taken it all the same.
  Accepted,
  Refused,
};
constexpr auto names_of(Outcome) { return std::array{"unknown", "accepted", "refused"}; }

/// The last try to send one member's score to one line item.
struct Sending {
  std::string assignment;  ///< The line item may be for another by now.
  Score score;
  Outcome outcome = Outcome::Unknown;
  Time at, retry_at;
  int64_t failures = 0;  ///< In a row, with this score.
  std::string error;
  std::optional<double> on_site;  ///< The last score that the platform accepted.
  bool may_have_ours = false;     ///< It has accepted a score, or has not said what became of one.
};

enum class GradeState : uint8_t {
  None,  ///< There is no grade on either side.
  Sent,
  Waiting,
  Held,  ///< There is a grade, and a reason not to send it.
  Refused,
  Differs,  ///< The site keeps a score for which there is no grade here any more.
};
constexpr auto names_of(GradeState) { return std::array{"none", "sent", "waiting", "held", "refused", "differs"}; }

/// How it stands with one student's grade in one line item.
struct SiteGrade {
  int64_t line_item = 0;
  std::string column;  ///< Its label.
  std::string assignment, user, name;
  GradeState state = GradeState::None;
  std::optional<double> score, on_site;
  std::string reason;
  std::optional<Time> tried_at, retry_at;
};

struct SiteGrades {
  std::vector<SiteGrade> grades;
};

struct ShownLineItem : LineItem {
  size_t sent = 0, waiting = 0, held = 0, refused = 0, differs = 0;
  std::string trouble;
};

struct ShownCourse : SiteCourse {
  size_t students = 0, staff = 0;
  Strings warnings;
  std::vector<ShownLineItem> line_items;
};

struct ShownPlatform : Platform {
  std::vector<ShownCourse> courses;
};

struct Status {
  std::vector<ShownPlatform> platforms;
};

}  // namespace judge::lti
