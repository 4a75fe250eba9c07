#include "judge/service/problems/authors_files.hpp"

#include "judge/files/hash.hpp"
#include "judge/grading/revision_folder.hpp"
#include "judge/store/problems.hpp"
#include "judge/wire/json.hpp"

namespace judge {
namespace {

/// Empty if any file is too new to be sure of.
Hash stamp_of_own(const OwnFiles& own) {
  Strings parts = own.left_out;
  for (const auto& [name, path] : own.files) append(parts, {name, stamp_of(path)});
  for (const File& file : own.amended) append(parts, {file.name, file.bytes});
  for (const auto& [name, target] : own.links) append(parts, {name, target});
  return contains(parts, "") ? "" : hash_of_parts(parts);
}

}  // namespace

void keep_own_files(store::Database& database, Judgehost& judgehost, const Problem& problem,
                    const Revision& revision) try {
  const OwnFiles own = own_files(problem, revision.rules.limits.time);
  store::KeptFiles fresh{.revision = revision.hash, .stamp = stamp_of_own(own)};
  const auto kept = database.read([&](store::Connection& db) { return store::find_own_files(db, problem.id); });
  const bool looks_same = kept && kept->revision == fresh.revision && kept->stamp == fresh.stamp;
  if (looks_same && !fresh.stamp.empty()) return;
  fresh.folder = compact_folder(judgehost, own, problem, revision);
  if (looks_same && to_json(kept->folder) == to_json(fresh.folder)) return;
  database.write_derived([&](store::Connection& db) {
    store::set_own_files(db, problem.id, fresh, [&](const Hash& content) { return judgehost.open(content); });
  });
} catch (const std::runtime_error&) {
  return;
}

}  // namespace judge
