#pragma once

#include "judge/http/api.hpp"
#include "judge/web/visit.hpp"

namespace judge::web {

PageRoutes page_routes();

/// The pages, in front of the API. It finds the page and who is asking, checks forms, and turns failures into pages.
/// Only pages take the cookie, and only the API takes keys.
class Website final : public http::Handler {
 public:
  Website(http::Daemon& daemon, const Log& log);

  http::Clearance clear(const http::Request& head) override;
  Response handle(http::Request request) override;

 private:
  [[nodiscard]] const PageRoute* route_for(const http::Request& request) const;
  [[nodiscard]] bool is_for_api(const http::Request& request) const;
  Visit visit_of(http::Request request);
  Response answer(Visit& visit);
  Response completed(const Visit& visit, Response response);

  http::Daemon& daemon_;
  Log log_;
  http::Api api_;
  Templates templates_;
  Uploads uploads_;
  Notices notices_;
  PageRoutes routes_ = page_routes();
};

}  // namespace judge::web
