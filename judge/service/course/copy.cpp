#include "judge/service/course/copy.hpp"

#include "judge/classroom/assignments/deadlines.hpp"
#include "judge/files/new_folder.hpp"
#include "judge/model/errors.hpp"
#include "judge/service/assignments/copy.hpp"
#include "judge/store/assignments.hpp"
#include "judge/store/database.hpp"
#include "judge/store/settings.hpp"

namespace judge {
namespace {

/// Those that no assignment has may be left out: every course has the bundled ones, and a broken one is only named.
void copy_problems(Backend& backend, const std::vector<Assignment>& assignments, const Path& folder,
                   CopiedCourse& copy) {
  fs::create_directories(folder);
  for (const std::string& id : backend.problem_ids()) {
    const bool is_set =
        std::ranges::any_of(assignments, [&](const Assignment& a) { return a.part_for(id) != nullptr; });
    if (!is_set && fs::exists(Installation::own().problems() / id)) continue;
    try {
      if (!is_inner_name(id) || has(id, "/")) throw InputError{"that is no name for a folder"};
      append(copy.warnings, backend.export_problem(id, folder / id).warnings);
      ++copy.problems;
    } catch (const InputError& error) {
      if (is_set) throw;
      copy.warnings.push_back(prefixed(id + " is left out: ", message_of(error)));
    }
  }
}

void create_database(const Path& data, const Settings& settings, const std::vector<Assignment>& assignments) {
  store::Database database{data / "judge.db"};
  database.write([&](store::Connection& db) {
    store::put_settings(db, settings);
    for (const Assignment& assignment : assignments) store::put_assignment(db, assignment);
  });
}

}  // namespace

CopiedCourse copy_course(Backend& backend, const CopyRequest& request) {
  CopiedCourse copy;
  std::vector<Assignment> assignments;
  for (const Assignment& earlier : backend.assignments().assignments) {
    const Assignment next = shifted(earlier, request.shift);
    assignments.push_back(next);
    copy.assignments.assignments.push_back({next, phase_of(next, deadlines_of(next, {}), now())});
    if (next.deadline() && *next.deadline() < now())
      copy.warnings.emplace_back("the deadline of " + next.name + " is still in the past; check the shift");
  }

  const NewFolder target{request.folder};
  fs::permissions(target.draft(), fs::perms::owner_all);
  copy_problems(backend, assignments, target.draft() / "problems", copy);
  if (fs::exists(request.languages)) fs::copy_file(request.languages, target.draft() / request.languages.filename());
  create_database(target.draft(), backend.settings(), assignments);
  target.commit();
  fs::permissions(request.folder, fs::perms::owner_all);
  return copy;
}

}  // namespace judge
