#pragma once

#include "judge/http/shared_answer.hpp"
#include "judge/http/transport/message.hpp"
#include "judge/model/query.hpp"
#include "judge/service/course.hpp"
#include "judge/service/judge0/desk.hpp"
#include "judge/service/rate.hpp"
#include "judge/service/rights.hpp"

namespace judge::http {

inline constexpr Bytes kMaxBatchBody = 256 * kMiB;

/// What all requests share.
struct Daemon {
  Course& course;
  judge0::Desk* judge0 = nullptr;  ///< If it offers Judge0's API.

  Rate requests{1200, "requests"};
  SharedAnswer health, metrics;
  std::mutex mutex;
  std::map<unsigned, uint64_t> responses;  ///< How many, by status.

  void count(const Response& response) {
    const std::scoped_lock lock{mutex};
    ++responses[response.status];
  }
};

struct Call {
  Daemon& daemon;
  Course& course;
  Viewer viewer;
  Request request;
  Strings captured;  ///< The segments that stand where the route's path has `{names}`.
  /// Who the viewer is by now, for an answer that takes long. Throws an InputError if their key or session has ended.
  std::function<Viewer()> identify;
  Strings framers;  ///< The origins that may show the answer in a frame.

  /// The first of them as an id. Throws an InputError.
  [[nodiscard]] int64_t number() const;
  /// From fields such as `user` and `since`, with times in the course's zone. Throws an InputError.
  [[nodiscard]] Filter filter(const Fields& fields) const;
  /// Since the request arrived.
  [[nodiscard]] Millis waited() const { return now() - request.arrived; }
};

Sender sender_of(const Viewer& viewer);

struct Route {
  std::string method, path;
  Action action;  ///< Whoever has no right to it at all is turned away before the use case is asked.
  Response (*answer)(Call&) = nullptr;
  Bytes large_body = 0;  ///< If it takes more than the usual limit.
};
using Routes = std::vector<Route>;

/// The segments that stand where `path` has `{names}`, if the others are the same.
std::optional<Strings> match(const std::string& path, const Strings& segments);

// Each is in routes/, in the file of its subject.
Routes submission_routes();
Routes review_routes();
Routes people_routes();
Routes problem_routes();
Routes statement_routes();
Routes class_routes();
Routes queue_routes();
Routes assignment_routes();
Routes course_routes();
Routes lti_routes();
Routes contest_routes();
Routes status_routes();

/// Removes a field and returns whether it was there and not `false` or `0`.
bool take_switch(Fields& fields, const std::string& name);

}  // namespace judge::http
