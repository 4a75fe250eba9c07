"""The form in which a student writes, tries and hands in a solution."""

import json
import os
import pathlib
import time

from journey import Journey
from selenium.webdriver import ActionChains
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys

SUM = "a, b = map(int, input().split())\nprint(a + b)\n"
# The server gets the next request to an address, and the page gets no reply.
LOSE_A_REPLY = """
    const [address] = arguments;
    const send = window.fetch;
    window.fetch = async (url, options) => {
        const response = await send(url, options);
        if (url !== address) return response;
        window.fetch = send;
        throw new TypeError("Failed to fetch");
    };
    """


class Solving(Journey):
    def setUp(self):
        super().setUp()
        self.write("sum/problem.yaml", "title: Sum\nlimits: {time: 100s, memory: 256MB}\nsamples: ['1']")
        self.write("sum/statement.en.md", "Add two numbers.")
        self.write("sum/statement.zh.md", "求和。")
        self.write("sum/tests/1.in", "20 22\n")
        self.write("sum/tests/1.ans", "42\n")
        self.assign("hw1", "Week 1", "2099-03-01")
        self.keys = {name: json.loads(self.judge("user", "add", name, "--json"))["key"] for name in ("ada", "bob")}
        self.open_as("ada")

    def assign(self, name, title, due):
        text = f"name: {name}\ntitle: {title}\nproblems: [./sum]\ndue: {due}"
        self.judge("assignment", "add", self.write("hw.yaml", text))

    def open_as(self, user):
        self.browser.delete_all_cookies()
        self.browser.get(self.url + "/problems/sum")
        self.find("[name=key]").send_keys(self.keys[user], Keys.ENTER)
        self.expect("Your solution")

    def reload(self):
        self.browser.refresh()
        self.expect("Your solution")

    def press(self, *keys):
        ActionChains(self.browser).send_keys(*keys).perform()

    def code(self):
        return self.find("[name=source]").get_attribute("value")

    def listed(self):
        return [item.text.split("\n")[0] for item in self.browser.find_elements(By.CSS_SELECTOR, "#to-send li")
                if item.is_displayed()]

    def submissions(self):
        return json.loads(self.judge("verdicts", "--json"))["submissions"]

    def test_with_scripts(self):
        self.write_by_keyboard()
        self.keep_the_draft()
        self.meet_another_tabs_draft()
        self.see_what_differs()
        self.submit_during_a_trial_and_lose_the_reply()
        self.send_text_and_files()
        self.answer_the_questions()
        self.edit_again_and_meet_an_exam()

    def test_answers_to_an_output_only_problem(self):
        self.write("mazes/problem.yaml", "title: Mazes\noutput_only: true")
        for name in ("1.in", "1.ans", "2.in", "2.ans"):
            self.write(f"mazes/tests/{name}", "left\n")
        self.judge("assignment", "add", self.write("hw.yaml", "name: hw2\nproblems: [./mazes]"))
        self.until(lambda: self.browser.get(self.url + "/problems/mazes") or "Mazes" in self.browser.title)
        self.expect("inputs.zip", "#attachments")
        self.find("[name=file]").send_keys(str(self.write("output_2.txt", "left\n")))
        self.expect("output_2.txt", "#solve .chosen")
        self.check("answers-form")
        self.find("#submit").click()
        self.expect("has no file 1.out")
        self.check("answers-judged")
        self.assertEqual([(one["assignment"], one["score"]) for one in self.submissions()], [("hw2", 50)])

    def write_by_keyboard(self):
        self.resize(375, 700)
        editor, hint = self.find(".CodeMirror"), self.find(".CodeMirror-placeholder")
        self.assertLess(hint.rect["x"] + hint.get_property("scrollWidth"), editor.rect["x"] + editor.rect["width"])
        self.resize(1200, 900)
        self.fill("#solve", language="python")
        self.until(lambda: self.browser.execute_script("return 'python' in CodeMirror.modes"))
        self.find(".CodeMirror").click()
        self.press("def add(a, b):", Keys.ENTER, "return a + b", Keys.ENTER, "x", Keys.HOME, Keys.TAB, Keys.BACKSPACE,
                   Keys.END, " = add(1, 2)  # 'three'")
        self.assertEqual(self.code(), "def add(a, b):\n    return a + b\nx = add(1, 2)  # 'three'")
        self.expect("def", ".cm-keyword")
        self.press(*[Keys.LEFT] * len("  # 'three'"))
        self.expect("(", ".CodeMirror-matchingbracket")
        self.check("editor")
        self.press(Keys.ESCAPE, Keys.TAB)
        self.assertEqual(self.browser.switch_to.active_element.get_attribute("name"), "language")

    def keep_the_draft(self):
        self.find(".CodeMirror").click()
        self.press(Keys.ENTER, "y = 1")
        draft = self.code()
        self.reload()
        self.assertEqual(self.code(), draft)
        self.follow("中文")
        self.expect("y = 1", ".CodeMirror")
        self.assertEqual(self.find("[name=language]").get_attribute("value"), "python")

        self.browser.delete_all_cookies()
        self.fill("#solve", source="typed = 'while signed out'")
        self.find("#submit").click()
        self.expect("signed out", ".reply")
        self.expect("only in this tab", "#draft-state")
        self.open_as("ada")
        self.expect("while signed out", ".CodeMirror")
        self.expect("Draft saved", "#draft-state")

        self.browser.execute_async_script(
            "fetch('/login', {method: 'POST', body: new URLSearchParams({key: arguments[0]})}).then(arguments[1])",
            self.keys["bob"])
        self.save_draft(source="secret = 1")
        self.expect("copy what you have typed", "#draft-refusal")
        self.open_as("bob")
        self.assertEqual(self.code(), "")
        self.assertEqual(self.browser.execute_script("return sessionStorage.length + localStorage.length"), 0)
        self.open_as("ada")
        self.assertEqual(self.code(), "typed = 'while signed out'")

    def save_draft(self, **fields):
        self.fill("#solve", **fields)
        self.browser.execute_script("document.forms.solve.dispatchEvent(new Event('focusout'))")

    def save_in_another_tab(self, source):
        older = self.browser.current_window_handle
        self.browser.switch_to.new_window("tab")
        self.browser.get(self.url + "/problems/sum")
        self.save_draft(source=source)
        self.expect("Draft saved", "#draft-state")
        self.browser.close()
        self.browser.switch_to.window(older)

    def meet_another_tabs_draft(self):
        self.save_in_another_tab("newer = 1")
        self.save_draft(language="c")
        self.expect("Which do you want to keep?", "#draft-question")
        self.find("#draft-question summary").click()
        self.expect("newer = 1", "#draft-question")
        self.check("draft-question")
        self.find("#keep-other-draft").click()
        self.expect("newer = 1", ".CodeMirror")

        self.save_in_another_tab("newest = 1")
        self.save_draft(source="mine = 1")
        self.expect("Which do you want to keep?", "#draft-question")
        self.find("#keep-own-draft").click()
        self.expect("Draft saved", "#draft-state")

        self.browser.execute_script(LOSE_A_REPLY, "/problems/sum/draft")
        self.save_draft(source="mine = 2")
        self.expect("only in this tab", "#draft-state")
        self.save_draft(source="mine = 3")
        self.expect("Draft saved", "#draft-state")

    def try_out(self, source, *texts):
        self.fill("#solve", source=source)
        self.find("#try-samples").click()
        for text in texts:
            self.expect(text, ".trial:not(.outdated)")

    def see_what_differs(self):
        self.try_out("pass", "printed nothing", "(nothing)", "(the end of the output)")
        self.try_out(r"print('4\u200b2')", "4‹U+200B›2")
        self.try_out("print()\nprint(42, '')", "Line 1 should be", "(a blank line)")
        self.assertEqual(self.find(".trial .output").get_attribute("textContent"), "↵\n42·↵\n")
        self.assertEqual(self.find(".trial .expected").get_attribute("textContent"), "42↵\n")
        self.check("trial-difference")

    def is_a_trial_running(self):
        script = "fetch('/healthz').then((reply) => reply.json()).then(arguments[0])"
        return "trials" in self.browser.execute_async_script(script)

    def submit_during_a_trial_and_lose_the_reply(self):
        self.fill("#solve", source="import time\ntime.sleep(500)")
        self.expect("changed something", ".trial")
        self.find("#try-samples").click()
        self.until(self.is_a_trial_running)
        self.fill("#solve", source=SUM)
        self.browser.execute_script(LOSE_A_REPLY, "/problems/sum")
        self.find("#submit").click()
        self.expect("did not answer", ".reply")
        self.until(lambda: not self.is_a_trial_running(), "submitting ends the trial")
        self.assertEqual(len(self.submissions()), 1)
        self.reload()
        self.find("#submit").click()
        self.expect("Accepted", "#outcome")
        self.assertEqual(len(self.submissions()), 1)

    def send_text_and_files(self):
        self.browser.get(self.url + "/problems/sum")
        self.fill("#solve", source="from adder import add\nprint(add(*map(int, input().split())))")
        adder = self.write("adder.py", "def add(a, b): return a - b")
        self.find("[name=file]").send_keys(adder)
        self.drop(pathlib.Path(self.write("other.py", SUM)), ".CodeMirror")
        self.until(lambda: self.listed() == ["The code in the editor", "adder.py", "other.py"])
        self.find("#submit").click()
        self.expect("the code in the editor and other.py are two solutions", ".reply")
        self.check("text-and-files")
        self.find("#text-to-send button").send_keys(Keys.ENTER)
        self.find("#try-samples").click()
        self.expect("AC 1", ".reply")
        self.find("#text-to-send button").send_keys(Keys.ENTER)
        self.find("[aria-label='Remove other.py']").send_keys(Keys.ENTER)
        self.find("#try-samples").click()
        self.expect("-2", ".reply .output")

        self.write("adder.py", "def add(a, b):\n    return a + b")
        os.utime(adder, (0, 1e9))  # A browser goes by this time, which need not have moved on yet.
        self.find("#submit").click()
        self.expect("adder.py was changed, moved or deleted after you chose it. Choose it again.", ".reply")
        self.find("[name=file]").send_keys(adder)
        self.until(lambda: not self.find(".reply").text)
        self.find("#submit").click()
        self.expect("Accepted", "#outcome")
        self.expect("adder.py")

    def answer_the_questions(self):
        self.assign("hw2", "Week 2", "2099-03-08")
        self.browser.get(self.url + "/problems/sum")
        self.expect("2099", "#which-assignment")
        self.fill("#solve", source=SUM, language="cpp")
        self.find("#submit").click()
        self.assertEqual(self.browser.switch_to.active_element.get_attribute("name"), "assignment")
        self.press(Keys.DOWN)
        self.find("#submit").send_keys(Keys.ENTER)
        self.expect("looks like Python 3", "#language-question")
        self.check("questions")
        self.press(Keys.TAB, Keys.ENTER)
        self.expect("Accepted", "#outcome")
        self.assertEqual([(one["assignment"], one["language"]) for one in self.submissions()],
                         [("hw2", "python"), ("hw1", "python"), ("hw1", "python")])

    def edit_again_and_meet_an_exam(self):
        self.browser.get(self.url + "/problems/sum")
        self.save_draft(source="precious = 1")
        self.expect("Draft saved", "#draft-state")
        self.browser.get(self.url + "/problems/sum?from=1&assignment=hw1")
        self.save_draft(input="1 2", language="c")
        self.browser.get(self.url + "/problems/sum?assignment=hw1")
        self.assertEqual(self.code(), "precious = 1")

        start = int(time.time()) + 1
        opens = time.strftime("%Y-%m-%d %H:%M:%S UTC", time.gmtime(start))
        self.assign("final", "Final", f"2099-01-01\ncloses: 2099-01-01\nopens: {opens}\nexam: true\nattempts: 2")
        self.until(lambda: time.time() > start)
        self.save_draft(source=SUM)
        self.expect("copy that first", "#draft-refusal")
        self.find("#submit").send_keys(Keys.ENTER)
        self.expect("final has opened since", ".reply")
        self.expect("2 of 2 attempts left", "#which-assignment")
        self.check("exam-has-begun")
        self.find("[name=assignment][value=final]").send_keys(Keys.SPACE)
        self.find("#submit").send_keys(Keys.ENTER)
        self.until(lambda: "/submissions/4" in self.browser.current_url)
        self.assertEqual(self.submissions()[0]["assignment"], "final")

    def test_without_the_editor_and_without_scripts(self):
        self.browser.execute_cdp_cmd("Network.enable", {})
        self.browser.execute_cdp_cmd("Network.setBlockedURLs", {"urls": ["*/codemirror/*"]})
        self.reload()
        self.find("[name=source]").send_keys(SUM)
        self.reload()
        self.assertEqual(self.code(), SUM)

        self.browser.execute_cdp_cmd("Emulation.setScriptExecutionDisabled", {"value": True})
        self.reload()
        self.find("[name=source]").clear()
        self.find("[name=source]").send_keys("\n" + SUM)
        self.find("#submit").click()
        self.expect("looks like Python 3", "#language-question")
        self.assertEqual(self.code(), "\n" + SUM)
        self.browser.get_log("browser")  # It tells of the blocked files.
        self.browser.execute_cdp_cmd("Network.setBlockedURLs", {"urls": []})
        self.check("question-without-scripts")
        self.fill("#solve", language="python")
        self.find("#try-samples").click()
        self.expect("AC 1", ".trial")
        self.check("trial-without-scripts")
        self.find("#submit").click()
        self.until(lambda: "/submissions/1" in self.browser.current_url)
        self.assertEqual([one["language"] for one in self.submissions()], ["python"])
