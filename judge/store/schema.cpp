#include "judge/store/schema.hpp"

#include <fmt/core.h>
#include <sqlite3.h>

#include <array>

#include "judge/model/errors.hpp"

namespace judge::store {
namespace {

constexpr int64_t kApplicationId = 0x4a554447;  // "JUDG"

// A database's `user_version` is the number of these that it has been through. One that has been released never
// changes: add another.
constexpr std::array kMigrations{R"sql(
CREATE TABLE users (
  id TEXT PRIMARY KEY,
  name TEXT,
  staff INTEGER NOT NULL DEFAULT 0,
  key_hash TEXT UNIQUE                 -- null without an account
) STRICT, WITHOUT ROWID;

CREATE TABLE aliases (                 -- what course sites call a user
  alias TEXT PRIMARY KEY,
  user TEXT NOT NULL REFERENCES users
) STRICT, WITHOUT ROWID;

CREATE INDEX aliases_by_user ON aliases (user);

CREATE TABLE sessions (
  hash TEXT PRIMARY KEY,
  key_hash TEXT NOT NULL,              -- it ends with the key that began it
  began_at INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

CREATE TABLE contents (hash TEXT NOT NULL UNIQUE, bytes BLOB NOT NULL) STRICT;

CREATE TABLE revisions (
  hash TEXT PRIMARY KEY,
  grading TEXT NOT NULL,               -- equal for revisions that judge alike
  manifest TEXT NOT NULL               -- JSON; its files are in `contents`
) STRICT;

CREATE TABLE problems (
  id TEXT PRIMARY KEY,
  folder BLOB NOT NULL,
  bundled INTEGER NOT NULL,
  revision TEXT NOT NULL REFERENCES revisions
) STRICT, WITHOUT ROWID;

CREATE TABLE assignments (
  name TEXT PRIMARY KEY,
  definition TEXT NOT NULL             -- JSON
) STRICT;

CREATE TABLE decisions (               -- never removed
  id INTEGER PRIMARY KEY,
  assignment TEXT NOT NULL REFERENCES assignments,
  user TEXT NOT NULL REFERENCES users,
  kind TEXT NOT NULL,
  problem TEXT,
  score REAL,
  extra_ms INTEGER,
  until INTEGER,
  reason TEXT NOT NULL,
  made_by TEXT NOT NULL,
  made_at INTEGER NOT NULL,
  undone_by TEXT,
  undone_at INTEGER
) STRICT;
CREATE INDEX decisions_by_student ON decisions (assignment, user);

CREATE TABLE exports (
  id INTEGER PRIMARY KEY,
  assignment TEXT NOT NULL REFERENCES assignments,
  made_by TEXT NOT NULL,
  made_at INTEGER NOT NULL,
  last_decision INTEGER NOT NULL       -- the newest that there was
) STRICT;

CREATE TABLE exported (
  export INTEGER NOT NULL REFERENCES exports,
  user TEXT NOT NULL REFERENCES users,
  total REAL,
  PRIMARY KEY (export, user)
) STRICT, WITHOUT ROWID;

CREATE TABLE batches (
  name TEXT PRIMARY KEY,
  fingerprint TEXT NOT NULL,           -- of the work that was last handed in under this name
  created_at INTEGER NOT NULL,
  attempt TEXT NOT NULL,               -- with 'best', the best submission counts and not the member
  notes TEXT NOT NULL,                 -- JSON: its layout, problems, skipped files and doubtful matches
  assignment TEXT REFERENCES assignments
) STRICT;

CREATE TABLE batch_students (
  batch TEXT NOT NULL REFERENCES batches,
  user TEXT NOT NULL REFERENCES users,
  handed_in TEXT NOT NULL,
  PRIMARY KEY (batch, user)
) STRICT, WITHOUT ROWID;

CREATE TABLE batch_members (           -- the submission that counts
  batch TEXT NOT NULL REFERENCES batches,
  user TEXT NOT NULL REFERENCES users,
  problem TEXT NOT NULL REFERENCES problems,
  submission INTEGER NOT NULL REFERENCES submissions,
  PRIMARY KEY (batch, user, problem)
) STRICT, WITHOUT ROWID;

CREATE TABLE submissions (
  id INTEGER PRIMARY KEY,
  user TEXT NOT NULL REFERENCES users,
  problem TEXT NOT NULL REFERENCES problems,
  language TEXT NOT NULL,
  batch TEXT REFERENCES batches,
  assignment TEXT REFERENCES assignments,
  submitted_at INTEGER,                -- times are milliseconds since 1970
  received_at INTEGER NOT NULL,
  at INTEGER NOT NULL,                 -- the first of those two that is known
  late INTEGER NOT NULL DEFAULT 0,     -- as the course site marked it
  paths TEXT NOT NULL DEFAULT '[]',    -- JSON
  intake_key TEXT,
  judgement INTEGER REFERENCES judgements,
  verdict TEXT,                        -- this and the score repeat the judgement's, to be indexed
  score REAL
) STRICT;
CREATE UNIQUE INDEX submissions_by_intake_key ON submissions (intake_key) WHERE intake_key IS NOT NULL;
CREATE INDEX submissions_by_time ON submissions (at);
CREATE INDEX submissions_by_user ON submissions (user, at);
CREATE INDEX submissions_by_problem ON submissions (problem, at);
CREATE INDEX submissions_by_pair ON submissions (user, problem, at);
CREATE INDEX submissions_by_verdict ON submissions (verdict, at) WHERE verdict IS NOT NULL;
CREATE INDEX submissions_by_batch ON submissions (batch, at) WHERE batch IS NOT NULL;
CREATE INDEX submissions_by_assignment ON submissions (assignment, at) WHERE assignment IS NOT NULL;
CREATE INDEX submissions_in_batch ON submissions (batch, user, problem) WHERE batch IS NOT NULL;
CREATE INDEX submissions_by_score ON submissions (user, problem, score DESC, verdict = 'AC' DESC, at) WHERE score IS NOT NULL;

CREATE TABLE picks (                   -- each user's best and latest submission to each problem; derived
  pick TEXT NOT NULL,
  user TEXT NOT NULL,
  problem TEXT NOT NULL,
  at INTEGER NOT NULL,
  id INTEGER NOT NULL,
  PRIMARY KEY (pick, user, problem)
) STRICT, WITHOUT ROWID;
CREATE INDEX picks_by_time ON picks (pick, at, id);

CREATE TABLE submission_files (
  submission INTEGER NOT NULL REFERENCES submissions,
  position INTEGER NOT NULL,
  name TEXT NOT NULL,
  content TEXT NOT NULL REFERENCES contents (hash),
  PRIMARY KEY (submission, position)
) STRICT, WITHOUT ROWID;

CREATE TABLE judgements (              -- added, never changed
  id INTEGER PRIMARY KEY,
  submission INTEGER NOT NULL REFERENCES submissions,
  revision TEXT NOT NULL REFERENCES revisions,
  toolchain TEXT NOT NULL,
  worker TEXT NOT NULL,
  cause TEXT NOT NULL,
  judged_at INTEGER NOT NULL,
  verdict TEXT NOT NULL,
  score REAL,
  max_score REAL NOT NULL,
  time_ms INTEGER NOT NULL,
  memory_kb INTEGER NOT NULL,
  message TEXT NOT NULL,
  groups TEXT NOT NULL,                -- JSON
  tests TEXT NOT NULL                  -- JSON, each with the key under which it may be reused
) STRICT;
CREATE INDEX judgements_by_submission ON judgements (submission);

CREATE TABLE feedback (
  judgement INTEGER PRIMARY KEY REFERENCES judgements,
  feedback TEXT NOT NULL               -- JSON
) STRICT;

CREATE TABLE jobs (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  kind TEXT NOT NULL,
  submission INTEGER NOT NULL REFERENCES submissions,
  revision TEXT NOT NULL REFERENCES revisions,
  cause TEXT NOT NULL,
  force INTEGER NOT NULL,              -- reuse no earlier result
  priority INTEGER NOT NULL,           -- the lowest goes first
  owner TEXT NOT NULL,
  turn INTEGER NOT NULL,
  runner INTEGER,                      -- the command that it is reserved for; null leaves it to the daemon
  attempts INTEGER NOT NULL DEFAULT 0, -- how often it was taken and not handed back in good order
  failures INTEGER NOT NULL DEFAULT 0,
  not_before INTEGER NOT NULL DEFAULT 0,
  lease TEXT,
  holder INTEGER,
  lease_until INTEGER
) STRICT;
CREATE INDEX jobs_by_submission ON jobs (submission, kind);
CREATE INDEX jobs_in_order ON jobs (runner, priority, turn) WHERE lease IS NULL;
CREATE INDEX jobs_by_owner ON jobs (priority, owner, turn);
CREATE INDEX jobs_by_holder ON jobs (holder) WHERE lease IS NOT NULL;

CREATE TABLE workers (                 -- on other machines, as the daemon last heard of them
  name TEXT PRIMARY KEY,
  slots INTEGER NOT NULL,
  languages TEXT NOT NULL,             -- JSON
  seen_at INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

CREATE TABLE rejudges (id INTEGER PRIMARY KEY, dry_run INTEGER NOT NULL, created_at INTEGER NOT NULL) STRICT;

CREATE TABLE rejudged (
  rejudge INTEGER NOT NULL REFERENCES rejudges,
  submission INTEGER NOT NULL REFERENCES submissions,
  awaits TEXT,                         -- the kind of job; null once that is done
  old_verdict TEXT,
  old_score REAL,
  new_verdict TEXT,
  new_score REAL,
  PRIMARY KEY (rejudge, submission)
) STRICT, WITHOUT ROWID;
CREATE INDEX rejudged_waiting ON rejudged (submission, awaits) WHERE awaits IS NOT NULL;
)sql",
                                 R"sql(
CREATE TABLE identities (              -- ids whose issuer is known
  issuer TEXT NOT NULL,
  subject TEXT NOT NULL,
  user TEXT NOT NULL REFERENCES users,
  PRIMARY KEY (user, issuer, subject)
) STRICT, WITHOUT ROWID;
CREATE UNIQUE INDEX identities_are_one_users ON identities (issuer, subject) WHERE issuer != 'name';
CREATE INDEX identities_by_subject ON identities (issuer, subject);
INSERT INTO identities SELECT 'canvas', substr(alias, 8), user FROM aliases WHERE alias GLOB 'canvas:?*';
INSERT INTO identities SELECT 'name', alias, user FROM aliases WHERE alias GLOB '* *' AND alias NOT GLOB '*[0-9@]*';

-- Ids of different issuers can be spelt alike, so several users may have one alias.
ALTER TABLE aliases RENAME TO old_aliases;
CREATE TABLE aliases (
  user TEXT NOT NULL REFERENCES users,
  alias TEXT NOT NULL,
  PRIMARY KEY (user, alias)
) STRICT, WITHOUT ROWID;
CREATE INDEX aliases_by_alias ON aliases (alias);
INSERT INTO aliases SELECT user, alias FROM old_aliases;
DROP TABLE old_aliases;

-- Made from a hand-in, and on no roster yet. Schema 1 shows that only by how the id was made.
ALTER TABLE users ADD COLUMN provisional INTEGER NOT NULL DEFAULT 0;
UPDATE users SET provisional = 1
WHERE key_hash IS NULL AND NOT staff
  AND NOT EXISTS (SELECT 1 FROM aliases WHERE user = id AND alias NOT GLOB 'canvas:*' AND alias NOT GLOB 'moodle:*')
  AND (name IS NULL OR instr(id || ' (', name || ' (') = 1
       OR EXISTS (SELECT 1 FROM aliases WHERE user = id AND alias = 'canvas:' || id));

ALTER TABLE users ADD COLUMN on_roster INTEGER NOT NULL DEFAULT 0;
UPDATE users SET on_roster = 1 WHERE NOT provisional AND NOT staff AND EXISTS (SELECT 1 FROM aliases WHERE user = id);

CREATE TABLE doubts (                  -- who a user might be; the teacher's answer removes them
  user TEXT NOT NULL REFERENCES users,
  candidate TEXT NOT NULL,             -- empty for anyone
  PRIMARY KEY (user, candidate)
) STRICT, WITHOUT ROWID;
CREATE INDEX doubts_by_candidate ON doubts (candidate);
INSERT OR IGNORE INTO doubts
SELECT doubt.value ->> 'user', coalesce(candidate.value, '')
FROM batches, json_each(notes, '$.doubts') AS doubt LEFT JOIN json_each(doubt.value, '$.candidates') AS candidate
WHERE doubt.value ->> 'user' IN (SELECT id FROM users);

ALTER TABLE sessions RENAME TO old_sessions;
CREATE TABLE sessions (
  hash TEXT PRIMARY KEY,
  user TEXT NOT NULL REFERENCES users,
  began_at INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
CREATE INDEX sessions_by_user ON sessions (user);
INSERT INTO sessions SELECT hash, id, began_at FROM old_sessions JOIN users USING (key_hash);
DROP TABLE old_sessions;

CREATE TABLE downloads (               -- the folders and archives of a batch, in the order in which they first came
  id INTEGER PRIMARY KEY,
  batch TEXT NOT NULL REFERENCES batches,
  hash TEXT,                           -- null if the client gave none
  place TEXT,                          -- the hash of its path
  site TEXT,                           -- null for a teacher's own folders
  UNIQUE (hash, batch)
) STRICT;

CREATE TABLE downloaded (              -- where a submission was found
  download INTEGER NOT NULL REFERENCES downloads,
  submission INTEGER NOT NULL REFERENCES submissions,
  PRIMARY KEY (download, submission)
) STRICT, WITHOUT ROWID;
CREATE INDEX downloaded_by_submission ON downloaded (submission);
ALTER TABLE batch_students ADD COLUMN download INTEGER REFERENCES downloads;

CREATE TABLE settings (definition TEXT NOT NULL) STRICT;  -- one row, of JSON
INSERT INTO settings VALUES ('{}');
ALTER TABLE decisions ADD COLUMN extra_days INTEGER NOT NULL DEFAULT 0;  -- the part of extra_ms that is on the calendar
ALTER TABLE decisions ADD COLUMN submission INTEGER REFERENCES submissions;  -- this and the share are a keep's
ALTER TABLE decisions ADD COLUMN share REAL;
ALTER TABLE decisions ADD COLUMN opens INTEGER;
ALTER TABLE decisions ADD COLUMN attempts INTEGER;
ALTER TABLE decisions ADD COLUMN from_schema_1 INTEGER NOT NULL DEFAULT 0;
UPDATE decisions SET from_schema_1 = 1;
ALTER TABLE submissions ADD COLUMN time_stated INTEGER NOT NULL DEFAULT 0;  -- by staff, who may correct it

CREATE TABLE published_totals (        -- the last that an export of several assignments gave a student
  user TEXT NOT NULL REFERENCES users,
  assignments TEXT NOT NULL,           -- a JSON list, sorted
  share REAL NOT NULL,
  PRIMARY KEY (user, assignments)
) STRICT, WITHOUT ROWID;

-- A removed assignment stays, out of sight. Setting it again brings its work back.
ALTER TABLE assignments ADD COLUMN removed INTEGER NOT NULL DEFAULT 0;
ALTER TABLE submissions ADD COLUMN removed_assignment TEXT;
ALTER TABLE batches ADD COLUMN removed_assignment TEXT;

CREATE TABLE published_marks (         -- the most that judging had given a submission when it counted in an export
  assignment TEXT NOT NULL REFERENCES assignments,
  submission INTEGER NOT NULL REFERENCES submissions,
  share REAL NOT NULL,
  published_at INTEGER NOT NULL,
  PRIMARY KEY (submission, assignment)
) STRICT, WITHOUT ROWID;
-- Schema 1 has only totals, but its history tells what went into them.
INSERT INTO published_marks
SELECT e.assignment, s.id, max(iif(j.max_score > 0, j.score / j.max_score, j.verdict = 'AC')), e.made_at
FROM exports AS e
CROSS JOIN assignments AS a ON a.name = e.assignment
CROSS JOIN exported AS x ON x.export = e.id AND x.total IS NOT NULL
CROSS JOIN submissions AS s INDEXED BY submissions_by_user ON s.user = x.user AND s.assignment = e.assignment
CROSS JOIN judgements AS j ON j.id = (SELECT max(id) FROM judgements WHERE submission = s.id AND judged_at <= e.made_at)
WHERE j.score IS NOT NULL
  AND NOT (a.definition ->> 'count' = 'latest' AND EXISTS (
    SELECT 1 FROM submissions AS newer INDEXED BY submissions_by_pair
    WHERE newer.user = s.user AND newer.problem = s.problem AND newer.assignment = s.assignment
      AND newer.received_at <= e.made_at AND (newer.at, newer.id) > (s.at, s.id)))
  AND NOT EXISTS (
    SELECT 1 FROM decisions AS d
    WHERE d.assignment = e.assignment AND d.user = s.user AND d.kind IN ('score', 'excuse', 'void')
      AND coalesce(d.problem, s.problem) = s.problem
      AND d.id <= e.last_decision AND coalesce(d.undone_at > e.made_at, 1))
GROUP BY e.assignment, s.id;

ALTER TABLE rejudged ADD COLUMN cancelled INTEGER NOT NULL DEFAULT 0;
ALTER TABLE jobs ADD COLUMN tests TEXT NOT NULL DEFAULT '[]';  -- JSON: the results that it had when it gave way
CREATE TABLE stranded (                -- what the daemon has found no worker for
  subject TEXT PRIMARY KEY,            -- a language, or a revision's hash
  reason TEXT NOT NULL
) STRICT, WITHOUT ROWID;

-- Removing a user looks in each table that refers to one.
CREATE INDEX batch_students_by_user ON batch_students (user);
CREATE INDEX batch_members_by_user ON batch_members (user);
CREATE INDEX decisions_by_user ON decisions (user);
CREATE INDEX exported_by_user ON exported (user);

CREATE TABLE own_files (               -- a problem as its author wrote it, to be exported
  problem TEXT PRIMARY KEY REFERENCES problems,
  revision TEXT NOT NULL REFERENCES revisions,
  stamp TEXT NOT NULL,                 -- changes with the files; empty if they were too new to tell
  folder TEXT NOT NULL                 -- JSON; its files are in `contents`
) STRICT;

CREATE TABLE course (                  -- one row
  id TEXT,                             -- null in a copy that was migrated because the original is read-only
  home BLOB,                           -- the data folder, as of the paths in `problems` and `shelves`
  languages BLOB                       -- languages.yaml; only in a backup, until it is restored
) STRICT;
INSERT INTO course (id) VALUES (lower(hex(randomblob(16))));

CREATE TABLE shelves (folder BLOB NOT NULL) STRICT;  -- where the last daemon found problems, in that order
CREATE TABLE restored_offers (         -- on offer when the backup was made, and in none of those since
  problem TEXT PRIMARY KEY REFERENCES problems
) STRICT, WITHOUT ROWID;

CREATE TABLE former_users (id TEXT PRIMARY KEY) STRICT, WITHOUT ROWID;  -- a backup that has them is not the fuller
CREATE TRIGGER note_former_user AFTER DELETE ON users BEGIN INSERT OR IGNORE INTO former_users VALUES (old.id); END;

ALTER TABLE workers ADD COLUMN declined TEXT NOT NULL DEFAULT '{}';  -- JSON: why not, by language
)sql",
                                 R"sql(
CREATE TABLE marks (                   -- as staff last gave them, even for a part that the problem has lost since
  submission INTEGER NOT NULL REFERENCES submissions,
  part TEXT NOT NULL,
  score REAL NOT NULL,
  comment TEXT NOT NULL,
  made_by TEXT NOT NULL,
  made_at INTEGER NOT NULL,
  PRIMARY KEY (submission, part)
) STRICT;

-- Not a column of `judgements`: it would lie behind the tests, which a list of submissions does not read.
CREATE TABLE judgement_marks (         -- a judgement's manual parts, with the marks that are in its score
  judgement INTEGER PRIMARY KEY REFERENCES judgements,
  marks TEXT NOT NULL                  -- JSON
) STRICT;

ALTER TABLE submissions ADD COLUMN unmarked INTEGER NOT NULL DEFAULT 0;  -- repeats the judgement's, to be indexed
CREATE INDEX submissions_unmarked ON submissions (at) WHERE unmarked;
)sql",
                                 R"sql(
ALTER TABLE users ADD COLUMN assistant INTEGER NOT NULL DEFAULT 0;  -- one of the staff, who may only read and mark
ALTER TABLE users ADD COLUMN role TEXT AS (iif(staff, iif(assistant, 'assistant', 'staff'), 'student'));
ALTER TABLE users ADD COLUMN section TEXT NOT NULL DEFAULT '';

CREATE TABLE record (                  -- who changed what; added, never changed but by a merge of users
  id INTEGER PRIMARY KEY,
  made_at INTEGER NOT NULL,
  made_by TEXT NOT NULL,
  kind TEXT NOT NULL,
  subject TEXT NOT NULL,
  user TEXT NOT NULL,
  what TEXT NOT NULL
) STRICT;
CREATE INDEX record_by_user ON record (user);
CREATE INDEX record_by_subject ON record (subject);

ALTER TABLE rejudges ADD COLUMN made_by TEXT NOT NULL DEFAULT '';

CREATE TABLE comments (                -- by staff, on lines of code
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  submission INTEGER NOT NULL REFERENCES submissions,
  file TEXT NOT NULL,
  line INTEGER NOT NULL,
  comment TEXT NOT NULL,
  made_by TEXT NOT NULL,
  made_at INTEGER NOT NULL,
  withheld INTEGER NOT NULL DEFAULT 0  -- its work left an assignment before that was released
) STRICT;
CREATE INDEX comments_by_submission ON comments (submission);

CREATE TABLE drafts (                  -- what each user last wrote into a problem's form
  user TEXT NOT NULL REFERENCES users ON DELETE CASCADE,
  problem TEXT NOT NULL,
  source TEXT NOT NULL,
  language TEXT NOT NULL,
  input TEXT NOT NULL,
  based_on INTEGER,                    -- the submission whose code it began as
  saved_at INTEGER NOT NULL,
  PRIMARY KEY (user, problem)
) STRICT;

CREATE TABLE regrades (                -- students' requests
  id INTEGER PRIMARY KEY,
  submission INTEGER NOT NULL REFERENCES submissions,
  reason TEXT NOT NULL,
  asked_at INTEGER NOT NULL,
  answer TEXT,
  answered_by TEXT,
  answered_at INTEGER                  -- null while it is open
) STRICT;
CREATE INDEX regrades_by_submission ON regrades (submission);
CREATE INDEX regrades_open ON regrades (id) WHERE answered_at IS NULL;

CREATE TABLE batch_answers (           -- what staff chose about unclear files, to be offered again
  batch TEXT NOT NULL REFERENCES batches ON DELETE CASCADE,
  question TEXT NOT NULL,
  answer TEXT NOT NULL,
  PRIMARY KEY (batch, question)
) STRICT, WITHOUT ROWID;

CREATE TABLE listed_times (            -- when a download's hand-ins came, as a list said
  download INTEGER NOT NULL REFERENCES downloads ON DELETE CASCADE,
  student TEXT NOT NULL,               -- as the download names them
  submitted_at INTEGER NOT NULL,
  late INTEGER NOT NULL,
  PRIMARY KEY (download, student)
) STRICT, WITHOUT ROWID;

CREATE TABLE verifications (           -- the last that was made of each problem through a daemon
  problem TEXT PRIMARY KEY,
  version TEXT NOT NULL,               -- of the problem's files at that time
  made_at INTEGER NOT NULL,
  report TEXT NOT NULL                 -- JSON
) STRICT;

ALTER TABLE judgements ADD COLUMN close INTEGER NOT NULL DEFAULT 0;  -- a test's time is close to its limit
)sql",
                                 R"sql(
CREATE TABLE lti_key (jwk TEXT NOT NULL) STRICT;  -- at most one row; it has the private part

CREATE TABLE lti_invitation (          -- at most one row
  hash TEXT NOT NULL,
  address TEXT NOT NULL,
  site TEXT NOT NULL,
  made_by TEXT NOT NULL,
  expires_at INTEGER NOT NULL
) STRICT;

CREATE TABLE lti_platforms (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  issuer TEXT NOT NULL,
  client_id TEXT NOT NULL,
  definition TEXT NOT NULL,            -- JSON
  UNIQUE (issuer, client_id)
) STRICT;

CREATE TABLE lti_nonces (nonce TEXT PRIMARY KEY, used_at INTEGER NOT NULL) STRICT, WITHOUT ROWID;

CREATE TABLE lti_courses (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  platform INTEGER NOT NULL REFERENCES lti_platforms ON DELETE CASCADE,
  deployment TEXT NOT NULL,
  context TEXT NOT NULL,
  title TEXT NOT NULL,
  product TEXT NOT NULL,
  members_url TEXT NOT NULL,
  line_items_url TEXT NOT NULL,
  asked_by TEXT NOT NULL,
  connected INTEGER NOT NULL DEFAULT 0,
  roster_read_at INTEGER,
  next_read_at INTEGER NOT NULL DEFAULT 0,
  trouble TEXT NOT NULL DEFAULT '',
  UNIQUE (platform, deployment, context)
) STRICT;

CREATE TABLE lti_members (
  course INTEGER NOT NULL REFERENCES lti_courses ON DELETE CASCADE,
  issuer TEXT NOT NULL,                -- this and the subject lead to the user, through `identities`
  subject TEXT NOT NULL,
  description TEXT NOT NULL,           -- JSON
  role TEXT NOT NULL,
  active INTEGER NOT NULL,
  listed_as TEXT,                      -- the role that the last roster with them gave
  launched_at INTEGER NOT NULL,
  PRIMARY KEY (course, subject)
) STRICT;
CREATE INDEX lti_members_by_identity ON lti_members (issuer, subject);

CREATE TABLE lti_line_items (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  course INTEGER NOT NULL REFERENCES lti_courses ON DELETE CASCADE,
  url TEXT NOT NULL,
  label TEXT NOT NULL,
  assignment TEXT NOT NULL,            -- it need not exist
  listed_for TEXT,                     -- the assignment that the platform's list last gave; null if it was on none
  gone INTEGER NOT NULL DEFAULT 0,
  UNIQUE (course, url)
) STRICT;

CREATE TABLE lti_sendings (            -- the last try; what waits is whatever differs from it
  line_item INTEGER NOT NULL REFERENCES lti_line_items ON DELETE CASCADE,
  subject TEXT NOT NULL,
  assignment TEXT NOT NULL,
  given REAL,
  maximum REAL NOT NULL,
  outcome TEXT NOT NULL,
  tried_at INTEGER NOT NULL,
  retry_at INTEGER NOT NULL,
  failures INTEGER NOT NULL,
  error TEXT NOT NULL,
  on_site REAL,
  may_have_ours INTEGER NOT NULL,
  PRIMARY KEY (line_item, subject)
) STRICT, WITHOUT ROWID;

-- Of a session that a launch began.
ALTER TABLE sessions ADD COLUMN lti_course INTEGER REFERENCES lti_courses ON DELETE CASCADE;
ALTER TABLE sessions ADD COLUMN ends_at INTEGER;
ALTER TABLE sessions ADD COLUMN highest_role TEXT;
)sql",
                                 R"sql(
CREATE TABLE contests (                -- each is also an assignment, with an empty definition
  name TEXT PRIMARY KEY REFERENCES assignments,
  version INTEGER NOT NULL,            -- grows when it or its teams change
  definition TEXT NOT NULL,            -- JSON, as are the next two
  groups TEXT NOT NULL,
  organizations TEXT NOT NULL
) STRICT;

CREATE TABLE teams (
  contest TEXT NOT NULL REFERENCES contests,
  id TEXT NOT NULL,
  definition TEXT NOT NULL,            -- JSON, without the members
  PRIMARY KEY (contest, id)
) STRICT, WITHOUT ROWID;

CREATE TABLE team_members (
  user TEXT NOT NULL REFERENCES users,
  contest TEXT NOT NULL REFERENCES contests,
  team TEXT NOT NULL,
  PRIMARY KEY (user, contest)
) STRICT, WITHOUT ROWID;

CREATE TABLE runs (                    -- what a submission to a contest was when it was taken
  submission INTEGER PRIMARY KEY REFERENCES submissions,
  team TEXT NOT NULL,
  practice INTEGER NOT NULL
) STRICT;

ALTER TABLE users ADD COLUMN guest INTEGER NOT NULL DEFAULT 0;  -- not in the class

CREATE TABLE passwords (
  username TEXT NOT NULL COLLATE NOCASE,
  contest TEXT NOT NULL REFERENCES contests,
  user TEXT NOT NULL REFERENCES users,
  hash TEXT NOT NULL,                  -- as crypt(3) writes it
  PRIMARY KEY (username, contest)
) STRICT, WITHOUT ROWID;
CREATE INDEX passwords_by_user ON passwords (user);

CREATE TABLE clarifications (          -- added, never changed
  id INTEGER PRIMARY KEY,
  contest TEXT NOT NULL REFERENCES contests,
  from_team TEXT NOT NULL,
  to_team TEXT NOT NULL,
  reply_to INTEGER REFERENCES clarifications,
  problem TEXT NOT NULL,
  text TEXT NOT NULL,
  made_at INTEGER NOT NULL,
  made_by TEXT NOT NULL
) STRICT;
CREATE INDEX clarifications_by_contest ON clarifications (contest, id);

-- Lets a scoreboard read only what is new, whichever process has written it.
CREATE TABLE run_changes (id INTEGER PRIMARY KEY, contest TEXT NOT NULL, submission INTEGER NOT NULL) STRICT;
CREATE INDEX run_changes_by_contest ON run_changes (contest, id);
CREATE TRIGGER note_changed_run AFTER UPDATE ON submissions BEGIN
  INSERT INTO run_changes SELECT NULL, name, new.id FROM contests WHERE name IN (old.assignment, new.assignment);
END;
CREATE TRIGGER note_queued_run AFTER INSERT ON jobs WHEN new.kind = 'judge' BEGIN
  INSERT INTO run_changes SELECT NULL, name, id FROM submissions CROSS JOIN contests ON name = assignment
  WHERE id = new.submission AND judgement IS NULL;
END;
CREATE TRIGGER note_withdrawn_run AFTER DELETE ON jobs WHEN old.kind = 'judge' BEGIN
  INSERT INTO run_changes SELECT NULL, name, id FROM submissions CROSS JOIN contests ON name = assignment
  WHERE id = old.submission AND judgement IS NULL;
END;
)sql",
                                 R"sql(
CREATE TABLE executions (              -- each is its own job until it has finished
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  token TEXT NOT NULL UNIQUE,
  user TEXT NOT NULL REFERENCES users,
  language TEXT NOT NULL,
  language_id INTEGER NOT NULL,        -- Judge0's, as is the status
  status INTEGER NOT NULL,
  turn INTEGER NOT NULL,
  created_at INTEGER NOT NULL,
  finished_at INTEGER,
  expires_at INTEGER NOT NULL,
  callback_at INTEGER,                 -- null unless one is owed
  callback_tries INTEGER NOT NULL DEFAULT 0,
  size INTEGER NOT NULL                -- of its texts
) STRICT;
CREATE INDEX executions_in_order ON executions (turn, id) WHERE finished_at IS NULL;
CREATE INDEX waiting_executions_by_user ON executions (user, turn, size) WHERE finished_at IS NULL;
CREATE INDEX executions_by_user ON executions (user, id, size, expires_at);
CREATE INDEX executions_by_expiry ON executions (expires_at);
CREATE INDEX executions_by_callback ON executions (callback_at) WHERE callback_at IS NOT NULL;

-- Apart, since SQLite writes a whole row again for any change.
CREATE TABLE execution_requests (
  id INTEGER PRIMARY KEY REFERENCES executions ON DELETE CASCADE,
  json TEXT NOT NULL
) STRICT;
CREATE TABLE execution_results (
  id INTEGER PRIMARY KEY REFERENCES executions ON DELETE CASCADE,
  json TEXT NOT NULL
) STRICT;

ALTER TABLE course ADD COLUMN judge0_languages BLOB;  -- judge0.yaml, as `languages` is languages.yaml
ALTER TABLE users ADD COLUMN judge0_client INTEGER NOT NULL DEFAULT 0;
ALTER TABLE workers ADD COLUMN executes INTEGER NOT NULL DEFAULT 0;  -- one of release 1.0 does not
)sql"};

size_t schema_version_of(Connection& db) { return *db.one<size_t>("PRAGMA user_version"); }

size_t checked_version(Connection& db, const Path& file) {
  const size_t version = schema_version_of(db);
  if (version > kMigrations.size())
    throw InputError{
        fmt::format("{} was written by a newer judge (its schema is {}, and this one knows {}); upgrade the "
                    "judge, or choose another data folder",
                    file.native(), version, kMigrations.size()),
        Remedy::ChooseDataFolder};
  const bool is_new = *db.one<int64_t>("SELECT count(*) FROM sqlite_schema") == 0;
  if (!is_new && !is_course(db))
    throw InputError{file.string() + " is not a judge's database; choose another data folder",
                     Remedy::ChooseDataFolder};
  return version;
}

/// Of several processes that switch at once, SQLite refuses all but one without waiting.
void use_write_ahead_log(Connection& db) {
  LockWait wait{db.file()};
  const auto try_to_switch = [&] {
    return sqlite3_exec(db.handle(), "PRAGMA journal_mode = WAL", nullptr, nullptr, nullptr);
  };
  int status = try_to_switch();
  while (status == SQLITE_BUSY && wait.goes_on()) status = try_to_switch();
  db.check(status);
}

}  // namespace

bool is_course(Connection& db) { return *db.one<int64_t>("PRAGMA application_id") == kApplicationId; }
bool is_from_newer_judge(Connection& db) { return schema_version_of(db) > kMigrations.size(); }
bool is_from_older_judge(Connection& db) { return schema_version_of(db) < kMigrations.size(); }

void migrate(Connection& db, const Path& file) {
  const size_t found = checked_version(db, file);
  use_write_ahead_log(db);
  if (found == kMigrations.size()) return;
  const Transaction transaction{db, "BEGIN IMMEDIATE"};
  // Another process may have done it meanwhile.
  for (size_t version = checked_version(db, file); version < kMigrations.size(); ++version)
    db.script(fmt::format("{}; PRAGMA application_id = {}; PRAGMA user_version = {}", kMigrations.at(version),
                          kApplicationId, version + 1));
  db.run("COMMIT");
}

}  // namespace judge::store
