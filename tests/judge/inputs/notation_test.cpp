#include "judge/inputs/notation.hpp"

#include <gmock/gmock.h>

#include "judge/inputs/input_text.hpp"
#include "judge/model/errors.hpp"

namespace judge::inputs {
namespace {

std::string complaint_about_format(const std::string& notation) try {
  parse_format(notation);
  return "";
} catch (const InputError& error) {
  return error.what();
}

TEST(Notation, AMistakeIsNamedWithItsLineAndARemedy) {
  const std::vector<std::pair<const char*, const char*>> mistakes{
      {"", "it has no layout"},
      {"n\na[m]", "in `a[m]`, `m` is not in the layout above; choose from n"},
      {"n n", "`n` names another value already"},
      {"n\nrepeat n\nx", "in `repeat n`, nothing is repeated"},
      {"n\nrepeat n\n    x\n  y", "`y` is not indented like a line above it"},
      {"repeat until 0\n  x", "like `until \"0 0\"`"},
      {"n\na[n]\nb[a]", "`a` is not one number here"},
      {"op, then\n  A: x", "`then` belongs in a repeat"},
      {"n", "`n` has no range; add a line like `n in 1..100`"},
      {"n\nwhere\nn in 9..1", "the range is empty"},
      {"n\nwhere\nn in 1-9", "write numbers like `1..100`"},
      {"n\nwhere\nn in 0.5..1", "say how many decimals"},
      {"n\nwhere\nn in 1..10^30", "is no number within 64 bits"},
      {"n\nwhere\nn in 1..9\nn in 1..5", "`n` has a range already"},
      {"n\na[n]\nwhere\nn in [a-z]\na in 1..2", "`n` gives a size, so it must be a number"},
      {"n\nwhere\nn in 1..9\nn + 1", "it claims nothing"},
      {"n\nwhere\nn in 1..9\n1 < n < 9", "give each a line of its own"},
      {"n\nwhere\nn in 1..9\nprim(n)", "did you mean `prime`?"},
      {"n\nwhere\nn in 1..9\nsorted(n)", "`sorted` takes one list"},
      {"n\nwhere\nn in 1..9\nsum(n) = 1", "`sum` does not go with these lists and values"},
      {"s\nwhere\ns in [ab]\ns < 3", "`len` gives its length"},
      {"n\na[n]\nb[n + 1]\nwhere\nn in 1..9\na in 1..9\nb in 1..9\na < b", "lists that do not go side by side"},
      {"n\na[n]\nwhere\nn in 1..9\na in 1..9\na < sum(a)", "a whole list with each member"},
      {"repeat 2\n  op, then\n    A: x\nwhere\nop in {A, B}\nx in 1..2", "write `op in {A}`"}};
  for (const auto& [notation, complaint] : mistakes)
    EXPECT_THAT(complaint_about_format(notation), testing::HasSubstr(complaint)) << notation;
}

struct Fitting {
  std::string notation;
  Strings fitting, not_fitting;
};

void expect_fits(const Fitting& example) {
  const Format format = parse_format(example.notation);
  for (const std::string& input : example.fitting)
    EXPECT_EQ(misfit_of(format, input), std::nullopt) << example.notation << "\non\n" << input;
  for (const std::string& input : example.not_fitting)
    EXPECT_NE(misfit_of(format, input), std::nullopt) << example.notation << "\non\n" << input;
}

TEST(Notation, LayoutsAndRangesTakeJustTheirInputs) {
  const std::vector<Fitting> examples{
      {"n\na[n - 1]\nwhere\nn in 1..10^9\na in -1..n",
       {"1\n\n", "1\n", "3\r\n-1  3\r\n\r\n"},
       {"3\n1\n", "3\n1 4\n", "2\n1\n1\n", "2\n01\n", "2\nx\n", "999999999\n1\n", ""}},
      {"repeat until \"0 0\"\n  a b\nwhere\na in 0..9\nb in 0..9", {"0 0\n", "0 1\n0 0\n"}, {"0 1\n", "0 0\n1 1\n"}},
      {"repeat until end\n  a[] z\n  blank\nwhere\na in 1..9\nz in {0}", {"", "1 2 0\n\n0\n"}, {"1 2\n", "0\n0\n"}},
      {"n\nrepeat n\n  a[i]\nwhere\nn in 1..9\na in 2..8 by 3", {"2\n2\n5 8\n"}, {"2\n2\n5\n", "1\n3\n"}},
      {"n m  # sizes\nrepeat m:\n  a[n], 2 to a line\nwhere:\n# a comment\n1 <= n, m <= 1e1\na[i] in 1..2**3",
       {"3 1\n1 2\n8\n"},
       {"3 1\n1 2 8\n", "1 1\n9\n", "11 0\n"}},
      {"repeat 2\n  op, then\n    #: x\n    +:\nwhere\nop in {#, +}\nx in [#.]", {"# #\n+\n"}, {"#\n+\n"}},
      {"x\nwhere\nx in -0.5..1 with 1..2 decimals", {"-0.5\n", "1.00\n"}, {"1\n", "0.125\n", "1.01\n", "1e-1\n"}},
      {"s\nwhere\ns in [A-C][a\\-\\]]{0,2}", {"A\n", "C-]\n"}, {"a\n", "Ab\n", "Aaaa\n"}},
      {"repeat 2\n  op, then\n    ADD: x\n    POP:\nwhere\nop in {ADD, POP}\nx in 1..9\nnever_ahead(op, \"POP\", "
       "\"ADD\")",
       {"ADD 1\nPOP\n"},
       {"POP\nADD 1\n", "ADD\nPOP\n", "ADD 1\nPOP 1\n", "ADD 1\nTOP\n"}}};
  for (const Fitting& example : examples) expect_fits(example);
}

TEST(Notation, EachPropertyMeansWhatTheManualSays) {
  const std::string number = "x\nwhere\nx in 0..10^18\n";
  const std::string word = "s\nwhere\ns in [a-c()\\][]{1,9}\n";
  const std::string list = "a[]\nwhere\na in 0..9\n";
  const std::string lists = "a[]\nb[]\nwhere\na in 0..9\nb in 0..9\n";
  const std::string pairs = "repeat until end\n  x y\nwhere\nx in 0..9\ny in 0..9\n";
  const std::string grid = "repeat until end\n  g[]\nwhere\ng in 0..9\n";
  const std::vector<Fitting> examples{
      {number + "prime(x)", {"2", "1000000007", "999999999999999989"}, {"1", "561", "3215031751"}},
      {number + "power_of_two(x)", {"1", "1024"}, {"0", "12"}},
      {number + "gcd(x, 12) + factorial(3) * 2 ^ 2 = 28", {"8"}, {"6"}},
      {word + "balanced(s)", {"([a])()"}, {"([)]", "(", ")("}},
      {word + "count(s, \"ab\") = 2", {"cab"}, {"aab"}},
      {word + "ends_in(s, \"ab\")", {"cb"}, {"bc"}},
      {word + "lacks(s, \"aa\")", {"aba"}, {"baa"}},
      {word + "distinct_letters(s)", {"cab"}, {"aba"}},
      {word + "sorted_letters(s)", {"aab"}, {"aba"}},
      {"s[]\nwhere\ns in [a-z]{1,9}\nincreasing(s)", {"a ab b"}, {"b ab", "a a"}},
      {"s\nwhere\ns in [0-9\\-]{1,30}\nnumeral(s)", {"0", "-123456789012345678901234"}, {"01", "-0", "1-"}},
      {"s\nwhere\ns in [IVXLCDM]{1,15}\nroman(s)", {"MCMXCIV"}, {"IC", "IIII"}},
      {"s w\nwhere\ns, w in [a-c]{1,9}\nsubstring(s, w)", {"ab cab"}, {"ab acb"}},
      {"s w\nwhere\ns, w in [a-c]{1,9}\nsubsequence(s, w)", {"ab acb"}, {"ab bca"}},
      {"s w\nwhere\ns, w in [a-c]{1,9}\nletters_from(s, w)", {"ab bca"}, {"aab bca"}},
      {"y m d\nwhere\ny, m, d in 1..9999\ndate(y, m, d)", {"2000 2 29"}, {"1900 2 29", "2001 13 1", "2001 1 257"}},
      {list + "most_times(a) = 2\nloners(a) = 1", {"1 2 1 3 3"}, {"1 1 1 2", "1 1 2 3"}},
      {list + "pairs_adding_to(a, 4) = 1", {"2 2 1", "1 2 3"}, {"2 1", "1 3 3"}},
      {list + "rotated(a)", {"3 4 1 2", "1 2"}, {"1 3 2"}},
      {list + "peaked(a)", {"1 3 2", "2 1"}, {"2 1 2"}},
      {list + "max(a - previous(a)) <= 2", {"1 3 1", "7"}, {"1 2 5"}},
      {list + "sorted(a)", {"1 1 2"}, {"1 2 1"}},
      {list + "decreasing(a)", {"3 1"}, {"3 3"}},
      {list + "sorted_down(a)", {"3 3 1"}, {"1 3"}},
      {list + "a <= i", {"1 2 1"}, {"1 3"}},
      {list + "first(a) + last(a) + min(a) + max(a) + size(a) = sum(a)", {"2 9 4 2 1 2"}, {"1"}},
      {list + "permutation(a, 1..3)", {"3 1 2"}, {"3 1", "1 1 2", "0 1 2"}},
      {list + "single_max(a)", {"1 1 2"}, {"2 1 2"}},
      {list + "single_min(a)", {"2 1 2"}, {"1 1 2"}},
      {list + "single_mode(a)", {"2 1 2"}, {"1 2"}},
      {list + "tree(i + 1, a, 1..size(a) + 1)", {"1 1 3", "3 1"}, {"3 2"}},
      {lists + "among(a, b)", {"1 1\n2 1"}, {"1 3\n2 1"}},
      {lists + "disjoint(a, b)", {"1\n2 3"}, {"1\n2 1"}},
      {pairs + "distinct(x, y)", {"1 2\n2 1"}, {"1 2\n1 2"}},
      {pairs + "disjoint(x, y, y, x)", {"1 2\n2 3"}, {"1 2\n2 1"}},
      {pairs + "simple(x, y)", {"1 2\n2 3"}, {"1 2\n2 1", "1 1"}},
      {pairs + "forest(x, y)", {"1 2\n3 4"}, {"1 2\n2 3\n1 3"}},
      {pairs + "acyclic(x, y)", {"1 2\n2 3\n1 3"}, {"1 2\n2 3\n3 1"}},
      {pairs + "bipartite(x, y)", {"1 2\n2 3\n3 4\n4 1"}, {"1 2\n2 3\n3 1"}},
      {pairs + "tree(x, y, 1..3)", {"3 1\n2 1"}, {"1 2", "1 2\n2 1", "1 2\n2 4"}},
      {pairs + "connected(x, y, 1..3)", {"1 2\n3 2\n1 3"}, {"1 2\n3 3"}},
      {pairs + "covers(x, y, 1..3)", {"1 2\n3 3"}, {"1 3"}},
      {pairs + "rooted(x, y, 1..3)", {"1 2\n2 3"}, {"1 2\n3 2"}},
      {pairs + "strongly_connected(x, y, 1..2)", {"1 2\n2 1"}, {"1 2"}},
      {pairs + "path(x, y, 1, 3)", {"1 2\n3 2"}, {"1 2\n3 4"}},
      {pairs + "directed_path(x, y, 1, 3)", {"1 2\n2 3"}, {"1 2\n3 2"}},
      {pairs + "no_three_in_line(x, y)", {"0 0\n1 1\n2 3"}, {"0 0\n2 2\n5 0\n1 1"}},
      {pairs + "convex(x, y)", {"0 0\n2 0\n2 2\n0 2"}, {"0 0\n4 0\n1 1\n0 4"}},
      {pairs + "polygon(x, y)", {"0 0\n4 0\n1 1\n0 4"}, {"0 0\n2 2\n2 0\n0 2"}},
      {pairs + "anticlockwise(x, y)", {"0 0\n1 0\n0 1"}, {"0 0\n0 1\n1 0"}},
      {pairs + "separate_intervals(x, y)", {"5 6\n1 4"}, {"4 6\n1 4"}},
      {pairs + "separate_circles(x, y, y)", {"0 1\n3 1"}, {"0 1\n2 1"}},
      {grid + "symmetric(g)", {"1 2\n2 3"}, {"1 2\n3 1", "1 2"}},
      {grid + "all_distinct(g)", {"1 2\n3 4"}, {"1 2\n3 1"}},
      {grid + "diagonal(g, 0)", {"0 0\n1 0"}, {"0 0\n0 1"}},
      {grid + "only_diagonal(g, 0)", {"0 2\n1 0"}, {"0 0\n1 0"}},
      {grid + "top_left(g, 1)\nbottom_right(g, 2)", {"1 0\n0 2"}, {"0 1\n0 2", "1 0\n2 0"}},
      {"repeat 3\n  s\nwhere\ns in [.#]{3}\nborder(s, \"#\")", {"###\n#.#\n###"}, {"###\n#..\n###"}}};
  for (const Fitting& example : examples) expect_fits(example);
}

}  // namespace
}  // namespace judge::inputs
