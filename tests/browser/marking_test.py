from journey import MARKUP, Journey
from selenium.webdriver import ActionChains
from selenium.webdriver.common.keys import Keys

RIGHT = "a, b = map(int, input().split())\n\ntotal = a + b\nprint(total)\n"


class Marking(Journey):
    def test_from_the_list_through_the_class_to_the_student(self):
        self.write("sum/problem.yaml", "limits: {time: 100s, memory: 256MB}\n"
                                       "manual: [{name: design, points: 20}, {name: style, points: 5}]\n")
        self.write("sum/tests/1.in", "1 2\n")
        self.write("sum/tests/1.ans", "3\n")
        self.write("hw.yaml", "name: hw\nproblems: {./sum: 125}\n")
        self.write("week/ada.py", RIGHT)
        self.write("week/bob.py", "print(4)\n")
        self.write("week/cy.py", "print(5)\n")
        self.student = self.judge("user", "add", "ada").strip()
        self.assistant = self.judge("user", "add", "alan", "--role", "assistant").strip()
        self.judge("assignment", "add", "hw.yaml")
        self.judge("grade", "week", "--assignment", "hw")

        self.sign_in(self.assistant, "/batches/week")
        self.expect("the work of ada, bob, cy is not fully marked yet", "#unmarked")
        self.follow("List what is not marked")
        self.expect("unmarked", ".list")
        self.check("unmarked")
        self.mark_with_the_mouse()
        self.mark_by_keyboard()
        self.ask_for_a_regrade()
        self.answer_it()
        self.release_the_comments()

    def sign_in(self, key, page):
        self.browser.delete_all_cookies()
        self.browser.get(self.url + page)
        self.find("[name=key]").send_keys(key, Keys.ENTER)
        self.find(".me")

    def save(self, **fields):
        self.fill("#mark", **fields)
        self.find("#mark .primary").click()

    def press(self, *keys, holding=()):
        actions = ActionChains(self.browser)
        for key in holding:
            actions.key_down(key)
        actions.send_keys(*keys)
        for key in holding:
            actions.key_up(key)
        actions.perform()

    def mark_with_the_mouse(self):
        self.browser.get(self.url + "/assignments/hw")
        self.follow("Mark and comment")
        self.expect("1 of 3 in hw, 3 to mark", "#place")
        self.save(score_0="21", comment_0=MARKUP + "\n  second line")
        self.expect("must be from 0 to 20", "#mark .reply")
        self.save(score_0="17,5")
        self.expect("117.5 of 125", "#outcome")
        self.find(".line-number:nth-child(3)").click()
        self.press("a fine name " + MARKUP)
        self.save(score_1="4")
        self.expect("121.5 of 125", "#outcome")
        self.expect("total = a + b\nalan, on line 3\na fine name " + MARKUP, "#sources")
        self.check("marking")

    def mark_by_keyboard(self):
        self.press("n")
        self.expect("2 of 3 in hw, 2 to mark", "#place")
        self.press("m", "10", Keys.TAB, Keys.TAB, "2", Keys.ESCAPE, "c", "1", Keys.TAB, "always 4?")
        self.press(Keys.ENTER, holding=(Keys.CONTROL, Keys.SHIFT))
        self.expect("3 of 3 in hw, 1 to mark", "#place")
        self.expect("No other grade in hw waits for a mark", "#mark")
        self.press("p")
        self.expect("12 of 125", "#outcome")
        self.expect("always 4?", "#sources")
        self.find(".line-comment summary").click()
        self.find(".line-comment [formaction]").click()
        self.until(lambda: "always 4?" not in self.find("#sources").text)

    def ask_for_a_regrade(self):
        self.sign_in(self.student, "/submissions/1")
        self.expect(MARKUP + "\n  second line", "#marks")
        self.assertNotIn("a fine name", self.browser.page_source)
        self.find("#ask summary").click()
        self.fill("#ask", reason="Why not 20? " + MARKUP)
        self.find("#ask button").click()
        self.expect("Why not 20? " + MARKUP, ".regrade")
        self.check("marked")

    def answer_it(self):
        self.sign_in(self.staff_key, "/")
        self.follow("1 open request")
        self.expect("Why not 20?", "#regrades")
        self.check("regrades")
        self.follow("ada, sum in hw")
        self.fill(".regrade", answer="It is 18 now.")
        self.find(".regrade button").click()
        self.expect("Answered by staff", ".regrade")

    def release_the_comments(self):
        self.follow("See it as the student does")
        self.expect("It is 18 now.", ".regrade")
        self.assertNotIn("a fine name", self.browser.page_source)
        self.browser.get(self.url + "/assignments/hw")
        self.find("#release button").click()
        self.until(lambda: not self.browser.find_elements("id", "release"))
        self.sign_in(self.student, "/")
        self.expect("The staff have answered your request")
        self.follow("1 comment on your code")
        self.expect("a fine name " + MARKUP, "#sources")
        self.check("released")
