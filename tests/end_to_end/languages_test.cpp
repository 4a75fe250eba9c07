// Each secondary language with its real tools, on programs as people write them.
#include "tests/end_to_end/common.hpp"

namespace judge::test {
namespace {

struct LanguageCase {
  std::string id;
  Tree project;  ///< A right solution to `sum`, with what else its folder may have.
  File broken;   ///< It has a syntax error in its second line.
};
void PrintTo(const LanguageCase& own, std::ostream* stream) { *stream << own.id; }

std::vector<LanguageCase> language_cases() {
  return {{"csharp",
           {{"App/App.csproj", "<Project/>"},
            {"App/Program.cs", R"(using System;
using System.Linq;
using System.Numerics;
namespace Homework {
  class Anything {
    static int Depth(int n) => n == 0 ? 0 : 1 + Depth(n - 1);
    static void Main(string[] args) {
      Console.OutputEncoding = System.Text.Encoding.UTF8;
      var numbers = Console.ReadLine().Split().Select(BigInteger.Parse).ToList();
      var thread = new System.Threading.Thread(() => Console.WriteLine($"{Maths.Add(numbers[0], numbers[1])}"));
      if (Depth(200000) > 0) thread.Start();
    }
  }
})"},
            {"App/Lib/Maths.cs",
             "using N = System.Numerics.BigInteger;\nclass Maths { public static N Add(N a, N b) => a + b; }"},
            {"App/obj/Debug/App.GlobalUsings.g.cs", "global using global::System;"},
            {"App/bin/Debug/App.exe", "MZ"}},
           {"a.cs", "class A {\n  static void Main() { int x = ; }\n}"}},
          {"kotlin",
           {{"src/two-numbers.kt", R"(package week.one
import maths.add
fun depth(n: Int): Int = if (n == 0) 0 else 1 + depth(n - 1)
fun main() {
    val (a, b) = readln().split(" ").map { it.toLong() }
    if (depth(200000) > 0) println(add(a, b))
})"},
            {"src/Maths.kt", "package maths\nfun add(a: Long, b: Long) = a + b"},
            {"build.gradle.kts", "plugins {}"}},
           {"a.kt", "fun main() {\n  val = 1\n}"}},
          {"typescript",
           {{"src/index.ts", R"(import * as readline from "readline";
import { add } from "./lib/maths";
const fs = require("node:fs");
const depth = (n: number): number => (n ? 1 + depth(n - 1) : 0);
const lines: readline.Interface = readline.createInterface({ input: process.stdin });
lines.on("line", (line: string) => {
  const [a, b] = line.split(" ").map(BigInt);
  if (require.main === module && depth(100000)) setTimeout(() => fs.writeSync(1, Buffer.from(`${add(a, b)}\n`)));
});)"},
            {"src/lib/maths.ts", "export const add = (a: bigint, b: bigint): bigint => a + b;"},
            {"package.json", R"({"type": "module"})"}},
           {"a.ts", "let a = 1;\nlet b = ;"}},
          {"ruby",
           {{"adder.rb", R"(require 'set'
require_relative 'lib/maths'
def depth(n) = n.zero? ? 0 : 1 + depth(n - 1)
a, b = gets.split.map(&:to_i) # It's "żółw".
puts add(a, b) if depth(100_000) > Set[1].size)"},
            {"lib/maths.rb", "def add(a, b)\n  a + b\nend"}},
           {"a.rb", "puts 1\nputs(1 +)"}},
          {"php",
           {{"index.php", R"(<?php
require_once __DIR__ . '/lib/maths.php';
function depth($n) { return $n ? 1 + depth($n - 1) : 0; }
[$a, $b] = explode(' ', trim(file_get_contents('php://stdin')));
if (depth(100000) && ctype_digit($b)) echo add($a, $b), PHP_EOL;)"},
            {"lib/maths.php", "<?php function add($a, $b) { return $a + $b; }"}},
           {"a.php", "<?php\necho 1 +;"}},
          {"perl",
           {{"adder.pl", R"(use strict;
use List::Util qw(sum);
use POSIX;
use My::Maths;
sub depth { $_[0] ? 1 + depth($_[0] - 1) : 0 }
print My::Maths::add(split ' ', <>), "\n" if depth(100000);)"},
            {"lib/My/Maths.pm", "package My::Maths;\nsub add { $_[0] + $_[1] }\n1;"}},
           {"a.pl", "print 1;\nprint(1 +);"}},
          {"lua",
           {{"adder.lua", R"(local maths = require("lib.maths")
local function depth(n) return n == 0 and 0 or 1 + depth(n - 1) end
if depth(100000) // 2 > 0 then print(maths.add(io.read("n", "n"))) end)"},
            {"lib/maths.lua", "return { add = function(a, b) return a + b end }"}},
           {"a.lua", "print(1)\nprint(1 +)"}},
          {"haskell",
           {{"app/Adder.hs", R"(module Adder where
import Control.Monad.State
import qualified Data.ByteString.Char8 as B
import qualified Data.Map as M
import Lib.Maths (add)
main :: IO ()
main = do
  [a, b] <- map (maybe 0 fst . B.readInt) . B.words <$> B.getLine
  when (foldr (+) 0 [1 .. 500000 :: Integer] > 0) $ print (execState (modify (add a)) (M.singleton 1 b M.! 1)))"},
            {"src/Lib/Maths.hs", "module Lib.Maths where\nadd :: Int -> Int -> Int\nadd = (+)"}},
           {"a.hs", "main = print x\nx = = 1"}},
          {"bash",
           {{"adder.sh", R"sh(#!/bin/bash
set -euo pipefail
source lib/maths.sh
numbers=$(tr ' ' '\n' | sort -n | awk -f same.awk)
kept=$(mktemp)
cat > "$kept" <<END
$(seq 30000 | sed 's/.*/0/' | timeout 60 uniq)
$numbers
END
add < <(cat "$kept"))sh"},
            {"lib/maths.sh", "add() { echo $(( $(paste -sd+) )); }"},
            {"same.awk", "{ print $1 }"}},
           {"a.sh", "echo 1\nfi"}},
          {"r",
           {{"adder.R", R"(source("Maths.R")
input <- file("stdin")
numbers <- as.numeric(strsplit(readLines(input), " ")[[1]])
close(input)
depth <- function(n) if (n == 0) 0 else 1 + depth(n - 1)
if (depth(10000) > median(1:3)) cat(sprintf("%.0f\n", add(numbers[1], numbers[2]))))"},
            {"Maths.R", "add <- function(a, b) a + b"}},
           {"a.R", "x <- 1\ny <- )"}}};
}

/// As an editor on Windows saves them.
Tree with_mark_and_returns(const Tree& files, const std::string& folder) {
  Tree saved;
  for (const auto& [name, text] : files) {
    const bool is_code = shared_judgehost().languages().with_all().is_code(name);
    saved[folder + name] = is_code ? "\xEF\xBB\xBF" + replace_all(text + "\n", "\n", "\r\n") : text;
  }
  return saved;
}

Strings walls_of_this_host() {
  const sandbox::Barriers offered = shared_judgehost().sandbox().barriers();
  Strings walls;
  if (offered.namespaces) walls.emplace_back("namespaces");
  if (offered.landlock) walls.emplace_back("landlock");
  return walls;
}

class EachLanguage : public testing::TestWithParam<LanguageCase> {};
INSTANTIATE_TEST_SUITE_P(, EachLanguage, testing::ValuesIn(language_cases()),
                         [](const auto& own) { return own.param.id; });

TEST_P(EachLanguage, RunsAProjectBehindEachWallAndRefusesASyntaxError) {
  const auto& [id, project, broken] = GetParam();
  if (!is_installed(shared_judgehost().languages().at(id))) GTEST_SKIP() << id << " is not installed";
  for (const std::string& wall : walls_of_this_host()) {
    const Site site{with_mark_and_returns(project, "work/"),
                    {{"sum/problem.yaml", "limits: {time: 100s, memory: 256MB}\ntool_tests: true\n"},
                     {"sum/tests/sample.in", "4000000000 1\n"},
                     {"sum/tests/sample.ans", "4000000001\n"},
                     {"sum/tests/sample.err", ""},
                     {broken.name, broken.bytes}}};
    const Launch launch{.environment = {{"JUDGE_SANDBOX", wall}}};
    const Json right = site.json({"submit", "sum", "work"}, launch);
    EXPECT_EQ(row_of(right, {"language", "verdict"}), id + " AC") << wall << right;
    const Json refused = site.json({"submit", "sum", broken.name}, launch);
    EXPECT_EQ(refused.at("verdict"), "CE") << wall << refused;
    EXPECT_THAT(text_of(refused.at("message")), AllOf(HasSubstr(broken.name), HasSubstr("2"))) << wall;
  }
}

TEST(Sql, RunsAfterTheTestsTablesAndPrintsItsRows) {
  if (!is_installed(shared_judgehost().languages().at("sql"))) GTEST_SKIP() << "sqlite3 is not installed";
  for (const std::string& wall : walls_of_this_host()) {
    const Site site{
        {{"pets/problem.yaml", "limits: {time: 100s, memory: 64MB}\nlanguages: [sql]\nreference: right.sql\n"},
         {"pets/right.sql", "SELECT name, age FROM pets ORDER BY age;"},
         {"pets/tests/sample.in",
          "CREATE TABLE pets (name, age);\nINSERT INTO pets VALUES ('Rex', 3), ('Bo', NULL);\n"},
         {"work/query.sql", "-- Who's youngest?\r\nselect * from pets\r\norder by 2"},
         {"work/schema.sql", "CREATE TABLE pets (name, age);"},
         {"wrong.sql", "SELECT name FROM pets;"},
         {"typo.sql", "SELECT nmae FROM pets;"},
         {"broken.sql", "SELECT name FROM pets;\nSELEC 1;"}}};
    const auto verdict_of = [&](const char* work) {
      return text_of(site.json({"submit", "pets", work}, {.environment = {{"JUDGE_SANDBOX", wall}}}).at("verdict"));
    };
    EXPECT_THAT(
        (Strings{verdict_of("work"), verdict_of("wrong.sql"), verdict_of("typo.sql"), verdict_of("broken.sql")}),
        ElementsAre("AC", "WA", "RE", "CE"))
        << wall;
  }
}

}  // namespace
}  // namespace judge::test
