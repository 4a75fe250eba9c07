#include "judge/cli/classes/comparison_options.hpp"

#include <fmt/core.h>

#include "judge/model/errors.hpp"
#include "judge/store/earlier_course.hpp"

namespace judge::cli {

Options Baseline::options() {
  return {
      {"starter", "FILE", "code that you gave out, which is no sign of copying; repeatable", Option::Takes::Repeated},
      {"against", "EARLIER", "also look for similar code in this batch, data folder or backup; repeatable",
       Option::Takes::Repeated},
      {"renamed", "OLD=NEW", "the problem NEW had the id OLD in that earlier work; repeatable",
       Option::Takes::Repeated}};
}

Baseline::Baseline(Context& context) : context_{context} {
  const Arguments& arguments = context.arguments;
  for (const Path path : arguments.values("starter"))
    for (const Path& file : fs::is_directory(path) ? files_below(path) : std::vector{path})
      if (file == path || context.languages().is_code(file))
        starter_.push_back({file, read_file(file, kMaxSubmissionSize)});
  for (const std::string& text : arguments.values("renamed")) {
    const Strings ids = split(text, '=');
    if (ids.size() != 2 || contains(ids, ""))
      throw InputError{"--renamed takes a problem's earlier id and its present one, like hw1-sum=sum"};
    renamed_[ids.front()] = ids.back();
  }
  if (!renamed_.empty() && !arguments.has("against")) throw InputError{"--renamed is about --against; add that"};
  for (const std::string& name : arguments.values("against")) add_earlier(name);
}

void Baseline::add_earlier(const std::string& name) {
  try {
    const GradedBatch batch = context_.backend().batch(name, {.files = true});
    for (const Submission& work : batch.submissions) earlier_.emplace_back(work).problem = present_id(work.problem);
    return;
  } catch (const InputError& error) {
    // The same mistake in the address or the key shows again when this course's work is asked for.
    std::error_code unreadable;
    if (!fs::exists(name, unreadable) && !unreadable)
      throw InputError{fmt::format("{}\nNor is there such a data folder or backup here.", error.what()), error.refusal};
  }
  store::read_earlier_course(name, {});
  if (std::ranges::none_of(courses_, [&](const Path& other) { return fs::equivalent(other, name); }))
    courses_.emplace_back(name);
}

std::string Baseline::present_id(const std::string& problem) const {
  return renamed_.contains(problem) ? renamed_.at(problem) : problem;
}

EarlierCourse Baseline::work_in(const Path& course, const std::set<std::string>& problems) const {
  std::set<std::string> wanted = problems;
  for (const auto& [earlier, present] : renamed_)
    if (problems.contains(present))
      wanted.insert(earlier);
    else
      wanted.erase(earlier);
  EarlierCourse found = store::read_earlier_course(course, wanted);
  std::set<std::string> lacking = problems;
  for (Submission& work : found.submissions) {
    work.problem = present_id(work.problem);
    lacking.erase(work.problem);
    for (const Message& warning : work.warnings) context_.warn(prefixed(found.name + ": ", warning));
  }
  if (found.problems.empty())
    context_.warn(found.name + " has no submissions; check that it is the course that you mean");
  else if (!lacking.empty())
    context_.warn(fmt::format(
        "{} has nothing for {}; its work is for {}. If a problem had another id there, add --renamed OLD={}",
        found.name, join({lacking.begin(), lacking.end()}, ", "), join(found.problems, ", "), *lacking.begin()));
  return found;
}

Comparable Baseline::with(std::vector<const Submission*> submissions) const {
  Comparable work{.submissions = std::move(submissions), .starter = starter_};
  for (const Submission& submission : earlier_) work.earlier.push_back(&submission);
  std::set<std::string> problems;
  for (const Submission* submission : work.submissions) problems.insert(submission->problem);
  for (const Path& course : courses_) work.courses.push_back(work_in(course, problems));
  return work;
}

}  // namespace judge::cli
