#pragma once

#include <string>
#include <vector>

namespace judge {

/// An id, with who gave it out. Ids of different issuers are never equal, even if they are spelt alike.
struct Identity {
  std::string issuer, subject;

  auto operator<=>(const Identity&) const = default;
};
using Identities = std::vector<Identity>;

namespace issuer {

inline constexpr const char* kNumber = "number";  ///< The school's student number.
inline constexpr const char* kLogin = "login";
inline constexpr const char* kEmail = "email";
inline constexpr const char* kCanvas = "canvas";
inline constexpr const char* kBrightspace = "brightspace";
inline constexpr const char* kGitHub = "github";
/// Another name that the teacher has said is theirs. Unlike the rest, several users may have the same.
inline constexpr const char* kName = "name";

/// Moodle numbers its participants anew for each assignment, so each assignment and each batch is its own issuer.
inline std::string moodle_assignment(const std::string& name) { return "moodle/assignment/" + name; }
inline std::string moodle_batch(const std::string& name) { return "moodle/batch/" + name; }
inline bool is_moodle(const std::string& issuer) { return issuer.starts_with("moodle/"); }

/// A platform's ids count only when that very platform gives them. Nobody types them, and letter case matters.
inline std::string lti(const std::string& platform_issuer) { return "lti/" + platform_issuer; }
inline bool is_lti(const std::string& issuer) { return issuer.starts_with("lti/"); }

}  // namespace issuer
}  // namespace judge
