#include "judge/service/submissions/marking_list.hpp"

#include "judge/classroom/grades/policy.hpp"
#include "judge/service/assignments/assignments.hpp"
#include "judge/service/assignments/coursework_reader.hpp"
#include "judge/service/classes/batch.hpp"
#include "judge/service/rights.hpp"
#include "judge/store/assignments.hpp"
#include "judge/store/batches.hpp"
#include "judge/store/users.hpp"

namespace judge {
namespace {

/// An empty section stands for the whole class.
bool is_to_be_marked(const User& user, const std::string& section) {
  return section.empty() || lower(user.section) == lower(section);
}

/// Gathers the work to mark, in any order.
class WorkToMark {
 public:
  explicit WorkToMark(Strings problems) : problems_{std::move(problems)} {}

  /// Work that is added twice is unmarked if either time says so.
  void add(const User& user, const std::string& problem, SubmissionId id, bool unmarked) {
    Placed& placed = by_id_[id];
    placed = {.problem = static_cast<size_t>(std::ranges::find(problems_, problem) - problems_.begin()),
              .student = lower(name_and_id(user.id, user.name)),
              .item = {.submission = id,
                       .user = user.id,
                       .name = user.name,
                       .problem = problem,
                       .unmarked = unmarked || placed.item.unmarked}};
  }

  /// Problem by problem, and within each by name.
  [[nodiscard]] MarkingList in_order() const {
    std::vector<const Placed*> all;
    all.reserve(by_id_.size());
    for (const auto& [id, placed] : by_id_) all.push_back(&placed);
    std::ranges::stable_sort(all, [](const Placed* a, const Placed* b) {
      return a->problem != b->problem ? a->problem < b->problem : natural_less(a->student, b->student);
    });
    MarkingList list;
    list.items.reserve(all.size());
    for (const Placed* placed : all) list.items.push_back(placed->item);
    return list;
  }

 private:
  struct Placed {
    size_t problem = 0;
    std::string student;
    MarkingList::Item item;
  };

  Strings problems_;
  std::map<SubmissionId, Placed> by_id_;
};

/// It leaves out what cannot change which attempt counts, such as comparing each grade with the published one.
MarkingList marking_list_of(store::Connection& db, const Assignment& assignment, const std::string& section) {
  WorkToMark work{assignment.problems()};
  CourseworkReader reader{db};
  for (const std::string& user : store::enrolled(db)) {
    if (!is_to_be_marked(store::find_user(db, user).value(), section)) continue;
    const Grade grade = grade_of(assignment, reader.own_work(assignment, user));
    for (const Grade::Part& part : grade.parts) {
      if (part.submission) work.add(grade.user, part.problem, *part.submission, /*unmarked=*/false);
      for (const Unmarked& attempt : part.unmarked)
        work.add(grade.user, part.problem, attempt.submission, /*unmarked=*/true);
    }
  }
  return work.in_order();
}

MarkingList marking_list_of_batch(store::Connection& db, const std::string& name, const std::string& section) {
  WorkToMark work{store::read_batch_notes(db, name).problems};
  const auto add = [&](const std::string& user_id, const std::string& problem, SubmissionId id, bool unmarked) {
    const User user = store::find_user(db, user_id).value();
    if (is_to_be_marked(user, section)) work.add(user, problem, id, unmarked);
  };
  const GradedBatch batch = store::read_batch(db, name, {.tests = false}, [&](const Submission& counting) {
    add(counting.user, counting.problem, counting.id, /*unmarked=*/false);
  });
  for (const Unmarked& attempt : batch.unmarked)
    add(attempt.user, attempt.problem, attempt.submission, /*unmarked=*/true);
  return work.in_order();
}

}  // namespace

MarkingList read_marking_list(Course& course, const Viewer& viewer, MarkingScope scope) {
  require(viewer, Action::ReadGrades);
  if (!scope.assignment && !scope.batch) throw InputError{"name the assignment or the batch to mark"};
  return course.database.read([&](store::Connection& db) {
    if (!scope.assignment) scope.assignment = store::read_batch_notes(db, known_batch(db, *scope.batch)).assignment;
    if (!scope.assignment) return marking_list_of_batch(db, *scope.batch, scope.section);
    return marking_list_of(db, known_assignment(db, viewer, *scope.assignment, course.clock()), scope.section);
  });
}

}  // namespace judge
