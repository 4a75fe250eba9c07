#include "judge/service/problems/catalog.hpp"

#include <set>

#include "judge/files/encoding.hpp"
#include "judge/grading/prepare.hpp"
#include "judge/model/errors.hpp"
#include "judge/service/problems/authors_files.hpp"
#include "judge/service/problems/differences.hpp"
#include "judge/service/problems/problem_dirs.hpp"
#include "judge/store/contents.hpp"
#include "judge/store/offers.hpp"
#include "judge/store/record.hpp"

namespace judge {
namespace {

bool is_bundled(const Problem& problem, const Judgehost& judgehost) {
  return problem.folder.parent_path() == fs::weakly_canonical(judgehost.installation().problems());
}

bool are_related(const Revision& a, const Revision& b) {
  const std::set<Hash> contents = a.contents();
  return a.title == b.title || std::ranges::any_of(b.tests, [&](const Test& test) {
           return contents.contains(test.input) && contents.contains(test.answer);
         });
}

}  // namespace

Catalog::Catalog(store::Database& database, Judgehost& judgehost, std::vector<Path> problem_dirs, GivenLimits given)
    : database_{database}, judgehost_{judgehost}, problem_dirs_{std::move(problem_dirs)}, given_{given} {}

bool Catalog::is_in_problem_dir(const store::KnownProblem& known) const {
  std::error_code gone;
  if (known.bundled || !fs::is_directory(known.folder, gone) || fs::is_empty(known.folder, gone)) return false;
  return std::ranges::any_of(problem_dirs_, [&](const Path& problem_dir) {
    const bool is_inside = fs::equivalent(problem_dir / known.folder.filename(), known.folder, gone);
    return is_inside || fs::equivalent(problem_dir, known.folder, gone);
  });
}

std::map<std::string, Path> Catalog::offered() const {
  std::map<std::string, Path> problems;
  for (const Path& problem_dir : problem_dirs_) add_problems_in(problem_dir, problems);
  database_.read([&](store::Connection& db) {
    for (const std::string& id : store::problem_ids(db)) {
      if (problems.contains(id)) continue;
      const auto known = store::find_problem(db, id);
      if (known && is_in_problem_dir(*known)) problems.emplace(id, known->folder);
    }
  });
  for (const std::string& id : database_.read(store::restored_offers)) problems.try_emplace(id);
  add_problems_in(judgehost_.installation().problems(), problems);
  return problems;
}

Strings Catalog::ids() const {
  Strings all = database_.read(store::problem_ids);
  for (const auto& [id, folder] : offered())
    if (!contains(all, id)) all.push_back(id);
  std::ranges::sort(all, natural_less);
  return all;
}

std::optional<Path> Catalog::folder_of(const std::string& id) const {
  std::map<std::string, Path> problems;
  for (const Path& problem_dir : problem_dirs_) add_problems_in(problem_dir, problems);
  const auto known = database_.read([&](store::Connection& db) { return store::find_problem(db, id); });
  if (known && !known->bundled && (is_problem(known->folder) || is_in_problem_dir(*known)))
    problems.try_emplace(id, known->folder);
  if (!known || known->bundled) add_problems_in(judgehost_.installation().problems(), problems);
  if (!problems.contains(id)) return {};
  return problems.at(id);
}

void Catalog::refuse_unknown(const std::string& id) const {
  database_.read([&](store::Connection& db) {
    if (const auto known = store::find_problem(db, id)) store::read_revision(db, known->revision);
  });
  throw InputError{"there is no problem `" + id + "`; " + suggest(id, ids()), Refusal::NotFound};
}

Path Catalog::locate(const std::string& name) const {
  const bool is_path = has(name, "/") || name == "." || name == "..";
  if (Path{name}.filename() == "problem.yaml" && is_path) return Path{name}.parent_path();
  if (is_path) return name;
  std::map<std::string, Path> in_problem_dirs;
  for (const Path& problem_dir : problem_dirs_) add_problems_in(problem_dir, in_problem_dirs);
  if (!in_problem_dirs.contains(name) && is_unmistakable_problem(name)) return name;
  if (const auto folder = folder_of(name)) return *folder;
  if (is_problem(name) && !contains(ids(), name)) return name;
  return {};
}

RevisionPtr Catalog::published(const std::string& id) try {
  const auto known = database_.read([&](store::Connection& db) { return store::find_problem(db, id); });
  return known ? revision(known->revision) : nullptr;
} catch (const store::DamageError&) {
  return nullptr;  // So that it is published anew from its folder.
}

Problem Catalog::read(const Path& folder, GivenLimits given) {
  if (!given.time) given.time = given_.time;
  if (!given.memory) given.memory = given_.memory;
  if (const RevisionPtr earlier = published(id_of_problem(folder))) {
    if (!given.time) given.time = earlier->given.time;
    if (!given.memory) given.memory = earlier->given.memory;
  }
  return load_problem(
      folder, {judgehost_.languages(), judgehost_.installation().plugins(), judgehost_.cache().folder(), given});
}

Revision Catalog::prepared(const Problem& problem, const std::stop_token& stop, const OnWarning& also) {
  return prepare(judgehost_, problem, stop, published(problem.id).get(), [&](const Message& warning) {
    warn(warning);
    if (also) also(warning);
  });
}

void Catalog::warn(const Message& warning) {
  const std::scoped_lock lock{mutex_};
  if (on_warning_ && !warning.empty() && warned_.insert(warning.text).second) on_warning_(warning);
}

Problem Catalog::load(const std::string& name) {
  const Path folder = locate(name);
  if (folder.empty()) refuse_unknown(name);
  return read(folder);
}

Specification Catalog::specification(const std::string& id) {
  if (const auto folder = folder_of(id)) {
    Problem problem = read(*folder);
    const bool needs_preparing = problem.add_cases || problem.rules.task.kind == TaskKind::Gradescope;
    if (const RevisionPtr earlier = needs_preparing ? published(id) : nullptr)
      problem.rules.scoring = earlier->rules.scoring;
    if (!problem.inferred_time) return problem;
    if (const RevisionPtr earlier = published(id)) problem.rules.limits.time = earlier->rules.limits.time;
    return problem;
  }
  if (const RevisionPtr earlier = published(id)) return *earlier;
  refuse_unknown(id);
}

void Catalog::require_same_problem(const Problem& problem, const Revision& fresh, const store::KnownProblem& known) {
  const RevisionPtr before = revision(known.revision);
  const bool copied = grading_hash(*before) == grading_hash(fresh);
  const bool moved = !is_problem(known.folder) && are_related(*before, fresh);
  if (!copied && !moved)
    throw InputError{"this course already has a different problem `" + problem.id + "`, from " + known.folder.string() +
                         "; rename the folder " + problem.folder.string() + ", or let it take over the id",
                     Remedy::Replace};
}

// Each in a transaction of its own, so that hand-ins get their turn in between.
void Catalog::store_large_files(const Revision& revision) {
  for (const Hash& content : revision.contents()) {
    if (database_.read([&](store::Connection& db) { return store::has_content(db, content); })) continue;
    const Fd file = judgehost_.open(content);
    if (size_of(file) < kMiB) continue;
    database_.write_derived([&](store::Connection& db) {
      if (!store::has_content(db, content)) store::put_content(db, content, file);
    });
  }
}

RevisionPtr Catalog::record(const Problem& problem, const Revision& fresh, bool replace,
                            const std::function<void(store::Connection&)>& note) {
  const bool bundled = is_bundled(problem, judgehost_);
  const store::KnownProblem claim{
      .id = problem.id, .folder = problem.folder, .bundled = bundled, .revision = fresh.hash};
  auto known = database_.read([&](store::Connection& db) { return store::find_problem(db, problem.id); });
  if (!published(problem.id)) known.reset();
  if (known != claim || note) {
    const bool is_from_elsewhere = known && known->folder != claim.folder && !(known->bundled && bundled);
    if (is_from_elsewhere && !replace) require_same_problem(problem, fresh, *known);
    store_large_files(fresh);
    const std::string changes = known && !note ? changes_between(*revision(known->revision), fresh) : "";
    database_.write_derived([&](store::Connection& db) {
      if (note) note(db);
      // Another process may have seen the same edit first.
      if (!changes.empty() && store::find_problem(db, problem.id) == known)
        store::add_to_record(db, {.kind = RecordKind::Problem, .subject = problem.id, .what = changes, .at = now()});
      store::add_revision(db, fresh, grading_hash(fresh),
                          [&](const Hash& content) { return judgehost_.open(content); });
      store::set_problem(db, claim);
    });
  }
  if (!bundled) keep_own_files(database_, judgehost_, problem, fresh);
  return revision(fresh.hash);
}

RevisionPtr Catalog::revision(const Hash& hash) {
  return revisions_.get(hash, [&] {
    return std::make_shared<const Revision>(
        database_.read([&](store::Connection& db) { return store::read_revision(db, hash); }));
  });
}

}  // namespace judge
