// Each benchmark measures the judge and its yardstick in the same run, and reports their ratio against a target.
#pragma once

#include <fmt/core.h>

#include <functional>
#include <string>

#include "tests/end_to_end/served.hpp"

namespace judge::test {

/// Adds a benchmark to those that `./dev bench` knows.
struct Benchmark {
  Benchmark(const std::string& name, void (*run)()) noexcept;
};

double seconds_of(const std::function<void()>& work);
double median_of(int rounds, const std::function<double()>& measure);

/// `detail` gives the figures behind the value.
void report_at_most(const std::string& what, double value, double target, const std::string& detail);
void report_at_least(const std::string& what, double value, double target, const std::string& detail);

/// A benchmark whose work went wrong has no figure.
void require(bool condition, const std::string& otherwise);

/// A line of /proc/PID/status, such as "VmHWM", in megabytes.
double megabytes_of(pid_t pid, const std::string& field);

}  // namespace judge::test
