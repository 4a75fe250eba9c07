#pragma once

#include "judge/store/database.hpp"

namespace judge::store {

/// Tells what has been written to a database, by this process or another, since it was last asked. It must go before
/// the database.
class ChangeWatch {
 public:
  explicit ChangeWatch(const Database& database);

  /// The first answer is yes.
  bool has_changed();
  /// Those who have got a judgement or an entry in the record. Others' grades may have changed too.
  Strings touched_users();

 private:
  struct LastRows {
    int64_t judgement = 0, record = 0;
  };
  LastRows last_rows();

  Connection db_;
  std::optional<int64_t> version_;
  LastRows seen_;
};

}  // namespace judge::store
