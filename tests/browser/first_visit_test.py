import zipfile

from journey import Journey
from selenium.webdriver.common.keys import Keys

RIGHT = "a, b = map(int, input().split())\nprint(a + b)\n"


class FirstVisit(Journey):
    def test_from_an_empty_course_to_a_graded_class_with_no_shell(self):
        self.browser.get(self.url)
        self.find("[name=key]").send_keys(self.staff_key, Keys.ENTER)
        self.take_step("Add a problem", done=0)
        self.fill("#make", title="Sum", statement="Add them.", sample="1 2", time="100s")
        self.find("#make [name=solution]").send_keys(self.write("right.py", RIGHT))
        self.find("#make .primary").send_keys(Keys.ENTER)
        self.expect("It is published", "#added")

        self.take_step("Add people", done=1)
        self.find("[name=roster]").send_keys(self.write("class.csv", "id,name\ns1,Ann Ash\ns2,Bob Best\ns3,Cy Cole\n"))
        self.find("#roster .primary").send_keys(Keys.ENTER)
        self.find("#import").send_keys(Keys.ENTER)
        self.expect("Cy Cole", "#links")

        self.take_step("Set an assignment", done=2)
        self.fill("#assignment", name="hw1", problem_0="sum", points_0="20")
        self.find("#assignment .primary").send_keys(Keys.ENTER)
        self.expect("hw1", "h1")

        self.take_step("Drop a download", done=3)
        with zipfile.ZipFile(self.folder / "moodle.zip", "w") as download:
            download.writestr("Ann Ash_11_assignsubmission_file/a.py", RIGHT)
            download.writestr("Bob Best_12_assignsubmission_file/b.py", "print(0)\n")
        self.drop(self.folder / "moodle.zip", ".drop")
        self.find("#look").send_keys(Keys.ENTER)
        self.expect("count for the assignment hw1", "#counts-for")
        self.find("#start").send_keys(Keys.ENTER)
        self.expect("20 AC", "#grades")
        self.expect("0 WA", "#grades")
        self.follow("Course")
        self.assertEqual(self.browser.find_elements("id", "first-steps"), [])

    def take_step(self, name, done):
        self.follow("Course")
        self.assertEqual(self.find("#first-steps").text.count("✓ done"), done)
        if done == 2:
            self.check("first-steps")
        self.browser.get(self.find("#first-steps").find_element("link text", name).get_attribute("href"))
