#include "judge/classroom/matching.hpp"

#include <set>

#include "judge/classroom/roster.hpp"

namespace judge {
namespace {

Strings name_words(const std::string& name) {
  Strings words = words_of(replace_all(replace_all(name, ",", " "), "_", " "));
  for (std::string& word : words) word = folded(word);
  std::erase(words, "");
  return words;
}

/// How many of the user's names occur in the student's, however those are joined.
size_t names_in_common(const Student& student, const User& user) {
  const std::string theirs = folded(student.name.empty() ? student.id : student.name);
  return static_cast<size_t>(
      std::ranges::count_if(name_words(user.name), [&](const std::string& word) { return has(theirs, word); }));
}

class Matcher {
 public:
  Matcher(const std::vector<Student>& students, const std::vector<User>& roster, const std::vector<User>& known)
      : students_{students}, roster_{roster}, listed_{roster}, known_{known} {
    for (const Student& student : students) ++namesakes_[folded(student.name.empty() ? student.id : student.name)];
  }

  Matching run() && {
    for (const Student& student : students_) try_match(student, by_id(student, listed_));
    for (const Student& student : students_) try_match(student, on_roster(by_id(student, known_)));
    for (const Student& student : students_) try_match(student, by_name(student, listed_));
    for (const Student& student : students_) try_match(student, by_id(student, known_));
    for (const Student& student : students_)
      if (student.named_only) try_match(student, by_name(student, known_));
    for (const Student& student : students_)
      if (!matching_.users.contains(student.id)) add_newcomer(student);
    for (const Student& student : students_) note_doubt(student);
    return std::move(matching_);
  }

 private:
  [[nodiscard]] const User* on_roster(const User* user) const { return user ? listed_.with_id(user->id) : nullptr; }

  static const User* by_id(const Student& student, const Directory& users) {
    for (const std::string& alias : student.aliases)
      if (const User* user = users.with_id(alias)) return user;
    const User* user = users.with_id(student.id);
    // A site's own number can be another student's number by chance.
    const bool by_chance = user && contains(student.aliases, "canvas:" + student.id) && !user->name.empty() &&
                           names_in_common(student, *user) == 0;
    return by_chance ? nullptr : user;
  }

  [[nodiscard]] const User* by_name(const Student& student, const Directory& users) const {
    const std::string& name = student.name.empty() ? student.id : student.name;
    const auto found = users.with_name(name);
    return found.size() == 1 && namesakes_.at(folded(name)) == 1 ? found.front() : nullptr;
  }

  void try_match(const Student& student, const User* user) {
    if (!user || matching_.users.contains(student.id) || !taken_.insert(user->id).second) return;
    User& matched =
        matching_.users[student.id] = {user->id, user->name.empty() ? student.name : user->name, student.aliases};
    if (student.id != user->id && !student.named_only && student.aliases.empty()) matched.aliases.push_back(student.id);
  }

  void add_newcomer(const Student& student) {
    const auto is_free = [&](const std::string& id) {
      return !listed_.with_id(id) && !known_.with_id(id) && !taken_.contains(id);
    };
    std::string id = student.id;
    if (student.named_only && namesakes_.at(folded(student.name)) == 1 && is_free(student.name) &&
        known_.with_name(student.name).empty())
      id = student.name;
    for (int number = 2; !is_free(id); ++number) id = student.id + " (" + std::to_string(number) + ")";
    taken_.insert(id);
    matching_.users[student.id] = {id, student.name, student.aliases};
    newcomers_.insert(student.id);
  }

  void note_doubt(const Student& student) {
    const User& user = matching_.users.at(student.id);
    if (listed_.with_id(user.id) || (roster_.empty() && (!student.named_only || !newcomers_.contains(student.id))))
      return;
    Doubt doubt{user.id};
    for (const User* other :
         (roster_.empty() ? known_ : listed_).with_name(student.name.empty() ? student.id : student.name))
      if (!taken_.contains(other->id)) doubt.candidates.push_back(other->id);
    constexpr size_t kMostCandidates = 5;
    for (auto other = roster_.begin(); other != roster_.end() && doubt.candidates.size() < kMostCandidates; ++other)
      if (!taken_.contains(other->id) && !contains(doubt.candidates, other->id) && names_in_common(student, *other) > 0)
        doubt.candidates.push_back(other->id);
    if (!roster_.empty() || !doubt.candidates.empty()) matching_.doubts.push_back(std::move(doubt));
  }

  const std::vector<Student>& students_;
  const std::vector<User>& roster_;
  Directory listed_, known_;
  std::map<std::string, size_t> namesakes_;
  std::set<std::string> taken_, newcomers_;
  Matching matching_;
};

}  // namespace

Strings name_keys(const std::string& name) {
  Strings words = name_words(name);
  Strings keys;
  for (size_t turn = 0; turn < words.size(); ++turn) {
    keys.push_back(join(words, ""));
    std::ranges::rotate(words, words.begin() + 1);
  }
  return keys;
}

Directory::Directory(const std::vector<User>& users) {
  for (const User& user : users) ids_[user.id] = &user;
  for (const User& user : users) {
    ids_.try_emplace(lower(user.id), &user);
    for (const std::string& alias : user.aliases) ids_.try_emplace(lower(alias), &user);
    for (const std::string& key : name_keys(user.name)) names_.emplace(key, &user);
  }
}

const User* Directory::with_id(const std::string& id_or_alias) const {
  for (const std::string& spelling : {id_or_alias, lower(id_or_alias)})
    if (const auto found = ids_.find(spelling); found != ids_.end()) return found->second;
  return nullptr;
}

std::vector<const User*> Directory::with_name(const std::string& name) const {
  std::vector<const User*> users;
  for (const std::string& key : name_keys(name))
    for (auto [it, end] = names_.equal_range(key); it != end; ++it)
      if (!contains(users, it->second)) users.push_back(it->second);
  return users;
}

Matching match_students(const std::vector<Student>& students, const std::vector<User>& roster,
                        const std::vector<User>& known) {
  return Matcher{students, roster, known}.run();
}

}  // namespace judge
