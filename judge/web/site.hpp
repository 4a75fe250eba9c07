#pragma once

#include "judge/http/api.hpp"
#include "judge/http/clics/clics.hpp"
#include "judge/http/judge0/judge0_api.hpp"
#include "judge/web/contests/boards.hpp"
#include "judge/web/page_call.hpp"

namespace judge::web {

PageRoutes page_routes();

/// The pages, in front of the API. It finds the page and who is asking, checks forms, and turns failures into pages.
/// Only pages take the cookie, and only the API takes keys.
class Website final : public http::Handler {
 public:
  Website(http::Daemon& daemon, const Log& log);

  http::Admission clear(const http::Request& head) override;
  Response handle(http::Request request) override;

 private:
  [[nodiscard]] const PageRoute* route_for(const http::Request& request) const;
  /// Null if it is for a page.
  http::Handler* api_for(const http::Request& request);
  PageCall page_call_of(http::Request request);
  Response answer(PageCall& call);
  Response completed(const PageCall& call, Response response);

  http::Daemon& daemon_;
  Log log_;
  http::Api api_;
  http::Clics clics_;
  http::Judge0Api judge0_;
  Templates templates_;
  Uploads uploads_;
  Notices notices_;
  Boards boards_{templates_};
  PageRoutes routes_ = page_routes();
};

}  // namespace judge::web
