#include "judge/store/database.hpp"

#include <sys/stat.h>

#include "judge/files/suspension.hpp"
#include "judge/model/errors.hpp"
#include "judge/store/home.hpp"
#include "judge/store/schema.hpp"

namespace judge::store {
namespace {

std::optional<ino_t> inode_of(const Path& file) {
  struct stat status{};
  if (::stat(file.c_str(), &status) != 0) return {};
  return status.st_ino;
}

/// Lets the constructor refuse a foreign log before any of its members opens the file.
Path with_own_log(const Path& file) {
  refuse_foreign_log(file);
  return file;
}

}  // namespace

Database::Database(const Path& file)
    : why_read_only_{obstacle_to_writing(with_own_log(file))},
      copy_{why_read_only_ ? std::make_unique<PrivateCopy>(file) : nullptr},
      file_{copy_ ? copy_->file() : file},
      writer_{file_} {
  const SuspensionGuard guard;
  writer_.script(R"sql(
    PRAGMA synchronous = FULL;
    PRAGMA foreign_keys = ON;
    PRAGMA journal_size_limit = 16777216; -- 16 MiB)sql");
  if (copy_) writer_.script("PRAGMA synchronous = OFF");
  migrate(writer_, file);
  const Path home = fs::canonical(fs::absolute(file).parent_path());
  if (!is_at_home(writer_, home)) write_derived([&](Connection& db) { settle_in(db, home); });
  for (const Path& own : {file_, log_of(file_)})
    if (const auto inode = inode_of(own)) opened_inodes_[own] = *inode;
  if (opened_inodes_.contains(log_of(file_))) watch_.emplace(writer_);
}

// The writer closes last, so it is the one that would move the log into an overwritten file.
Database::~Database() {
  if (watch_ && watch_->is_overwritten()) keep_log_apart(writer_);
}

void Database::require_writable() const {
  if (why_read_only_)
    throw InputError{"this would change the course, which is read-only: " + *why_read_only_ +
                         "; make that writable, run this as its owner, or work on a backup",
                     Remedy::BackUp, Refusal::Forbidden};
}

std::optional<std::string> Database::loss() const {
  for (const auto& [own, inode] : opened_inodes_)
    if (inode_of(own) != inode)
      return own.string() +
             " has been deleted, moved or replaced while in use; move it back, or stop the judge and restore a backup "
             "into an empty folder";
  if (watch_ && watch_->is_overwritten())
    return file_.string() +
           " has been written over while in use; stop the judge, and restore a backup into an empty folder";
  return {};
}

void Database::run_reading(const Step& step) {
  constexpr size_t kMostReaders = 6;  // Each has its own page cache.
  std::unique_lock lock{mutex_};
  reader_returned_.wait(lock, [&] { return readers_in_use_ < kMostReaders; });
  if (idle_readers_.empty()) {
    // If the file is gone, opening it would make an empty database in its place.
    if (const auto lost = loss()) throw std::runtime_error{*lost};
    idle_readers_.push_back(std::make_unique<Connection>(file_));
  }
  const auto hand_back = [&](Connection* reader) {
    const std::scoped_lock again{mutex_};
    idle_readers_.emplace_back(reader);
    --readers_in_use_;
    reader_returned_.notify_one();
  };
  const std::unique_ptr<Connection, decltype(hand_back)> reader{idle_readers_.back().release(), hand_back};
  idle_readers_.pop_back();
  ++readers_in_use_;
  lock.unlock();

  const Transaction snapshot{*reader, "BEGIN"};
  step(*reader);
}

// Whoever finds no commit under way leads the next one, for all who are waiting by then.
void Database::run_writing(const Step& step) {
  PendingWrite own{step};
  std::unique_lock lock{mutex_};
  waiting_.push_back(&own);
  own.wake.wait(lock, [&] { return own.done || !committing_; });
  if (!own.done) {
    const std::vector<PendingWrite*> group = std::exchange(waiting_, {});
    committing_ = true;
    lock.unlock();
    commit_together(group);
    lock.lock();
    committing_ = false;
    for (PendingWrite* member : group) {
      member->done = true;
      member->wake.notify_one();
    }
    if (!waiting_.empty()) waiting_.front()->wake.notify_one();
  }
  if (own.error) std::rethrow_exception(own.error);
}

void Database::run_and_roll_back(const Step& step) {
  run_writing([&](Connection& db) {
    step(db);
    db.run("ROLLBACK TO step");
  });
}

void Database::commit_together(const std::vector<PendingWrite*>& group) noexcept {
  const SuspensionGuard guard;
  try {
    if (const auto lost = loss()) throw std::runtime_error{*lost};
    const Transaction transaction{writer_, "BEGIN IMMEDIATE"};
    for (PendingWrite* member : group) {
      writer_.run("SAVEPOINT step");
      try {
        member->step(writer_);
      } catch (...) {
        if (!writer_.in_transaction()) throw;  // After some errors, SQLite has rolled everything back.
        member->error = std::current_exception();
        writer_.run("ROLLBACK TO step");
      }
      writer_.run("RELEASE step");
    }
    writer_.run("COMMIT");
  } catch (...) {
    for (PendingWrite* member : group) member->error = std::current_exception();
  }
}

}  // namespace judge::store
