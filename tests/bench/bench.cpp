#include "tests/bench/bench.hpp"

#include <iostream>

namespace judge::test {
namespace {

std::map<std::string, void (*)()>& benchmarks() {
  static std::map<std::string, void (*)()> all;
  return all;
}

void report(const std::string& what, double value, const std::string& target, bool met, const std::string& detail) {
  std::cout << fmt::format("  {:<50} {:>7.2f}  {:<8} {:<7} {}\n", what, value, target, met ? "met" : "MISSED", detail)
            << std::flush;
}

}  // namespace

Benchmark::Benchmark(const std::string& name, void (*run)()) noexcept { benchmarks()[name] = run; }

double seconds_of(const std::function<void()>& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>{std::chrono::steady_clock::now() - start}.count();
}

double median_of(int rounds, const std::function<double()>& measure) {
  std::vector<double> values(static_cast<size_t>(rounds));
  std::ranges::generate(values, measure);
  std::ranges::sort(values);
  return values[values.size() / 2];
}

void report_at_most(const std::string& what, double value, double target, const std::string& detail) {
  report(what, value, fmt::format("<= {:.3g}", target), value <= target, detail);
}

void report_at_least(const std::string& what, double value, double target, const std::string& detail) {
  report(what, value, fmt::format(">= {:.3g}", target), value >= target, detail);
}

void require(bool condition, const std::string& otherwise) {
  if (!condition) throw std::runtime_error{otherwise};
}

double megabytes_of(pid_t pid, const std::string& field) {
  const std::string status = read_stream(Fd::open(fmt::format("/proc/{}/status", pid), O_RDONLY).get(), kMiB);
  const size_t at = status.find(field + ":");
  return at == std::string::npos ? 0 : std::stod(status.substr(at + field.size() + 1)) / 1024;
}

}  // namespace judge::test

int main(int argc, char** argv) try {
  const judge::Strings wanted(argv + 1, argv + argc);
  judge::Strings known;
  for (const auto& [name, run] : judge::test::benchmarks()) known.push_back(name);
  for (const std::string& name : wanted.empty() ? known : wanted) {
    judge::test::require(judge::contains(known, name), "no such benchmark; " + judge::suggest(name, known));
    std::cout << name << '\n' << std::flush;
    judge::test::benchmarks()[name]();
  }
} catch (const std::exception& error) {
  std::cerr << "bench: " << error.what() << '\n';
  return 1;
}
