// What grading and exporting take when a class is very large.

#include <thread>

#include "tests/bench/bench.hpp"
#include "tests/support/made_up_class.hpp"
#include "tests/support/programs.hpp"

namespace judge::test {
namespace {

constexpr size_t kSmallTests = 30;

struct Usage {
  double seconds = 0, megabytes = 0;
};

/// The memory is the judge's own, without that of compilers and solutions.
Usage usage_of(const Site& site, const Strings& arguments, Launch launch = {}) {
  launch.wrapper = {"/bin/sh", "-c", R"(exec "$@" >printed)", "sh"};
  Usage usage;
  usage.seconds = seconds_of([&] {
    Process command = site.start(arguments, launch);
    for (; !command.has_ended(); std::this_thread::sleep_for(Millis{5}))
      usage.megabytes = std::max(usage.megabytes, megabytes_of(command.pid(), "VmHWM"));
    const Outcome outcome = command.wait();
    require(outcome.status == 0, arguments.front() + " failed: " + outcome.err);
  });
  return usage;
}

size_t count_in_file(const Path& file, std::string_view wanted) {
  const std::string text = read_file(file, kGiB);
  size_t count = 0;
  for (size_t at = text.find(wanted); at != std::string::npos; at = text.find(wanted, at + 1)) ++count;
  return count;
}

/// One of a few, so that compiling hides nothing of the judge's own work. One in fifty is wrong.
std::string cheap_solution(unsigned student) {
  return fmt::format(
      "#include <stdio.h>\n/* {} */\nint main() {{ long a, b; scanf(\"%ld %ld\", &a, &b); printf(\"%ld\\n\", a {} b); "
      "}}\n",
      student % 5, student % 50 == 0 ? '*' : '+');
}

/// Every test of every submission is run, in a new course.
Usage usage_of_grading(unsigned students, const Strings& flags) {
  Tree work;
  for (unsigned i = 0; i < students; ++i) work["class/" + made_up_id(i) + ".c"] = cheap_solution(i);
  const Site site{adding_problem("add/", kSmallTests), work};
  Strings arguments{"grade", "class", "--problem", "./add"};
  append(arguments, flags);
  const Usage usage = usage_of(site, arguments);
  if (contains(flags, "--json"))
    require(count_in_file(site / "printed", R"("memory_kb")") == students * (kSmallTests + 1), "tests are missing");
  if (contains(flags, "--out")) require(entries_of(site / "out/feedback").size() == students, "feedback is missing");
  return usage;
}

void compare_classes(const Strings& flags) {
  usage_of_grading(100, flags);  // Compiles the solutions.
  // Once before and once after, since the machine's speed drifts.
  Usage small = usage_of_grading(100, flags);
  const Usage large = usage_of_grading(10'000, flags);
  small.seconds = (small.seconds + usage_of_grading(100, flags).seconds) / 2;
  report_at_most("grade " + flags.front() + ": time for 10,000 against 100", large.seconds / small.seconds, 110,
                 fmt::format("{:.1f} s against {:.2f} s", large.seconds, small.seconds));
  report_at_most("its peak memory", large.megabytes / small.megabytes, 2,
                 fmt::format("{:.0f} MB against {:.0f} MB", large.megabytes, small.megabytes));
}

void ten_thousand_as_json() { compare_classes({"--json"}); }
void ten_thousand_as_files() { compare_classes({"--out", "out"}); }

/// Ten assignments for 5,000 students, each submission with a program of its own. Returns their names.
Strings add_made_up_term(const Site& site) {
  constexpr unsigned kStudents = 5000;
  Strings names;
  for (unsigned i = 0; i < 10; ++i) {
    names.push_back(fmt::format("hw{}", i));
    site.add(adding_problem(names.back() + "/", kSmallTests));
  }
  Course course{{.data = site.data(), .problem_dirs = {site / "."}, .judgehost = judgehost_options()}};
  for (unsigned i = 0; i < names.size(); ++i)
    add_made_up_class(course, names[i], kStudents,
                      [&](unsigned student) { return random_program((i * kStudents) + student); });
  return names;
}

double megabytes_in(const Path& file) { return static_cast<double>(fs::file_size(file)) / kMiB; }

void term_of_fifty_thousand() {
  const Site site;
  Strings arguments{"report", "--out", "out", "--json"};
  append(arguments, add_made_up_term(site));
  const auto export_term = [&](const std::string& what, const Launch& launch) {
    const Usage usage = usage_of(site, arguments, launch);
    require(count_in_file(site / "printed", R"("received_at")") == 50'000, "submissions are missing");
    report_at_most(what, usage.megabytes, 200, fmt::format("in {:.0f} s", usage.seconds));
  };
  export_term("exporting 50,000 submissions: peak memory, MB", {});

  double largest = megabytes_in(site / "out/report.html");
  const std::vector<Path> pages = entries_of(site / "out/report-pages");
  for (const Path& page : pages) largest = std::max(largest, megabytes_in(page));
  report_at_most("the report's largest file, MB", largest, 10, "of " + counted(pages.size() + 1, "file"));

  Served served{site};
  export_term("through a daemon: the command's, MB", served.as(served.staff));
  report_at_most("and the daemon's, MB", megabytes_of(served.process().pid(), "VmHWM"), 200, "");
}

const Benchmark kTenThousand{"ten-thousand", ten_thousand_as_json};
const Benchmark kTenThousandOut{"ten-thousand-out", ten_thousand_as_files};
const Benchmark kTerm{"term", term_of_fifty_thousand};

}  // namespace
}  // namespace judge::test
