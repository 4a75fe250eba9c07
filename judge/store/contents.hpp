// Files by their hash: the sources of submissions, and all that revisions name.
#pragma once

#include "judge/store/sqlite.hpp"

namespace judge::store {

bool has_content(Connection& db, const Hash& hash);
Hash add_content(Connection& db, std::string_view bytes);

// These two stream, so a large test is never held in memory.
void add_content(Connection& db, const Hash& hash, const Fd& file);
void copy_content(Connection& db, const Hash& hash, const Fd& into);

}  // namespace judge::store
