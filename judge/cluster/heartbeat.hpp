#pragma once

#include "judge/model/cluster.hpp"

namespace judge::cluster {

/// What a worker tells the daemon every second. As JSON it is a WorkerInfo with one optional key more, so releases that
/// do not know that key can read it.
struct Heartbeat {
  WorkerInfo worker;
  Strings not_installed;  ///< The languages of `worker.declined` whose tools it lacks.
};

void describe(auto& bind, Heartbeat& v) {
  describe(bind, v.worker);
  bind.if_set("not_installed", v.not_installed);
}

std::string heartbeat_to_json(const Heartbeat& heartbeat);
/// Throws an InputError.
Heartbeat heartbeat_from_json(std::string_view text);

}  // namespace judge::cluster
