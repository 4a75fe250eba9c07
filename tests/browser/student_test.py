import datetime

from journey import MARKUP, ROOT, Journey
from selenium.webdriver.common.keys import Keys

EXAMPLES = ROOT / "problems/false-coin/submissions"
ECHO = f"""import sys, time
# </textarea>{MARKUP}
line = input()
time.sleep(4 if line == "slow" else 0)
print(line)
print(line, file=sys.stderr)
assert line != "crash", {MARKUP!r}
"""


class Student(Journey):
    def set_homework(self):
        self.write("echo/problem.yaml", f"title: {MARKUP!r}\nlimits: {{time: 5s, memory: 256MB}}\nsamples: ['1']"
                   .replace("\\'", "''"))
        self.write("echo/statement.md", f"Say {MARKUP} $x^2 \\text{{{MARKUP[:43]}}}$ [back](javascript:alert(1))")
        for number, line in enumerate([MARKUP, "slow", "crash"], 1):
            self.write(f"echo/tests/{number}.in", line + "\n")
            self.write(f"echo/tests/{number}.ans", line + "\n")
        due = datetime.date.today() + datetime.timedelta(7)
        self.judge("assignment", "add", self.write(
            "hw.yaml", f"name: hw1\ntitle: Weighing coins\nproblems: {{false-coin: 60, ./echo: 40}}\ndue: {due}\n"
                       "late_penalty: 10% per day"))

    def test_from_the_personal_link_to_full_marks(self):
        self.set_homework()
        self.sign_in()
        self.read_and_try()
        self.fail_and_learn_why()
        self.watch_a_crash()
        self.follow("History")
        self.expect("RE", ".list")
        self.check("history")
        self.follow("Course")
        self.expect("86.67 of 100", ".score")
        self.check("home")
        self.follow("Weighing coins")
        self.check("own-assignment")
        self.browser.get(self.url + "/upload")
        self.expect("Error: only staff")
        self.check("error")
        self.find(".me button").click()
        self.expect("Sign in")

    def sign_in(self):
        link = self.judge("user", "add", "ada", "--display-name", "Ada Ames", "--site", self.url).split()[1]
        self.browser.get(self.url)
        self.find("[name=key]").send_keys("jk_wrong", Keys.ENTER)
        self.expect("not known here")
        self.check("login")
        self.browser.get(link)
        self.expect("Due", ".assignment")
        self.assertEqual(self.browser.execute_script("return document.cookie"), "")
        self.check("home-empty")

    def read_and_try(self):
        self.follow("False coin")
        self.expect("1 s, 64 MB", ".facts")
        self.find(".statement .katex")
        self.find("[data-copy]").click()
        self.find("#solve summary").send_keys(Keys.ENTER)
        self.find("[name=input]").send_keys(Keys.CONTROL, "v")
        self.assertEqual(self.find("[name=input]").get_attribute("value").split(),
                         (ROOT / "problems/false-coin/tests/sample-1.in").read_text().split())

        self.find("#submit").click()
        self.expect("no code yet", ".reply")
        self.fill("#solve", source=f"#error {MARKUP}")
        self.find("#try-samples").send_keys(Keys.ENTER)
        self.expect(MARKUP, ".reply")
        self.check("does-not-compile")
        self.fill("#solve", source=min(EXAMPLES.glob("AC/*.cpp")).read_text())
        self.find("#try-input").click()
        self.expect("OK your input", ".reply")
        self.find("#try-samples").click()
        self.expect("AC sample-2", ".reply")
        self.check("problem")
        self.assertEqual(self.judge("verdicts", "--json").strip(), '{"submissions":[]}')
        self.follow("中文")
        self.expect("假币", "h1")
        self.check("problem-chinese")

    def fail_and_learn_why(self):
        self.follow("English")
        self.drop(EXAMPLES / "WA/stops_at_lone_heavy.cpp", "#solve")
        self.expect("The code in the editor", "#to-send")
        self.find("#text-to-send button").click()
        self.find("#submit").click()
        self.expect("It fails on this input")
        self.check("counterexample")
        self.follow("Edit and submit again")
        self.assertIn("main", self.find("[name=source]").get_attribute("value"))
        self.find("[name=file]").send_keys(str(min(EXAMPLES.glob("AC/*.c"))))
        self.expect("The code in the editor", "#to-send")
        self.find("#text-to-send button").click()
        self.find("#submit").click()
        self.expect("Accepted", "#outcome")

    def watch_a_crash(self):
        self.follow("Course")
        self.follow("<img")
        self.expect(MARKUP, ".sample")
        self.fill("#solve", source=ECHO, language="python")
        self.find("#try-samples").click()
        self.expect("Standard error", ".reply")
        self.check("markup")
        self.find("#submit").click()
        self.expect("AC 1", "[data-events] .good")
        self.expect("assert line", "mark")
        self.expect(MARKUP, ".code")
        self.check("crash")
        self.follow("Edit and submit again")
        self.assertEqual(self.find("[name=source]").get_attribute("value"), ECHO)
        self.browser.back()
