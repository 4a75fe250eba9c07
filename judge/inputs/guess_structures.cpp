#include "judge/inputs/expression_parser.hpp"
#include "judge/inputs/guesses.hpp"

namespace judge::inputs {
namespace {

/// Things numbered from 0 or from 1.
struct Numbering {
  std::string first, last;

  [[nodiscard]] std::string range() const { return first + ".." + last; }
};

/// The whole numbers of which an input has one for each such list.
std::vector<const Variable*> numbers_beside(const Format& format, const Variable& list) {
  std::vector<const Variable*> found;
  for (const Variable& other : format.variables)
    if (other.scope != list.scope && format.encloses(other.scope, list.scope) && !other.is_word() &&
        other.domain.most_decimals == 0)
      found.push_back(&other);
  return found;
}

/// The first under which all these variables name things.
std::optional<Numbering> numbering_of(const Evidence& evidence, const std::vector<const Variable*>& lists) {
  for (const Variable* count : numbers_beside(evidence.format(), *lists.front()))
    for (const Numbering& numbering :
         {Numbering{"1", count->name}, Numbering{"0", count->name + " - 1"}, Numbering{"0", count->name}}) {
      const auto is_within = [&](const Variable* list) {
        return list->domain.most_decimals == 0 && evidence.bears_out(list->name + " >= " + numbering.first) &&
               evidence.bears_out(list->name + " <= " + numbering.last);
      };
      if (std::ranges::all_of(lists, is_within)) return numbering;
    }
  return {};
}

void guess_about_list(Evidence& evidence, const Variable& list) {
  const std::string& a = list.name;
  const std::string& size = evidence.format().scopes[list.scope].size_text;
  if (!list.is_word() && !size.empty() && !evidence.keep("permutation({}, 1..{})", a, size))
    evidence.keep("permutation({}, 0..{} - 1)", a, size);
  for (const char* order : {"increasing", "sorted", "decreasing", "sorted_down"})
    if (evidence.keep("{}({})", order, a)) break;
  if (!evidence.keep("distinct({})", a)) evidence.keep("{0} != previous({0})", a);

  // Each names its parent.
  if (const auto nodes = numbering_of(evidence, {&list}))
    evidence.keep("tree({}, {}, {})", nodes->first == "1" ? "i + 1" : "i", a, nodes->range());
  if (list.domain.least <= 0 && !list.is_word() && evidence.bears_out(a + " <= " + size) &&
      !evidence.keep("forest(i, {})", a))
    evidence.keep("forest(i - 1, {})", a);
}

void guess_paths(Evidence& evidence, const Variable& from, const std::string& edges, const Numbering& nodes) {
  Strings ends{nodes.first, nodes.last};
  for (const Variable* end : numbers_beside(evidence.format(), from))
    if (evidence.bears_out(end->name + " <= " + nodes.last) && end->name != nodes.last) ends.push_back(end->name);
  std::vector<std::pair<std::string, std::string>> trips{{ends[0], ends[1]}};
  for (size_t i = 2; i < ends.size(); ++i) trips.emplace_back(i == 2 ? ends[0] : ends[i - 1], ends[i]);
  for (const auto& [start, goal] : trips)
    if (!evidence.keep("directed_path({}, {}, {})", edges, start, goal))
      evidence.keep("path({}, {}, {})", edges, start, goal);
}

/// Two sets of points that have none in common.
void guess_about_earlier_points(Evidence& evidence, const Variable& x, const Variable& y) {
  const std::vector<Variable>& variables = evidence.format().variables;
  for (size_t id = 1; &variables[id] < &x; ++id) {
    const Variable& other_x = variables[id - 1];
    const Variable& other_y = variables[id];
    if (other_x.scope == other_y.scope)
      evidence.keep("disjoint({}, {}, {}, {})", other_x.name, other_y.name, x.name, y.name);
  }
}

void guess_about_points(Evidence& evidence, const Variable& x, const Variable& y) {
  const std::string points = x.name + ", " + y.name;
  guess_about_earlier_points(evidence, x, y);
  if (evidence.bears_out(x.name + " <= " + y.name)) {
    evidence.keep("separate_intervals({})", points);
    return;
  }
  if (evidence.keep("convex({})", points) || evidence.keep("polygon({})", points)) {
    evidence.keep("anticlockwise({})", points);
    evidence.keep("anticlockwise({}, {})", y.name, x.name);
  }
  evidence.keep("no_three_in_line({})", points);
  for (const Variable& radius : evidence.format().variables)
    if (&radius == &y + 1 && radius.domain.least > 0 && !radius.is_word())
      evidence.keep("separate_circles({}, {})", points, radius.name);
}

void guess_about_pairs(Evidence& evidence, const Variable& from, const Variable& to) {
  const std::string edges = from.name + ", " + to.name;
  const auto nodes = from.is_word() ? std::nullopt : numbering_of(evidence, {&from, &to});
  if (nodes) {
    if (!evidence.keep("tree({}, {})", edges, nodes->range()))
      evidence.keep("connected({}, {})", edges, nodes->range());
    if (!evidence.keep("strongly_connected({}, {})", edges, nodes->range()))
      evidence.keep("rooted({}, {})", edges, nodes->range());
    evidence.keep("covers({}, {})", edges, nodes->range());
    guess_paths(evidence, from, edges, *nodes);
  }
  if (nodes || (from.is_word() && to.is_word()))
    for (const char* property : {"forest", "simple", "acyclic", "bipartite"}) evidence.keep("{}({})", property, edges);
  const bool are_distinct = evidence.keep("distinct({})", edges);
  if (are_distinct && !from.is_word() && !to.is_word()) guess_about_points(evidence, from, to);
}

void guess_about_grid(Evidence& evidence, const Variable& cell) {
  constexpr size_t kSmallAlphabet = 8;
  const std::string& a = cell.name;
  const Domain& domain = cell.domain;
  Strings values{spell_number(domain.least), spell_number(domain.most), "0"};
  if (cell.is_word()) {
    if (!evidence.bears_out(fmt::format("len({0}) = previous(len({0}))", a)) || domain.most < 2) return;
    values.clear();
    for (const char letter : std::set<char>{domain.first_letters.begin(), domain.first_letters.end()})
      if (domain.first_letters.size() <= kSmallAlphabet || letter == '0') values.push_back(in_quotes({&letter, 1}));
  }
  evidence.keep("symmetric({})", a);
  evidence.keep("all_distinct({})", a);
  for (const std::string& value : values)
    for (const char* where : {"border", "only_diagonal", "diagonal", "top_left", "bottom_right"})
      evidence.keep("{}({}, {})", where, a, value);
}

/// As with taking from a stack, which must not be empty.
void guess_about_keywords(Evidence& evidence, const Variable& list) {
  constexpr size_t kMostKinds = 6;
  if (list.domain.choices.size() > kMostKinds) return;
  const auto constant = [&](const std::string& choice) { return list.is_word() ? in_quotes(choice) : choice; };
  for (const std::string& one : list.domain.choices) {
    evidence.keep("first({} = {}) = 1", list.name, constant(one));
    evidence.keep("last({} = {}) = 1", list.name, constant(one));
    if (!evidence.keep("sum({} = {}) = 1", list.name, constant(one)))
      evidence.keep("sum({} = {}) > 0", list.name, constant(one));
    for (const std::string& other : list.domain.choices)
      if (other != one) evidence.keep("never_ahead({}, {}, {})", list.name, constant(one), constant(other));
  }
}

void guess_membership(Evidence& evidence, const Variable& list) {
  for (const Variable& other : evidence.format().variables) {
    const bool is_free = other.domain.least != other.domain.most || other.is_word();
    if (&other == &list || other.is_word() != list.is_word() || !is_free) continue;
    if (evidence.keep("among({}, {})", other.name, list.name)) continue;
    if (&other < &list && other.scope != kWholeInput && evidence.bears_out("distinct(" + other.name + ")"))
      evidence.keep("disjoint({}, {})", other.name, list.name);
  }
}

void guess_essential_bounds(Evidence& evidence, VariableId id) {
  const std::vector<Variable>& variables = evidence.format().variables;
  const Variable& variable = variables[id];
  for (VariableId earlier = 0; earlier < id; ++earlier) {
    const std::string& other = variables[earlier].name;
    const bool is_count = evidence.format().is_count(earlier) || earlier == 0;
    if (variable.is_word()) {
      evidence.keep("len({}) = {}", variable.name, other);
    } else if (is_count && !evidence.format().is_count(id) && evidence.keep("{} <= {}", variable.name, other)) {
      if (variable.domain.least == 0) evidence.keep("{} < {}", variable.name, other);
      return;
    }
  }
}

}  // namespace

void guess_essentials(Evidence& evidence, bool with_order) {
  const std::vector<Variable>& variables = evidence.format().variables;
  for (VariableId id = 0; id < variables.size(); ++id) {
    const Variable& list = variables[id];
    guess_essential_bounds(evidence, id);
    for (const char mark : list.domain.letters)  // Such as the start of a maze.
      if (mark >= 'A' && mark <= 'Z') evidence.keep("sum(count({}, \"{}\")) = 1", list.name, mark);
    if (list.scope != kWholeInput && with_order) guess_about_list(evidence, list);
    if (list.scope == kWholeInput || id == 0 || variables[id - 1].scope != list.scope) continue;
    const std::string pair = variables[id - 1].name + ", " + list.name;
    if (const auto nodes = numbering_of(evidence, {&variables[id - 1], &list})) {
      if (!evidence.keep("tree({}, {})", pair, nodes->range()) && with_order)
        evidence.keep("connected({}, {})", pair, nodes->range());
      if (with_order) evidence.keep("simple({})", pair);
      evidence.keep("{} <= {}", variables[id - 1].name, list.name);
    }
  }
}

void guess_structures(Evidence& evidence) {
  const std::vector<Variable>& variables = evidence.format().variables;
  for (auto list = variables.begin(); list != variables.end(); ++list) {
    const bool is_constant = list->domain.choices.size() == 1;
    if (list->scope == kWholeInput || is_constant) continue;
    guess_about_list(evidence, *list);
    if (list != variables.begin() && (list - 1)->scope == list->scope) guess_about_pairs(evidence, *(list - 1), *list);
    guess_about_grid(evidence, *list);
    guess_about_keywords(evidence, *list);
    guess_membership(evidence, *list);
  }
}

}  // namespace judge::inputs
