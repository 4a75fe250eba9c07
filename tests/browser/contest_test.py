"""An organiser, a team and a spectator go through a contest."""

import datetime

from journey import MARKUP, ROOT, Journey
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys

RIGHT = ROOT / "problems/false-coin/submissions/AC/count_tips.c"


def minutes_ago(minutes):
    return (datetime.datetime.now(datetime.UTC) - datetime.timedelta(minutes=minutes)).isoformat("T", "seconds")


class Contest(Journey):
    def click(self, selector):
        self.until(lambda: self.find(selector).click() or True, selector)

    def as_staff(self, path):
        self.browser.delete_all_cookies()
        self.browser.get(f"{self.url}/login#{self.staff_key}")
        self.expect("Hold a contest")
        self.browser.get(self.url + path)

    def expect_ranks(self, *rows):
        self.until(lambda: self.browser.execute_script("""
            return [...document.querySelectorAll(".board tbody tr:not([hidden])")]
                .map((row) => [row.cells[0].textContent, row.dataset.team, row.cells[2].textContent].join(" "));
            """) == list(rows), str(rows))

    def enter(self, team, minutes):
        self.judge("submit", "false-coin", RIGHT, "--user", f"cup:team{team}", "--assignment", "cup",
                   "--at", minutes_ago(minutes))

    def test_from_a_form_to_a_first_solution_with_questions_that_need_no_reload(self):
        self.as_staff("/new/contest")
        self.check("contest-new")
        self.fill("#contest", name="cup", title="Cup " + MARKUP, problems="false-coin", start="2099-01-01 10:00")
        self.click("#contest .primary")
        self.fill("#add", teams=f"Otters {MARKUP}\nOwls")
        self.click("#add button")
        self.expect("cannot be shown again")
        self.check("contest-accounts")
        username, password = [code.text for code in self.browser.find_elements(By.CSS_SELECTOR, "#accounts code")][:2]
        for page in ("teams", "teams/1", "settings"):
            self.browser.get(f"{self.url}/contests/cup/{page}")
            self.check("contest-" + page.replace("/", "-"))

        self.click("header button")
        self.expect("Scoreboards of contests")
        self.check("contest-login")
        self.fill("#password-login", username=username, password=password)
        self.click("#password-login button")
        self.expect("The problems appear here")
        self.fill("#write", text="May we? " + MARKUP)
        self.judge("contest", "set", "cup", "--start", "now")
        self.expect("False", "#work")
        self.click("#write button")
        self.expect("Not answered yet")
        self.assertNotIn("Problem A", self.find("#clarifications").text)
        self.judge("contest", "clarify", "cup", "You may. " + MARKUP, "--answer", "1")
        self.expect("You may. " + MARKUP, "#clarifications")
        self.check("contest")

        self.click("#work a")
        self.find("#solve")
        self.assertFalse(self.find("#news").is_displayed())
        self.judge("contest", "clarify", "cup", "Lunch")
        self.expect("a new clarification")
        self.fill("main", language="c")
        self.until(lambda: self.browser.execute_script(
            "document.querySelector('.CodeMirror').CodeMirror.setValue(arguments[0]); return true",
            RIGHT.read_text()))
        self.click("main form button.primary")
        self.expect("It is for the contest cup")
        self.expect("Accepted")

        self.as_staff("/submissions/1")
        self.expect("Accepted")
        self.browser.get(self.url + "/contests/cup")
        self.click("#clarification-1 summary")
        self.fill("#clarification-1", text="Half an answer")
        self.judge("contest", "clarify", "cup", "Tea")
        self.expect("Tea", "#clarifications")
        self.click("#clarification-1 button")
        self.expect("Half an answer", "#clarification-5")
        self.check("contest-jury")

    def test_a_public_scoreboard_moves_by_itself_freezes_and_is_revealed(self):
        self.judge("contest", "set", "cup", "false-coin", "tic-tac-toe", "--start", minutes_ago(100),
                   "--duration", "2h", "--freeze", "1h")
        self.judge("contest", "add-team", "cup", "Ants " + MARKUP, "Bees", "Cats")
        self.browser.get(self.url + "/contests/cup/scoreboard")
        self.expect_ranks("1 1 0", "1 2 0", "1 3 0")
        self.enter(3, 90)
        self.expect_ranks("1 3 1", "2 1 0", "2 2 0")
        self.enter(2, 95)
        self.enter(1, 30)
        self.expect("0 + 1", "#board")
        self.expect_ranks("1 2 1", "2 3 1", "3 1 0")
        self.judge("contest", "disqualify", "cup", "Bees")
        self.expect_ranks("1 3 1", "2 1 0")
        self.check("contest-scoreboard")

        self.judge("contest", "set", "cup", "--duration", "90min")
        self.as_staff("/contests/cup/reveal")
        self.expect_ranks("1 3 1", "2 1 0")
        self.check("contest-reveal")
        self.find("body").send_keys(Keys.ARROW_RIGHT)
        self.expect("has solved A, and is at place 2")
        self.find("body").send_keys(Keys.ARROW_RIGHT, Keys.ARROW_RIGHT)
        self.expect("Place 1: Cats")
        self.click("#reveal button")
        self.expect("Show it as the public sees it")
        self.browser.delete_all_cookies()
        self.browser.refresh()
        self.expect_ranks("1 3 1", "2 1 1")
