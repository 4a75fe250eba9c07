#include <random>
#include <thread>

#include "judge/store/database.hpp"
#include "judge/store/problems.hpp"
#include "judge/store/queries.hpp"
#include "judge/store/queue.hpp"
#include "judge/store/submissions.hpp"
#include "tests/support/fixtures.hpp"

namespace judge::test {

using namespace std::chrono_literals;
using store::Connection;
using testing::ElementsAre;
using testing::HasSubstr;

class Store : public testing::Test {
 protected:
  Store() {
    database.write([](Connection& db) {
      store::add_revision(db, {.hash = "r"}, "g", nullptr);
      for (const char* id : {"p", "q"}) store::set_problem(db, {id, "/nowhere", false, "r"});
    });
  }

  SubmissionId add(const std::string& user, const std::string& problem = "p", Time at = {}) {
    return database.write(
        [&](Connection& db) { return store::add_submission(db, {user, problem, "c", {{"a.c", user}}}, {at}); });
  }
  SubmissionId queue(const std::string& user, store::Priority priority = store::Priority::Single) {
    const SubmissionId id = add(user);
    database.write([&](Connection& db) {
      store::enqueue(db, {.submission = id, .revision = "r", .priority = priority, .owner = user});
    });
    return id;
  }
  std::optional<store::LeasedJob> lease(Time moment = {}) {
    return database.write([&](Connection& db) { return store::lease_next(db, {}, 7, moment, moment + 30s); });
  }
  std::vector<SubmissionId> pages_of(Filter filter) {
    std::vector<SubmissionId> ids;
    filter.limit = 3;
    do {
      const Page page = database.read([&](Connection& db) { return store::query(db, filter); });
      for (const Submission& submission : page.submissions) ids.push_back(submission.id);
      filter.cursor = page.next;
    } while (filter.cursor);
    return ids;
  }

  TempDir folder;
  store::Database database{folder / "judge.db"};
};

TEST_F(Store, ANewerOrForeignDatabaseIsRefused) {
  Connection{folder / "judge.db"}.script("PRAGMA user_version = 999");
  EXPECT_THAT(refusal_of([&] { store::Database{folder / "judge.db"}; }), HasSubstr("newer judge"));
  Connection{folder / "other.db"}.script("CREATE TABLE mine (x)");
  EXPECT_THAT(refusal_of([&] { store::Database{folder / "other.db"}; }), HasSubstr("not a judge's database"));
}

TEST_F(Store, AFailedWriteLeavesNothingAndDoesNotHarmThoseCommittedWithIt) {
  std::vector<std::jthread> threads;
  threads.reserve(40);
  for (int i = 0; i < 40; ++i)
    threads.emplace_back([&, i] {
      if (i % 2)
        add("kept");
      else
        refusal_of([&] {
          database.write([](Connection& db) {
            store::add_submission(db, {"lost", "p", "c", {}}, {});
            throw InputError{"no"};
          });
        });
    });
  threads.clear();
  EXPECT_EQ(pages_of({.user = "kept"}).size(), 20U);
  EXPECT_EQ(pages_of({}).size(), 20U);
}

TEST_F(Store, UsersTextStaysText) {
  const std::string user = "x'); DROP TABLE users; --";
  const SubmissionId id = add(user);
  add("other");
  EXPECT_THAT(pages_of({.user = user}), ElementsAre(id));
}

TEST_F(Store, UsersTakeTurnsAndSinglesGoBeforeBatches) {
  const SubmissionId batch = queue("class", store::Priority::Batch);
  const std::array busy{queue("busy"), queue("busy"), queue("busy")};
  const SubmissionId patient = queue("patient");
  std::vector<SubmissionId> order;
  while (const auto job = lease()) order.push_back(job->submission);
  EXPECT_THAT(order, ElementsAre(busy[0], patient, busy[1], busy[2], batch));
}

TEST_F(Store, AnExpiredLeaseComesBackAndItsOldHolderIsRefused) {
  queue("ada");
  const auto first = lease();
  const auto recover = [&](Time moment) {
    database.write([&](Connection& db) { store::recover_jobs(db, {}, moment); });
  };
  recover(Time{29s});
  EXPECT_FALSE(lease(Time{29s}));
  recover(Time{31s});
  EXPECT_EQ(lease(Time{31s}).value().attempts, 2);
  EXPECT_FALSE(database.read([&](Connection& db) { return store::find_leased(db, first->id, first->lease); }));
}

TEST_F(Store, AProcessIsAliveExactlyAsLongAsItHoldsItsLock) {
  const store::Presence own{folder / "lock"};
  std::optional<store::Presence> other{folder / "lock"};
  const store::RunnerId id = other->id();
  EXPECT_TRUE(own.is_alive(id));
  other.reset();
  EXPECT_FALSE(own.is_alive(id));
}

namespace {

struct ModelRow {
  SubmissionId id;
  std::string user, problem;
  Time at;
  Verdict verdict;
  std::optional<double> score;
};

std::vector<SubmissionId> model_query(std::vector<ModelRow> rows, const Filter& filter) {
  std::erase_if(rows, [&](const ModelRow& r) {
    return (filter.since && r.at < filter.since) || (filter.until && r.at >= filter.until);
  });
  std::ranges::sort(rows, std::greater{}, [](const ModelRow& r) { return std::pair{r.at, r.id}; });
  const auto beats = [&](const ModelRow& a, const ModelRow& b) {
    if (a.user != b.user || a.problem != b.problem || filter.pick == Pick::All) return false;
    if (filter.pick == Pick::Latest) return std::pair{a.at, a.id} > std::pair{b.at, b.id};
    return std::tuple{a.score, b.at, b.id} > std::tuple{b.score, a.at, a.id};
  };
  std::vector<SubmissionId> ids;
  for (const ModelRow& r : rows)
    if (filter.user.value_or(r.user) == r.user && filter.problem.value_or(r.problem) == r.problem &&
        filter.verdict.value_or(r.verdict) == r.verdict && (r.score || filter.pick != Pick::Best) &&
        std::ranges::none_of(rows, [&](const ModelRow& other) { return beats(other, r); }))
      ids.push_back(r.id);
  return ids;
}

}  // namespace

TEST_F(Store, EveryMixOfFiltersAgreesWithASimpleModel) {
  std::mt19937 random{1};
  const auto any_user = [&] { return "u" + std::to_string(random() % 5); };
  const auto any_time = [&] { return Time{Millis{random() % 20}}; };
  std::vector<ModelRow> rows(60);
  for (ModelRow& row : rows) {
    row = {0, any_user(), random() % 2 ? "p" : "q", any_time()};
    row.id = add(row.user, row.problem, row.at);
  }
  for (size_t i = 0; i < 2 * rows.size(); ++i) {  // Each is judged twice.
    ModelRow& row = rows[i % rows.size()];
    row.verdict = std::array{Verdict::AC, Verdict::WA, Verdict::WA, Verdict::JE}[random() % 4];
    row.score = row.verdict == Verdict::AC ? 100 : static_cast<double>(random() % 3);
    if (row.verdict == Verdict::JE) row.score.reset();
    database.write([&](Connection& db) {
      store::add_judgement(db, row.id,
                           {.verdict = row.verdict, .score = row.score, .revision = "r", .judged_at = now()});
    });
  }
  for (int round = 0; round < 300; ++round) {
    Filter filter{.pick = static_cast<Pick>(random() % 3)};
    if (random() % 2) filter.user = any_user();
    if (random() % 2) filter.problem = "q";
    if (random() % 3 == 0) filter.verdict = Verdict::WA;
    if (random() % 3 == 0) filter.since = any_time();
    if (random() % 3 == 0) filter.until = any_time();
    ASSERT_EQ(pages_of(filter), model_query(rows, filter)) << "round " << round;
  }
}

}  // namespace judge::test
