#pragma once

#include "judge/http/transport/message.hpp"
#include "judge/model/submission.hpp"

namespace judge::http {

struct Form {
  Fields fields;
  Files files;  ///< Under the names that the sender gave them.

  [[nodiscard]] std::string field(const std::string& name) const {
    const auto found = fields.find(name);
    return found == fields.end() ? "" : found->second;
  }
};

bool is_multipart(const Request& request);

/// Reads a multipart/form-data body (RFC 7578). Throws an InputError.
Form parse_multipart(const Request& request);

}  // namespace judge::http
