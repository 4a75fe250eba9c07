#pragma once

#include <optional>

#include "judge/http/transport/message.hpp"

namespace judge::http {

/// Fills in the path and the query. Returns false if the target is not one.
bool parse_target(std::string_view target, Request& request);
std::string target_of(const Strings& path, const Fields& query = {});

/// The fields of a query, or of a form in the same encoding.
Fields parse_fields(std::string_view text);

struct Address {
  bool secure = false;
  std::string host, port;
  std::string authority;  ///< For the Host header.
  Strings path;           ///< What a reverse proxy puts before our own paths.
};

/// An http or https URL; HOST:PORT alone is taken as http. Throws an InputError.
Address parse_address(const std::string& url);

}  // namespace judge::http
