#include "judge/service/classes/earlier_work.hpp"

#include <fmt/core.h>

#include "judge/model/errors.hpp"
#include "judge/store/earlier_course.hpp"

namespace judge {

EarlierWork::EarlierWork(Backend& backend, Request request, OnWarning warn)
    : backend_{backend}, request_{std::move(request)}, warn_{std::move(warn)} {
  for (const std::string& source : request_.sources) {
    try {
      add_batch(backend.results({.batch = source, .of_batch = true, .tests = false, .options = {.files = true}}));
    } catch (const InputError& error) {
      // If the cause is a daemon's address or key, it shows again when this course's own work is asked for.
      std::error_code unreadable;
      if (!fs::exists(source, unreadable) && !unreadable)
        throw InputError{fmt::format("{}\nNor is there such a data folder or backup here.", error.what()),
                         error.refusal};
      add_course(source);
    }
  }
}

void EarlierWork::add_batch(const ClassResults& batch) {
  for (const SubmissionId id : batch.in_batch) {
    Submission work = batch.submissions.without_files(id);
    work.files = batch.submissions.files(id);
    work.problem = present_id(work.problem);
    from_batches_.push_back(std::move(work));
  }
}

void EarlierWork::add_course(const Path& path) {
  store::read_earlier_course(path, {});  // Throws if it is none.
  if (std::ranges::none_of(courses_, [&](const Path& other) { return fs::equivalent(other, path); }))
    courses_.push_back(path);
}

std::string EarlierWork::present_id(const std::string& problem) const {
  return request_.renamed.contains(problem) ? request_.renamed.at(problem) : problem;
}

EarlierCourse EarlierWork::work_in(const Path& course, const std::set<std::string>& problems) const {
  std::set<std::string> wanted = problems;
  for (const auto& [earlier, present] : request_.renamed) {
    if (problems.contains(present))
      wanted.insert(earlier);
    else
      wanted.erase(earlier);
  }
  EarlierCourse found = store::read_earlier_course(course, wanted);
  std::set<std::string> lacking = problems;
  for (Submission& work : found.submissions) {
    work.problem = present_id(work.problem);
    lacking.erase(work.problem);
    for (const Message& warning : work.warnings) warn_(prefixed(found.name + ": ", warning));
  }
  if (found.problems.empty())
    warn_(found.name + " has no submissions; check that it is the course that you mean");
  else if (!lacking.empty())
    warn_({fmt::format("{} has nothing for {}; its work is for {}. If a problem had another id there, say which",
                       found.name, join({lacking.begin(), lacking.end()}, ", "), join(found.problems, ", ")),
           Remedy::StateEarlierId});
  return found;
}

Comparable EarlierWork::with(std::vector<const Submission*> submissions) const {
  std::set<std::string> problems;
  for (const Submission* submission : submissions) problems.insert(submission->problem);
  Comparable work = for_problems(problems);
  work.submissions = std::move(submissions);
  return work;
}

Comparable EarlierWork::with(const SubmissionSpool& spool, std::vector<SubmissionId> ids) const {
  std::set<std::string> problems;
  for (const SubmissionId id : ids) problems.insert(spool.brief(id).problem);
  Comparable work = for_problems(problems);
  work.spool = &spool;
  work.spooled = std::move(ids);
  return work;
}

Comparable EarlierWork::for_problems(const std::set<std::string>& problems) const {
  Comparable work{.starter = request_.starter};
  for (const Submission& submission : from_batches_) work.earlier.push_back(&submission);
  for (const std::string& problem : problems) append(work.starter, backend_.starter_code(problem));
  for (const Path& course : courses_) work.courses.push_back(work_in(course, problems));
  return work;
}

}  // namespace judge
