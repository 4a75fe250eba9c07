#pragma once

#include "judge/model/record.hpp"
#include "judge/store/sqlite.hpp"

namespace judge::store {

void add_to_record(Connection& db, const RecordEntry& entry);
RecordPage read_record(Connection& db, const RecordFilter& filter);

}  // namespace judge::store
