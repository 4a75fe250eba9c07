#include "judge/classroom/people/personal_links.hpp"

#include "judge/files/csv.hpp"

namespace judge {

std::string personal_link(std::string site, const User& user) {
  if (site.ends_with('/')) site.pop_back();
  return user.key ? site + "/login#" + *user.key : "";
}

std::string keys_csv(const std::vector<User>& users, const std::optional<std::string>& site, bool with_addresses) {
  const bool has_addresses =
      with_addresses && std::ranges::any_of(users, [](const User& user) { return !address_of(user).empty(); });
  Strings headings{"user", "name", "key"};
  if (site) headings.emplace_back("link");
  if (has_addresses) headings.emplace_back("email");

  std::string text = csv_line(headings);
  for (const User& user : users) {
    Strings cells{user.id, user.name, user.key.value_or("")};
    if (site) cells.push_back(personal_link(*site, user));
    if (has_addresses) cells.push_back(address_of(user));
    text += csv_line(cells);
  }
  return text;
}

std::string address_of(const User& user) {
  const auto found = std::ranges::find(user.identities, issuer::kEmail, &Identity::issuer);
  return found == user.identities.end() ? "" : found->subject;
}

}  // namespace judge
