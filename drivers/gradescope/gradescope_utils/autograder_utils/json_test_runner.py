"""Runs a suite of unittest, and writes its results as Gradescope wants them."""

import json
import sys
import time
import unittest
from collections.abc import Callable
from typing import Any, TextIO

Entry = dict[str, Any]


def mark_of(test: unittest.TestCase, name: str) -> Any:
    method = getattr(test, getattr(test, "_testMethodName", ""), None)
    return getattr(method, f"__{name}__", None)


class JSONTestResult(unittest.TestResult):
    def __init__(self, stream: TextIO, descriptions: bool, verbosity: int, results: list[Entry],
                 leaderboard: list[Entry], failure_prefix: str) -> None:
        super().__init__(stream, descriptions, verbosity)
        self.descriptions = descriptions
        self.results = results
        self.leaderboard = leaderboard
        self.failure_prefix = failure_prefix

    def addSuccess(self, test: unittest.TestCase) -> None:
        super().addSuccess(test)
        self.processResult(test)

    def addError(self, test: unittest.TestCase, err: Any) -> None:
        super().addError(test, err)
        self.processResult(test, err)

    def addFailure(self, test: unittest.TestCase, err: Any) -> None:
        super().addFailure(test, err)
        self.processResult(test, err)

    def processResult(self, test: unittest.TestCase, err: Any = None) -> None:
        self._mirrorOutput = False  # What the test printed belongs in its entry alone.
        if column := mark_of(test, "leaderboard_column"):
            self.leaderboard.append({"name": column, "value": mark_of(test, "leaderboard_value"),
                                     "order": mark_of(test, "leaderboard_sort_order")})
        else:
            self.results.append(self.buildResult(test, err))

    def getOutput(self) -> str:
        buffers = [getattr(self, name, None) for name in ("_stdout_buffer", "_stderr_buffer")]
        printed, errors = [str(buffer.getvalue()) if buffer else "" for buffer in buffers]
        return printed.removesuffix("\n") + "\n" + errors if errors else printed

    def buildResult(self, test: unittest.TestCase, err: Any = None) -> Entry:
        entry: Entry = {"name": (self.descriptions and test.shortDescription()) or str(test)}
        most, score = mark_of(test, "weight"), mark_of(test, "score")
        if most is not None or score is not None:
            entry["max_score"] = most or 0.0
            entry["score"] = score if score is not None else (0.0 if err else most)
        has_failed = err is not None or entry.get("score", 0) < entry.get("max_score", 0)
        entry["status"] = "failed" if has_failed else "passed"

        output = self.getOutput()
        if err and mark_of(test, "hide_errors"):
            output += mark_of(test, "hide_errors")
        elif err:
            gap = output.removesuffix("\n") + "\n\n" if output else ""
            output = f"{gap}{self.failure_prefix}{err[1]}\n"
        extras = {"output": output, **{name: mark_of(test, name) for name in ("tags", "visibility", "number")}}
        return entry | {key: value for key, value in extras.items() if value}


class JSONTestRunner:
    resultclass = JSONTestResult

    def __init__(self, stream: TextIO = sys.stdout, descriptions: bool = True, verbosity: int = 1,
                 failfast: bool = False, buffer: bool = True, visibility: str | None = None,
                 stdout_visibility: str | None = None, post_processor: Callable[[Entry], None] | None = None,
                 failure_prefix: str = "Test Failed: ") -> None:
        self.stream = stream
        self.post_processor = post_processor
        visibilities = {"visibility": visibility, "stdout_visibility": stdout_visibility}
        self.json_data: Entry = {"tests": [], "leaderboard": []}
        self.json_data |= {key: value for key, value in visibilities.items() if value}
        self.result = self.resultclass(stream, descriptions, verbosity, self.json_data["tests"],
                                       self.json_data["leaderboard"], failure_prefix)
        self.result.failfast = failfast
        self.result.buffer = buffer

    def run(self, test: unittest.TestSuite) -> JSONTestResult:
        began = time.monotonic()
        self.result.startTestRun()
        try:
            test(self.result)
        finally:
            self.result.stopTestRun()
        self.json_data["execution_time"] = f"{time.monotonic() - began:.2f}"
        self.json_data["score"] = sum(entry.get("score", 0.0) for entry in self.json_data["tests"])
        if self.post_processor:
            self.post_processor(self.json_data)
        print(json.dumps(self.json_data, indent=2), file=self.stream)
        return self.result
