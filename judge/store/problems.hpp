#pragma once

#include "judge/model/problem_change.hpp"
#include "judge/model/problem_export.hpp"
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

/// Copies its files too, through `open`. Also repairs a damaged manifest.
void add_revision(Connection& db, const Revision& revision, const Hash& grading,
                  const std::function<Fd(const Hash&)>& open);
/// Throws a DamageError unless it matches its hash.
Revision read_revision(Connection& db, const Hash& hash);
/// A revision as it is stored. Empty if it is missing or damaged.
std::optional<std::string> find_manifest(Connection& db, const Hash& hash);
void repair_manifest(Connection& db, const Hash& hash, const std::string& manifest);

/// The files from which a problem's author made a revision.
struct KeptFiles {
  Hash revision, stamp;
  StoredFolder folder;
};

/// Replaces those that were stored before. Copies the files too, through `open`.
void set_own_files(Connection& db, const std::string& problem, const KeptFiles& kept,
                   const std::function<Fd(const Hash&)>& open);
std::optional<KeptFiles> find_own_files(Connection& db, const std::string& problem);

/// Whether two revisions differ only in what cannot change a verdict or a score.
bool judge_alike(Connection& db, const Hash& first, const Hash& second);
/// How many submissions to a problem were last judged on a revision that is not alike its current one.
size_t count_stale(Connection& db, const std::string& problem);

/// Replaces the problem's last one.
void set_verification(Connection& db, const std::string& problem, const PastVerification& made);
std::optional<PastVerification> find_verification(Connection& db, const std::string& problem);

}  // namespace judge::store
