// Stored bytes that no longer match their hashes. Only what the first schema has is read here.
#pragma once

#include <set>

#include "judge/store/sqlite.hpp"

namespace judge::store {

struct Damage {
  std::set<Hash> contents, revisions;

  [[nodiscard]] bool empty() const { return contents.empty() && revisions.empty(); }
  bool operator==(const Damage&) const = default;
};

/// Reads every stored file.
Damage find_damage(Connection& db);
/// In one revision and its files.
Damage find_damage_in(Connection& db, const Hash& revision);

/// What the damage affects, such as "submission 12" and "the problem `sum`".
Strings victims_of(Connection& db, const Damage& damage);

}  // namespace judge::store
