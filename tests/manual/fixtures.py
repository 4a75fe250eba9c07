"""What the pages name and do not show. A function called `before_PAGE` runs before that page's first example."""

import random
import shutil
import zipfile

from pages import ROOT

COIN = (ROOT / "problems/false-coin/submissions/AC/count_tips.c").read_text()
WRONG_COIN = (ROOT / "problems/false-coin/submissions/WA/skips_last_coin.c").read_text()
TIC_TAC_TOE = (ROOT / "examples/class/bob/tic-tac-toe.c").read_text()
COIN_CPP = """#include <cstdio>
int main() {
  static int heavy[1001], light[1001], side[1001];
  int coins, weighings, tips = 0, suspects = 0, suspect = 0;
  scanf("%d %d", &coins, &weighings);
  while (weighings--) {
    int pan, coin;
    char sign;
    scanf("%d", &pan);
    for (int i = 0; i < 2 * pan; ++i) scanf("%d", &coin), side[coin] = i < pan ? '>' : '<';
    scanf(" %c", &sign);
    tips += sign != '=';
    for (coin = 1; coin <= coins; side[coin++] = 0)
      if (side[coin] && sign == '=') heavy[coin] = light[coin] = -1000;
      else if (side[coin]) ++(side[coin] == sign ? heavy : light)[coin];
  }
  for (int coin = 1; coin <= coins; ++coin)
    if (heavy[coin] == tips || light[coin] == tips) ++suspects, suspect = coin;
  printf("%d\\n", suspects == 1 ? suspect : 0);
}
"""
ROSTER = "id,name\nada,Ada Ames\nbob,Bob Best\ncy,Cy Cole\ndee,Dee Dunn\n"
LIMITS = "limits: {time: 1s, memory: 256MB}\n"


def prepare(page, terminal):
    write(terminal, {"coin.cpp": COIN_CPP})
    if before := globals().get(f"before_{page.lower().replace('-', '_')}"):
        before(terminal)


def write(terminal, files):
    for name, text in files.items():
        terminal.write(name, text)


def write_zip(terminal, name, files):
    with zipfile.ZipFile(terminal.path(name), "w") as archive:
        for path, text in files.items():
            archive.writestr(zipfile.ZipInfo(path), text)


def adder(expression="a + b"):
    """A program in C and in C++ that reads a and b."""
    return ('#include <stdio.h>\n#include <stdlib.h>\n'
            f'int main() {{ long a, b; scanf("%ld %ld", &a, &b); printf("%ld\\n", (long)({expression})); }}\n')


def sum_problem(folder, tests=("1",), settings=""):
    files = {f"{folder}/problem.yaml": LIMITS + settings}
    for name in tests:
        files |= {f"{folder}/tests/{name}.in": "1 2\n", f"{folder}/tests/{name}.ans": "3\n"}
    return files


def in_moodle(name, number, file):
    return f"{name}_{number}_assignsubmission_file/{file}"


def before_readme(terminal):
    write(terminal, {"sum.cpp": adder(), "tests/1.in": "1 2\n"})
    write_zip(terminal, "submissions.zip", {"ada.cpp": adder(), "bob.cpp": adder("a - b")})


def before_commands(terminal):
    write(terminal, {"wrong.c": adder("(int)(a + b)")})
    write(terminal, sum_problem("sum", ["small"]) | {"sum/tests/large.in": "4000000000 1\n",
                                                     "sum/tests/large.ans": "4000000001\n"})


def before_classes(terminal):
    work = {"ada.c": COIN, "bob.c": WRONG_COIN, "cy.c": COIN}
    write(terminal, {"class.csv": ROSTER, "skeleton.cpp": "int main() {}\n",
                     "canvas.csv": "Student,ID,SIS User ID,SIS Login ID,Section,Homework 3 (77)\n"
                                   "    Points Possible,,,,,10\n\"Ames, Ada\",1234,ada,ada,A,\n"})
    write_zip(terminal, "submissions.zip", work)
    write_zip(terminal, "week3.zip", {"ada/q1.c": COIN, "ada/second_try.c": TIC_TAC_TOE, "ada/old/q1.c": WRONG_COIN})
    terminal.run("judge grade submissions.zip --problem false-coin --data last-year")


def before_students(terminal):
    write(terminal, {"week1/Ada Ames.c": COIN, "week1/pixel-fox.c": COIN})


def before_programs(terminal):
    write(terminal, {"week2/ada/src/main.c": COIN, "week2/ada/build/CMakeCache.txt": "",
                     "week2/ada/build/probe.c": "int main() {}\n"})
    write(terminal, {"essay/problem.yaml": LIMITS, "essay/tests/1.in": "1 2\n", "essay/tests/1.ans": "3\n",
                     "week3/ada/Makefile": "sum: src/sum.o\n", "week3/ada/README.md": "It adds.\n",
                     "week3/ada/src/sum.c": adder(), "week3/ada/src/sum.o": ""})
    write_zip(terminal, "week3/bob.zip", {"README.md": "It adds too.\n", "sum.c": adder("b + a")})


def before_grades(terminal):
    write(terminal, {"roster.csv": ROSTER, "hw1.yaml": "name: hw1\nproblems: [false-coin]\nattempts: 3\n"})
    terminal.run("judge user import roster.csv; judge assignment add hw1.yaml")
    terminal.run("judge submit false-coin coin.cpp --user ada")


def copy_coursework(terminal, *names):
    for name in names:
        shutil.copytree(ROOT / "examples/coursework" / name, terminal.path(name))


def before_coursework(terminal):
    copy_coursework(terminal, "number-lines", "repeat")


def before_unit_tests(terminal):
    copy_coursework(terminal, "stack")
    exercise = ROOT / "examples/coursework/leap-year"
    sources = {"leap_year_test.py": "leap_year_test.py", "leap_year.py": ".meta/example.py",
               "attempt.py": "leap_year.py"}
    write(terminal, {name: (exercise / source).read_text() for name, source in sources.items()})


def before_autograders(terminal):
    copy_coursework(terminal, "vowels")
    write(terminal, {"vowels.py": "def count_vowels(text):\n    return sum(map(text.count, 'aeiou'))\n"})


def before_marks(terminal):
    write(terminal, sum_problem("sum") | {"week1/ada.c": adder(), "week1/bob.c": adder("a - b")})


def before_feedback(terminal):
    write(terminal, {"coin.c": WRONG_COIN})
    shutil.copy(ROOT / "problems/false-coin/submissions/RE/short_list.py", terminal.path("coin.py"))


def before_input_formats(terminal):
    write(terminal, {"routes/problem.yaml": "limits: {time: 1s, memory: 256MB}\nreference: count.py\n",
                     "routes/count.py": "print(input().split()[1])\n",
                     "maze/solution.cpp": "int main() {}\n", "maze/tests/1.in": "1\n1 1 0\nS\n"})
    chance = random.Random(1)
    for number, (nodes, count) in enumerate([(2, 1), (3, 3), (4, 3), (4, 6), (6, 7), (9, 20), (40, 39), (40, 60)]):
        edges = {frozenset((node, chance.randint(1, node - 1))) for node in range(2, nodes + 1)}
        while len(edges) < count:
            edges.add(frozenset(chance.sample(range(1, nodes + 1), 2)))
        rows = ["{} {}\n".format(*chance.sample(sorted(edge), 2)) for edge in sorted(edges, key=sorted)]
        write(terminal, {f"routes/tests/{number}.in": f"{nodes} {count}\n" + "".join(chance.sample(rows, count))})


def before_practice(terminal):
    write(terminal, {"pairs.cpp": adder("a + (a > 4 ? 0 : b)"), "slow.py": "print(sum(map(int, input().split())))\n",
                     "test/sample-1.in": "1 2\n", "test/sample-1.out": "3\n",
                     "test/sample-2.in": "4 3\n", "test/sample-2.out": "7\n"})


def before_daemon(terminal):
    write(terminal, {"roster.csv": ROSTER} | sum_problem("problems/sum"))


def before_workers(terminal):
    terminal.run("openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -subj /CN=localhost "
                 "-addext subjectAltName=DNS:localhost,IP:127.0.0.1 -keyout key.pem -out cert.pem")
    terminal.environment["SSL_CERT_FILE"] = str(terminal.path("cert.pem"))


def before_storage(terminal):
    terminal.run("judge submit false-coin coin.cpp --user ada --data course")


def before_languages(terminal):
    write(terminal, sum_problem("sum") | {"sum.awk": "{ print $1 + $2 }\n"})


def before_problems(terminal):
    write(terminal, {"solution.cpp": adder(), "inputs/sample.in": "2 3\n", "inputs/2.in": "1 2\n",
                     "inputs/3.in": "-5 5\n"})
    write(terminal, sum_problem("generated", settings="reference: solution.cpp\ngenerator: generate.py\n"))
    write(terminal, {"generated/solution.cpp": adder(), "generated/generate.py": "import sys\nprint(*sys.argv[1:])\n"})
    write(terminal, sum_problem("grouped", ["small-1", "large-1", "sorted-1", "equal-1"]))
    write(terminal, sum_problem("checked") | {
        "checked/check.cpp": '#include <cstdio>\nint main() { fputs("ok", stderr); }\n',
        "checked/submissions/AC/sum.cpp": adder()})
    write(terminal, sum_problem("relay") | {"relay/check.py": "import sys\nsys.exit(42)\n"})
    write(terminal, {f"mazes/tests/{name}.{part}": "1\n" for name in "123" for part in ("in", "ans")})
    write(terminal, {"solved/1.out": "1\n", "solved/2.out": "1\n"})
    write(terminal, sum_problem("driven") | {
        "driven/driver/api.h": "long add(long a, long b);\n",
        "driven/driver/main.cpp": '#include "api.h"\n' + adder("add(a, b)"),
        "driven/driver/main.py": "import solution\nprint(solution.add(*map(int, input().split())))\n",
        "driven/submissions/AC/add.cpp": "long add(long a, long b) { return a + b; }\n",
        "driven/submissions/AC/add.py": "def add(a, b):\n    return a + b\n"})


def before_packages(terminal):
    write_zip(terminal, "sum.zip", {"1.in": "1 2\n", "1.out": "3\n"})
    write(terminal, {
        "sum.cpp": adder(),
        "package/problem.yaml": "problem_format_version: 2025-09\ntype: scoring\nname: Sum\nlimits: {time_limit: 1}\n",
        "package/submissions/accepted/sum.cpp": adder(),
        "package/submissions/time_limit_exceeded/spin.c": "int main() { for (volatile int spin = 1; spin;) {} }\n",
        "package/submissions/partial/dp.py": "print(3)\n",
        "package/submissions/partial/greedy.py": "print(3)\n"})
    for test, points, numbers, answer in [("group1/1", 30, "1 2", 3), ("group2/1", 70, "3 4", 7)]:
        path = f"package/data/secret/{test}"
        write(terminal, {f"{path}.in": f"{numbers}\n", f"{path}.ans": f"{answer}\n",
                         path.removesuffix("1") + "test_group.yaml": f"max_score: {points}\n"})


def before_plugins(terminal):
    write(terminal, {"sum/tests/sample.in": "2 3\n"})


# In term.md, `sum` and `final` have four tests of 25 points. These solutions fail the tests that they are named after.
RIGHT, FAILS_LARGE, FAILS_NEGATIVE = adder(), adder("(int)(a + b)"), adder("labs(a) + b")
FAILS_BOTH = adder("(int)(labs(a) + b)")


def before_term(terminal):
    for problem in ("sum", "final"):
        write(terminal, sum_problem(problem, ["1", "2"]) | {
            f"{problem}/tests/3.in": "4000000000 1\n", f"{problem}/tests/3.ans": "4000000001\n",
            f"{problem}/tests/4.in": "-5 5\n", f"{problem}/tests/4.ans": "0\n"})
    write(terminal, {"sum/tests/4.ans": "10\n"})
    write_zip(terminal, "moodle.zip", {
        in_moodle(name, number, file): source for name, number in [("Ada Ames", 71), ("Bob Best", 72)]
        for file, source in [("false-coin.c", COIN), ("tic-tac-toe.c", TIC_TAC_TOE)]})
    write(terminal, {
        "worksheet.csv": "Identifier,Full name,Status,Grade,Maximum Grade,Last modified (submission)\n"
                         'Participant 71,Ada Ames,Submitted for grading,,100,"Friday, 15 January 2027, 6:00 PM"\n'
                         "Participant 72,Bob Best,Submitted for grading - 10 hours 1 min late,,100,"
                         '"Saturday, 16 January 2027, 10:00 AM"\n',
        "coin.cpp": COIN_CPP.removesuffix("}\n"),
        "mail/cy/tic-tac-toe.c": TIC_TAC_TOE})


def hand_in(terminal, moment, user, problem, source):
    terminal.set_clock(moment + "+01:00")
    terminal.write("answer.c", source)
    terminal.run(f"judge submit {problem} answer.c --user {user}", statuses=(0, 1))


def the_class_hands_in_hw2(terminal):
    hand_in(terminal, "2027-02-08 10:00", "ada", "sum", RIGHT)
    hand_in(terminal, "2027-02-08 11:00", "dee", "sum", FAILS_NEGATIVE)
    hand_in(terminal, "2027-02-09 12:01", "bob", "sum", RIGHT)
    hand_in(terminal, "2027-02-12 11:00", "cy", "sum", FAILS_LARGE)


def three_sit_the_exam(terminal):
    hand_in(terminal, "2027-03-01 10:00", "ada", "final", RIGHT)
    hand_in(terminal, "2027-03-01 10:50", "bob", "final", FAILS_LARGE)
    hand_in(terminal, "2027-03-01 11:20", "dee", "final", FAILS_NEGATIVE)


def cy_sits_the_exam(terminal):
    hand_in(terminal, "2027-03-08 10:00", "cy", "final", FAILS_BOTH)
