#include "judge/service/course/repair.hpp"

#include "judge/grading/revision_folder.hpp"
#include "judge/model/errors.hpp"
#include "judge/store/contents.hpp"
#include "judge/store/problems.hpp"
#include "judge/store/untouched.hpp"
#include "judge/wire/json.hpp"

namespace judge {
namespace {

using store::Connection;

void repair_from_cache(Course& course, store::Damage& damage) {
  std::erase_if(damage.contents, [&](const Hash& content) {
    const std::optional<Fd> file = course.judgehost.cache().open(content);
    if (file) course.database.write_derived([&](Connection& db) { store::put_content(db, content, *file); });
    return file.has_value();
  });
}

void repair_revision(Course& course, store::Damage& damage, const Hash& revision, const std::string& manifest) {
  course.database.write_derived([&](Connection& db) { store::repair_manifest(db, revision, manifest); });
  damage.revisions.erase(revision);
}

/// Preparing a problem puts all of its files into the cache.
void repair_from_folder(Course& course, store::Damage& damage, const Path& folder) try {
  const Problem problem = course.catalog.load(folder);
  const Revision revision = course.catalog.prepared(problem, course.stop);
  if (damage.revisions.contains(revision.hash)) repair_revision(course, damage, revision.hash, to_json(revision));
  whole_folder(course.judgehost, own_files(problem, revision.rules.limits.time));
  repair_from_cache(course, damage);
} catch (const InputError&) {
  return;  // A folder that is gone or broken repairs nothing.
}

}  // namespace

store::Damage repair_from_problems(Course& course, store::Damage damage, const Strings& problems) {
  repair_from_cache(course, damage);
  for (const std::string& id : problems) {
    if (damage.empty()) break;
    if (const auto known = course.database.read([&](Connection& db) { return store::find_problem(db, id); }))
      repair_from_folder(course, damage, known->folder);
  }
  return damage;
}

store::Damage repair_from_backup(Course& course, store::Damage damage, const Path& backup) {
  try {
    store::read_untouched(backup, [&](Connection& earlier) {
      for (const Hash& content : damage.contents)
        if (const auto bytes = store::find_content(earlier, content)) course.judgehost.cache().put(*bytes);
      for (const Hash& revision : std::vector<Hash>{damage.revisions.begin(), damage.revisions.end()})
        if (const auto manifest = store::find_manifest(earlier, revision))
          repair_revision(course, damage, revision, *manifest);
    });
  } catch (const std::runtime_error& error) {
    if (is_disk_full(error)) throw;
  }
  repair_from_cache(course, damage);
  return damage;
}

void require_sound(Course& course, const Revision& revision) {
  store::Damage damage = course.database.read([&](Connection& db) { return store::find_damage_in(db, revision.hash); });
  if (!repair_from_problems(course, std::move(damage), {revision.id}).empty())
    throw InputError{
        "the course's copy of `" + revision.id +
            "` is damaged; put the problem's folder back, or back up over the last backup, which repairs it from there",
        Remedy::BackUp, Refusal::BrokenProblem};
}

}  // namespace judge
