#include "judge/classroom/people/recognition.hpp"

#include <functional>

#include "judge/classroom/people/evidence.hpp"
#include "judge/classroom/people/names.hpp"
#include "judge/classroom/people/suggestions.hpp"

namespace judge {
namespace {

using Handle = UserIndex::Handle;

constexpr size_t kMostCandidates = 5;

/// Each `by_...` step tries one kind of evidence on the person at index `i`. It accepts a user, notes candidates, or
/// does nothing.
class Recogniser {
 public:
  Recogniser(const std::vector<Person>& people, const std::vector<User>& users, const RecognitionOptions& options)
      : people_{people}, users_{users}, options_{options}, index_{users}, results_(people.size()) {
    for (const Person& person : people)
      for (const std::string& key : name_keys(name_or_label(person))) ++people_by_name_[key];
  }

  std::vector<Recognition> run() && {
    // Everyone is tried on the surer evidence before anyone is tried on the weaker.
    for_each_unmatched([&](size_t i) { by_identity(i, Spelling::Exact); });
    for_each_unmatched([&](size_t i) { by_participant_number(i, Pass::First); });
    for_each_unmatched([&](size_t i) { by_label(i, Spelling::Exact, Among::Listed); });
    for_each_unmatched([&](size_t i) { by_identity(i, Spelling::Loose); });
    for_each_unmatched([&](size_t i) { by_label(i, Spelling::Loose, Among::Listed); });
    for_each_unmatched([&](size_t i) { by_part_of_label(i, Pass::First); });
    for_each_unmatched([&](size_t i) { by_part_of_label(i, Pass::Last); });
    for_each_unmatched([&](size_t i) { by_label(i, Spelling::Exact, Among::Provisional); });
    for_each_unmatched([&](size_t i) { by_label(i, Spelling::Loose, Among::Provisional); });
    for_each_unmatched([&](size_t i) { by_name_and_number(i); });
    renumbered_ = is_renumbered();
    for_each_unmatched([&](size_t i) { by_name(i); });
    for_each_unmatched([&](size_t i) { by_participant_number(i, Pass::Last); });
    finish();
    return std::move(results_);
  }

 private:
  enum class Spelling : uint8_t { Exact, Loose };
  enum class Among : uint8_t { Listed, Provisional };
  enum class Pass : uint8_t { First, Last };
  enum class IdKind : uint8_t { WithIssuer, WithoutIssuer };

  void for_each_unmatched(const std::function<void(size_t)>& step) {
    for (size_t i = 0; i < people_.size(); ++i)
      if (!results_[i].user) step(i);
  }

  void add_candidate(size_t i, const User* user) {
    auto& candidates = results_[i].candidates;
    if (user->is_student() && candidates.size() < kMostCandidates && !contains(candidates, user))
      candidates.push_back(user);
  }

  void accept(size_t i, const User* user) {
    results_[i].user = user;
    append(problems_taken_[user], people_[i].problems);
  }

  /// Whether the user has no hand-in yet, or only some for other problems than this person's.
  [[nodiscard]] bool has_room_for(const Person& person, const User* user) const {
    const auto before = problems_taken_.find(user);
    if (before == problems_taken_.end()) return true;
    const Strings& done = before->second;
    if (person.problems.empty() || done.empty()) return false;
    return std::ranges::none_of(person.problems, [&](const std::string& problem) { return contains(done, problem); });
  }

  /// For evidence that is too weak to give one user a second hand-in for the same problem.
  void accept_unless_taken(size_t i, const User* user) {
    if (has_room_for(people_[i], user))
      accept(i, user);
    else
      add_candidate(i, user);
  }

  /// The two names differ, and the person's is another user's, or the user's is another person's.
  [[nodiscard]] bool names_point_to_others(const Person& person, const User& user) const {
    if (!is_real_name(person.name) || !is_real_name(user.name)) return false;
    const auto namesakes = index_.with_name(person.name);
    if (contains(namesakes, &user)) return false;
    const auto is_someones = [&](const std::string& key) { return people_by_name_.contains(key); };
    return !namesakes.empty() || std::ranges::any_of(name_keys(user.name), is_someones);
  }

  /// Takes the one user that the handles point to. The roster at hand goes first, and then a user's own id.
  void choose_among(size_t i, std::vector<const Handle*> handles, const std::string& id, Spelling spelling) {
    const auto prefer = [&](const std::function<bool(const Handle*)>& is_preferred) {
      if (std::ranges::any_of(handles, is_preferred)) std::erase_if(handles, std::not_fn(is_preferred));
    };
    prefer([&](const Handle* handle) { return options_.roster.contains(handle->user->id); });
    if (!may_be_row_number(id)) prefer([&](const Handle* handle) { return handle->user->id == id; });
    prefer([](const Handle* handle) { return !is_site_numbering(handle->issuer); });
    if (handles.empty()) return;
    const User* user = handles.front()->user;
    const bool is_ambiguous = std::ranges::any_of(handles, [&](const Handle* handle) { return handle->user != user; });
    if (is_ambiguous)
      for (const Handle* handle : handles) add_candidate(i, handle->user);
    else if (spelling == Spelling::Exact)
      accept(i, user);
    else if (names_are_unrelated(people_[i], *user))
      add_candidate(i, user);
    else
      accept_unless_taken(i, user);
  }

  [[nodiscard]] bool identity_fits(const Person& person, const Identity& identity, const Handle& handle) const {
    const User& user = *handle.user;
    if (handle.issuer == identity.issuer) {
      if (is_same_name(person.name, user.name)) return true;
      // A student can mistype their number on a site, and it is then a classmate's.
      if (identity.issuer == issuer::kNumber && names_point_to_others(person, user)) return false;
      return !lasting_id_differs(person, user);
    }
    const bool is_of_other_issuer = !handle.issuer.empty();
    if (is_of_other_issuer || lasting_id_differs(person, user) || names_point_to_others(person, user)) return false;
    const bool is_equal_by_chance = is_site_numbering(identity.issuer) && names_are_unrelated(person, user);
    return !is_equal_by_chance;
  }

  [[nodiscard]] std::vector<const Handle*> handles_for(const Person& person, const Identity& identity, IdKind kind,
                                                       Spelling spelling) const {
    std::vector<const Handle*> fitting;
    for (const Handle& handle : index_.handles_like(identity.subject)) {
      const IdKind own_kind = handle.issuer.empty() ? IdKind::WithoutIssuer : IdKind::WithIssuer;
      if (own_kind != kind) continue;
      if (spelling == Spelling::Exact && lower(handle.text) != identity.subject) continue;
      if (identity_fits(person, identity, handle)) fitting.push_back(&handle);
    }
    return fitting;
  }

  void by_identity(size_t i, Spelling spelling) {
    const Person& person = people_[i];
    for (const IdKind kind : {IdKind::WithIssuer, IdKind::WithoutIssuer})
      for (const Identity& identity : person.identities) {
        if (!issues_personal_ids(identity.issuer)) continue;
        choose_among(i, handles_for(person, identity, kind, spelling), identity.subject, spelling);
        if (results_[i].user) return;
      }
  }

  [[nodiscard]] const User* holder_of_number(const Person& person) const {
    for (const Identity& identity : person.identities)
      if (const User* user = index_.with_participant_number(identity)) return user;
    return nullptr;
  }

  /// One who was anonymous and now has a name is first looked for under that, and only last under the number.
  void by_participant_number(size_t i, Pass pass) {
    const Person& person = people_[i];
    const User* user = holder_of_number(person);
    if (!user || personal_id_differs(person, *user) || names_point_to_others(person, *user)) return;
    if (user->provisional && names_are_unrelated(person, *user)) return;  // That was a team, with a team's number.
    const bool was_anonymous = user->provisional && !is_real_name(user->name) && is_real_name(person.name);
    if (pass == Pass::Last || !was_anonymous) accept(i, user);
  }

  /// An id with an issuer is stored in lower case.
  static bool spells_exactly(const Handle& handle, const std::string& label) {
    if (handle.text == label || handle.user->id == label) return true;
    return !handle.issuer.empty() && handle.text == lower(label);
  }

  [[nodiscard]] bool label_fits(const Person& person, const Handle& handle) const {
    const User& user = *handle.user;
    if (is_site_numbering(handle.issuer) && names_are_unrelated(person, user)) return false;
    return !lasting_id_differs(person, user) && !names_point_to_others(person, user);
  }

  void by_label(size_t i, Spelling spelling, Among among) {
    const Person& person = people_[i];
    for (const std::string& label : person.labels) {
      std::vector<const Handle*> fitting;
      for (const Handle& handle : index_.handles_like(label)) {
        const User& user = *handle.user;
        const Among own_group = user.provisional ? Among::Provisional : Among::Listed;
        if (own_group != among) continue;
        if (spelling == Spelling::Exact && !spells_exactly(handle, label)) continue;
        if (!label_fits(person, handle)) continue;
        if (may_be_row_number(label) && names_are_unrelated(person, user))
          add_candidate(i, &user);
        else
          fitting.push_back(&handle);
      }
      choose_among(i, std::move(fitting), label, spelling);
      if (results_[i].user) return;
    }
  }

  /// `2024001张三` and `Jane Doe - s123`. A short id needs the name beside it, and no id may stand by another's name.
  /// Those who give both go first.
  void by_part_of_label(size_t i, Pass pass) {
    const Person& person = people_[i];
    if (!person.name.empty() || person.labels.empty()) return;
    const auto [by_name, by_id, by_long_id] = users_in_label(person.labels.front(), index_);
    std::vector<const User*> both;
    std::ranges::set_intersection(by_id, by_name, std::back_inserter(both));
    const bool has_others_id = !std::ranges::includes(both, by_long_id);
    if (both.size() == 1 && !has_others_id) {
      accept_unless_taken(i, both.front());
    } else if (by_long_id.size() == 1 && by_name.empty()) {
      if (pass == Pass::Last) accept_unless_taken(i, *by_long_id.begin());
    } else {
      for (const User* user : by_long_id) add_candidate(i, user);
      for (const User* user : by_name) add_candidate(i, user);
    }
  }

  /// Two downloads of one Moodle assignment give a student the same number, even if we do not know that they are that.
  void by_name_and_number(size_t i) {
    const Person& person = people_[i];
    if (person.participant.empty()) return;
    std::vector<const User*> fitting;
    for (const Handle& handle : index_.handles_like("moodle:" + person.participant)) {
      const User& user = *handle.user;
      const bool is_namesake = contains(index_.with_name(person.name), &user);
      if (is_namesake && !personal_id_differs(person, user) && !had_number_in_other_assignment(person, user))
        fitting.push_back(&user);
    }
    if (fitting.size() == 1 && !problems_taken_.contains(fitting.front())) accept(i, fitting.front());
  }

  /// The one user of the person's name, unless another person has it too.
  [[nodiscard]] const User* only_namesake(const Person& person) const {
    const std::string name = name_or_label(person);
    for (const std::string& key : name_keys(name))
      if (people_by_name_.at(key) > 1) return nullptr;
    std::vector<const User*> users = index_.with_name(name);
    std::erase_if(users, [](const User* user) { return !user->is_student(); });
    // `j.doe` and `jdoe` are two logins, and not one name.
    if (person.name.empty()) std::erase_if(users, [](const User* user) { return user->name.empty(); });
    const auto is_on_roster = [&](const User* user) { return options_.roster.contains(user->id); };
    if (std::ranges::any_of(users, is_on_roster)) std::erase_if(users, std::not_fn(is_on_roster));
    return users.size() == 1 ? users.front() : nullptr;
  }

  /// One of our assignments can be several of Moodle's. Then everyone's number differs, and not only a namesake's.
  [[nodiscard]] bool is_renumbered() const {
    constexpr size_t kTooManyForChance = 3;
    size_t changed = 0;
    for (const Person& person : people_) {
      if (holder_of_number(person)) return false;
      if (person.participant.empty()) continue;
      const User* user = only_namesake(person);
      if (user && participant_number_differs(person, *user)) ++changed;
    }
    return changed >= kTooManyForChance;
  }

  void by_name(size_t i) {
    const Person& person = people_[i];
    const User* user = only_namesake(person);
    if (!user || !has_room_for(person, user) || personal_id_differs(person, *user)) return;
    if (!renumbered_ && participant_number_differs(person, *user)) return;
    if (options_.are_rows && ids_may_differ(person, *user)) return;
    accept(i, user);
  }

  /// The provisional user who has the person's participant number or label, and whom nobody else turned out to be.
  [[nodiscard]] const User* former_user(const Person& person) const {
    const User* by_number = holder_of_number(person);
    const User* user = by_number;
    if (!user && !person.labels.empty()) user = index_.with_id(person.labels.front());
    if (!user || !user->provisional || problems_taken_.contains(user)) return nullptr;
    if (personal_id_differs(person, *user) || names_are_unrelated(person, *user)) return nullptr;
    // A label has no issuer, so it spells an id that has one only by chance.
    const bool by_chance = !by_number && !contains(unclaimed_ids(*user), user->id);
    return by_chance ? nullptr : user;
  }

  [[nodiscard]] std::vector<const User*> users_who_lack_work() const {
    std::set<std::string> problems;
    for (const Person& person : people_) problems.insert(person.problems.begin(), person.problems.end());
    std::vector<const User*> lacking;
    for (const User& user : users_) {
      if (user.provisional || !user.is_student()) continue;
      const auto taken = problems_taken_.find(&user);
      const bool has_all = taken != problems_taken_.end() && taken->second.size() >= problems.size();
      if (!has_all) lacking.push_back(&user);
    }
    return lacking;
  }

  /// Namesakes, or failing any candidate, users with similar names.
  void add_candidates_by_name(size_t i, const Suggestions& suggestions) {
    const Person& person = people_[i];
    const auto could_be = [&](const User* user) {
      return has_room_for(person, user) && !personal_id_differs(person, *user);
    };
    const bool provisional_will_do = !results_[i].user && !person.name.empty();
    for (const User* user : index_.with_name(name_or_label(person))) {
      if (user->provisional && !provisional_will_do) continue;
      if (could_be(user)) add_candidate(i, user);
    }
    if (!results_[i].candidates.empty() || options_.are_rows) return;
    for (const User* user : suggestions.like(display_name(join(person.labels, " "), person.name)))
      if (could_be(user)) add_candidate(i, user);
  }

  void finish() {
    const Suggestions suggestions{users_who_lack_work()};
    for (size_t i = 0; i < people_.size(); ++i) {
      Recognition& result = results_[i];
      if (result.user) result.former = former_user(people_[i]);
      const bool is_certain = result.user && !result.user->provisional;
      if (is_certain)
        result.candidates.clear();
      else
        add_candidates_by_name(i, suggestions);
    }
  }

  const std::vector<Person>& people_;
  const std::vector<User>& users_;
  const RecognitionOptions& options_;
  UserIndex index_;
  std::vector<Recognition> results_;
  std::unordered_map<std::string, size_t> people_by_name_;
  std::unordered_map<const User*, Strings> problems_taken_;  ///< By accepted user, those that were handed in.
  bool renumbered_ = false;
};

}  // namespace

Person person_of(const User& user) {
  Person person{.name = user.name, .identities = user.identities};
  for (const std::string& id : unclaimed_ids(user)) {
    const bool is_made_from_name = !user.name.empty() && id.starts_with(user.name);
    if (id.starts_with("moodle:"))
      person.participant = number_in_alias(id);
    else if (!is_made_from_name)
      person.labels.push_back(id);
  }
  return person;
}

std::vector<Recognition> recognise(const std::vector<Person>& people, const std::vector<User>& users,
                                   const RecognitionOptions& options) {
  return Recogniser{people, users, options}.run();
}

}  // namespace judge
