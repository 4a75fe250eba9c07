import json

from journey import MARKUP, Journey
from selenium.webdriver.common.keys import Keys


class Assignments(Journey):
    def test_set_edit_copy_and_remove(self):
        self.browser.execute_cdp_cmd("Emulation.setTimezoneOverride", {"timezoneId": "Asia/Tokyo"})
        self.browser.get(self.url)
        self.find("[name=key]").send_keys(self.staff_key, Keys.ENTER)
        self.set_one()
        self.edit_it()
        self.lose_no_colleagues_edit()
        self.copy_it()
        self.hand_in_for_a_student()
        self.change_the_settings()
        self.remove_the_batch_and_the_assignment()

    def stored(self, name):
        return json.loads(self.judge("assignment", "show", name, "--json"))

    def save(self, **fields):
        self.fill("#assignment", **fields)
        self.find("#assignment [name=title]").send_keys(Keys.ENTER)

    def set_one(self):
        self.follow("Set an assignment")
        self.find("#more-problems").send_keys(Keys.ENTER)
        self.save(name="new", title=MARKUP, problem_0="false-coin", points_0="60", problem_1="tic-tac-toe",
                  points_1="40", opens="2099-02-01T09:00", due="2099-01-15T23:59", late_penalty="10% per day")
        self.expect("`due` is before `opens`", "#assignment .reply")
        self.check("assignment-form")
        self.save(opens="")
        self.expect(MARKUP, "h1")
        self.expect("2099-01-15 23:59 Asia/Tokyo", ".facts")
        self.assertEqual(self.stored("new")["due"][:16], "2099-01-15T14:59")

    def edit_it(self):
        self.write("week/ada.py", "print(0)\n")
        self.judge("grade", "week", "--assignment", "new", "--problem", "false-coin")
        before = self.stored("new")
        self.follow("Edit")
        self.save(due="2099-01-16T12:00")
        self.expect("2099-01-16 12:00 Asia/Tokyo", ".facts")
        after = self.stored("new")
        self.assertEqual([key for key in before if before[key] != after[key]], ["due"])
        self.follow("Record")
        self.expect("staff changed the deadline from 2099-01-15 23:59 Asia/Tokyo to 2099-01-16 12:00 Asia/Tokyo")

    def lose_no_colleagues_edit(self):
        self.browser.get(self.url + "/assignments/new/edit")
        self.write("new.yaml", "name: new\nproblems: {false-coin: 60}\ndue: 2099-03-01\n")
        self.judge("assignment", "add", "new.yaml", "--replace")
        self.save(title="Mine")
        self.expect("has been changed since this edit began", "#assignment .reply")

    def copy_it(self):
        self.browser.get(self.url + "/assignments/new")
        self.follow("Copy")
        self.save(name="new")
        self.expect("choose another name", "#assignment .reply")
        self.save(name="again")
        self.expect("again", "h1")
        self.assertEqual(self.stored("again")["due"], self.stored("new")["due"])

    def hand_in_for_a_student(self):
        self.browser.get(self.url + "/users/ada")
        form = ".assignment:last-of-type .pass-on"
        self.find(form + " summary").click()
        self.fill(form, at="2020-05-01T09:00")
        self.find(form + " [type=file]").send_keys(self.write("mailed.py", "print(1)\n"))
        self.check("pass-on")
        self.find(form + " > form > button").click()
        self.expect("It counts for again")
        handed_in = json.loads(self.judge("show", "2", "--json"))
        self.assertEqual((handed_in["user"], handed_in["submitted_at"][:16]), ("ada", "2020-05-01T00:00"))

    def change_the_settings(self):
        self.follow("Course")
        self.follow("Settings")
        self.fill("#settings", slip_days="3", drop_homework="1")
        self.find("#settings .primary").click()
        self.expect("the settings are saved")
        self.check("settings")
        self.assertEqual(json.loads(self.judge("course", "show", "--json")),
                         {"zone": "Asia/Tokyo", "slip_days": 3, "drop_lowest": {"homework": 1}})

    def remove_the_batch_and_the_assignment(self):
        self.browser.get(self.url + "/assignments/new")
        self.follow("Remove")
        self.expect("Its 1 submission", "#stays")
        self.expect("ada", "#moves")
        self.check("remove-assignment")
        self.find("#remove").click()
        self.expect("new is removed")
        self.browser.get(self.url + "/batches/week/remove")
        self.find("#remove").click()
        self.expect("week is removed")
        self.assertEqual(json.loads(self.judge("show", "1", "--json"))["user"], "ada")
