#pragma once

#include <string>

namespace judge::http {

/// How the daemon makes a callback. It follows no redirect. Throws if no answer comes in time.
void put_callback(const std::string& url, const std::string& json);

}  // namespace judge::http
