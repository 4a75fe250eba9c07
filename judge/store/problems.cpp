#include "judge/store/problems.hpp"

#include "judge/files/hash.hpp"
#include "judge/store/contents.hpp"
#include "judge/wire/json.hpp"

namespace judge::store {

std::optional<KnownProblem> find_problem(Connection& db, const std::string& id) {
  std::optional<KnownProblem> found;
  db.each("SELECT folder, bundled, revision FROM problems WHERE id = ?", {id}, [&](Row& row) {
    found = KnownProblem{
        .id = id, .folder = row.next<std::string>(), .bundled = row.next<bool>(), .revision = row.next<Hash>()};
  });
  return found;
}

Strings problem_ids(Connection& db) { return db.all<std::string>("SELECT id FROM problems"); }

void set_problem(Connection& db, const KnownProblem& problem) {
  db.run(R"sql(
    INSERT INTO problems VALUES (?1, ?2, ?3, ?4)
    ON CONFLICT DO UPDATE SET folder = ?2, bundled = ?3, revision = ?4)sql",
         {problem.id, Blob{problem.folder.native()}, problem.bundled, problem.revision});
}

void add_revision(Connection& db, const Revision& revision, const Hash& grading,
                  const std::function<Fd(const Hash&)>& open) {
  db.run("INSERT INTO revisions VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE SET manifest = ?3 WHERE manifest != ?3",
         {revision.hash, grading, to_json(revision)});
  for (const Hash& content : revision.contents())
    if (!has_content(db, content)) put_content(db, content, open(content));
}

// A manifest's last key is its own hash, which is of the manifest without that key.
std::optional<std::string> find_manifest(Connection& db, const Hash& hash) {
  auto manifest = db.one<std::string>("SELECT manifest FROM revisions WHERE hash = ?", {hash});
  const std::string end = R"(,"hash":")" + hash + R"("})";
  if (!manifest || !manifest->ends_with(end)) return {};
  const std::string without_hash = manifest->substr(0, manifest->size() - end.size()) + "}";
  if (hash_of(without_hash) != hash) return {};
  return manifest;
}

void repair_manifest(Connection& db, const Hash& hash, const std::string& manifest) {
  db.run("UPDATE revisions SET manifest = ? WHERE hash = ?", {manifest, hash});
}

Revision read_revision(Connection& db, const Hash& hash) {
  const auto manifest = find_manifest(db, hash);
  if (!manifest)
    throw DamageError{"the course's copy of a problem is damaged (revision " + hash.substr(0, 10) +
                          "); using the problem's folder again repairs it, and so does backing up over the last backup",
                      Remedy::BackUp};
  return from_json<Revision>(*manifest);
}

void set_own_files(Connection& db, const std::string& problem, const KeptFiles& kept,
                   const std::function<Fd(const Hash&)>& open) {
  db.run("INSERT OR REPLACE INTO own_files VALUES (?, ?, ?, ?)",
         {problem, kept.revision, kept.stamp, to_json(kept.folder)});
  for (const StoredFile& file : kept.folder.files)
    if (!has_content(db, file.content)) put_content(db, file.content, open(file.content));
}

std::optional<KeptFiles> find_own_files(Connection& db, const std::string& problem) {
  std::optional<KeptFiles> found;
  db.each("SELECT revision, stamp, folder FROM own_files WHERE problem = ?", {problem}, [&](Row& row) {
    found = KeptFiles{.revision = row.next<Hash>(),
                      .stamp = row.next<Hash>(),
                      .folder = from_json<StoredFolder>(row.next<std::string>())};
  });
  return found;
}

bool judge_alike(Connection& db, const Hash& first, const Hash& second) {
  const int64_t gradings =
      *db.one<int64_t>("SELECT count(DISTINCT grading) FROM revisions WHERE hash IN (?, ?)", {first, second});
  return gradings == 1;
}

size_t count_stale(Connection& db, const std::string& problem) {
  return *db.one<size_t>(R"sql(
    SELECT count(*)
    FROM submissions AS s
    JOIN judgements AS j ON j.id = s.judgement
    JOIN revisions AS r ON r.hash = j.revision
    WHERE s.problem = ?1
      AND r.grading != (SELECT grading FROM problems JOIN revisions ON hash = revision WHERE id = ?1))sql",
                         {problem});
}

void set_verification(Connection& db, const std::string& problem, const PastVerification& made) {
  db.run("INSERT OR REPLACE INTO verifications VALUES (?, ?, ?, ?)",
         {problem, made.version, made.at, to_json(made.report)});
}

std::optional<PastVerification> find_verification(Connection& db, const std::string& problem) {
  std::optional<PastVerification> found;
  db.each("SELECT version, made_at, report FROM verifications WHERE problem = ?", {problem}, [&](Row& row) {
    found = PastVerification{.version = row.next<Hash>(),
                             .at = row.next<Time>(),
                             .report = from_json<Verification>(row.next<std::string>())};
  });
  return found;
}

}  // namespace judge::store
