#include "judge/service/classes/results.hpp"

#include "judge/classroom/grades/term.hpp"
#include "judge/classroom/sheets/statistics.hpp"
#include "judge/model/errors.hpp"
#include "judge/service/assignments/assignments.hpp"
#include "judge/service/assignments/coursework_reader.hpp"
#include "judge/service/classes/batch.hpp"
#include "judge/service/classes/reading_turn.hpp"
#include "judge/service/rights.hpp"
#include "judge/service/submissions/feedback.hpp"
#include "judge/service/submissions/query.hpp"
#include "judge/store/assignments.hpp"
#include "judge/store/problems.hpp"
#include "judge/store/submissions.hpp"

namespace judge {
namespace {

class ResultsReader {
 public:
  ResultsReader(Course& course, const Viewer& viewer, const ResultsRequest& request)
      : course_{course}, viewer_{viewer}, request_{request} {}

  ClassResults read() && {
    read_one_state();
    bring_all_up_to_date();
    return std::move(results_);
  }

 private:
  [[nodiscard]] Extras extras() const { return {.files = request_.options.files, .tests = request_.tests}; }

  void read_one_state() {
    const TurnToReadAClass turn;
    course_.database.read([&](store::Connection& db) {
      if (request_.batch) read_batch(db);
      read_grades(db);
    });
  }

  void keep(Submission submission) {
    judged_on_[{submission.problem, submission.judgement.revision}].push_back(submission.id);
    results_.submissions.put(std::move(submission));
  }

  void read_batch(store::Connection& db) {
    std::set<std::string> handed_in;
    results_.batch = store::read_batch(db, known_batch(db, *request_.batch), extras(), [&](Submission submission) {
      handed_in.insert(submission.problem);
      results_.in_batch.push_back(submission.id);
      keep(std::move(submission));
    });
    // A problem counts towards the maximum whether or not anyone hands it in.
    for (const std::string& id : results_.batch->problems) {
      if (handed_in.contains(id)) continue;
      if (const auto problem = store::find_problem(db, id))
        results_.batch->points[id] = store::read_revision(db, problem->revision).rules.scoring.points;
    }
  }

  std::vector<Assignment> wanted_assignments(store::Connection& db) const {
    const Time moment = course_.clock();
    std::vector<Assignment> wanted;
    if (request_.whole_term) {
      wanted = store::all_assignments(db);
      std::erase_if(wanted, [&](const Assignment& assignment) { return !assignment.has_opened(moment); });
    }
    for (const std::string& name : request_.assignments) {
      Assignment known = known_assignment(db, viewer_, name, moment);
      if (std::ranges::count(wanted, known.name, &Assignment::name) > 0)
        throw InputError{name + " is named twice; name each once"};
      wanted.push_back(std::move(known));
    }
    if (results_.batch && results_.batch->assignment && !request_.of_batch)
      wanted.push_back(known_assignment(db, viewer_, *results_.batch->assignment, moment));
    return wanted;
  }

  void read_grades(store::Connection& db) {
    CourseworkReader reader{db};
    std::vector<Grades> all;
    for (const Assignment& assignment : wanted_assignments(db)) {
      all.push_back(reader.grades(assignment, request_.options.no_lower));
      for (const SubmissionId id : counting_in(all.back()))
        if (!results_.submissions.find(id)) keep(store::find_submission(db, id, extras()).value());
    }
    results_.settings = reader.settings();
    results_.term = term_of(std::move(all), results_.settings);
  }

  /// This may have to prepare a problem, so it comes after the transaction. Few submissions need it.
  void bring_all_up_to_date() {
    SubmissionSpool& spool = results_.submissions;
    for (const auto& [problem_and_revision, ids] : judged_on_) {
      const bool stale = is_stale(course_, spool.without_files(ids.front()));
      for (const SubmissionId id : ids) {
        if (!stale && !spool.brief(id).has_feedback) continue;
        Submission submission = spool.without_files(id);
        bring_up_to_date(course_, submission);
        spool.put(std::move(submission));
      }
    }
  }

  Course& course_;
  const Viewer& viewer_;
  const ResultsRequest& request_;
  ClassResults results_;
  std::map<std::pair<std::string, Hash>, std::vector<SubmissionId>> judged_on_;
};

/// Of those that count in the batch, the accepted ones or the others.
std::vector<SubmissionId> ids_by_acceptance(Backend& backend, const std::string& batch, bool accepted) {
  const ClassResults results = backend.results({.batch = batch, .of_batch = true, .tests = false});
  std::vector<SubmissionId> ids = results.in_batch;
  std::erase_if(ids,
                [&](SubmissionId id) { return (results.submissions.brief(id).verdict == Verdict::AC) != accepted; });
  return ids;
}

}  // namespace

ClassResults read_results(Course& course, const Viewer& viewer, const ResultsRequest& request) {
  require(viewer, Action::ReadGrades);
  const std::array named{request.batch.has_value(), !request.assignments.empty(), request.whole_term};
  if (std::ranges::count(named, true) != 1) throw InputError{"name a batch, or assignments, or the whole term"};
  return ResultsReader{course, viewer, request}.read();
}

std::vector<SubmissionId> unexplained_in(Course& course, const Sheet& sheet) {
  std::vector<SubmissionId> ids;
  for (const SubmissionBrief* brief : submissions_in(sheet))
    if (!brief->has_feedback && lacks_feedback(course, brief->outcome(), FeedbackKind::Explanation))
      ids.push_back(brief->id);
  return ids;
}

void explain_batch(Backend& backend, const std::string& batch, FeedbackKind kind, const OnProgress& on_progress) {
  backend.explain(ids_by_acceptance(backend, batch, /*accepted=*/kind == FeedbackKind::Audit), kind, on_progress);
}

}  // namespace judge
