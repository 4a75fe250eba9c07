#pragma once

#include "judge/model/revision.hpp"
#include "judge/store/sqlite.hpp"

namespace judge::store {

/// A problem that the course has used, and where it came from.
struct KnownProblem {
  std::string id;
  Path folder;
  bool bundled = false;
  Hash revision;

  bool operator==(const KnownProblem&) const = default;
};

std::optional<KnownProblem> find_problem(Connection& db, const std::string& id);
Strings problem_ids(Connection& db);
void set_problem(Connection& db, const KnownProblem& problem);

/// Copies its files too, through `open`.
void add_revision(Connection& db, const Revision& revision, const Hash& grading,
                  const std::function<Fd(const Hash&)>& open);
Revision read_revision(Connection& db, const Hash& hash);

/// Whether two revisions differ only in what cannot change a verdict or a score.
bool judge_alike(Connection& db, const Hash& first, const Hash& second);

}  // namespace judge::store
