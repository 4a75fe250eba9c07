#pragma once

#include "judge/store/damage.hpp"
#include "judge/store/database.hpp"

namespace judge::store {

/// What a course has outside its database.
struct BackupExtras {
  Strings offered;
  std::optional<std::string> languages;
};

/// Throws an InputError if no backup can go there, or, unless `replace`, if what is there is no backup.
void require_place_for_backup(const Path& target, bool replace);

/// A snapshot of the whole course in a hidden folder beside `target`, taken without holding up any writer. Nothing is
/// left of it unless it is committed.
class BackupDraft {
 public:
  /// Reads it back from the disk, and throws unless SQLite finds it sound.
  BackupDraft(const Database& database, Path target, const BackupExtras& extras);

  /// Its files that do not match their hashes.
  [[nodiscard]] const Damage& damage() const { return damage_; }

  /// Throws an InputError, unless `replace`, if the backup at the target is another course's, or has what this lacks.
  void commit(bool replace) const;

 private:
  Path target_;
  sandbox::Folder folder_;
  Damage damage_;
};

/// The languages.yaml that came with a backup, until it is back in the data folder.
std::optional<std::string> backed_up_languages(Connection& db);
void forget_backed_up_languages(Connection& db);

}  // namespace judge::store
