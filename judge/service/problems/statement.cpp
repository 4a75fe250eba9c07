#include "judge/service/problems/statement.hpp"

#include "judge/problem/statement/files.hpp"
#include "judge/service/assignments/assignments.hpp"
#include "judge/service/problems/problems.hpp"
#include "judge/service/problems/public_inputs.hpp"
#include "judge/service/problems/samples.hpp"
#include "judge/service/rights.hpp"

namespace judge {

StatementFile open_statement_file(Course& course, const Viewer& viewer, const std::string& problem,
                                  const std::string& name) {
  require(viewer, Action::ReadCourse);
  const RevisionPtr revision = open_problem(course, viewer, problem, Purpose::Read);
  if (name == kPublicInputs && offers_inputs(*revision)) {
    const Hash zip = zip_of_inputs(course.judgehost, *revision);
    return {.name = name, .content = zip, .bytes = course.judgehost.open(zip)};
  }
  const auto file = std::ranges::find(revision->statement_files, name, &StoredFile::name);
  if (file == revision->statement_files.end())
    throw InputError{"the statement of " + problem + " has no file `" + name + "`", Refusal::NotFound};
  return {.name = name,
          .media_type = shown_media_type(name),
          .content = file->content,
          .bytes = course.judgehost.open(file->content)};
}

File read_sample(Course& course, const Viewer& viewer, const std::string& problem, const std::string& number,
                 const std::string& key) {
  require(viewer, Action::ReadCourse);
  const RevisionPtr revision = open_problem(course, viewer, problem, Purpose::Read);
  if (const int64_t place = parse_integer(number).value_or(0); place > 0)
    if (auto part = whole_sample_part(course.judgehost, *revision, static_cast<size_t>(place - 1), key))
      return std::move(*part);
  throw InputError{problem + " has no sample `" + number + "` with a part `" + key +
                       "`; samples count from 1, and each has an `input` and an `answer`",
                   Refusal::NotFound};
}

std::vector<ShownAssignment> assignments_with_problem(Course& course, const Viewer& viewer,
                                                      const std::string& problem) {
  require(viewer, Action::ReadCourse);
  const std::vector<Assignment> known =
      course.database.read([&](store::Connection& db) { return assignments_known_to(db, viewer, course.clock()); });
  std::vector<ShownAssignment> shown;
  for (const Assignment& assignment : known)
    if (assignment.part_for(problem)) shown.push_back(show_assignment(course, viewer, assignment.name));
  return shown;
}

}  // namespace judge
