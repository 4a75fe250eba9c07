#pragma once

#include <condition_variable>
#include <map>
#include <mutex>
#include <type_traits>

#include "judge/store/read_only.hpp"
#include "judge/store/sqlite.hpp"
#include "judge/store/write_ahead_log.hpp"

namespace judge::store {

/// A course's SQLite file, for any number of threads and processes. The other headers here hold the operations, which
/// are composed inside one transaction:
///
///   const SubmissionId id = database.write([&](Connection& db) { return add_submission(db, ...); });
class Database {
 public:
  /// Creates and migrates it as needed. Throws an InputError if a newer judge wrote it. One that cannot be written is
  /// read as it is at this moment.
  explicit Database(const Path& file);
  Database(const Database&) = delete;
  Database& operator=(const Database&) = delete;
  ~Database();

  /// Sees one consistent state, and never waits for a writer.
  template <class Work>
  auto read(Work work) {
    return result_of(work, &Database::run_reading);
  }

  /// Is all or nothing, and on the disk when it returns. Writes that wait at the same time share one commit, so `work`
  /// may run on another thread.
  template <class Work>
  auto write(Work work) {
    require_writable();
    return result_of(work, &Database::run_writing);
  }

  /// As `write`, for data that is derived from files and that readers may need, such as a revision. It also works in a
  /// read-only course, where what it writes lasts only as long as this object.
  template <class Work>
  auto write_derived(Work work) {
    return result_of(work, &Database::run_writing);
  }

  /// Gives what `write` would, and leaves the database as it was.
  template <class Work>
  auto dry_run(Work work) {
    return result_of(work, &Database::run_and_roll_back);
  }

  [[nodiscard]] const std::optional<std::string>& why_read_only() const { return why_read_only_; }
  /// Throws an InputError with that cause, as `write` does.
  void require_writable() const;

  /// Of a read-only course, this is the private copy. Its folder can be written in either case.
  [[nodiscard]] const Path& file() const { return file_; }
  /// What has happened and what to do, if its files are no longer those that were opened. Writes then throw it.
  [[nodiscard]] std::optional<std::string> loss() const;

 private:
  using Step = std::function<void(Connection&)>;

  struct PendingWrite {
    const Step& step;
    std::exception_ptr error;
    bool done = false;
    std::condition_variable wake;
  };

  /// Has `run` call the work, and returns what the work returned.
  template <class Work>
  auto result_of(Work& work, void (Database::*run)(const Step&)) {
    using Result = std::invoke_result_t<Work, Connection&>;
    if constexpr (std::is_void_v<Result>) {
      (this->*run)(work);
    } else {
      std::optional<Result> result;
      (this->*run)([&](Connection& db) { result.emplace(work(db)); });
      return std::move(*result);
    }
  }

  void run_reading(const Step& step);
  void run_writing(const Step& step);
  void run_and_roll_back(const Step& step);
  void commit_together(const std::vector<PendingWrite*>& group) noexcept;

  std::optional<std::string> why_read_only_;
  std::unique_ptr<PrivateCopy> copy_;
  Path file_;
  Connection writer_;
  std::map<Path, ino_t> opened_inodes_;
  std::optional<OverwriteWatch> watch_;  ///< If it uses a log.
  std::mutex mutex_;
  std::condition_variable reader_returned_;
  std::vector<std::unique_ptr<Connection>> idle_readers_;
  size_t readers_in_use_ = 0;
  std::vector<PendingWrite*> waiting_;
  bool committing_ = false;
};

}  // namespace judge::store
