// Files by their hash: the sources of submissions, and all that revisions name. None is given out unchecked.
#pragma once

#include "judge/model/errors.hpp"
#include "judge/store/sqlite.hpp"

namespace judge::store {

/// Stored bytes are missing, or are not those that their hash names.
struct DamageError : Error {
  using Error::Error;
};

bool has_content(Connection& db, const Hash& hash);
/// The bytes of those files that match their hash and are no larger than `limit`.
Strings small_contents(Connection& db, const std::vector<Hash>& hashes, Bytes limit);
/// Whether it is there and matches its hash. This reads the whole file.
bool has_sound_content(Connection& db, const Hash& hash);

/// Also repairs a damaged copy.
Hash add_content(Connection& db, std::string_view bytes);
/// Empty if it is missing or damaged.
std::optional<std::string> find_content(Connection& db, const Hash& hash);

// These two stream, so a large test is never held in memory.
/// Replaces any copy that is there.
void put_content(Connection& db, const Hash& hash, const Fd& file);
/// Throws a DamageError.
void copy_content(Connection& db, const Hash& hash, const Fd& into);

}  // namespace judge::store
