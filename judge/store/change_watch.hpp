#pragma once

#include "judge/store/database.hpp"

namespace judge::store {

/// Tells whether anything has been written to a database, by this process or another. It must go before the database.
class ChangeWatch {
 public:
  explicit ChangeWatch(const Database& database) : db_{database.file()} {}

  /// Since it was last asked. The first answer is yes.
  bool has_changed() {
    const std::optional<int64_t> version = db_.one<int64_t>("PRAGMA data_version");
    return std::exchange(version_, version) != version;
  }

 private:
  Connection db_;
  std::optional<int64_t> version_;
};

}  // namespace judge::store
