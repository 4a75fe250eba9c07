"""What the manual names exists: commands and flags, also in the text and in blocks that are not run, and links."""

import functools
import re
import subprocess
import unittest

from pages import MARKER, ROOT, Page, manual, pipeline_of
from terminal import JUDGE

FLAG = re.compile(r"(?<![\w-])--[a-z][a-z-]*")


def help_of(*words):
    return subprocess.run([JUDGE, *words, "--help"], env={}, check=True, capture_output=True, text=True).stdout


@functools.cache
def flags_by_command():
    commands = re.findall(r"(?m)^  judge (\w+(?: [\w-]+)?)  ", help_of())
    return {command: set(re.findall(r"(?m)^  (--[a-z-]+)", help_of(*command.split()))) for command in commands}


def mistakes_in(words):
    """`words` follow `judge`. They may stop short, as in `judge user`, or have COMMAND for any command."""
    if not words or words[0] in ("COMMAND", "--help", "--version"):
        return []
    commands = [name for name in flags_by_command() if name.split()[:len(words)] == words[:len(name.split())]]
    if not commands:
        return ["no such command"]
    return [flag for flag in FLAG.findall(" ".join(words)) if flag not in flags_by_command()[commands[0]]]


def uses_of_judge(page):
    """The words after each `judge` or `./dev run` that the page shows as a command."""
    programs = [span.split() for span in page.code_spans()]
    for block in page.blocks():
        if block.language in ("sh", "console"):
            programs += [words for command in block.commands() for words in pipeline_of(command.line)]
        elif block.language == "dockerfile":
            programs += [re.findall(r'"(.*?)"', line) for line in block.text.splitlines() if line.startswith("CMD")]
    for words in programs:
        if words[:2] == ["./dev", "run"]:
            yield words[2:]
        elif words[:1] in (["judge"], ["sudo"], ["systemd-run"]) and "judge" in words:
            # The last one, since `sudo -u judge judge ...` also names a user.
            yield words[len(words) - words[::-1].index("judge"):]


class Reference(unittest.TestCase):
    def test_each_command_exists_and_takes_its_flags(self):
        for page in manual():
            for words in uses_of_judge(page):
                with self.subTest(page=page.path.name, command=" ".join(words)):
                    self.assertEqual(mistakes_in(words), [])

    def test_a_wrong_command_or_flag_is_noticed(self):
        self.assertEqual(mistakes_in(["user", "ad", "ada"]), ["no such command"])
        self.assertEqual(mistakes_in(["user", "add", "ada", "--staff", "--out"]), ["--out"])

    def test_a_flag_that_stands_alone_belongs_to_some_command(self):
        known = set().union(*flags_by_command().values())
        for page in manual():
            flags = {flag for span in page.code_spans() if span.startswith("--") for flag in FLAG.findall(span)}
            with self.subTest(page=page.path.name):
                self.assertEqual(flags - known, set())

    def test_the_page_of_commands_has_them_all(self):
        text = Page(ROOT / "docs/commands.md").text
        self.assertEqual([command for command in flags_by_command() if f"`judge {command}" not in text], [])

    def test_links_and_anchors_resolve(self):
        for page in map(Page, [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]):
            for link in [link for link in page.links() if "://" not in link]:
                name, _, anchor = link.partition("#")
                target = page.path.parent / name if name else page.path
                with self.subTest(page=page.path.name, link=link):
                    self.assertTrue(target.exists())
                    if anchor:
                        self.assertIn(anchor, Page(target).anchors())

    def test_each_marker_has_its_block_and_each_fence_is_closed(self):
        for page in manual():
            with self.subTest(page=page.path.name):
                self.assertEqual(len(MARKER.findall(page.prose)), sum(len(block.markers) for block in page.blocks()))
                self.assertNotIn("```", page.prose)

    def test_prose_is_at_most_120_columns_wide(self):
        for page in manual():
            with self.subTest(page=page.path.name):
                self.assertEqual([line for line in page.prose.splitlines() if len(line) > 120 and line[0] != "|"], [])


if __name__ == "__main__":
    unittest.main()
