import json
import shutil
import signal
import zipfile

from journey import MARKUP, ROOT, Journey
from selenium.webdriver.common.keys import Keys

EXAMPLES = ROOT / "problems/false-coin/submissions"


class Teacher(Journey):
    def test_from_the_download_to_the_grades(self):
        shutil.copytree(ROOT / "problems/false-coin", self.folder / "data/problems/false-coin")
        self.browser.get(self.url + "/queue")
        self.find("[name=key]").send_keys(self.staff_key, Keys.ENTER)
        self.expect("Every problem loads")
        self.check("queue")
        self.set_homework()
        self.upload_a_broken_download()
        self.grade_the_class()
        self.correct_and_download()
        self.rejudge()
        self.open_the_scoreboard()
        self.lose_the_daemon()

    def set_homework(self):
        self.follow("Course")
        self.follow("Set an assignment")
        self.find("#new summary").click()
        self.fill("#new", yaml="name: hw1\nproblems: {false-coin: 50}\ndue: 2099-02-30")
        self.find("#new button").click()
        self.expect("no such day", "#new .reply")
        self.check("course-empty")
        self.fill("#new", yaml=f"name: {json.dumps('hw/1' + MARKUP)}\nproblems: {{false-coin: 50}}\ndue: 2099-02-03")
        self.find("#new button").click()
        self.expect("hw/1" + MARKUP, "h1")

    def upload_a_broken_download(self):
        """The message starts with the file's name, which must keep its case."""
        assignment = self.browser.current_url
        self.follow("Import a download")
        self.find("[name=class]").send_keys(self.write("notes.zip", "not an archive"))
        self.find("#look").click()
        self.expect("Error: notes.zip: ", "#answer")
        self.check("broken-download")
        self.browser.get(assignment)

    def grade_the_class(self):
        right, wrong = min(EXAMPLES.glob("AC/*.c")).read_text(), (EXAMPLES / "WA/stops_at_lone_heavy.cpp").read_text()
        right += "#include <unistd.h>\n__attribute__((constructor)) void leave_time_to_watch() { usleep(60000); }"
        work = {"Ada Ames_1": ("a.c", right), "Bob Best_2": ("b.cpp", wrong), "李明_3": ("c.cpp", wrong + "// mine"),
                MARKUP + "_4": (MARKUP + ".c", "#error " + MARKUP), "Dee Dunn_5": (MARKUP + ".pdf", "")}
        with zipfile.ZipFile(self.folder / "week 1.zip", "w") as download:
            for student, (name, text) in work.items():
                download.writestr(f"{student}_assignsubmission_file/{name}", text)
        self.follow("Import a download")
        self.drop(self.folder / "week 1.zip", ".drop")
        self.check("upload")
        self.find("#look").click()
        self.expect("4 submissions", ".facts")
        self.expect("count for the assignment hw/1" + MARKUP, "#counts-for")
        self.expect(MARKUP, "#found")
        self.check("preview")
        self.find("#start").click()
        self.expect("of 4", "#progress")
        self.expect("50 AC", "#grades")
        self.expect("2 students", ".mistake")
        self.expect("Bob Best and 李明", ".pair")
        self.find(".chart rect")
        self.check("batch")

    def download(self):
        self.find("#get-grades").click()
        self.expect("Downloaded", "#downloads .reply")
        file = self.until(lambda: next(self.folder.glob("hw_1*.csv"), None))
        text = file.read_text()
        file.unlink()
        return text

    def correct_and_download(self):
        self.follow("Grades for")
        self.fill("#adjust", user="Bob Best", score="51", reason=MARKUP)
        self.find("#adjust button").click()
        self.expect("from 0 to 50", "#adjust .reply")
        self.fill("#adjust", score="42")
        self.find("#adjust button").click()
        self.expect("score 42: " + MARKUP, "#grades")
        self.fill("#extend", user="李明", time="2d", reason=MARKUP)
        self.find("#extend button").click()
        self.expect("2 days more")
        self.fill("#extend", user="李明", time="2d", reason=MARKUP)
        self.find("#extend button").click()
        self.expect("does not count twice")
        self.assertRegex(self.download(), r"Ada Ames,50,50,\nBob Best,Bob Best,[\d.]+,42,")
        self.find("[action$='/1/undo'] button").click()
        self.expect("42 →", "#changes")
        self.check("assignment")

    def rejudge(self):
        self.write("data/problems/false-coin/tests/small-two-coins.ans", "999\n")
        self.follow("Submissions")
        self.fill(".filters", verdict="AC")
        self.find(".filters button").click()
        self.until(lambda: "verdict=AC" in self.browser.current_url)
        self.assertNotIn("WA", self.find(".list").text)
        self.check("submissions")
        self.find("#preview").click()
        self.expect("1 of 1 submission would change")
        self.check("rejudge")
        self.assertIn('"AC"', self.judge("verdicts", "--user", "Ada Ames", "--json"))
        self.find("#apply").click()
        self.expect("1 of 1 submission changed")
        self.follow("Term")
        self.expect("Ada Ames\nWhy\n40 40", "#grades")
        self.check("term")
        self.follow("Course")
        self.check("course")

    def open_the_scoreboard(self):
        self.follow("Scoreboard")
        scoreboard = self.browser.current_url
        self.find("#toggle").click()
        self.expect("Students can see it")
        self.check("scoreboard")
        key = self.judge("user", "add", "Bob Best").strip()
        self.find(".me button").click()
        self.expect("Sign in")
        self.browser.get(scoreboard)
        self.find("[name=key]").send_keys(key, Keys.ENTER)
        self.expect("Bob Best you", "#board")

    def lose_the_daemon(self):
        self.assertFalse(self.find("#lost").is_displayed())
        self.daemon.send_signal(signal.SIGSTOP)
        self.expect("does not answer", "#lost")
        self.daemon.send_signal(signal.SIGCONT)
        self.until(lambda: not self.find("#lost").is_displayed())
