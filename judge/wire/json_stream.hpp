// JSON that is too large to hold, given out in pieces. Put together, they are what `to_json` gives.
#pragma once

#include <functional>

#include "judge/model/batch.hpp"
#include "judge/model/grade.hpp"

namespace judge {

/// No piece ends within a character.
using OnText = std::function<void(std::string_view)>;

/// Gives the JSON of each submission that is to stand in the `submissions` of `owner`.
template <class Owner>
using SubmissionsOf = std::function<void(const Owner& owner, const OnText& on_each)>;

void stream_json(const GradedBatch& batch, const SubmissionsOf<GradedBatch>& submissions, const OnText& out);
void stream_json(const Grades& grades, const SubmissionsOf<Grades>& submissions, const OnText& out);
void stream_json(const Term& term, const SubmissionsOf<Grades>& submissions, const OnText& out);

/// One line of a class's results as the API sends them. It has one of these.
struct ResultLine {
  std::optional<Settings> settings;
  std::optional<GradedBatch> batch;      ///< Without its students and submissions.
  std::optional<Student> student;        ///< Of the batch.
  std::optional<SubmissionId> in_batch;  ///< One that counts there.
  std::optional<Grades> grades;          ///< Without its students and submissions.
  std::optional<Grade> grade;            ///< Of the last `grades`.
  std::optional<Submission> submission;
  bool end = false;
};

}  // namespace judge
