#pragma once

#include "judge/store/database.hpp"

namespace judge::store {

/// Writes one moment's whole course to a file, without holding up any writer. The file appears whole or not at all,
/// and replaces only an earlier backup.
void back_up(const Database& database, const Path& target);

}  // namespace judge::store
