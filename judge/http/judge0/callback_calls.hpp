#pragma once

#include <stop_token>
#include <string>

namespace judge::http {

/// How the daemon makes a callback. It follows no redirect. Throws if no answer comes in time.
void put_callback(const std::string& url, const std::string& json, const std::stop_token& stop);

}  // namespace judge::http
