#include "tests/judge/inputs/families.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <numeric>
#include <set>
#include <sstream>

namespace judge::test {
namespace {

using Ints = std::vector<int>;

std::string row(const Ints& numbers) { return fmt::format("{}\n", fmt::join(numbers, " ")); }

/// Fails the stream if it is out of range.
int read_int(std::istream& in, int least, int most) {
  int number = least;
  in >> number;
  if (number >= least && number <= most) return number;
  in.setstate(std::ios::failbit);
  return least;
}

Ints read_ints(std::istream& in, int count, int least, int most) {
  Ints numbers(static_cast<size_t>(count));
  for (int& number : numbers) number = read_int(in, least, most);
  return numbers;
}

bool are_distinct(const Ints& numbers) {
  return std::set<int>{numbers.begin(), numbers.end()}.size() == numbers.size();
}

/// Simple and connected.
std::string graph_rows(TestMaker& make, int nodes, int more_edges) {
  const Ints names = make.shuffled(nodes);
  std::set<std::pair<int, int>> edges;
  Strings rows;
  const auto add = [&](int a, int b) {
    if (a == b || !edges.insert(std::minmax(a, b)).second) return;
    rows.insert(rows.begin() + make.between(0, static_cast<int>(rows.size())),
                make.between(0, 1) ? row({a, b}) : row({b, a}));
  };
  for (int i = 1; i < nodes; ++i)
    add(names[static_cast<size_t>(i)], names[static_cast<size_t>(make.between(0, i - 1))]);
  for (int i = 0; i < more_edges; ++i) add(make.between(1, nodes), make.between(1, nodes));
  return join(rows, "");
}

bool is_simple_connected_graph(std::istream& in, int nodes, int edges) {
  Ints component(static_cast<size_t>(nodes));
  std::iota(component.begin(), component.end(), 0);
  std::set<std::pair<int, int>> seen;
  for (int i = 0; i < edges; ++i) {
    const Ints ends = read_ints(in, 2, 1, nodes);
    if (ends[0] == ends[1] || !seen.insert(std::minmax(ends[0], ends[1])).second) return false;
    const int merged = component[static_cast<size_t>(ends[0] - 1)];
    const int into = component[static_cast<size_t>(ends[1] - 1)];
    std::ranges::replace(component, merged, into);
  }
  return std::ranges::count(component, component.front()) == nodes;
}

std::string counted_list(TestMaker& make, int size) { return row({size}) + row(make.numbers(size, -50, 50)); }

std::vector<Family> list_families() {
  return {{"SortedListAndPlace",
           [](TestMaker& make, int n) {
             Ints numbers = make.numbers(n, 0, 2 * n);
             std::ranges::sort(numbers);
             return row({n, make.between(1, n)}) + row(numbers);
           },
           [](std::istream& in) {
             const int n = read_int(in, 1, 1000);
             read_int(in, 1, n);
             return std::ranges::is_sorted(read_ints(in, n, 0, 2000));
           }},
          {"DistinctList",
           [](TestMaker& make, int n) {
             Ints numbers = make.shuffled(3 * n);
             numbers.resize(static_cast<size_t>(n));
             return row({n}) + row(numbers);
           },
           [](std::istream& in) { return are_distinct(read_ints(in, read_int(in, 1, 1000), 1, 3000)); }},
          {"Permutation", [](TestMaker& make, int n) { return row({n}) + row(make.shuffled(n)); },
           [](std::istream& in) {
             const int n = read_int(in, 1, 1000);
             return are_distinct(read_ints(in, n, 1, n));
           }},
          {"RangeQueries",
           [](TestMaker& make, int n) {
             const int queries = make.between(1, n + 2);
             std::string text = row({n, queries}) + row(make.numbers(n, 1, 1000000));
             for (int i = 0; i < queries; ++i) {
               const int from = make.between(1, n);
               text += row({from, make.between(from, n)});
             }
             return text;
           },
           [](std::istream& in) {
             const Ints sizes = read_ints(in, 2, 1, 1000);
             read_ints(in, sizes[0], 1, 1000000);
             for (int i = 0; i < sizes[1]; ++i) read_int(in, read_int(in, 1, sizes[0]), sizes[0]);
             return true;
           }},
          {"AnglesOfATriangle",
           [](TestMaker& make, int size) {
             const int a = make.between(1, std::min(size * 9, 178));
             const int b = make.between(1, 179 - a);
             return row({a, b, 180 - a - b});
           },
           [](std::istream& in) {
             const Ints angles = read_ints(in, 3, 1, 178);
             return angles[0] + angles[1] + angles[2] == 180;
           }}};
}

std::vector<Family> graph_families() {
  return {{"Tree", [](TestMaker& make, int size) { return row({size + 1}) + graph_rows(make, size + 1, 0); },
           [](std::istream& in) {
             const int n = read_int(in, 2, 1000);
             return is_simple_connected_graph(in, n, n - 1);
           }},
          {"TreeOfParents",
           [](TestMaker& make, int size) {
             Ints parents;
             for (int node = 2; node <= size + 1; ++node) parents.push_back(make.between(1, node - 1));
             return row({size + 1}) + row(parents);
           },
           [](std::istream& in) {
             const int n = read_int(in, 2, 1000);
             for (int node = 2; node <= n; ++node) read_int(in, 1, node - 1);
             return true;
           }},
          {"ConnectedGraphAndATrip",
           [](TestMaker& make, int size) {
             const int n = size + 1;
             const std::string edges = graph_rows(make, n, make.between(0, 2 * n));
             const Ints ends = make.shuffled(n);
             return row({n, static_cast<int>(lines_of(edges).size())}) + edges + row({ends[0], ends[1]});
           },
           [](std::istream& in) {
             const Ints sizes = read_ints(in, 2, 1, 5000);
             return is_simple_connected_graph(in, sizes[0], sizes[1]) && are_distinct(read_ints(in, 2, 1, sizes[0]));
           }}};
}

std::vector<Family> text_families() {
  return {{"WordOfAnnouncedLength", [](TestMaker& make, int n) { return row({n}) + make.word(n, "01") + "\n"; },
           [](std::istream& in) {
             const int n = read_int(in, 1, 1000);
             std::string word;
             return in >> word && std::ssize(word) == n && word.find_first_not_of("01") == std::string::npos;
           }},
          {"MazeWithOneStart",
           [](TestMaker& make, int size) {
             const int rows = make.between(1, std::min(size, 40));
             const int columns = make.between(1, std::min(size + 2, 40));
             std::string cells = make.word(rows * columns, "..#");
             cells[static_cast<size_t>(make.between(0, (rows * columns) - 1))] = 'S';
             for (int end = rows * columns; end > 0; end -= columns) cells.insert(static_cast<size_t>(end), "\n");
             return row({rows, columns}) + cells;
           },
           [](std::istream& in) {
             const Ints sizes = read_ints(in, 2, 1, 40);
             std::string cells;
             std::string line;
             for (int i = 0; i < sizes[0]; ++i, cells += line)
               if (!(in >> line) || std::ssize(line) != sizes[1]) return false;
             return std::ranges::count(cells, 'S') == 1 && cells.find_first_not_of(".#S") == std::string::npos;
           }}};
}

std::vector<Family> command_families() {
  return {{"StackCommands",
           [](TestMaker& make, int n) {
             std::string text = row({n});
             for (int i = 0, height = 0; i < n; ++i) {
               const bool pops = height > 0 && make.between(0, 1);
               height += pops ? -1 : 1;
               text += pops ? "pop\n" : "push " + row({make.between(1, 99)});
             }
             return text;
           },
           [](std::istream& in) {
             int height = 0;
             std::string command;
             for (int left = read_int(in, 1, 1000); left > 0 && height >= 0 && in >> command; --left) {
               height += command == "pop" ? -1 : 1;
               if (command != "pop") read_int(in, 1, command == "push" ? 99 : 0);
             }
             return height >= 0;
           }}};
}

std::vector<Family> families_with_cases() {
  const auto cases = [](TestMaker& make, int size, int count) {
    std::string text;
    for (int i = 0; i < count; ++i) text += counted_list(make, make.between(1, size));
    return text;
  };
  return {{"SeveralCases",
           [=](TestMaker& make, int size) {
             const int count = make.between(1, 5);
             return row({count}) + cases(make, size, count);
           },
           [](std::istream& in) {
             for (int left = read_int(in, 1, 5); left > 0; --left) read_ints(in, read_int(in, 1, 1000), -50, 50);
             return true;
           }},
          {"CasesUntilZero", [=](TestMaker& make, int size) { return cases(make, size, make.between(1, 5)) + "0\n"; },
           [](std::istream& in) {
             while (const int n = read_int(in, 0, 1000)) read_ints(in, n, -50, 50);
             return true;
           }},
          {"CasesUntilTheEnd", [=](TestMaker& make, int size) { return cases(make, size, make.between(1, 5)); },
           [](std::istream& in) {
             while (!(in >> std::ws).eof() && in) read_ints(in, read_int(in, 1, 1000), -50, 50);
             return true;
           }}};
}

}  // namespace

std::vector<int> TestMaker::numbers(int count, int least, int most) {
  Ints all(static_cast<size_t>(count));
  for (int& number : all) number = between(least, most);
  return all;
}

std::vector<int> TestMaker::shuffled(int count) {
  Ints all;
  for (int number = 1; number <= count; ++number) all.insert(all.begin() + between(0, number - 1), number);
  return all;
}

std::string TestMaker::word(int length, std::string_view letters) {
  std::string all;
  for (const int at : numbers(length, 0, static_cast<int>(letters.size()) - 1)) all += letters[static_cast<size_t>(at)];
  return all;
}

bool Family::accepts(const std::string& input) const {
  std::istringstream in{input};
  const bool keeps_promises = is_valid(in) && !in.fail();
  std::string more;
  return keeps_promises && !(in >> more);
}

Strings Family::tests(unsigned seed) const {
  TestMaker maker{seed};
  Strings all;
  for (const int size : {1, 2, 3, 3, 4, 5, 6, 8, 10, 15, 20, 50, 100, 300}) all.push_back(make(maker, size));
  std::ranges::stable_sort(all, {}, &std::string::size);
  return all;
}

const std::vector<Family>& families() {
  static const std::vector<Family> kAll = [] {
    std::vector<Family> all = list_families();
    for (const auto& more : {graph_families(), text_families(), command_families(), families_with_cases()})
      append(all, more);
    return all;
  }();
  return kAll;
}

}  // namespace judge::test
