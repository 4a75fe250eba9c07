#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "judge/model/identity.hpp"
#include "judge/model/names.hpp"
#include "judge/model/text.hpp"
#include "judge/model/units.hpp"

namespace judge {

/// From the fewest rights to the most. What each may do is in judge/service/rights.cpp.
enum class Role : uint8_t { Stranger, Student, Assistant, Staff };
constexpr auto names_of(Role) { return std::array{"stranger", "student", "assistant", "staff"}; }

/// Someone whose work the course knows, with an account or without.
struct User {
  std::string id;    ///< Permanent.
  std::string name;  ///< For display; may be empty.
  Strings aliases;   ///< Other ids of theirs: logins, addresses, a course site's numbers.
  Role role = Role::Student;
  bool has_account = false;
  std::optional<std::string> key;  ///< Known only at the moment when it is made.
  Identities identities;           ///< The ids whose issuer is known. Other ids and aliases match by spelling alone.
  bool provisional = false;        ///< Made from a hand-in, and on no roster yet. A roster may give them another id.
  bool on_roster = false;          ///< Once a course has a roster, a hand-in from somebody unknown is a Doubt.
  std::string section;             ///< Of the class; may be empty.
  bool guest = false;              ///< Not in the class: a contest's account, or the next.
  bool judge0_client = false;      ///< A site or a tool that calls Judge0's API.

  /// Only students have grades.
  [[nodiscard]] bool is_student() const { return role == Role::Student; }
  /// A course site knows them, so they need no key.
  [[nodiscard]] bool comes_from_site() const {
    return std::ranges::any_of(identities, issuer::is_lti, &Identity::issuer);
  }
};

/// Their name, or their id if they have none.
inline std::string display_name(const std::string& id, const std::string& name) { return name.empty() ? id : name; }

/// `Ann Ash (1002)`, or the id alone if the name would add nothing.
inline std::string name_and_id(const std::string& id, const std::string& name) {
  if (name.empty() || id.starts_with(name)) return id;
  return name + " (" + id + ")";
}

/// "staff", or "staff, by course site" for one without a key. Empty if they cannot sign in at all.
inline std::string account_text(const User& user) {
  if (user.has_account) return user.judge0_client ? "for Judge0's API" : name_of(user.role);
  return user.comes_from_site() ? name_of(user.role) + ", by course site" : "";
}

struct UserList {
  std::vector<User> users;
};

/// What is not given stays as it is. An empty name or section takes it away.
struct UserChange {
  std::optional<std::string> name, section;
  std::optional<Role> role;
};

/// A user's place in a team.
struct Participation {
  std::string contest, team;
  Strings problems;           ///< Of the contest, while it runs; otherwise none.
  Strings languages;          ///< Those that it allows; empty for all.
  bool verdict_only = false;  ///< While it runs, teams are told no more of a submission than its verdict.
};

/// Who is asking.
struct Viewer {
  std::string user;  ///< Empty for a stranger.
  Role role = Role::Stranger;
  std::optional<Time> exam_since;  ///< For a student: when an exam opened that has not been released.
  bool at_keyboard = false;        ///< They have the data folder, and `user` is only their login on its machine.
  bool guest = false;              ///< They see nothing of the course but the contests that they are in.
  bool judge0_client = false;
  std::vector<Participation> contests;

  /// The running contest of theirs that has the problem, and that name if one is given; null if there is none.
  [[nodiscard]] const Participation* competition_at(const std::string& problem, const std::string& name = "") const {
    const auto found = std::ranges::find_if(contests, [&](const Participation& own) {
      return contains(own.problems, problem) && (name.empty() || own.contest == name);
    });
    return found == contests.end() ? nullptr : &*found;
  }

  /// Whoever can open the data folder can see everything anyway.
  static Viewer local() { return {.role = Role::Staff, .at_keyboard = true}; }
};

}  // namespace judge
