#include "judge/lti/members.hpp"

#include "judge/model/unicode.hpp"

namespace judge::lti {
namespace {

/// Where a launch and a roster keep the same things.
struct Description {
  Claims person, number, login, custom, roles;
};

void add_id(Identities& ids, const char* issuer, const Claims& claim) {
  const std::string id = label_from(claim);
  const bool is_unfilled_variable = id.starts_with('$');
  const bool was_altered = id != normalised(trim(claim.text()));
  if (!id.empty() && !is_unfilled_variable && !was_altered) ids.push_back({.issuer = issuer, .subject = lower(id)});
}

std::string name_in(const Claims& person) {
  if (std::string name = label_from(person["name"]); !name.empty()) return name;
  const boost::json::value whole =
      boost::json::string{person["given_name"].text() + " " + person["family_name"].text()};
  return label_from(Claims{whole});
}

Member described(const Description& found, const std::string& product) {
  const Strings roles = found.roles.texts();
  Member member{.name = name_in(found.person),
                .number = label_from(found.number),
                .role = role_of(roles),
                .is_test_student = contains(roles, "http://purl.imsglobal.org/vocab/lti/system/person#TestUser")};
  // Unless its administrator locks the field, Moodle lets a student edit their own ID number.
  const bool is_canvas = product == kCanvasProduct;
  add_id(is_canvas ? member.fixed_ids : member.own_ids, issuer::kNumber, found.number);
  add_id(member.fixed_ids, issuer::kLogin, is_canvas ? found.custom[kCanvasLoginParameter] : found.login);
  if (is_canvas) add_id(member.fixed_ids, issuer::kCanvas, found.custom[kCanvasIdParameter]);
  add_id(member.own_ids, issuer::kEmail, found.person["email"]);
  return member;
}

/// Moodle's roster has them as a page would, and its launches do not.
void restore_ampersands(Member& member) {
  const auto restore = [](std::string& text) { text = replace_all(text, "&amp;", "&"); };
  restore(member.name);
  restore(member.number);
  for (Identity& id : member.fixed_ids) restore(id.subject);
  for (Identity& id : member.own_ids) restore(id.subject);
}

}  // namespace

Role role_of(const Strings& roles) {
  const std::string membership = "http://purl.imsglobal.org/vocab/lis/v2/membership";
  // A roster may give a role by its last word alone.
  const auto is = [&](const std::string& role) {
    return contains(roles, role) || contains(roles, membership + "#" + role);
  };
  const auto is_kind_of = [&](const std::string& role, const std::string& kind) {
    const std::string start = membership + "/" + role + "#" + kind;
    return std::ranges::any_of(roles, [&](const std::string& own) { return own.starts_with(start); });
  };
  // These come together with Instructor.
  if (is("TeachingAssistant") || is_kind_of("Instructor", "TeachingAssistant") || is_kind_of("Instructor", "Grader"))
    return Role::Assistant;
  if (is("Instructor") || is("Administrator") || is("Manager")) return Role::Staff;
  if (is("Learner") || is_kind_of("Learner", "Learner")) return Role::Student;
  return Role::Stranger;
}

Member member_in_launch(const Claims& token, const std::string& product) {
  Member member = described({.person = token,
                             .number = token[kCoreClaim + "lis"]["person_sourcedid"],
                             .login = token[kCoreClaim + "ext"]["user_username"],
                             .custom = token[kCoreClaim + "custom"],
                             .roles = token[kCoreClaim + "roles"]},
                            product);
  member.subject = token["sub"].text();
  return member;
}

Member member_in_roster(const Claims& entry, const std::string& product) {
  const std::vector<Claims> messages = entry["message"].items();
  Member member = described({.person = entry,
                             .number = entry["lis_person_sourcedid"],
                             .login = entry["ext_user_username"],
                             .custom = (messages.empty() ? entry : messages.front())[kCoreClaim + "custom"],
                             .roles = entry["roles"]},
                            product);
  member.subject = entry["user_id"].text();
  const std::string status = entry["status"].text();
  member.active = (status.empty() || status == "Active") && member.role != Role::Stranger && !member.is_test_student;
  if (product == kMoodleProduct) restore_ampersands(member);
  return member;
}

}  // namespace judge::lti
