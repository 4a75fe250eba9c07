// Functions of two lists that hold the ends of a graph's edges.
#include <array>
#include <boost/pending/disjoint_sets.hpp>

#include "judge/inputs/functions.hpp"

namespace judge::inputs {
namespace {

using Edge = std::pair<size_t, size_t>;

/// Its nodes are the ends of the edges and the call's numbers, counted from 0 in their order.
class Graph {
 public:
  explicit Graph(const Arguments& call) {
    for (const Numbers& names : {call.numbers, call.lists[0], call.lists[1]})
      for (const Number name : names) names_.push_back(std::llround(name));
    std::ranges::sort(names_);
    names_.erase(std::ranges::unique(names_).begin(), names_.end());
    for (size_t i = 0; i < call.lists[0].size(); ++i)
      edges.emplace_back(node(call.lists[0][i]), node(call.lists[1][i]));
  }

  [[nodiscard]] size_t nodes() const { return names_.size(); }
  [[nodiscard]] size_t node(Number name) const {
    return static_cast<size_t>(std::ranges::lower_bound(names_, std::llround(name)) - names_.begin());
  }
  [[nodiscard]] bool lies_within(Number from, Number to) const {
    return names_.front() == std::llround(from) && names_.back() == std::llround(to);
  }
  [[nodiscard]] bool has_all_of(Number from, Number to) const {
    return lies_within(from, to) && static_cast<Number>(nodes()) == to - from + 1;
  }

  void add_reverse_edges() {
    for (const auto& [from, to] : std::vector{edges}) edges.emplace_back(to, from);
  }

  [[nodiscard]] std::vector<std::vector<size_t>> successors() const {
    std::vector<std::vector<size_t>> next(nodes());
    for (const auto& [from, to] : edges) next[from].push_back(to);
    return next;
  }

  [[nodiscard]] std::vector<bool> reached_from(size_t start) const {
    const auto next = successors();
    std::vector<bool> reached(nodes());
    for (std::vector<size_t> waiting{start}; !waiting.empty();) {
      const size_t at = waiting.back();
      waiting.pop_back();
      if (!reached[at]) append(waiting, next[at]);
      reached[at] = true;
    }
    return reached;
  }

  [[nodiscard]] bool first_node_reaches_all() const { return !contains(reached_from(0), false); }

  std::vector<Edge> edges;

 private:
  std::vector<int64_t> names_;
};

using Components = boost::disjoint_sets_with_storage<>;

Number simple(const Arguments& call) {
  Graph graph{call};
  graph.add_reverse_edges();  // So a loop is there twice as well.
  std::ranges::sort(graph.edges);
  return std::ranges::adjacent_find(graph.edges) == graph.edges.end();
}

/// How many edges join two parts that no earlier edges have joined.
size_t joining_edges(const Graph& graph) {
  Components components{graph.nodes()};
  size_t joining = 0;
  for (const auto& [from, to] : graph.edges) {
    if (components.find_set(from) == components.find_set(to)) continue;
    components.union_set(from, to);
    ++joining;
  }
  return joining;
}

bool has_no_cycle(const Graph& graph) { return joining_edges(graph) == graph.edges.size(); }

Number forest(const Arguments& call) { return has_no_cycle(Graph{call}); }

Number bipartite(const Arguments& call) {
  const Graph graph{call};
  const size_t other_side = graph.nodes();
  Components components{2 * graph.nodes()};
  for (const auto& [from, to] : graph.edges) {
    components.union_set(from, to + other_side);
    components.union_set(from + other_side, to);
    if (components.find_set(from) == components.find_set(to)) return 0;
  }
  return 1;
}

Number acyclic(const Arguments& call) {
  const Graph graph{call};
  const auto next = graph.successors();
  std::vector<size_t> incoming(graph.nodes());
  for (const auto& [from, to] : graph.edges) ++incoming[to];
  std::vector<size_t> order;
  for (size_t node = 0; node < graph.nodes(); ++node)
    if (incoming[node] == 0) order.push_back(node);
  for (size_t done = 0; done < order.size(); ++done)
    for (const size_t to : next[order[done]])
      if (--incoming[to] == 0) order.push_back(to);
  return order.size() == graph.nodes();
}

Number covers(const Arguments& call) {
  if (call.lists[0].empty()) return 0;
  return Graph{{.lists = call.lists}}.has_all_of(call.numbers[0], call.numbers[1]);
}

/// While the edges are being made: whether those to come could still join all.
Number connected(const Arguments& call) {
  const Graph graph{call};
  const auto to_come = static_cast<Number>(call.length - graph.edges.size());
  return graph.lies_within(call.numbers[0], call.numbers[1]) &&
         static_cast<Number>(joining_edges(graph)) + to_come >= call.numbers[1] - call.numbers[0];
}

Number tree(const Arguments& call) {
  const Graph graph{call};
  const bool has_all_edges = static_cast<Number>(graph.edges.size()) == call.numbers[1] - call.numbers[0];
  return graph.lies_within(call.numbers[0], call.numbers[1]) && has_no_cycle(graph) &&
         (has_all_edges || !call.is_whole);
}

Number rooted(const Arguments& call) {
  const Graph graph{call};
  return graph.has_all_of(call.numbers[0], call.numbers[1]) && graph.first_node_reaches_all();
}

Number strongly_connected(const Arguments& call) {
  return rooted(call) == 1 && rooted({.numbers = call.numbers, .lists = {call.lists[1], call.lists[0]}}) == 1;
}

bool joins_its_numbers(const Graph& graph, const Arguments& call) {
  return graph.reached_from(graph.node(call.numbers[0]))[graph.node(call.numbers[1])];
}

Number directed_path(const Arguments& call) { return joins_its_numbers(Graph{call}, call); }

Number path(const Arguments& call) {
  Graph graph{call};
  graph.add_reverse_edges();
  return joins_its_numbers(graph, call);
}

}  // namespace

std::span<const Function> graph_functions() {
  constexpr bool kEarly = true;
  static constexpr std::array kAll{Function{"simple", "ll", simple, kEarly},
                                   Function{"forest", "ll", forest, kEarly},
                                   Function{"bipartite", "ll", bipartite, kEarly},
                                   Function{"acyclic", "ll", acyclic, kEarly},
                                   Function{"covers", "llnn", covers},
                                   Function{"connected", "llnn", connected, kEarly},
                                   Function{"tree", "llnn", tree, kEarly},
                                   Function{"rooted", "llnn", rooted},
                                   Function{"strongly_connected", "llnn", strongly_connected},
                                   Function{"path", "llnn", path},
                                   Function{"directed_path", "llnn", directed_path}};
  return kAll;
}

}  // namespace judge::inputs
