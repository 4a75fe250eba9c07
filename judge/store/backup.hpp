#pragma once

#include <array>
#include <map>
#include "judge/store/damage.hpp"
#include "judge/store/database.hpp"

namespace judge::store {

/// The files of a data folder that a backup carries.
inline constexpr std::array kCarriedFiles{"languages.yaml", "judge0.yaml"};

/// What a course has outside its database.
struct BackupExtras {
  Strings offered;
  std::map<std::string, std::string> files;  ///< By their names.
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

/// One that came with a backup, until it is back in the data folder.
std::optional<std::string> backed_up_file(Connection& db, const std::string& name);
void forget_backed_up_file(Connection& db, const std::string& name);

}  // namespace judge::store
