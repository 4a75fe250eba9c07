// Which file is the answer to which input, where no format says so. There are two kinds of names:
//
//   Standard names, in any letter case: 1.in with 1.out or 1.ans, input1.txt with output1.txt, a.in1 with a.ou1.
//   Hydro reads these, and they are enough to tell a test from whatever else lies beside it.
//
//   Loose names: the input's name with a word like "input" changed into one like "expected", or with the extension
//   .ans, .out or .a; beside the input, or in a folder whose name is changed likewise (in/1.txt with out/1.txt).
//   They also fit main.c with main.out, so they count only among files that are known to be tests.
//
// An answer with a standard name is taken before any with a loose one.
#pragma once

#include "judge/problem/problem.hpp"

namespace judge {

/// The tests directly in a folder that have standard names, in natural order.
std::vector<TestSource> standard_tests(const Path& folder);

/// The tests of a bare folder, in natural order. Loose names count only if the standard ones find no test or leave a
/// .in file without an answer, and the folder holds nothing but whole tests and documents. So they never add to the
/// tests of a folder that is complete without them, and a student's working folder is not taken for a problem.
std::vector<TestSource> tests_in_folder(const Path& folder);

/// For files that someone has named as tests. Each that is not an answer becomes a test, in the given order, with its
/// answer by either kind of name if there is one. The tests have no names yet.
std::vector<TestSource> pair_with_answers(const std::vector<Path>& files);

/// Like output2.txt or 2.ans. Among tests with answers, such a file is an answer that has lost its input.
bool has_answer_name(const Path& file);

/// Names each test after its input, without the extension. A name that is taken gets -2, -3 and so on.
void name_after_inputs(std::vector<TestSource>& tests);

/// The first .in file of the folder that is the input of none of these tests.
std::optional<Path> unpaired_input(const Path& folder, const std::vector<TestSource>& tests);

}  // namespace judge
