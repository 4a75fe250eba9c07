// Runs a corpus both ways, as copies of a fork server and with the plain command, and demands the same results.
#include "judge/language/forking.hpp"

#include "judge/grading/solution.hpp"
#include "tests/support/problems.hpp"

namespace judge::test {
namespace {

enum class Copies : uint8_t { Stand, Fall, May };

struct Sample {
  Copies copies;
  std::string printed;  ///< How its output starts.
  std::string source;
};

class BothWays {
 public:
  BothWays(const std::string& language, const std::string& source)
      : solution_{{.judgehost = shared_judgehost(),
                   .revision = *revision(),
                   .language = language,
                   .files = {{language == "java" ? "Main.java" : "a.py", source}}}} {
    EXPECT_EQ(solution_.compile(), std::nullopt);
  }

  [[nodiscard]] Run forked(const std::string& answer) const { return run(RunMode::First, answer); }
  [[nodiscard]] Run plain(const std::string& answer) const { return run(RunMode::Plain, answer); }

 private:
  static std::shared_ptr<const Revision> revision() {
    static const auto kRevision =
        prepared({{"problem.yaml", "limits: {time: 1s, memory: 128MB}"}, {"tests/1.in", ""}, {"tests/1.ans", ""}});
    return kRevision;
  }

  [[nodiscard]] Run run(RunMode mode, const std::string& answer) const {
    return solution_.run(sandbox::Input{"20 22\nsecond line\n"}, sandbox::Input{answer}.reader(), {}, mode);
  }

  Solution solution_;
};

void expect_same_both_ways(const std::string& language, const Sample& sample) {
  SCOPED_TRACE(sample.source);
  const BothWays program{language, sample.source};
  const Run plain = program.plain("");
  const std::string printed = read_all(plain.output.file());
  EXPECT_FALSE(plain.report.forked);
  EXPECT_THAT(printed, testing::StartsWith(sample.printed)) << plain.report.errors;
  for (int turn = 0; turn < 2; ++turn) {  // The second would show what the first had left.
    const Run forked = program.forked(printed);
    const bool is_host_fast_enough = plain.report.cpu < std::chrono::milliseconds{200};
    if (sample.copies == Copies::Fall || (sample.copies == Copies::Stand && is_host_fast_enough)) {
      EXPECT_EQ(forked.report.forked, sample.copies == Copies::Stand) << forked.report.errors;
    }
    EXPECT_EQ(read_all(forked.output.file()), printed);
    EXPECT_EQ(forked.report.errors, plain.report.errors);
    EXPECT_EQ(forked.report.exit_code, plain.report.exit_code);
    EXPECT_EQ(forked.result.verdict, plain.report.succeeded() ? Verdict::AC : plain.result.verdict);
    if (forked.report.forked && language == "python") {
      EXPECT_NEAR(static_cast<double>(forked.result.memory_kb), static_cast<double>(plain.result.memory_kb), 2048);
    }
  }
}

/// The source prints random numbers as errors.
void expect_new_seed_each_time(const std::string& language, const std::string& source) {
  const BothWays program{language, source};
  const Run first = program.forked("");
  const Run second = program.forked("");
  EXPECT_TRUE(first.report.succeeded()) << first.report.errors;
  const Strings earlier = lines_of(first.report.errors);
  ASSERT_FALSE(earlier.empty());
  for (const std::string& line : lines_of(second.report.errors))
    EXPECT_THAT(earlier, testing::Not(testing::Contains(line)));
}

std::vector<Sample> python_corpus() {
  using enum Copies;
  return {
      {Stand, "42\n", "print(sum(map(int, input().split())))"},
      {Stand, "20 22\nsecond", "print(open(0).read(), end='')"},
      {Stand, "b'20 22", "import sys\nprint(sys.stdin.buffer.readline(), open('/dev/stdin').read())"},
      {Stand, "0 18", "import os, sys\nprint(sys.stdin.tell(), os.fstat(0).st_size, sys.stdout.isatty())"},
      {Stand, "", "print(hash('text'), list({'a', 'b', 'c', 'd', 'e'}))"},
      {Stand, "__main__ ['solution.py']",
       "import sys\nprint(__name__, sys.argv, __file__, sys.path, sorted(globals()), __spec__, type(__loader__))"},
      {Stand, "[", "import os, sys\nprint(sorted(sys.modules), dict(os.environ), os.getcwd(), sys.flags)"},
      {May, "False", "import os, builtins\nprint(hasattr(os, 'left'))\nos.left = 1\nbuiltins.set = None"},
      {Stand, "False", "import os\nprint(hasattr(os, 'left'))\nos.left = 1"},
      {Fall, "", "def f(): pass\nout = open(1, 'w')\nout.write('in a cycle')\nraise SystemExit"},
      {Stand, "", "import os\nprint(os.open('/dev/null', os.O_RDONLY), os.listdir('.'))"},
      {Stand, "", "def down(n):\n  try: return down(n + 1)\n  except RecursionError: return n\nprint(down(0))"},
      {Stand, "", "import sys, traceback\ntraceback.print_stack(file=sys.stdout)"},
      {Stand, "first\nlast\n", "import atexit\natexit.register(print, 'last')\nprint('first')"},
      {Stand, "late\n", "import threading, time\nthreading.Timer(0.02, print, ['late']).start()"},
      {Fall, "unflushed", "out = open(1, 'w')\nout.write('unflushed')"},
      {Stand, "raw", "import sys\nsys.stdout.buffer.write(b'raw')"},
      {Fall, "own\n", "import io, sys\nsys.stdout = io.TextIOWrapper(sys.stdout.buffer)\nprint('own')"},
      {Fall, "closed\n", "import sys\nprint('closed')\nsys.stdout.close()"},
      {Fall, "", "def g():\n  try: yield\n  finally: print('finally')\nkept = g()\nnext(kept)"},
      {Fall, "", "kept = type('T', (), {'__d' + 'el__': lambda self: print('gone')})()"},
      {Stand, "left\n", "import sys\nprint('left')\nprint('note', file=sys.stderr)\nsys.exit()"},
      {Stand, "", "import os\nprint('lost')\nos._exit(0)"},
      {Stand, "\xC3\xA9", "print('\\xe9', 1 is 1)"},
      {Stand, "Counter({1: 1})",
       "import sys, re\nfrom collections import Counter\nprint(Counter([1]), sorted(sys.modules), hasattr(re, "
       "'left'))\n"
       "re.left = 1"},
      {May, "from C", "import ctypes\nctypes.CDLL(None).printf(b'from C')"},
      {May, "",
       "import signal, time\nsignal.signal(signal.SIGALRM, lambda *_: print('rang'))\n"
       "signal.setitimer(signal.ITIMER_REAL, 0.001)\ntime.sleep(0.05)"},
      {Fall, "", "class Node:\n  def __del__(self): print('gone')\nkept = Node()"},
      {Stand, "1\n",
       "class Meta(type):\n  def __getattr__(cls, name): print(name)\nclass Own(metaclass=Meta): pass\n"
       "kept = Own()\nprint(1)"},
      {Fall, "42", "import sys\nsys.stdout.flush = lambda: None\nsys.stdout.buffer.write(b'42')"},
      {Fall, "",
       "def g(cycle):\n  try: yield\n  finally: print(len(kept))\nkept, c = [], []\nc.append(g(c))\nnext(c[0])\n"
       "del c\nfor _ in range(20000): kept.append([])"},
      {Fall, "[",
       "class Node:\n  def __init__(self, i): self.i = i\nprint([n.i for n in {Node(i) for i in range(8)}])"},
      {Fall, "",
       "out = [open(1, 'w')]\nout.append(out)\nout[0].write('lost?')\ndel out\nkept = [[] for _ in range(5000)]"},
      {Fall, "before\n", "print('before')\nraise SystemExit(3)"},
      {Fall, "", "def f(): return 1 // 0\nf()"},
      {Fall, "", "def f(): f()\nf()"},
      {Fall, "", "raise KeyboardInterrupt"},
      {Fall, "", "import os\nos.fork()"},
      {Fall, "42\n", "import time\nwhile time.process_time() < 0.45: pass\nprint(42)"},
  };
}

TEST(Forking, ChangesNoResultOfPython) {
  for (const Sample& sample : python_corpus()) expect_same_both_ways("python", sample);
  expect_same_both_ways("python", {Copies::Fall, "42\n", "held = b'x' * (80 << 20)\nprint(42)"});
  expect_same_both_ways("python", {Copies::Fall, "", "held = b'x' * (200 << 20)"});
  const std::string all_modules = join(shared_judgehost().languages().at("python").imported_ahead, ", ");
  expect_same_both_ways("python", {Copies::Stand, "[", "import sys, " + all_modules + "\nprint(sorted(sys.modules))"});
  expect_new_seed_each_time(
      "python", "import os, random, sys\nprint(random.random(), os.urandom(8), sep='\\n', file=sys.stderr)");
}

TEST(Forking, AWrongAnswerIsThePlainCommandsAndTheNextTestIsForkedAgain) {
  const BothWays program{"python", "print(41)"};
  const judge::Run wrong = program.forked("42\n");
  EXPECT_EQ(wrong.result.verdict, Verdict::WA);
  EXPECT_FALSE(wrong.report.forked);
  EXPECT_TRUE(program.forked("41\n").report.forked);
}

TEST(Forking, ChangesNoResultOfPyPy) {
  if (!is_installed(shared_judgehost().languages().at("pypy"))) GTEST_SKIP() << "pypy3 is not installed";
  expect_same_both_ways("pypy", {Copies::May, "42\n__main__", R"(import atexit, sys, threading
print(sum(map(int, input().split())))
print(__name__, sys.argv, sorted(sys.modules), hash('text'), hasattr(sys, 'left'), sys.stdin.read())
sys.left = 1
atexit.register(print, 'last')
threading.Timer(0.02, print, ['late']).start())"});
  expect_new_seed_each_time("pypy", "import random, sys\nprint(random.random(), file=sys.stderr)");
}

std::string java_with(const std::string& statements) {
  return "import java.util.*;\npublic class Main { static int runs;\n"
         "static int down(int n) { return n == 0 ? 0 : 1 + down(n - 1); }\n"
         "public static void main(String[] args) throws Exception {\n" +
         statements + "\n} }";
}

TEST(Forking, ChangesNoResultOfJava) {
  using enum Copies;
  const std::vector<Sample> corpus{{Stand, "1\nnull\n50\nhook\n", java_with(R"(System.out.println(++runs);
         System.out.println(System.setProperty("left", "1"));
         System.out.println(System.in.read());
         System.err.println(new Object().hashCode());
         Runtime.getRuntime().addShutdownHook(new Thread() { public void run() { System.out.println("hook"); } });)")},
                                   {May, "42\n100000\nlate\n", java_with(R"(Scanner in = new Scanner(System.in);
         System.out.println(in.nextInt() + in.nextInt());
         System.out.println(down(100000));
         for (int i = 0; i < 100; ++i) runs += new int[50000].length;
         System.gc();
         new Thread(null, () -> System.out.println("late"), "own", 1 << 26).start();)")},
                                   {Fall, "", java_with("int[] none = {}; none[runs] = 1;")},
                                   {Fall, "1\n", java_with("System.out.println(Set.of(1).size());")}};
  for (const Sample& sample : corpus) expect_same_both_ways("java", sample);
  expect_new_seed_each_time("java", java_with(R"(System.err.println(new Random().nextLong());
      System.err.println(Math.random());
      System.err.println(java.util.concurrent.ThreadLocalRandom.current().nextLong());)"));
}

TEST(Forking, LooksForWholeWordsOutsideCommentsAndTexts) {
  const Language& python = shared_judgehost().languages().at("python");
  const auto suits = [&](const std::string& source) { return suits_forking(python, {.files = {{"a.py", source}}}); };
  EXPECT_TRUE(suits("from math import gcd  # gc\nprint('gc')"));
  EXPECT_FALSE(suits("import sys, gc"));
  EXPECT_FALSE(suits("sys . monitoring"));
  EXPECT_TRUE(suits("class Tree: pass"));
  EXPECT_FALSE(suits("seen = set()\nclass Tree: pass"));
}

TEST(Forking, ImportsAheadOnlyWhatALoneFileStartsWith) {
  const Language& python = shared_judgehost().languages().at("python");
  const auto imports_of = [&](const Files& files) {
    return join(leading_imports(python, lay_out(python, files)), " ");
  };
  const std::string source =
      "'Docs.'\nimport random, re as math, json\nfrom typing import copy, enum\nx = 1\nimport heapq";
  EXPECT_EQ(imports_of({{"a.py", source}}), "re json typing");
  EXPECT_EQ(imports_of({{"main.py", source}, {"re.py", "def compile(): pass"}}), "");
}

}  // namespace
}  // namespace judge::test
