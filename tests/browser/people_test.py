import csv
import json

from journey import MARKUP, Journey
from selenium.webdriver.common.keys import Keys


class People(Journey):
    def test_from_the_roster_to_the_record(self):
        self.write("week/Ann Ash.py", "print(1)\n")
        self.write("week/wei.py", "print(2)\n")
        self.judge("grade", "week", "--problem", "false-coin")
        self.browser.get(self.url + "/people")
        self.find("[name=key]").send_keys(self.staff_key, Keys.ENTER)
        links = self.import_the_roster()
        self.merge_a_stray()
        assistant = self.add_an_assistant()
        self.edit_and_reset(links)
        self.keep_the_last_teacher()
        self.read_the_record()
        self.follow_anothers_link(assistant)
        self.look_round_as_an_assistant()

    def users(self):
        return {user["name"]: user for user in json.loads(self.judge("user", "list", "--json"))["users"]}

    def import_the_roster(self):
        self.find("[name=roster]").send_keys(self.write("notes.csv", "nothing,useful\n1,2\n"))
        self.find("#roster .primary").click()
        self.expect("notes.csv has no column of ids or names", "#roster .reply")
        self.check("people-empty")
        self.browser.refresh()
        name = MARKUP.replace('"', "")
        roster = f"Student ID;Name;Email;Section\r\n1;Ann Ash;ann@example.org;A\r\n2;Li Wei;;B\r\n3;\"{name}\";;B\r\n"
        self.find("[name=roster]").send_keys(self.write("roster.csv", roster))
        self.find("#roster .primary").click()
        self.expect("has handed in work as Ann Ash", "#rows")
        self.assertNotIn("1", self.users())
        self.check("roster-preview")
        self.find("#import").send_keys(Keys.ENTER)
        self.expect("/login#jk_", "#links")
        self.assertIn("mailto:ann@example.org?", self.find("#links a").get_attribute("href"))
        self.check("links")
        self.find("#get-links").click()
        file = self.until(lambda: next(self.folder.glob("links.csv"), None))
        rows = list(csv.DictReader(self.until(lambda: file.read_text("utf-8-sig")).splitlines()))
        self.assertEqual({row["user"]: row["email"] for row in rows}, {"1": "ann@example.org", "2": "", "3": ""})
        return {row["user"]: row["link"] for row in rows}

    def merge_a_stray(self):
        self.follow("Back to the people")
        self.expect("wei", "#doubts")
        self.check("people")
        self.fill("#doubts", into="Li Wei")
        self.find("#doubts button").click()
        self.expect("Li Wei (2) gets the 1 submission", "#sure")
        self.assertIn("wei", self.users())
        self.check("merge")
        self.find("#sure .primary").click()
        self.expect("now belongs to Li Wei")
        self.assertNotIn("wei", self.users())

    def add_an_assistant(self):
        self.fill("#add", id="alan", name="Alan Ames", role="assistant")
        self.find("#add [name=id]").send_keys(Keys.ENTER)
        self.expect("Alan Ames", "#links")
        return self.find("#links code").text

    def edit_and_reset(self, links):
        self.browser.get(self.url + "/users/1")
        self.find("#account summary").click()
        self.fill("#edit", section="B")
        self.find("#edit .primary").click()
        self.expect("Section B", ".facts")
        self.find("#account summary").click()
        self.check("person")
        self.find("#remove button").click()
        self.expect("can no longer sign in")
        self.assertFalse(self.users()["1"]["has_account"])

        self.find("[type=search]").send_keys("li wei")
        self.find("#people-tools [type=checkbox]").send_keys(Keys.SPACE)
        self.find("#new-links").click()
        self.expect("Li Wei", "#links")
        self.assertEqual(len(self.find("#links").text.split("/login#")), 2)
        self.assertNotEqual(self.find("#links code").text, links["2"])

    def keep_the_last_teacher(self):
        self.browser.get(self.url + "/users/staff")
        self.find("#account summary").click()
        self.find("#remove button").click()
        self.expect("first make someone else staff", "#remove .reply")
        self.find("#new-link button").click()
        self.expect("/login#jk_", "#links")

    def read_the_record(self):
        self.browser.get(self.url + "/record")
        self.fill(".filters", user="Ann Ash")
        self.find(".filters button").click()
        self.until(lambda: "user=Ann" in self.browser.current_url)
        self.expect("staff changed the section from A to B", "#record")
        self.expect("staff closed the account", "#record")
        self.assertNotIn("Li Wei", self.find("#record").text)
        self.check("record")

    def follow_anothers_link(self, link):
        first_session = self.browser.get_cookie("judge_session")
        self.browser.get(link)
        self.expect("signed in as staff", "#switch")
        self.expect("belongs to Alan Ames (alan)", "#switch")
        self.check("switch")
        self.find("#switch .primary").click()
        self.expect("Alan Ames", ".me")
        second_session = self.browser.get_cookie("judge_session")
        self.browser.add_cookie(first_session)
        self.browser.get(self.url)
        self.expect("Sign in", "h1")
        self.browser.add_cookie(second_session)

    def look_round_as_an_assistant(self):
        self.write("hw.yaml", "name: hw\nproblems: [false-coin]\ndue: 2099-01-01\n")
        self.judge("assignment", "add", "hw.yaml")
        self.judge("extend", "hw", "2", "1d")
        for page in ("", "people", "users/2", "assignments/hw", "assignments/hw/scoreboard", "batches/week", "term",
                     "submissions", "problems", "problems/false-coin/manage", "queue", "record", "regrades"):
            self.browser.get(f"{self.url}/{page}")
            self.expect("Alan Ames", ".me")
            self.assertNotIn("Not allowed", self.browser.title, page)
            buttons = self.browser.find_elements("css selector", "main form[method=post] button:not(th *)")
            self.assertEqual([button.get_attribute("outerHTML") for button in buttons], [], page)
