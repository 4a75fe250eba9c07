#pragma once

#include <map>
#include <unordered_map>

#include "judge/model/account.hpp"

namespace judge {

/// Finds users by what a course site or a spreadsheet calls them. No search takes longer for there being more users.
class UserIndex {
 public:
  /// An id that a user answers to.
  struct Handle {
    const User* user;
    std::string text;
    std::string issuer;  ///< Empty for an id or alias that no issuer has claimed.
  };

  /// With `NamesAlone`, it takes half the memory, and only `with_name` finds anyone.
  enum class By : uint8_t { Anything, NamesAlone };

  /// The users must outlive it.
  explicit UserIndex(const std::vector<User>& users, By by = By::Anything);

  [[nodiscard]] const User* with_id(const std::string& id) const;
  /// All that spell this id, in any letter case and whatever a spreadsheet has made of it.
  [[nodiscard]] const std::vector<Handle>& handles_like(const std::string& id) const;
  [[nodiscard]] const User* with_participant_number(const Identity& number) const;
  /// Of very many namesakes, the first few.
  [[nodiscard]] std::vector<const User*> with_name(const std::string& name) const;

 private:
  std::unordered_map<std::string, const User*> ids_;
  std::unordered_map<std::string, std::vector<Handle>> handles_;
  std::map<Identity, const User*> participants_;
  std::unordered_map<std::string, std::vector<const User*>> names_;
};

/// Whether its ids tell one person from all others. Names do not, and Moodle's numbers do so only in one assignment.
/// A platform's are in no roster and no download, so they would match only by chance.
bool issues_personal_ids(const std::string& issuer);

/// A user's id and aliases, less those that an issuer has claimed.
Strings unclaimed_ids(const User& user);

/// The display name; else the id if it could be a name, as that of a folder often is; else nothing.
std::string personal_name(const User& user);

/// Whether both have an id of this issuer, and none in common.
bool differ_in(const std::string& issuer, const Identities& a, const Identities& b);

}  // namespace judge
