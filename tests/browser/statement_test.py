from journey import Journey
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys

TREE = """<svg xmlns="http://www.w3.org/2000/svg" width="240" height="90">
<script>document.documentElement.setAttribute("data-ran", "")</script>
<path d="M20 80 120 10 220 80" style="fill: none; stroke: black; stroke-width: 3"/>
</svg>"""
PDF = """%PDF-1.4
1 0 obj <</Type /Catalog /Pages 2 0 R>> endobj
2 0 obj <</Type /Pages /Kids [3 0 R] /Count 1>> endobj
3 0 obj <</Type /Page /Parent 2 0 R /MediaBox [0 0 200 100] /Contents 4 0 R>> endobj
4 0 obj <</Length 17>> stream
20 20 160 60 re f
endstream endobj
trailer <</Root 1 0 R>>
"""
LATEX = r"""\problemname{Trees}
A tree costs \$5, and has $|V| \mbox{ nodes}$.
\illustration{0.4}{fig/tree}{A \emph{small} tree}
\section*{Scoring}
\begin{tabular}{|l|l|}\hline Group & Limits \\ \hline $1$ & $|V| \le 10$ \\ \hline\end{tabular}
"""
LONG_INPUT = "1 2\n" * 5000 + "the end\n"


class Statement(Journey):
    def test_a_package_is_read_by_a_student_and_previewed_by_staff(self):
        self.set_homework()
        self.sign_in(self.key)
        self.read_statement_and_deadlines()
        self.download_sample_by_keyboard()
        self.open_pdf_and_picture()
        self.browser.delete_all_cookies()
        self.sign_in(self.staff_key)
        self.preview()

    def set_homework(self):
        for name, text in {"problem.yaml": "name: Trees\nlimits: {time_limit: 1}\n", "attachments/tool.py": "pass\n",
                           "statement/problem.en.tex": LATEX, "statement/fig/tree.svg": TREE,
                           "statement/problem.sv.pdf": PDF, "data/sample/1.in": LONG_INPUT,
                           "data/sample/1.ans": "3\n", "data/secret/1.in": "", "data/secret/1.ans": ""}.items():
            self.write("trees/" + name, text)
        self.key = self.judge("user", "add", "ada").strip()
        for name, dates in (("hw1", "due: 2090-03-01 12:00 UTC"), ("resit", "due: 2090-06-01 12:00 UTC"),
                            ("surprise", "opens: 2090-09-01")):
            self.judge("assignment", "add", self.write("hw.yaml", f"name: {name}\nproblems: [./trees]\n{dates}"))
        self.judge("extend", "hw1", "ada", "2d", "--reason", "ill")

    def sign_in(self, key):
        self.browser.execute_cdp_cmd("Emulation.setTimezoneOverride", {"timezoneId": "UTC"})
        self.browser.get(self.url + "/problems/trees")
        self.find("[name=key]").send_keys(key, Keys.ENTER)
        self.expect("A tree costs $5, and has", ".statement")

    def all(self, selector):
        return self.browser.find_elements(By.CSS_SELECTOR, selector)

    def assignments(self):
        return [part.get_attribute("aria-label") for part in self.all(".part-of")]

    def read_statement_and_deadlines(self):
        self.find(".statement td .katex")
        self.assertEqual(self.all(".statement code.math"), [])
        self.assertEqual(self.find(".statement img").get_property("naturalWidth"), 240)
        self.assertEqual(self.assignments(), ["hw1", "resit"])
        self.assertRegex(self.find(".part-of").text, r"(?s)2090-03-03 12:00 UTC.*with an extension")
        self.expect("tool.py", "#attachments")
        self.assertEqual(self.all("a[href$='/manage']"), [])
        self.check("statement")

    def download_sample_by_keyboard(self):
        self.expect("This is the first 16 KB", ".sample")
        self.find(".sample a[download]").send_keys(Keys.ENTER)
        saved = self.folder / "sample-1.in"
        self.until(lambda: saved.exists() and saved.read_text() == LONG_INPUT, "the whole sample")

    def open_pdf_and_picture(self):
        picture = self.find(".statement img").get_attribute("src")
        self.follow("Svenska")
        self.expect("Open the statement as a PDF", ".statement")
        self.browser.switch_to.frame(self.find(".statement object"))
        self.until(lambda: self.browser.execute_script("return document.contentType") == "application/pdf")
        self.browser.switch_to.default_content()
        self.check("statement-pdf")
        self.browser.get(picture)
        self.assertIsNone(self.find("svg").get_dom_attribute("data-ran"))
        self.browser.get_log("browser")  # It tells of the script that was blocked.

    def preview(self):
        self.assertEqual(self.assignments(), ["hw1", "resit", "surprise"])
        self.find("a[href='/problems/trees/manage']")
        self.check("statement-staff")
        self.follow("Preview as a student")
        self.expect("as students get it", "#as-student")
        self.assertEqual(self.assignments(), ["hw1", "resit"])
        self.assertEqual(self.all("a[href$='/manage'], a[href='/queue']"), [])
        self.check("statement-preview")
        self.follow("Leave the preview")
        self.expect("Manage")
