#include "judge/service/problems/whereabouts.hpp"

#include "judge/files/hash.hpp"
#include "judge/problem/formats.hpp"
#include "judge/service/problems/export.hpp"
#include "judge/wire/json.hpp"

namespace judge {

Whereabouts whereabouts_of(Course& course, const std::string& id) {
  const auto found = course.catalog.folder_of(id);
  if (!found) {
    if (!contains(course.catalog.ids(), id)) course.catalog.refuse_unknown(id);
    return {.needs_take_over = !course.catalog.offered().contains(id)};
  }
  const Path folder = normal_absolute_path(*found);
  std::error_code missing;
  const auto lies_in = [&](const Path& parent) { return fs::equivalent(folder.parent_path(), parent, missing); };
  if (lies_in(course.installation().problems())) return {.origin = ProblemOrigin::Bundled, .folder = folder};
  if (lies_in(own_problem_dir(course)) && folder.filename() == id && fs::is_directory(fs::symlink_status(folder)))
    return {.origin = ProblemOrigin::Course, .folder = folder};
  return {.origin = ProblemOrigin::Folder, .folder = folder, .needs_take_over = true};
}

Hash version_of_problem(Course& course, const std::string& id) {
  return course.database.read([&](store::Connection& db) {
    const auto known = store::find_problem(db, id);
    const auto kept = store::find_own_files(db, id);
    return hash_of_parts({known ? known->revision : "", kept ? to_json(kept->folder.files) : ""});
  });
}

ReadableProblem::ReadableProblem(Course& course, const std::string& id)
    : course_{course}, path_{whereabouts_of(course, id).folder}, folder_{path_} {
  if (fs::is_regular_file(path_)) folder_ = unpacked_problem(path_, course.judgehost.cache().folder());
  if (!path_.empty()) return;
  path_ = folder_ = copy_.emplace(course.judgehost.cache().folder(), id).folder();
  write_stored_problem(course, id, folder_);
}

Message ReadableProblem::in_authors_terms(const Message& message) const {
  return copy_ ? copy_->in_authors_terms(message) : without_data_folder(course_, message);
}

Message without_data_folder(const Course& course, const Message& message) {
  const Path& own = own_problem_dir(course);
  const std::string text = replace_all(message.text, (fs::weakly_canonical(own) / "").native(), "");
  return {replace_all(text, (own / "").native(), ""), message.remedy};
}

}  // namespace judge
