#include "judge/service/course/backup.hpp"

#include "judge/files/yaml.hpp"
#include "judge/model/errors.hpp"
#include "judge/service/course/repair.hpp"
#include "judge/service/problems/problem_dirs.hpp"
#include "judge/store/backup.hpp"
#include "judge/store/offers.hpp"
#include "judge/store/problems.hpp"

namespace judge {
namespace {

/// Gives a problem a revision of its folder as it is now, whether or not anyone has used it yet. Returns a warning.
std::optional<Message> record_for_backup(Course& course, const Path& folder) try {
  course.publisher.add_problem(fs::absolute(folder), /*replace=*/false);
  return {};
} catch (const sandbox::Cancelled&) {
  throw;
} catch (const std::runtime_error& error) {
  const std::string id = id_of_problem(folder);
  const bool is_known = contains(course.database.read(store::problem_ids), id);
  return prefixed("`" + id + (is_known ? "` is backed up as it last worked: " : "` is not in the backup: "),
                  message_of(error));
}

/// Returns their ids. The daemon's folders of problems count too, since a nightly job is seldom told of them.
Strings record_offers(Course& course, Messages& warnings) {
  std::vector<Path> problem_dirs = course.database.read(store::served_problem_dirs);
  append(problem_dirs, course.problem_dirs);
  std::map<std::string, Path> folders;
  for (const Path& problem_dir : problem_dirs) {
    try {
      add_problems_in(problem_dir, folders);
    } catch (const InputError& error) {
      warnings.emplace_back(std::string{"a restored course may not offer all of its problems: "} + error.what());
    }
  }
  Strings offered;
  for (const auto& [id, folder] : folders) {
    offered.push_back(id);
    if (const auto warning = record_for_backup(course, folder)) warnings.push_back(*warning);
  }
  return offered;
}

}  // namespace

BackupReport back_up(Course& course, const Path& target, bool replace) {
  store::require_place_for_backup(target, replace);
  BackupReport report;
  store::BackupExtras extras{.offered = record_offers(course, report.warnings)};
  for (const char* name : store::kCarriedFiles)
    if (fs::exists(course.data / name)) extras.files[name] = read_file(course.data / name, Yaml::kMaxSize);

  std::optional<store::BackupDraft> draft{std::in_place, course.database, target, extras};
  if (!draft->damage().empty()) {
    store::Damage damage = repair_from_backup(course, course.database.read(store::find_damage), target);
    damage = repair_from_problems(course, std::move(damage), course.database.read(store::problem_ids));
    draft.emplace(course.database, target, extras);
    if (draft->damage() != damage)
      throw std::runtime_error{"the copy of the course came out damaged, so " + target.string() +
                               " is as it was; check that disk, or choose another"};
    if (damage.empty())
      report.warnings.emplace_back("the course had damaged files, which are repaired; check its disk");
    report.damaged = course.database.read([&](store::Connection& db) { return store::victims_of(db, damage); });
  }
  if (course.stop.stop_requested()) throw sandbox::Cancelled{};
  draft->commit(replace);
  return report;
}

}  // namespace judge
