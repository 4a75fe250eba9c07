#include "judge/inputs/infer.hpp"

#include <map>

#include "judge/inputs/evaluate.hpp"
#include "judge/inputs/expression_parser.hpp"
#include "judge/inputs/generate.hpp"
#include "judge/inputs/guesses.hpp"
#include "judge/inputs/input_text.hpp"
#include "judge/inputs/notation.hpp"
#include "judge/inputs/observed.hpp"
#include "judge/model/units.hpp"

namespace judge::inputs {
namespace {

constexpr const char* kAllLarge = "even its smallest test is large";

/// Guesses are tried on these, and only what is left of them on the large inputs.
Strings small_inputs(const Corpus& corpus) {
  constexpr Bytes kRoom = 256 * kKiB;
  Strings inputs;
  for (Bytes total = 0; inputs.size() < corpus.size;) {
    std::string input = corpus.read(inputs.size());
    total += input.size();
    if (total > kRoom && inputs.empty()) throw Unlearnable{kAllLarge};
    if (total > kRoom) break;
    inputs.push_back(std::move(input));
  }
  return inputs;
}

class Observations {
 public:
  explicit Observations(std::string layout)
      : text{std::move(layout)}, format_{parse_layout(text)}, observed_(format_.variables.size()) {}

  /// Throws a Misfit.
  void add(std::string_view input) {
    read_values(format_, input, [&](VariableId variable, std::string_view token) { observed_[variable].add(token); });
    for (Observed& variable : observed_) variable.end_test();
    has_odd_spacing_ = has_odd_spacing_ || has(input, "  ") || has(input, "\n ") || input.starts_with(' ');
  }

  [[nodiscard]] double bits() const {
    double sum = 0;
    for (const Observed& variable : observed_) sum += variable.bits();
    return sum;
  }

  /// With the domains, and no facts but those that belong to them.
  [[nodiscard]] Format format(Reach reach) const {
    Format format = format_;
    std::set<VariableId> keywords;
    add_keywords(format.layout, keywords);
    for (VariableId id = 0; id < observed_.size(); ++id) {
      const Variable& variable = format.variables[id];
      std::string domain = observed_[id].choices();
      if (!keywords.contains(id))
        domain = reach == Reach::LikeTests ? observed_[id].domain(format_.is_count(id)) : observed_[id].wider_domain();
      set_domain(format, id, domain);
      if (!variable.is_word() || !variable.domain.choices.empty() || reach != Reach::LikeTests) continue;
      if (has_odd_spacing_ && has(text, variable.name + "[]")) throw Unlearnable{"spaces seem to be part of the data"};
      if (const auto last = observed_[id].last_letters())
        format.facts.push_back(parse_fact(format, fmt::format("ends_in({}, {})", variable.name, in_quotes(*last))));
    }
    return format;
  }

  std::string text;

 private:
  static void add_keywords(const std::vector<Part>& parts, std::set<VariableId>& keywords) {
    for (const Part& part : parts) {
      if (!part.branches.empty()) keywords.insert(part.fields.front().variable);
      add_keywords(part.body, keywords);
    }
  }

  Format format_;
  std::vector<Observed> observed_;
  bool has_odd_spacing_ = false;
};

std::vector<Fact> facts_of(const Format& format, const Strings& inputs, const std::set<std::string>& refuted,
                           Reach reach) {
  std::vector<Values> tests;
  for (const std::string& input : inputs) tests.push_back(read_values(format, input));
  Evidence evidence{format, tests, refuted};
  if (reach != Reach::LikeTests) {
    guess_essentials(evidence, /*with_order=*/reach == Reach::WiderRanges);
    return std::move(evidence.kept);
  }
  guess_relations(evidence);
  guess_structures(evidence);
  guess_about_words(evidence);
  guess_totals(evidence);
  return std::move(evidence.kept);
}

/// Of layouts that all fit, the one that keeps like values together; then the simplest; then the one with most facts.
std::string likeliest_layout(const Strings& inputs) {
  constexpr double kNearlyAsFew = 1.05;
  std::vector<std::pair<Observations, int>> layouts;
  double fewest_bits = std::numeric_limits<double>::max();
  for (const FoundLayout& layout : layouts_of(inputs)) {
    Observations& seen = layouts.emplace_back(layout.text, layout.cost).first;
    for (const std::string& input : inputs) seen.add(input);
    fewest_bits = std::min(fewest_bits, seen.bits());
  }
  std::erase_if(layouts, [&](const auto& layout) { return layout.first.bits() > fewest_bits * kNearlyAsFew; });
  std::erase_if(layouts, [cheapest = layouts.front().second](const auto& layout) { return layout.second > cheapest; });
  if (layouts.size() == 1) return layouts.front().first.text;
  std::multimap<size_t, std::string, std::greater<>> by_facts;
  for (const auto& [seen, cost] : layouts)
    by_facts.emplace(facts_of(seen.format(Reach::LikeTests), inputs, {}, Reach::LikeTests).size(), seen.text);
  return by_facts.begin()->second;
}

/// Each input that does not fit what the small ones show joins them, for another search.
Observations observe_all(const Corpus& corpus, Strings inputs) {
  constexpr int kMostSearches = 4;
  for (int search = 0; search < kMostSearches; ++search) {
    size_t next = 0;
    try {
      Observations seen{likeliest_layout(inputs)};
      for (; next < corpus.size; ++next) seen.add(corpus.read(next));
      return seen;
    } catch (const Misfit&) {
      inputs.push_back(corpus.read(next));
    }
  }
  throw Unlearnable{"the large tests do not have the layout of the small ones"};
}

/// Adds the facts that are needed: those that one of so many inputs would break if it were made without them.
void add_needed(Format& format, const std::vector<Fact>& facts, size_t inputs) {
  constexpr size_t kFewestInputs = 5;
  constexpr int64_t kDrawsForEach = 60;
  constexpr int64_t kDrawsForFewest = 150'000;
  auto seed = static_cast<int64_t>(inputs) << 20;
  std::vector<Values> made;
  const auto make_more = [&] {
    const auto usual_draws = kDrawsForEach * static_cast<int64_t>(inputs - made.size());
    for (int64_t draws = 0;
         made.size() < inputs && draws < (made.size() < kFewestInputs ? kDrawsForFewest : usual_draws); ++seed) {
      Generated generated = generate(format, seed, 1 + (seed % 6));
      draws += generated.draws + 1;
      if (generated.values) made.push_back(std::move(*generated.values));
    }
    if (made.size() >= kFewestInputs) return;
    if (format.facts.empty()) throw Unlearnable{kAllLarge};
    throw Unlearnable{"no small input could be made in which `" + format.facts.back().text +
                      "` holds, as in all tests"};
  };
  make_more();
  for (const Fact& fact : facts) {
    if (std::erase_if(made, [&](const Values& values) { return !holds(fact, values); }) == 0) continue;
    format.facts.push_back(fact);
    make_more();
  }
}

/// What the large inputs have said of the facts that were tried on them.
struct Findings {
  std::set<std::string> confirmed, refuted;

  /// Returns whether all of the format's facts hold.
  bool confirm(const Format& format, const Corpus& corpus, size_t first_large) {
    const size_t refuted_before = refuted.size();
    std::vector<Fact> doubtful = format.facts;
    std::erase_if(doubtful, [&](const Fact& fact) { return confirmed.contains(fact.text); });
    for (size_t next = first_large; next < corpus.size && !doubtful.empty(); ++next) {
      const Values test = read_values(format, corpus.read(next));
      std::erase_if(doubtful, [&](const Fact& fact) { return !holds(fact, test) && refuted.insert(fact.text).second; });
    }
    for (const Fact& fact : doubtful) confirmed.insert(fact.text);
    return refuted.size() == refuted_before;
  }
};

/// When a large input refutes a fact, the weaker ones that followed from it may be needed, so all starts again.
void learn_facts(Format& format, const Corpus& corpus, const Strings& small, Reach reach) {
  const std::vector<Fact> given = format.facts;
  Findings findings;
  for (bool is_settled = false; !is_settled;) {
    format.facts = given;
    const std::vector<Fact> facts = facts_of(format, small, findings.refuted, reach);
    add_needed(format, facts, 200);
    if (!findings.confirm(format, corpus, small.size())) continue;
    add_needed(format, facts, 2000);
    is_settled = findings.confirm(format, corpus, small.size());
  }
}

/// Writes `x in 1..n` for `x in 1..1000` and `x <= n`, where the number says no more than the name.
std::string range_with_bound(const Format& format, const Variable& variable, Strings& facts) {
  const Domain& domain = variable.domain;
  if (variable.is_word() || !domain.choices.empty() || domain.step != 1 || domain.most_decimals > 0) return domain.text;
  for (const Variable* bound = format.variables.data(); bound != &variable; ++bound) {
    if (bound->domain.most > domain.most + 1) continue;
    for (const auto& [sign, suffix] : {std::pair{" <= ", ""}, {" < ", " - 1"}})
      if (std::erase(facts, variable.name + sign + bound->name) > 0)
        return spell_number(domain.least) + ".." + bound->name + suffix;
  }
  return domain.text;
}

}  // namespace

std::string infer_format(const Corpus& corpus, Reach reach) {
  const Strings small = small_inputs(corpus);
  const Observations seen = observe_all(corpus, small);
  Format format = seen.format(reach);
  learn_facts(format, corpus, small, reach);

  Strings facts;
  for (const Fact& fact : format.facts) facts.push_back(fact.text);
  std::string text = seen.text + "where\n";
  for (const Variable& variable : format.variables)
    text += fmt::format("  {} in {}\n", variable.name, range_with_bound(format, variable, facts));
  for (const std::string& fact : facts) text += "  " + fact + "\n";
  return text;
}

}  // namespace judge::inputs
