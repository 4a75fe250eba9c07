import json
import urllib.request
import zipfile

from journey import MARKUP, Journey
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys

RIGHT = "a, b = map(int, input().split())\nprint(a + b)\n"


class Problems(Journey):
    def sign_in(self, path, key=None):
        self.browser.get(self.url + path)
        self.find("[name=key]").send_keys(key or self.staff_key, Keys.ENTER)
        self.find(".me")

    def press(self, selector):
        self.find(selector).send_keys(Keys.ENTER)

    def value(self, selector):
        return self.find(selector).get_attribute("value")

    def tab(self, name):
        self.press(f".manage-tabs a[href$={name}]")
        self.find(f".manage-tabs a[href$={name}][aria-current]")
        self.expect("", "main")

    def test_a_problem_is_made_edited_and_checked_by_keyboard(self):
        self.sign_in("/problems/new")
        self.expect("Add a problem")
        self.check("problem-add")
        self.fill("#make", title="Two sums", statement="Add $a$ and $b$. " + MARKUP, sample="1 2", time="100")
        self.find("#make [name=solution]").send_keys(self.write("right.py", RIGHT))
        self.find("#make [name=inputs]").send_keys(self.write("small.in", "5 6\n"))
        self.press("#make .primary")
        self.expect("the time limit needs its unit", "#make .reply")
        self.fill("#make", time="100s")
        self.press("#make .primary")
        self.expect("It is published", "#added")
        self.assertEqual(self.find("#assign").get_attribute("href"), self.url + "/new/assignment?problem=two-sums")
        self.check("problem-overview")
        self.judge("submit", "two-sums", self.write("lucky.py", RIGHT.replace("a + b", "abs(a) + b")))

        self.tab("settings")
        self.assertEqual(self.value("[name=statement_]"), "Add $a$ and $b$. " + MARKUP + "\n")
        mine = self.browser.current_window_handle
        self.browser.switch_to.new_window()
        self.browser.get(self.url + "/problems/two-sums/manage/settings")
        self.fill("#settings", statement_="Theirs.", memory="128MB")
        self.press("#settings .primary")
        self.expect("Changes have made 1 verdict stale", "#stale")
        self.browser.close()
        self.browser.switch_to.window(mine)
        self.fill("#settings", statement_="Mine.", title_=MARKUP)
        self.press("#settings .primary")
        self.expect("The statement is now:\nTheirs.", "#settings .reply")
        self.check("problem-clash")
        self.find("[name=overwrite]").send_keys(Keys.SPACE)
        self.press("#settings .primary")
        self.expect("Saved and published", "#saved")
        self.assertEqual([self.value(f"[name={name}]") for name in ("title_", "statement_", "memory")],
                         [MARKUP, "Mine.\n", "128MB"])

        self.tab("tests")
        self.fill("#add-test", input="x", name="odd")
        self.press("#add-test .primary")
        self.expect("on test `odd`, the reference", "#add-test .reply")
        self.check("problem-test-refused")
        self.fill("#add-test", input="7 8")
        self.press("#add-test .primary")
        self.press("[name=show][value=odd]")
        self.find("[name=hide][value=odd]")
        self.expect("odd", "#tests")
        self.check("problem-tests")
        self.follow("odd")
        self.assertEqual(self.value("[name=input]"), "7 8\n")
        self.press("#test summary")
        self.check("problem-test")
        self.press("#test [name=remove]")
        self.expect("small", "#tests")
        self.assertNotIn("odd", self.find("#tests").text)

        self.tab("files")
        self.find("#add-files [name=file]").send_keys(self.write("make.py", "print(-3, 4)\n"))
        self.press("#add-files .primary")
        self.expect("make.py", "#files")
        self.check("problem-files")
        self.follow("problem.yaml")
        self.fill("#file", text=self.value("[name=text]") + "generator: make.py\n")
        self.press("#file .primary")
        self.expect("Saved and published", "#saved")
        self.check("problem-file")
        self.press("#stale button")
        self.press("#apply")
        self.expect("Earlier judgements are kept", "#summary")

        self.browser.get(self.url + "/problems/two-sums/manage/checks")
        self.press("#verify")
        self.expect("It was sound, with 2 tests", "#verified")
        self.press("#start-audit")
        self.expect("-3 4", ".caught")
        self.check("problem-checks")
        self.press(".caught button")
        self.expect("It is a test now", ".caught")
        self.expect("It has been changed since", "#verified")

    def test_a_folder_is_uploaded_replaced_and_downloaded(self):
        self.write("sum/problem.yaml", "title: Sum\nlimits: {time: 100s, memory: 256MB}\n")
        self.write("sum/tests/1.in", "1 2\n")
        self.write("sum/tests/1.ans", "3\n")
        self.write("sum/tests/1.err", "")
        self.sign_in("/problems")
        self.press("#add-problem")
        self.expect("Upload one")
        self.find("#upload [name=folder]").send_keys(str(self.folder / "sum"))
        self.expect("sum/tests/1.in", "#upload")
        self.press("#upload .primary")
        self.expect("Warning: sum/tests")
        self.press("#download")
        archive = self.folder / "sum.zip"
        self.until(lambda: zipfile.is_zipfile(archive))

        self.press("#replace")
        self.expect("Replace sum")
        with zipfile.ZipFile(self.folder / "broken.zip", "w") as broken:
            broken.writestr("problem.yaml", "limts: {}\n")
        self.drop(self.folder / "broken.zip", "#upload .drop")
        self.press("#upload .primary")
        self.expect("sum/problem.yaml:1: unknown key `limts`", "#upload .reply")
        self.check("problem-replace")
        self.browser.get(self.url + "/problems/sum/manage")
        self.expect("Students have it as it last worked", "#failed")
        self.check("problem-failed")
        self.browser.get(self.url + "/problems/new")
        self.expect("Upload one")
        self.drop(archive, "#upload .drop")
        self.press("#upload .primary")
        self.expect("already has a problem `sum`", "#upload .reply")
        self.fill("#upload", id="again")
        self.press("#upload .primary")
        self.expect("It is published", "#added")
        self.browser.get(self.url + "/problems")
        self.expect("Change failed", "#problems")
        self.check("problem-list")

        (self.folder / "sum").rename(self.folder / "kept")
        self.judge("submit", "./kept", self.write("right.py", RIGHT))
        self.browser.get(self.url + "/problems/kept/manage")
        self.expect(f"In {self.folder}/kept on the server", "#origin")
        self.check("problem-watched")
        self.press("#take-over")
        self.expect("In the course, and in its backups", "#origin")

        self.press(".me button")
        self.expect("Sign in")
        self.sign_in("/problems", self.assistant_key())
        for page in ("", "/settings", "/tests", "/test?name=1", "/files", "/file?name=problem.yaml", "/checks"):
            self.browser.get(self.url + "/problems/again/manage" + page)
            self.expect("Sum", "h1")
            editable = "main :is(button, input:not([type=hidden], [readonly]), textarea:not([readonly]))"
            self.assertEqual([one.text for one in self.browser.find_elements(By.CSS_SELECTOR, editable)
                              if not one.find_elements(By.XPATH, "ancestor::thead")], [], page)

    def assistant_key(self):
        request = urllib.request.Request(self.url + "/api/v1/users", b'{"name": "tom", "role": "assistant"}',
                                         {"Authorization": "Bearer " + self.staff_key})
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request) as reply:
            return json.load(reply)["key"]
