"""Reads the manual's Markdown: fenced blocks, the markers that stand before them, headings and links."""

import dataclasses
import pathlib
import re
import shlex

ROOT = pathlib.Path(__file__).resolve().parents[2]
FENCE = re.compile(r"^(?P<indent> *)(?P<fence>```+|~~~+)(?P<language>.*)\n(?P<text>(?:.*\n)*?) *(?P=fence)$", re.M)
MARKER = re.compile(r"<!-- ([a-z ]+): (\S.*) -->")
CODE_SPAN = re.compile(r"`([^`]+)`")


@dataclasses.dataclass
class Command:
    line: str
    output: list[str] | None = None  # None where the page does not show it.


@dataclasses.dataclass
class Block:
    place: str
    language: str
    text: str
    markers: dict[str, str]

    def commands(self):
        """In a `console` block, a command follows a prompt, and the other lines are its output."""
        commands = []
        for line in self.text.replace("\\\n", " ").splitlines():
            if self.language != "console":
                commands += [Command(line)] if pipeline_of(line) else []
            elif line.startswith("$ "):
                commands.append(Command(line.removeprefix("$ "), output=[]))
            else:
                assert commands, f"{self.place}: a console block starts with `$ `"
                commands[-1].output.append(line)
        return commands


class Page:
    def __init__(self, path):
        self.path = path
        self.text = path.read_text(encoding="utf-8")
        self.prose = FENCE.sub("", self.text)

    def blocks(self):
        for found in FENCE.finditer(self.text):
            before = self.text[:found.start()].splitlines()
            place = f"{self.path.name}:{len(before) + 1}"
            markers = {}
            while before and (marker := MARKER.fullmatch(before.pop().strip())):
                markers[marker[1]] = marker[2]
            yield Block(place, found["language"], re.sub(f"(?m)^{found['indent']}", "", found["text"]), markers)

    def code_spans(self):
        return [" ".join(span.split()) for span in CODE_SPAN.findall(self.prose)]

    def links(self):
        return re.findall(r"\]\(([^)]+)\)", CODE_SPAN.sub("", self.prose))

    def anchors(self):
        """As GitHub makes them from the headings."""
        headings = re.findall(r"(?m)^#+ (.*)", self.prose)
        return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def manual():
    return [Page(path) for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]]


def pipeline_of(line):
    """The words of each program that a line of shell starts."""
    words = shlex.shlex(line, posix=True, punctuation_chars="|&;")
    words.whitespace_split = True
    programs = [[]]
    for word in words:
        if word in ("|", "||", "&", "&&", ";"):
            programs.append([])
        else:
            programs[-1].append(word)
    return [program for program in programs if program]
