#pragma once
// Judge0's API, under /judge0. docs/judge0.md says where it differs.

#include <boost/json/object.hpp>

#include "judge/http/route.hpp"
#include "judge/http/transport/server.hpp"
#include "judge/service/judge0/desk.hpp"

namespace judge::http {

struct Judge0Call {
  judge0::Desk& desk;
  Viewer viewer;
  Request request;
  Strings captured;
  /// Those of the query and of the body together, as in Rails.
  boost::json::object parameters;

  /// Empty unless it is there, as text.
  [[nodiscard]] std::string parameter(std::string_view name) const;
  [[nodiscard]] bool is_true(std::string_view name) const { return parameter(name) == "true"; }
};

struct Judge0Route {
  std::string method, path;  ///< Without the prefix.
  Response (*answer)(Judge0Call&) = nullptr;
};
using Judge0Routes = std::vector<Judge0Route>;

Judge0Routes judge0_submission_routes();
Judge0Routes judge0_information_routes();

Response judge0_response(const boost::json::value& body, unsigned status = 200);
/// `{"error": ...}`
Response judge0_error(unsigned status, const std::string& message);

/// Every route needs a key, in `X-Auth-Token`.
class Judge0Api final : public Handler {
 public:
  static constexpr const char* kPrefix = "judge0";

  Judge0Api(Daemon& daemon, Log log);
  Admission clear(const Request& head) override;
  Response handle(Request request) override;

 private:
  /// Throws an InputError.
  [[nodiscard]] Viewer identify(const Request& request) const;
  Response answer(const Viewer& viewer, Request request);
  Response refusal_of(const std::exception& error);
  Response completed(const Viewer& viewer, Response response);

  Daemon& daemon_;
  Log log_;
  Judge0Routes routes_;
};

}  // namespace judge::http
