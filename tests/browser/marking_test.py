from journey import MARKUP, Journey
from selenium.webdriver.common.keys import Keys


class Marking(Journey):
    def test_from_the_list_through_the_class_to_the_student(self):
        self.write("sum/problem.yaml", "limits: {time: 100s, memory: 256MB}\n"
                                       "manual: [{name: design, points: 20}, {name: style, points: 5}]\n")
        self.write("sum/tests/1.in", "1 2\n")
        self.write("sum/tests/1.ans", "3\n")
        self.write("week/ada.py", "print(3)\n")
        self.write("week/bob.py", "print(4)\n")
        key = self.judge("user", "add", "ada").strip()
        self.judge("grade", "week", "--problem", "./sum")

        self.browser.get(self.url + "/batches/week")
        self.find("[name=key]").send_keys(self.staff_key, Keys.ENTER)
        self.expect("the work of ada, bob is not fully marked yet", "#unmarked")
        self.follow("List what is not marked")
        self.expect("unmarked", ".list")
        self.check("unmarked")

        self.browser.get(self.url + "/submissions/1")
        self.save(score_0="21", comment_0=MARKUP + "\n  second line")
        self.expect("must be from 0 to 20", "#mark .reply")
        self.save(score_0="17,5")
        self.expect("117.5 of 125", "#outcome")
        self.save(score_1="4")
        self.expect("121.5 of 125", "#outcome")
        self.check("marking")
        self.follow("Next to mark in week")
        self.expect("No other grade in week waits for a mark", "#mark")

        self.find(".me button").click()
        self.expect("Sign in")
        self.browser.get(self.url + "/submissions/1")
        self.find("[name=key]").send_keys(key, Keys.ENTER)
        self.expect(MARKUP + "\n  second line", "#marks")
        self.check("marked")

    def save(self, **fields):
        self.fill("#mark", **fields)
        self.find("#mark .primary").click()
