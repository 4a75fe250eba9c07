// Nothing is migrated here, so the queries may name only what the first schema has.
#include "judge/store/earlier_course.hpp"

#include "judge/model/errors.hpp"
#include "judge/store/schema.hpp"
#include "judge/store/submissions.hpp"
#include "judge/store/untouched.hpp"
#include "judge/wire/json.hpp"

namespace judge::store {
namespace {

constexpr const char* kWhatToName = "; name a course's data folder, or a backup";

EarlierCourse read_work(Connection& db, const Path& path, const std::set<std::string>& problems) {
  if (!is_course(db)) throw InputError{path.string() + " is not a judge's database" + kWhatToName, Remedy::BackUp};
  if (is_from_newer_judge(db)) throw InputError{path.string() + " was written by a newer judge; upgrade this one"};
  EarlierCourse course{.name = path,
                       .problems = db.all<std::string>("SELECT DISTINCT problem FROM submissions ORDER BY problem")};
  constexpr const char* kPicked = R"sql(
    SELECT s.id, s.user, s.batch, s.received_at, s.paths, coalesce(u.name, ''), u.staff
    FROM submissions s JOIN users u ON u.id = s.user
    WHERE s.id IN (SELECT id FROM picks WHERE problem = ?)
    ORDER BY s.id DESC)sql";
  for (const std::string& problem : problems)
    db.each(kPicked, {problem}, [&](Row& row) {
      Submission& work = course.submissions.emplace_back(Submission{.problem = problem});
      row.read(work.id, work.user, work.batch, work.received_at);
      work.paths = from_json<Strings>(row.next<std::string>());
      User& user = course.users[work.user];
      row.read(user.name);
      if (row.next<bool>()) user.role = Role::Staff;
      add_sound_files(db, work);
    });
  return course;
}

}  // namespace

EarlierCourse read_earlier_course(const Path& path, const std::set<std::string>& problems) {
  std::error_code error;
  const Path named = fs::is_directory(path, error) ? path / "judge.db" : path;
  const bool is_file = fs::is_regular_file(named, error);
  if (!is_file && error != std::errc::permission_denied)
    throw InputError{"there is no course in " + path.string() + kWhatToName, Remedy::BackUp, Refusal::NotFound};
  if (::access(named.c_str(), R_OK) != 0)
    throw InputError{"cannot read " + named.string() + "; ask its owner for a backup", Remedy::BackUp};
  try {
    EarlierCourse course;
    read_untouched(named, [&](Connection& db) { course = read_work(db, path, problems); });
    return course;
  } catch (const InputError&) {
    throw;
  } catch (const std::runtime_error& failure) {
    throw InputError{failure.what() + std::string{kWhatToName}, Remedy::BackUp};
  }
}

}  // namespace judge::store
