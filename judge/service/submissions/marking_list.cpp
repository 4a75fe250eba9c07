#include "judge/service/submissions/marking_list.hpp"

#include "judge/service/assignments/assignments.hpp"
#include "judge/service/assignments/coursework_reader.hpp"
#include "judge/service/classes/batch.hpp"
#include "judge/service/rights.hpp"
#include "judge/store/batches.hpp"
#include "judge/store/submissions.hpp"
#include "judge/store/users.hpp"

namespace judge {
namespace {

struct WorkToMark {
  Strings problems;
  std::map<SubmissionId, bool> is_awaited;  ///< Whether a grade waits for its marks.
};

WorkToMark work_to_mark_in(const Grades& grades) {
  WorkToMark work{.problems = grades.assignment.problems()};
  for (const Grade& grade : grades.students)
    for (const Grade::Part& part : grade.parts) {
      if (part.submission) work.is_awaited[*part.submission] = false;
      for (const Unmarked& attempt : part.unmarked) work.is_awaited[attempt.submission] = true;
    }
  return work;
}

WorkToMark work_to_mark_in(const GradedBatch& batch) {
  WorkToMark work{.problems = batch.problems};
  for (const Submission& submission : batch.submissions) work.is_awaited[submission.id] = false;
  for (const Unmarked& attempt : batch.unmarked) work.is_awaited[attempt.submission] = true;
  return work;
}

MarkingList in_marking_order(store::Connection& db, const WorkToMark& work, const std::string& section) {
  MarkingList list;
  for (const auto& [id, is_awaited] : work.is_awaited) {
    const ListedSubmission own = store::listed_submission(db, id);
    if (!section.empty() && lower(store::find_user(db, own.user).value().section) != lower(section)) continue;
    list.items.push_back(
        {.submission = id, .user = own.user, .name = own.name, .problem = own.problem, .unmarked = is_awaited});
  }
  // Each sort keeps the order of the one before among equals.
  std::ranges::stable_sort(list.items, natural_less,
                           [](const MarkingList::Item& item) { return lower(name_and_id(item.user, item.name)); });
  std::ranges::stable_sort(
      list.items, {}, [&](const MarkingList::Item& item) { return std::ranges::find(work.problems, item.problem); });
  return list;
}

}  // namespace

MarkingList read_marking_list(Course& course, const Viewer& viewer, MarkingScope scope) {
  require(viewer, Action::ReadGrades);
  if (!scope.assignment && !scope.batch) throw InputError{"name the assignment or the batch to mark"};
  return course.database.read([&](store::Connection& db) {
    if (!scope.assignment) scope.assignment = store::read_batch_notes(db, known_batch(db, *scope.batch)).assignment;
    if (!scope.assignment)
      return in_marking_order(db, work_to_mark_in(store::read_batch(db, *scope.batch, {.tests = false})),
                              scope.section);
    const Assignment assignment = known_assignment(db, viewer, *scope.assignment, course.clock());
    return in_marking_order(db, work_to_mark_in(CourseworkReader{db}.grades(assignment)), scope.section);
  });
}

}  // namespace judge
