import base64
import json
import random
import urllib.request
import zipfile

from journey import MARKUP, Journey
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.ui import Select

RIGHT = "print(sum(map(int, input().split())))\n"
WRONG = "a, b = map(int, input().split())\nprint(a * b)\n"
COPIED = """def total(numbers):
    result = 0
    for index in range(len(numbers)):
        result = result + numbers[index] * 1
    return result
print(total([int(word) for word in input().split() if word != ""]))
"""
FIRST_NAMES = "Ada Björn Chloé Dmitri Eun-ji Farid Grace Hiroshi Inés Jamal Kwame Lena Maximilian Noor Oscar".split()
LAST_NAMES = ("Ames Brandt Castellanos Dubois Eriksen Fujimoto García Haddad Ivanova Jones Kowalczyk Lindqvist Mbeki "
              "Nguyen Okafor Papadopoulos Quinn Rossi Schwarzenberger Tanaka").split()


class Class(Journey):
    def setUp(self):
        super().setUp()
        self.judge("course", "set", "--zone", "Europe/Berlin")
        self.write("data/problems/sum/problem.yaml", "limits: {time: 100s, memory: 256MB}\n")
        self.write("data/problems/sum/tests/1.in", "1 2\n")
        self.write("data/problems/sum/tests/1.ans", "3\n")
        self.set_assignment("homework-1")
        self.browser.get(self.url + "/upload?assignment=homework-1")
        self.find("[name=key]").send_keys(self.staff_key, Keys.ENTER)
        self.expect("Grade a class", "h1")

    def set_assignment(self, name):
        self.judge("assignment", "add", self.write("hw.yaml", f"name: {name}\nproblems: [sum]\ndue: 2099-02-03 23:59"))

    def api(self, path, body):
        request = urllib.request.Request(f"{self.url}/api/v1/{path}", json.dumps(body).encode(),
                                         {"Authorization": "Bearer " + self.staff_key})
        urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request).close()

    def pack(self, files):
        with zipfile.ZipFile(self.folder / "week.zip", "w") as download:
            for name, text in files.items():
                download.writestr(name, text)
        return str(self.folder / "week.zip")

    def press(self, *keys):
        self.browser.switch_to.active_element.send_keys(*keys)

    def question(self, text):
        labels = self.browser.find_elements(By.CSS_SELECTOR, "#questions label")
        [label] = [label for label in labels if text in label.find_element(By.TAG_NAME, "span").text]
        return label.find_element(By.TAG_NAME, "select")

    def downloaded(self, button, name):
        self.find(button).click()
        self.expect("Downloaded " + name, "#downloads .reply")
        self.until((self.folder / name).exists)
        return self.folder / name

    def shown_rows(self, table):
        return self.browser.find_elements(By.CSS_SELECTOR, table + " tbody tr:not([hidden])")

    def check_grid(self, name):
        """On a phone, the first and the last column are in sight however the table is scrolled, and rows are low."""
        self.check(name)
        self.resize(375, 700)
        for scrolled in (0, 10000):
            left, right, tallest = self.browser.execute_script("""
                document.querySelector(".grid").scrollLeft = arguments[0];
                const rows = [...document.querySelectorAll("#grades tbody tr")];
                const box = (element) => element.getBoundingClientRect();
                return [box(rows[0].firstElementChild).left, box(rows[0].lastElementChild).right,
                        Math.max(...rows.map((row) => box(row).height))];
                """, scrolled)
            self.assertGreaterEqual(left, 0, name)
            self.assertLessEqual(right, 375, name)
            self.assertLess(tallest, 75, name)
        total = self.find("#grades tbody td:last-child")
        self.assertNotEqual(total.value_of_css_property("box-shadow"), "none", name)
        self.resize(1200, 900)

    def test_from_a_doubtful_download_to_the_files(self):
        self.settle_the_preview()
        self.watch_the_grid_fill()
        self.take_the_files()

    def settle_the_preview(self):
        slow = "import time\ntime.sleep(1000)\n" + RIGHT
        self.find("[name=class]").send_keys(self.pack({
            "s1/one.py": RIGHT, f"s1/{MARKUP}.py": WRONG, "pixel-fox/a.py": WRONG, "s3/a.py": slow}))
        self.find("#more-settings summary").click()
        self.find("[name=roster]").send_keys(self.write("class.csv", "id,name\ns1,Ann Ash\ns2,Bob Best\ns3,Cy Cole\n"))
        self.find("[name=encoding]").send_keys("klingon", Keys.ENTER)
        self.expect("there is no encoding", "#answer")
        self.expect("week.zip", "#held")
        self.check("upload-error")
        self.find("[name=encoding]").clear()
        self.find("[name=encoding]").send_keys(Keys.ENTER)
        self.expect("the assignment homework-1", "#counts-for")
        self.expect("2 questions left")
        self.check("questions")

        self.question("pixel-fox").send_keys("Bob", Keys.TAB)
        self.press("one.py", Keys.TAB)
        self.press(Keys.ENTER)
        self.expect("Every question has an answer")
        self.assertEqual(Select(self.question("pixel-fox")).first_selected_option.text, "Bob Best (s2)")
        self.assertRegex(self.find("#found").text, r"Bob Best s2\s+sum: pixel-fox/a.py")
        self.find("#start").click()

    def watch_the_grid_fill(self):
        """Cy's program runs until it is cancelled."""
        self.expect("2 of 3", "#progress")
        self.assertRegex(self.find("#grades").text, r"(?s)Ann Ash.*100 AC.*Bob Best.*0 WA.*Cy Cole.*…")
        self.check_grid("batch-working")
        self.find("#grades thead th:last-child button").send_keys(Keys.ENTER)
        self.judge("adjust", "homework-1", "s3", "--score", "80", "--reason", "shown in the lab")
        self.expect("80", "#grades tbody tr:first-child td:last-child")
        self.assertEqual(self.browser.switch_to.active_element.text, "Total")
        self.judge("cancel", "--user", "s3")

    def take_the_files(self):
        self.find("#downloads summary").click()
        self.find("[name=gradebook]").send_keys(self.write(
            "canvas.csv", "Student,ID,SIS User ID,Section,HW\nPoints Possible,,,,10\n"
                          "Ann Ash,7,s1,,\nBob Best,8,s2,,\nCy Cole,9,s3,,\n"))
        self.find("[name=column]").send_keys("Homework", Keys.ENTER)
        self.expect("Error: ", "#downloads .reply")
        self.check("downloads")
        self.fill("#downloads", column="HW")
        self.assertIn("Ann Ash,7,s1,,10\nBob Best,8,s2,,0\n",
                      self.downloaded("#get-gradebook", "homework-1-gradebook.csv").read_text())
        with zipfile.ZipFile(self.downloaded("#get-feedback", "homework-1-feedback.zip")) as feedback:
            self.assertEqual(feedback.namelist(), ["feedback/s1.txt", "feedback/s2.txt", "feedback/s3.txt"])
            self.assertIn("Wrong answer", feedback.read("feedback/s2.txt").decode())

    def test_a_class_of_300(self):
        self.grade_300()
        self.find_a_student_and_a_pair()
        self.read_the_report()
        self.page_through_the_list()
        self.filter_by_date_from_far_away()
        for number in range(2, 6):
            self.set_assignment(f"homework-{number}")
        self.browser.get(self.url + "/term")
        self.check_grid("term-300")

    def test_a_report_with_pages(self):
        """Few of them hand in, since only the size of the class matters."""
        students = [{"user": f"s{i}", "name": f"Student {i}", "handed_in": "nothing"} for i in range(1, 1002)]
        students[0]["name"] = MARKUP
        entries = []
        for number, source in ((2, WRONG), (950, RIGHT)):
            students[number - 1]["handed_in"] = "work"
            files = [{"name": "a.py", "base64": base64.b64encode(source.encode()).decode()}]
            entries.append({"user": f"s{number}", "problem": "sum", "files": files})
        self.api("batches", {"name": "large", "assignment": "homework-1", "students": students, "entries": entries})
        self.browser.get(self.url + "/batches/large")
        with zipfile.ZipFile(self.downloaded("#get-report", "homework-1-report.zip")) as report:
            report.extractall(self.folder / "report")

        self.browser.get((self.folder / "report/report.html").as_uri())
        self.expect("1001 students; the first 200 show", ".finder")
        self.assertEqual(len(self.shown_rows("#grades")), 200)
        self.check_grid("report-overview")
        for _ in ("ascending", "descending"):
            self.find("#grades thead th:last-child button").click()
        self.expect("Student 950", "#grades tbody tr:first-child")
        self.assertEqual(len(self.shown_rows("#grades")), 200)
        self.find(".finder button").click()
        self.assertEqual(len(self.shown_rows("#grades")), 1001)

        self.find(".finder input").send_keys("s950")
        self.expect("1 of 1001", ".finder")
        self.find("#grades tbody tr:not([hidden]) td a").click()
        self.expect("print(sum(", "details[open]")
        self.check_grid("report-page")
        self.find("[rel=next]").click()
        self.expect("Page 11 of 11")
        self.find("#overview").click()
        self.expect("Student 1001", "#pages")

    def grade_300(self):
        names = [f"{first} {last}" for first in FIRST_NAMES for last in LAST_NAMES]
        roster = [{"name": f"s{2027000 + i}", "display_name": name, "section": "Lab " + "ABCD"[i % 4]}
                  for i, name in enumerate(names)]
        self.api("roster", {"users": roster})
        pick = random.Random(1)
        work = {f"{row['name']}.py": pick.choice([RIGHT] * 9 + [WRONG]) for row in roster[:-10]}
        work.update({"s2027000.py": COPIED, "s2027001.py": COPIED.replace("result", "answer")})
        self.find("[name=class]").send_keys(self.pack(work))
        self.find("#more-settings summary").click()
        self.find("[name=at]").send_keys("2020-01-15 00:30", Keys.ENTER)
        self.expect("290 submissions", ".facts")
        self.find("#start").click()
        self.find("#get-grades")

    def find_a_student_and_a_pair(self):
        self.find(".finder input").send_keys("garcia, ines")
        self.expect("1 of 300", ".finder")
        self.press(Keys.ENTER)
        self.press(Keys.TAB)
        self.press(Keys.ENTER)
        self.expect("Inés García: ", ":popover-open")
        self.press(Keys.ESCAPE)

        self.fill("#section-form", section="Lab A")
        self.find("#section-form button").click()
        self.expect("Grades of section Lab A")
        self.assertEqual(len(self.shown_rows("#grades")), 75)
        self.find(".jump [href='#similar']").send_keys(Keys.ENTER)
        self.expect("Ada Ames and Ada Brandt", "#pair-1 summary")
        self.find("#pair-1 summary").send_keys(Keys.ENTER)
        links = [link.get_dom_attribute("href") for link in self.browser.find_elements(By.CSS_SELECTOR, "#pair-1 a")]
        self.assertEqual(links, ["/users/s2027000", "/submissions/1", "/users/s2027001", "/submissions/2", "#similar"])
        self.find("#pair-1 [href='/submissions/2']").click()
        self.until(lambda: self.browser.current_url.endswith("/submissions/2"))
        self.browser.back()
        self.expect("Back to the pairs", "#pair-1")
        self.check_grid("pair")

    def read_the_report(self):
        self.browser.get(self.downloaded("#get-report", "homework-1-report.html").as_uri())
        self.check_grid("report-300")
        self.find(".finder input").send_keys("lab b brandt")
        self.expect("15 of 300", ".finder")
        self.find("#pair-1 summary").click()
        self.find("#pair-1 [href='#s1']").click()
        self.expect("def total", "#s1")
        self.find("#s1 [href^='#student-']").click()
        self.expect("Ada Ames", "tr:target")

    def page_through_the_list(self):
        self.browser.get(self.url + "/submissions?problem=sum")
        self.expect("290 submissions; these are 1 to 50", "#amount")
        self.find("[rel=next]").send_keys(Keys.ENTER)
        self.expect("51 to 100", "#amount")
        self.check("list-300")
        self.find("[name=page]").clear()
        self.find("[name=page]").send_keys("6", Keys.ENTER)
        self.expect("251 to 290", "#amount")
        self.find("[rel=prev]").click()
        self.expect("201 to 250", "#amount")
        self.assertIn("problem=sum", self.browser.current_url)

    def filter_by_date_from_far_away(self):
        """The class handed in on the 15th in Berlin, which was on the 14th in the browser's zone and in UTC."""
        self.browser.execute_cdp_cmd("Emulation.setTimezoneOverride", {"timezoneId": "America/Los_Angeles"})
        self.browser.get(self.url + "/submissions?user=s2027000")
        self.expect("2020-01-15 00:30 Europe/Berlin", ".list")
        self.assertEqual(self.find(".list time").get_attribute("title"), "2020-01-14 15:30 your time")
        for day, found in (("2020-01-14", "Nothing matches"), ("2020-01-15", "1 submission")):
            self.fill(".filters", since=day, until=day)
            self.find(".filters button").click()
            self.until(lambda: "until=" + day in self.browser.current_url)
            self.expect(found)
        self.find("#preview").click()
        self.expect("0 of 1 submission would change")
        self.browser.get(self.url + "/assignments/homework-1")
        self.expect("Due 2099-02-03 23:59 Europe/Berlin (14:59 your time)")
        self.check_grid("assignment-300")
