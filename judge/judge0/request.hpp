#pragma once
// Reads a submission as Judge0 does, which takes numbers and switches as text too.

#include <boost/json/object.hpp>
#include <functional>

#include "judge/judge0/callback_hosts.hpp"
#include "judge/model/execution.hpp"

namespace judge::judge0 {

/// By field. With any, a submission is not taken.
using Complaints = std::map<std::string, Strings>;

struct Reading {
  bool base64 = false;
  /// Throws an InputError if that language cannot be used.
  std::function<ExecutionMethod(int64_t id)> method_of;
  const CallbackHosts& callback_hosts;
};

struct Requested {
  Execution execution;
  Complaints complaints;
};

Requested read_request(const boost::json::object& fields, const Reading& reading);

}  // namespace judge::judge0
