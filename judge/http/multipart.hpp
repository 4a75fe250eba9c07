#pragma once

#include "judge/http/transport/message.hpp"
#include "judge/model/submission.hpp"

namespace judge::http {

struct Form {
  Fields fields;
  Files files;          ///< Under the names that the sender gave them.
  Strings file_fields;  ///< The field that each of them came in.

  [[nodiscard]] std::string field(const std::string& name) const {
    const auto found = fields.find(name);
    return found == fields.end() ? "" : found->second;
  }
  [[nodiscard]] const File* file(const std::string& field) const {
    const auto found = std::ranges::find(file_fields, field);
    return found == file_fields.end() ? nullptr : &files.at(static_cast<size_t>(found - file_fields.begin()));
  }
};

bool is_multipart(const Request& request);

/// Reads a multipart/form-data body (RFC 7578). Throws an InputError.
Form parse_multipart(const Request& request);

}  // namespace judge::http
