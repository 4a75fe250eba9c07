#pragma once

#include "judge/http/transport/client.hpp"
#include "tests/end_to_end/harness.hpp"

namespace judge::test {

struct Reply : http::Response {
  [[nodiscard]] Json json() const;
};

/// Makes a request from "POST /path?query".
http::Request request_of(const std::string& line, const std::string& key, std::string body = "");
std::string submission_body(const std::string& problem, const std::string& source, const std::string& filename = "a.c");

/// `judge serve` on a free port of the loopback, with the site's working folder as its folder of problems.
class Served {
 public:
  /// `wrapper` is a command that runs the judge's own, which follows it.
  explicit Served(const Site& site, Strings options = {}, Strings wrapper = {});

  /// On the same port, after killing it if it still runs.
  void restart();
  Process& process() { return *process_; }

  [[nodiscard]] Reply send(const http::Request& request) const;
  [[nodiscard]] Reply ask(const std::string& line, const std::string& key, std::string body = "") const;
  /// Makes an account, and returns its key.
  [[nodiscard]] std::string add_student(const std::string& name) const;
  /// The environment of a command that uses this daemon.
  [[nodiscard]] Launch as(const std::string& key) const {
    return {.environment = {{"JUDGE_SERVER", url}, {"JUDGE_KEY", key}}};
  }

  std::string url = "127.0.0.1:0";
  std::string staff;  ///< The key that it printed.

 private:
  const Site& site_;
  Strings options_, wrapper_;
  std::unique_ptr<Process> process_;
};

}  // namespace judge::test
