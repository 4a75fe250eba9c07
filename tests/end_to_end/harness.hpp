// Runs the built executable as a user would.
//
//   const Site site{sum_problem("", "sum/"), {{"a.c", kRightSum}}};
//   EXPECT_EQ(site.json({"submit", "sum", "a.c"}).at("verdict"), "AC");
#pragma once

#include <boost/json/value.hpp>
#include <optional>

#include "tests/end_to_end/processes.hpp"
#include "tests/support/fixtures.hpp"

namespace judge::test {

using Json = boost::json::value;

/// How a command ended, and what it printed.
struct Outcome {
  std::optional<int> status;  ///< Empty if a signal ended it.
  int signal = 0;
  std::string out, err;

  /// Standard output, parsed. Throws, with all that was printed, unless that is one JSON value.
  [[nodiscard]] Json json() const;
};
std::ostream& operator<<(std::ostream& stream, const Outcome& outcome);

struct Launch {
  std::string input;
  std::map<std::string, std::string> environment;  ///< Overrides the site's variables.
  /// Puts standard output and error on one pseudo-terminal; both then count as `out`.
  bool terminal = false;
  Strings wrapper;  ///< A command that runs the judge, whose own command line follows it.
};

/// A running command, in a session of its own. The destructor kills it if it has not ended.
class Process {
 public:
  /// It gets only the variables of `launch`.
  Process(Strings argv, const Path& folder, const Launch& launch);
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  [[nodiscard]] pid_t pid() const { return pid_; }
  // What it has printed so far.
  std::string out();
  [[nodiscard]] std::string err() const;

  bool has_ended();
  /// Does nothing once it has ended.
  void signal(int number);
  /// Throws if it has not ended after ten minutes.
  Outcome wait();

 private:
  void drain_terminal();

  TempDir streams_;
  Fd terminal_;
  std::string screen_;
  pid_t pid_ = 0;
  std::optional<int> wait_status_;
};

/// A user's machine: a working folder, with a home, a temporary folder and a data folder of its own. All sites share
/// one cache, so that a program is compiled once.
class Site {
 public:
  /// Both trees go into the working folder.
  explicit Site(const Tree& files = {}, const Tree& more_files = {});

  void add(const Tree& files) const;
  /// A path in the working folder.
  Path operator/(const Path& name) const { return root_ / "work" / name; }
  [[nodiscard]] Path home() const { return root_ / "home"; }
  [[nodiscard]] Path temporary() const { return root_ / "tmp"; }
  [[nodiscard]] Path data() const { return root_ / "data"; }
  static Path cache();

  [[nodiscard]] Process start(const Strings& arguments, Launch launch = {}) const;
  Outcome run(const Strings& arguments, const Launch& launch = {}) const;
  /// Runs a command with --json, and parses what it prints.
  Json json(Strings arguments, const Launch& launch = {}) const;
  /// The message of a command that must exit with 2 and print no result; the test fails if it does otherwise.
  [[nodiscard]] std::string refusal(const Strings& arguments, const Launch& launch = {}) const;

 private:
  TempDir root_;
};

/// A string as it is, a number or null as JSON spells it.
std::string text_of(const Json& value);
/// The texts of those keys, with spaces between them.
std::string row_of(const Json& object, const Strings& keys);
/// The same for each object of an array.
Strings rows_of(const Json& array, const Strings& keys);
Strings keys_of(const Json& object);
/// The lines of a text, each with single spaces between its words and none around them.
Strings squeezed_lines(const std::string& text);

}  // namespace judge::test
