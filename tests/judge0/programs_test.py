"""What programs can do, and the status that each end gets."""

import pathlib
import socket

from client import (ACCEPTED, BASH, C, CPP, NOT_COMPILED, NZEC, OTHER, PROJECT, PYTHON, SIGABRT, SIGFPE, SIGSEGV,
                    SIGXFSZ, TOO_SLOW, WRONG, WithJudge0, archive, encoded)

# Each prints twice the number on its input.
DOUBLING = {
    43: "42",
    46: "read n; echo $((2 * n)) | cat",
    50: '#include <stdio.h>\n#include <math.h>\n'
        'int main() { double n; scanf("%lf", &n); printf("%g", sqrt(4 * n * n)); }',
    51: "class A { static void Main() { System.Console.WriteLine(2 * int.Parse(System.Console.ReadLine())); } }",
    54: "#include <iostream>\nint main() { int n; std::cin >> n; std::cout << 2 * n; }",
    60: 'package main\nimport "fmt"\nfunc main() { var n int; fmt.Scan(&n); fmt.Println(2 * n) }',
    61: "main = readLn >>= print . (* 2)",
    62: "class Main { public static void main(String[] a) {\n"
        "  System.out.println(2 * new java.util.Scanner(System.in).nextInt()); } }",
    63: "console.log(2 * require('fs').readFileSync(0, 'utf8'))",
    64: "print(2 * io.read('n'))",
    67: "var n: integer; begin readln(n); writeln(2 * n) end.",
    68: "<?php echo 2 * (int)fgets(STDIN);",
    71: "print(2 * int(input()))",
    72: "puts 2 * gets.to_i",
    73: "fn main() { let mut n = String::new(); std::io::stdin().read_line(&mut n).unwrap();\n"
        '  println!("{}", 2 * n.trim().parse::<i32>().unwrap()); }',
    74: "const n: number = require('fs').readFileSync(0, 'utf8'); console.log(2 * n)",
    78: "fun main() { println(2 * readLine()!!.toInt()) }",
    80: "cat(2 * scan('stdin', quiet = TRUE))",
    82: "CREATE TABLE t (n); INSERT INTO t VALUES (21); SELECT 2 * n FROM t;",
    85: "print 2 * <STDIN>;",
}


class Languages(WithJudge0):
    def test_every_listed_language_runs_a_program(self):
        names = {language["id"]: language["name"] for language in self.get("/languages")}
        self.assertLessEqual(names.keys() - DOUBLING.keys(), {44, 48, 49, 52, 53, PROJECT})
        tokens = {id: self.queue(DOUBLING[id], id, stdin="21\n", expected_output="42", cpu_time_limit=15,
                                 wall_time_limit=20) for id in names.keys() & DOUBLING.keys()}
        for id, token in tokens.items():
            with self.subTest(names[id]):
                done = self.result_of(token)
                self.assertEqual((done["status_id"], done["stderr"]), (ACCEPTED, None), done)
                if id != 43:
                    self.assertRegex(names[id], r"\d\.\d")

    def test_an_executable_is_run_as_it_is(self):
        _, done = self.post("wait=true&base64_encoded=true", encoded(pathlib.Path("/bin/echo").read_bytes()), 44,
                            command_line_arguments="hi")
        self.assertEqual(done["stdout"], encoded("hi\n") + "\n")

    def test_a_project_brings_its_own_scripts(self):
        files = {"compile": "gcc src/a.c -o built && echo done", "run": "./built; python3 -c 'print(7)' > out; cat out",
                 "src/a.c": '#include <stdio.h>\nint main() { puts("c"); }'}
        done = self.execute(None, PROJECT, additional_files=archive(files))
        self.assertEqual((done["stdout"], done["compile_output"]), ("c\n7\n", "done\n"))
        alone = archive({"run.sh": "echo alone $1 > out/a; cat out/a", "out/": ""})
        self.assertEqual(self.printed("", PROJECT, additional_files=alone, command_line_arguments="x"), "alone\n")
        for broken, status in (({**files, "compile": "exit 1"}, NOT_COMPILED), ({"other": ""}, NZEC)):
            self.assertEqual(self.execute(None, PROJECT, additional_files=archive(broken))["status_id"], status)

    def test_a_project_runs_where_it_was_built_and_java_keeps_to_its_memory(self):
        garbage = ('class M { public static void main(String[] a) throws Exception { String s = "";'
                   ' for (int i = 0; i < 30000; i++) s += "x"; java.io.File.createTempFile("abc", "d"); } }')
        files = {"compile": "pwd > built-in; javac M.java", "run": '[ "$(pwd)" = "$(cat built-in)" ] && java M',
                 "M.java": garbage}
        done = self.execute(None, PROJECT, additional_files=archive(files), cpu_time_limit=15, wall_time_limit=20)
        self.assertEqual((done["status_id"], done["stderr"], done["compile_output"]), (ACCEPTED, None, None), done)


class Statuses(WithJudge0):
    def end_of(self, *program, **more):
        done = self.execute(*program, **more)
        return done["status_id"], done["exit_code"], done["exit_signal"], done["message"]

    def test_output_is_compared_without_trailing_space(self):
        for expected, status in (("a\nb", ACCEPTED), ("a\r\nb \n\n\n", ACCEPTED), ("A\nb", WRONG), (" a\nb", WRONG),
                                 ("a\n\nb", WRONG), ("a", WRONG), ("", WRONG)):
            self.assertEqual(self.execute("print('a \\nb')", expected_output=expected)["status_id"], status, expected)
        self.assertEqual(self.execute("pass", expected_output="")["status_id"], ACCEPTED)

    def test_crashes(self):
        for body, status, signal in (("*(int*)0 = 1;", SIGSEGV, 11), ("abort();", SIGABRT, 6),
                                     ("raise(SIGFPE);", SIGFPE, 8), ("raise(SIGTERM);", OTHER, 15)):
            self.assertEqual(self.end_of(f"#include <signal.h>\n#include <stdlib.h>\nint main() {{ {body} }}", C),
                             (status, 0, signal, f"Caught fatal signal {signal}"))
        self.assertEqual(self.end_of("exit 3", BASH), (NZEC, 3, None, "Exited with error status 3"))
        done = self.execute("print(1")
        self.assertEqual(done["status_id"], NZEC)
        self.assertIn('File "script.py", line 1', done["stderr"])

    def test_limits(self):
        for start in ("", "import os\n"):  # As a copy of a started interpreter, and not.
            self.assertEqual(self.end_of(start + "while True: pass", cpu_time_limit=0.3, cpu_extra_time=0),
                             (TOO_SLOW, 0, None, "Time limit exceeded"))
            self.assertEqual(self.end_of(start + "a = b'x' * (100 << 20)", memory_limit=50000),
                             (OTHER, 0, 9, "Caught fatal signal 9: it used more than 50000 KB of memory"))
            for stream in ("stdout", "stderr"):
                done = self.execute(start + f"import sys; sys.{stream}.write('x' * 9000)", max_file_size=2)
                self.assertEqual((done["status_id"], len(done[stream])), (SIGXFSZ, 2048))
        self.assertEqual(self.end_of("sleep 9", BASH, wall_time_limit=1)[3], "Time limit exceeded (wall clock)")
        crowd = "for i in {1..80}; do sleep 30 & done; sleep 0.2"
        roomy = {"memory_limit": 512000, "cpu_time_limit": 15, "wall_time_limit": 20}
        self.assertIn("more than 60 processes", self.end_of(crowd + "; wait", BASH, **roomy)[3])
        self.assertEqual(self.end_of(crowd, BASH, max_processes_and_or_threads=120, **roomy)[0], ACCEPTED)
        deep = "int f(int n) { volatile char a[1000]; a[0] = 0; return n ? f(n - 1) + a[0] : 0; }"
        deep += " int main() { f(9000); }"
        self.assertEqual([self.end_of(deep, C, stack_limit=kb)[0] for kb in (1000, 64000)], [SIGSEGV, ACCEPTED])

    def test_a_compile_error_has_only_the_compilers_words(self):
        done = self.execute("#include <vector>\nint main() { std::vector<int> v; v.nope(); }", CPP)
        self.assertEqual([done[field] for field in ("status_id", "time", "memory", "stdout", "exit_code", "message")],
                         [NOT_COMPILED, None, None, None, None, None])
        self.assertIn("main.cpp:2:", done["compile_output"])
        self.assertNotIn("prelude", done["compile_output"])


class Surroundings(WithJudge0):
    def test_standard_error_is_whole_or_merged_in_order(self):
        self.assertEqual(len(self.execute("import sys; sys.stderr.write('e' * 300_000)")["stderr"]), 300_000)
        done = self.execute("echo 1; echo 2 >&2; echo 3", BASH, redirect_stderr_to_stdout=True)
        self.assertEqual((done["stdout"], done["stderr"]), ("1\n2\n3\n", None))

    def test_text_that_is_cut_stays_text(self):
        self.assertEqual(self.execute("print('世' * 9000)", max_file_size=1)["stdout"], "世" * 341)

    def test_files_can_be_listed_and_copied_with_their_attributes(self):
        self.assertIsNone(self.execute("ls -l", BASH)["stderr"])
        self.printed("import shutil; shutil.copy2('script.py', 'copy')")

    def test_options_and_arguments_are_words_and_reach_no_shell(self):
        canary = self.folder / "canary"
        line = f"""'a b' "" $(touch {canary}) ; `id` * >out"""
        self.assertEqual(self.printed("import sys; print(sys.argv[1:])", command_line_arguments=line),
                         str(["a b", "", "$(touch", f"{canary})", ";", "`id`", "*", ">out"]) + "\n")
        source = '#include <stdio.h>\nint main() { int unused; puts(WORD); }'
        done = self.execute(source, C, compiler_options="""-Wall '-DWORD="a; b"'""")
        self.assertEqual(done["stdout"], "a; b\n")
        self.assertIn("unused variable", done["compile_output"])
        self.assertEqual(self.execute("int main() {}", C, compiler_options="-o other")["exit_code"], 127)
        self.assertEqual(self.execute("int main() {}", C, compiler_options=f"-o {canary}")["status_id"], NOT_COMPILED)
        self.assertFalse(canary.exists())

    def test_nothing_outside_is_within_reach(self):
        self.folder.chmod(0o755)
        secret = self.folder / self.write("secret", "swordfish")
        for options in (f"-include {secret}", f"@{secret}"):
            self.assertNotIn("swordfish", self.execute("int main() {}", C, compiler_options=options)["compile_output"])
        with socket.create_server(("127.0.0.1", 0)) as listener:
            listener.setblocking(False)
            script = f"cat {secret}; echo > /dev/tcp/127.0.0.1/{listener.getsockname()[1]}"
            project = archive({"run": script})
            for done in (self.execute(script, BASH), self.execute(None, PROJECT, additional_files=project)):
                self.assertEqual((done["status_id"], done["stdout"]), (NZEC, None))
            self.assertRaises(BlockingIOError, listener.accept)

    def test_a_program_has_its_files_a_folder_to_write_in_and_nothing_of_an_earlier_run(self):
        files = archive({"data/in.txt": "from the zip", "helper.py": "WORD = 'helped'", "script.py": "print('no')"})
        source = "import helper\nopen('data/in.txt', 'a').write('!')\nprint(open('data/in.txt').read(), helper.WORD)"
        self.assertEqual(self.printed(source, additional_files=files, number_of_runs=3), "from the zip! helped\n")
        self.assertEqual(self.printed("import os; os.system('touch new'); print(sorted(os.listdir()))"),
                         "['new', 'script.py']\n")
        self.assertEqual(self.printed("print(f'{open(\"a\", \"w\").write(\"abc\")}')"), "3\n")
        self.printed("import sys; sys.left = 1")
        drawing = "import random, sys; print(hasattr(sys, 'left'), random.random())"
        first, second = self.printed(drawing, PYTHON), self.printed(drawing, PYTHON)
        self.assertNotEqual(first, second)
        self.assertTrue(first.startswith("False"))

    def test_python_prints_the_same_whether_or_not_it_could_be_a_copy(self):
        for source, expected in (("a = list(range(200000)); print(len(a))", "200000\n"),
                                 ("g = (x for x in range(3)); print(next(g))", "0\n"),
                                 ("for i in range(9000): a = [bytes(50000)]; a.append(a)\nprint(1)", "1\n"),
                                 ("import time; time.sleep(0.5); print(2)", "2\n"),
                                 ("print(len(open(0).read()))", "0\n")):
            self.assertEqual(self.printed(source), expected)
