// What the sources of `Connection` share. No header includes this one.
#pragma once

#include <nats/nats.h>

#include <memory>
#include <string>

#include "judge/cluster/connection.hpp"

namespace judge::cluster {

template <class T>
using Owned = std::unique_ptr<T, void (*)(T*)>;

struct Connection::Handles {
  Owned<natsConnection> connection{nullptr, natsConnection_Destroy};
  Owned<jsCtx> jet_stream{nullptr, jsCtx_Destroy};
};

/// The error of the last call that this thread made to libnats.
inline std::string last_nats_error(natsStatus status) {
  const char* detail = nats_GetLastError(nullptr);
  std::string_view text = detail && *detail ? detail : natsStatus_GetText(status);
  // It may start with the library's own place, as in "(conn.c:123): ".
  constexpr std::string_view kEndOfPlace = "): ";
  const size_t end = text.find(kEndOfPlace);
  if (text.starts_with('(') && end != std::string_view::npos) text.remove_prefix(end + kEndOfPlace.size());
  return std::string{text};
}

}  // namespace judge::cluster
