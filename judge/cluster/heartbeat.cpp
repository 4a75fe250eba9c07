#include "judge/cluster/heartbeat.hpp"

#include "judge/wire/binding.hpp"
#include "judge/wire/cluster_keys.hpp"

namespace judge::cluster {

std::string heartbeat_to_json(const Heartbeat& heartbeat) { return wire::serialise(wire::encode(heartbeat)); }

Heartbeat heartbeat_from_json(std::string_view text) {
  Heartbeat heartbeat;
  wire::decode(wire::parse(text), "heartbeat", heartbeat);
  return heartbeat;
}

}  // namespace judge::cluster
