#include "tests/end_to_end/served.hpp"

#include <boost/json/parse.hpp>

#include "judge/wire/json.hpp"

namespace judge::test {

Json Reply::json() const { return boost::json::parse(body); }

http::Request request_of(const std::string& line, const std::string& key, std::string body) {
  http::Request request{.method = words_of(line).at(0), .body = std::move(body)};
  http::parse_target(words_of(line).at(1), request);
  if (!key.empty()) request.headers["authorization"] = "Bearer " + key;
  return request;
}

std::string submission_body(const std::string& problem, const std::string& source, const std::string& filename) {
  return to_json(Tree{{"problem", problem}, {"filename", filename}, {"source", source}});
}

Served::Served(const Site& site, Strings options, Strings wrapper)
    : site_{site}, options_{std::move(options)}, wrapper_{std::move(wrapper)} {
  restart();
}

void Served::restart() {
  process_.reset();
  Strings arguments{"serve", "--json", "--listen", url, "--problems", "."};
  append(arguments, options_);
  // NOLINTNEXTLINE(modernize-make-unique): a process cannot be moved
  process_.reset(new Process{site_.start(arguments, {.wrapper = wrapper_})});
  if (!eventually([&] { return has(process_->out(), "\n") || process_->has_ended(); }) || process_->has_ended())
    throw std::runtime_error{"the daemon did not start: " + process_->err()};
  Tree facts = from_json<Tree>(process_->out());
  url = facts["url"];
  if (facts.contains("key")) staff = facts["key"];
}

Reply Served::send(const http::Request& request) const {
  return {http::Client{http::parse_address(url)}.send(request)};
}

Reply Served::ask(const std::string& line, const std::string& key, std::string body) const {
  return send(request_of(line, key, std::move(body)));
}

std::string Served::add_student(const std::string& name) const {
  return text_of(site_.json({"user", "add", name}).at("key"));
}

}  // namespace judge::test
