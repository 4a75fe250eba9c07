#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <set>
#include <stop_token>

#include "judge/language/judgehost.hpp"
#include "judge/model/bounded_cache.hpp"
#include "judge/problem/problem.hpp"
#include "judge/store/database.hpp"
#include "judge/store/problems.hpp"

namespace judge {

using RevisionPtr = std::shared_ptr<const Revision>;

/// A course's problems: where they are, and which revision of each is current. Safe to use from any thread.
class Catalog {
 public:
  /// Each of `problem_dirs` holds problems, or is one.
  Catalog(store::Database& database, Judgehost& judgehost, std::vector<Path> problem_dirs, GivenLimits given);

  /// From now on `listener` hears each warning about a problem that is prepared, once. Call it before other threads do
  /// anything with the catalog.
  void on_warning(OnWarning listener) { on_warning_ = std::move(listener); }

  /// The problems in `problem_dirs`, those that a backup had on offer, which have no folder, and the bundled
  /// ones, by id. Those that students may attempt are among these.
  [[nodiscard]] std::map<std::string, Path> offered() const;
  /// Also the problems that the course has used from elsewhere.
  [[nodiscard]] Strings ids() const;

  /// Where a problem's files are now, if anywhere.
  [[nodiscard]] std::optional<Path> folder_of(const std::string& id) const;
  /// The same by id or path. Empty if it has none.
  [[nodiscard]] Path locate(const std::string& name) const;
  /// Throws a DamageError instead, if that is why it has no revision.
  [[noreturn]] void refuse_unknown(const std::string& id) const;

  /// Reads a problem by id or path, without preparing or recording it.
  [[nodiscard]] Problem load(const std::string& name);
  /// `given` outranks the limits that the course was given, now or earlier.
  [[nodiscard]] Problem read(const Path& folder, GivenLimits given = {});
  /// Prepares it without recording it. It keeps the time limit that the course once inferred for it. `also` hears all
  /// of its warnings.
  Revision prepared(const Problem& problem, const std::stop_token& stop, const OnWarning& also = {});
  /// Tells the listener, unless it has heard that already.
  void warn(const Message& warning);

  /// The same by id alone, falling back on the last revision if the folder is gone.
  [[nodiscard]] Specification specification(const std::string& id);

  /// Makes it the current revision. A different problem that claims an id already in use is refused, unless `replace`.
  /// `note` puts the change on the course's record, in the same transaction; without it, the change is nobody's.
  RevisionPtr record(const Problem& problem, const Revision& fresh, bool replace,
                     const std::function<void(store::Connection&)>& note = {});
  /// The current revision in the database; null if there is none, or it is damaged.
  RevisionPtr published(const std::string& id);
  RevisionPtr revision(const Hash& hash);

 private:
  /// Its folder is still in one of `problem_dirs`. Without its problem.yaml, say, it is then broken and not withdrawn.
  [[nodiscard]] bool is_in_problem_dir(const store::KnownProblem& known) const;
  void require_same_problem(const Problem& problem, const Revision& fresh, const store::KnownProblem& known);
  void store_large_files(const Revision& revision);

  store::Database& database_;
  Judgehost& judgehost_;
  std::vector<Path> problem_dirs_;
  GivenLimits given_;
  OnWarning on_warning_;
  std::mutex mutex_;
  std::set<std::string> warned_;
  BoundedCache<Hash, RevisionPtr> revisions_;
};

}  // namespace judge
