"""Follows each page of the manual as a reader would, in a home folder of its own.

A fenced block is one of these. Any other fails the test.

    ```sh                       Each command is run, and must succeed.
    ```console                  Each command after `$ ` is run, and the lines below it are its standard output.
                                A line `...` stands for any lines. Exit status 1, a verdict other than AC, is allowed.
    <!-- file: PATH -->         The block is saved as that file. The judge loads YAML at once, and must not warn.
    <!-- add to: PATH -->       Likewise, but the block is appended to the file.
    <!-- not run: REASON -->    The block is left out. reference_test.py still checks its commands and flags.

A marker stands on the line above its block. Two more may stand with it, and take effect first:

    <!-- meanwhile: NAME -->    Calls that function of fixtures.py, for what the text says has happened.
    <!-- clock: MOMENT -->      Sets the judge's clock, for an example that has dates.

fixtures.py also makes the files that a page names and does not show. To follow one page:

    JUDGE=build/bin/judge python3 -B tests/manual/examples_test.py -k term
"""

import pathlib
import re
import subprocess
import tempfile
import unittest

import fixtures
from pages import Block, manual
from terminal import Terminal, objection_to

MARKERS = {"file", "add to", "not run", "meanwhile", "clock"}
MASKS = {r"\d{4}-\d\d-\d\d([ T]\d\d:\d\d(:[\d.]+)?)?": "DATE", r"[\d.]+ m?s\b": "TIME", r"[\d.]+ [KMG]B\b": "MEMORY",
         r"jk_[\w.-]+": "KEY"}


def masked(lines):
    """Without what differs from run to run. That includes the width of columns, and so all spacing."""
    text = "".join(" ".join(line.split()) + "\n" for line in lines if line.strip())
    for pattern, mask in MASKS.items():
        text = re.sub(pattern, mask, text)
    return text


def shows(shown, printed):
    pattern = "".join("(?:.*\n)*" if line == "...\n" else re.escape(line) for line in masked(shown).splitlines(True))
    return re.fullmatch(pattern, masked(printed)) is not None


def command_that_loads(path):
    match path.name:
        case "problem.yaml":
            return f"judge problem verify '{path.parent}' --data scratch-course"
        case "submissions.yaml":
            return f"judge problem verify '{path.parents[1]}' --data scratch-course"
        case "languages.yaml":
            return "judge problem list"
        case _:
            return ("judge course set --zone UTC --data scratch-course;"
                    f"judge assignment add '{path}' --data scratch-course")


def save(block, terminal):
    name = block.markers.get("file") or block.markers["add to"]
    path = terminal.path(name)
    terminal.write(name, (path.read_text() if "add to" in block.markers else "") + block.text)
    is_of_contest_package = (path.parent / "contest.yaml").exists()  # Its page imports it.
    if block.language == "yaml" and not is_of_contest_package:
        loaded = terminal.run(command_that_loads(path))
        assert "warning" not in (loaded.stdout + loaded.stderr).lower(), loaded.stdout + loaded.stderr


def run(command, terminal):
    if command.output is None:
        terminal.type(command.line)
        return
    printed = terminal.type(command.line, statuses=(0, 1))
    assert shows(command.output, printed.splitlines()), f"`{command.line}` really prints:\n{printed}"


def follow(block, terminal):
    assert set(block.markers) <= MARKERS, f"the markers are {sorted(MARKERS)}"
    if "meanwhile" in block.markers:
        getattr(fixtures, block.markers["meanwhile"])(terminal)
    if "clock" in block.markers:
        terminal.set_clock(block.markers["clock"])
    if "not run" in block.markers:
        return
    if "file" in block.markers or "add to" in block.markers:
        save(block, terminal)
        return
    assert block.language in ("sh", "console"), "this block is neither run nor marked; see the top of examples_test.py"
    for command in block.commands():
        run(command, terminal)


class Examples(unittest.TestCase):
    """Has a test for each page."""

    @classmethod
    def setUpClass(cls):
        cls.folder = pathlib.Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        cls.clock_library = cls.folder / "clock.so"
        subprocess.run(["cc", "-shared", "-fPIC", pathlib.Path(__file__).with_name("clock.c"), "-o", cls.clock_library],
                       check=True)

    def open_terminal(self):
        home = pathlib.Path(tempfile.mkdtemp(dir=self.folder))
        return self.enterContext(Terminal(home, self.folder / "cache", self.clock_library))

    def follow_page(self, page):
        terminal = self.open_terminal()
        fixtures.prepare(page.path.stem, terminal)
        for block in page.blocks():
            try:
                follow(block, terminal)
            except AssertionError as failure:
                raise AssertionError(f"{block.place}: {failure}") from None

    def test_a_block_that_is_wrong_or_unmarked_fails(self):
        terminal = self.open_terminal()
        for language, text, markers, complaint in [
            ("yaml", "name: hw1\n", {}, "neither run nor marked"),
            ("sh", "echo\n", {"skip": "this"}, "the markers are"),
            ("sh", "judge show 1\n", {}, "ended with 2"),
            ("console", "$ echo 168.75\n200\n", {}, "really prints"),
            ("yaml", "nmae: hw1\n", {"file": "hw1.yaml"}, "nmae"),
            ("yaml", "limtis: {}\n", {"file": "sum/problem.yaml"}, "limtis"),
            ("yaml", "c: {optoins: []}\n", {"file": "~/.config/judge/languages.yaml"}, "optoins"),
        ]:
            with self.subTest(text), self.assertRaisesRegex(AssertionError, complaint):
                follow(Block("", language, text, markers), terminal)

    def test_an_example_for_a_real_server_is_not_run(self):
        for line in ["sudo true", "judge doctor && systemctl status", "judge doctor --data /var/lib/judge",
                     "judge verdicts --server example.invalid", "export JUDGE_NATS=tls://a:b@example.invalid",
                     "curl example.invalid", "curl http://127.0.0.1:8080"]:
            self.assertIsNotNone(objection_to(line, ["127.0.0.1:1"]), line)
        self.assertIsNone(objection_to("curl http://127.0.0.1:1/healthz", ["127.0.0.1:1"]))


for page in manual():
    setattr(Examples, f"test_{page.path.stem}", lambda self, page=page: self.follow_page(page))

if __name__ == "__main__":
    unittest.main()
