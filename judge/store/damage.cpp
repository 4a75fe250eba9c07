#include "judge/store/damage.hpp"

#include "judge/store/contents.hpp"
#include "judge/store/problems.hpp"
#include "judge/wire/json.hpp"

namespace judge::store {
namespace {

/// Empty if the revision itself is damaged.
std::optional<std::set<Hash>> contents_of_revision(Connection& db, const Hash& revision) {
  const auto manifest = find_manifest(db, revision);
  if (!manifest) return {};
  return from_json<Revision>(*manifest).contents();
}

Damage damage_among(Connection& db, const std::vector<Hash>& revisions, std::set<Hash> contents) {
  Damage damage;
  for (const Hash& revision : revisions) {
    if (auto named = contents_of_revision(db, revision))
      contents.merge(*named);
    else
      damage.revisions.insert(revision);
  }
  for (const Hash& content : contents)
    if (!has_sound_content(db, content)) damage.contents.insert(content);
  return damage;
}

}  // namespace

Damage find_damage(Connection& db) {
  const auto contents = db.all<Hash>("SELECT hash FROM contents UNION SELECT content FROM submission_files");
  return damage_among(db, db.all<Hash>("SELECT hash FROM revisions"), {contents.begin(), contents.end()});
}

Damage find_damage_in(Connection& db, const Hash& revision) { return damage_among(db, {revision}, /*contents=*/{}); }

Strings victims_of(Connection& db, const Damage& damage) {
  const auto is_damaged = [&](const Hash& content) { return damage.contents.contains(content); };
  Strings affected;
  db.each("SELECT id, revision FROM problems", {}, [&](Row& row) {
    const auto id = row.next<std::string>();
    const auto contents = contents_of_revision(db, row.next<Hash>());
    if (!contents || std::ranges::any_of(*contents, is_damaged)) affected.push_back("the problem `" + id + "`");
  });
  std::set<int64_t> submissions;
  db.each("SELECT submission, content FROM submission_files", {}, [&](Row& row) {
    const auto id = row.next<int64_t>();
    if (is_damaged(row.next<Hash>())) submissions.insert(id);
  });
  for (const int64_t id : submissions) affected.push_back("submission " + std::to_string(id));
  if (affected.empty() && !damage.empty()) affected.emplace_back("files of problems that are not judged with now");
  return affected;
}

}  // namespace judge::store
