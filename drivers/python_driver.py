"""Lists the cases of unit tests, or runs one and tells the judge how it ended.

    python_driver.py FRAMEWORK list FILE...
    python_driver.py FRAMEWORK run CASE FILE...

The judge sends a secret on standard input. It is taken from there before any of the solution's code is imported, and
is printed with the outcome once the framework has one. So leaving early or printing "OK" proves nothing. All else that
is printed goes to standard error.
"""

import builtins
import contextlib
import importlib
import inspect
import os
import sys
import traceback
import types
import unittest
from collections.abc import Callable, Iterator
from typing import Any, NoReturn

Outcome = tuple[str, str]  # A word that the judge knows, and a message.

FOLDER = os.getcwd()
used_unwritten: list[str] = []


class Unwritten:
    """Stands for a name that the tests import and the solution lacks, so that only the cases that use it fail."""

    def __init__(self, name: str) -> None:
        self.unwritten_name = name

    def use(self, *_arguments: object, **_keywords: object) -> NoReturn:
        used_unwritten.append(self.unwritten_name)  # The case may be expecting an exception.
        raise NotImplementedError(f"{self.unwritten_name} is not defined")

    def __getattr__(self, name: str) -> NoReturn:
        if name.startswith("_"):  # Frameworks look at each global of a module for such marks.
            raise AttributeError(name)
        self.use()

    def __repr__(self) -> str:
        return f"<{self.unwritten_name}, which is not defined>"

    __call__ = __bool__ = __iter__ = __len__ = __getitem__ = __contains__ = use
    __eq__ = __ne__ = use
    __hash__ = object.__hash__


def is_in_folder(module: types.ModuleType) -> bool:
    return (getattr(module, "__file__", None) or "").startswith(FOLDER)


def stand_in_for_missing_names(test_files: list[str]) -> None:
    test_paths = {os.path.join(FOLDER, name) for name in test_files}
    usual_import = builtins.__import__

    def lenient_import(name: str, scope: Any = None, local: Any = None, fromlist: Any = (), level: int = 0) -> Any:
        module = usual_import(name, scope, local, fromlist, level)
        is_by_tests = bool(scope) and scope.get("__file__") in test_paths
        if not fromlist or not is_by_tests or not is_in_folder(module):
            return module
        missing = [wanted for wanted in fromlist if wanted != "*" and not hasattr(module, wanted)]
        if not missing:
            return module
        stand_ins = {wanted: Unwritten(f"{module.__name__}.{wanted}") for wanted in missing}
        return types.SimpleNamespace(**vars(module), **stand_ins)

    builtins.__import__ = lenient_import  # type: ignore[assignment]


def open_folder_for_imports(test_files: list[str]) -> None:
    """A solution may have the name of a module that the framework has loaded, such as `queue`."""
    folders = [FOLDER] + [os.path.join(FOLDER, os.path.dirname(name)) for name in test_files if "/" in name]
    sys.path[:0] = folders
    for name in os.listdir(FOLDER):
        if name.endswith(".py"):
            sys.modules.pop(name.removesuffix(".py"), None)
    stand_in_for_missing_names(test_files)


def describe(error: BaseException) -> str:
    """The traceback without the frames of the framework."""
    frames = [frame for frame in traceback.extract_tb(error.__traceback__)
              if frame.filename.startswith(FOLDER) and frame.filename != __file__]
    lines = traceback.StackSummary.from_list(frames).format() + traceback.format_exception_only(type(error), error)
    return "".join(lines)


def note_unwritten_names_in(function: object) -> None:
    """A case may look at a name without using it, as `callable` does."""
    function = inspect.unwrap(getattr(function, "__func__", function))  # type: ignore[arg-type]
    if isinstance(function, types.FunctionType):
        named = [function.__globals__.get(name) for name in function.__code__.co_names]
        used_unwritten.extend(value.unwritten_name for value in named if isinstance(value, Unwritten))


def module_name_of(file: str) -> str:
    return file.removesuffix(".py").replace("/", ".")


def cases_in(suite: unittest.TestSuite) -> Iterator[unittest.TestCase]:
    for member in suite:
        if isinstance(member, unittest.TestSuite):
            yield from cases_in(member)
        else:
            yield member


def unittest_cases(files: list[str]) -> Iterator[unittest.TestCase]:
    for file in files:
        module = importlib.import_module(module_name_of(file))
        yield from cases_in(unittest.defaultTestLoader.loadTestsFromModule(module))


class FirstFault(unittest.TestResult):
    def __init__(self) -> None:
        super().__init__()
        self.fault: Outcome | None = None

    def note(self, error: Any, label: str = "") -> None:
        word = "failed" if issubclass(error[0], AssertionError) else "crashed"
        self.fault = self.fault or (word, label + describe(error[1]))

    def addFailure(self, test: unittest.TestCase, err: Any) -> None:
        self.note(err)

    def addError(self, test: unittest.TestCase, err: Any) -> None:
        self.note(err)

    def addSubTest(self, test: unittest.TestCase, subtest: unittest.TestCase, err: Any) -> None:
        if err:
            self.note(err, subtest.id().removeprefix(test.id()).strip() + "\n")


def run_unittest(name: str, files: list[str]) -> Outcome:
    own_files = [file for file in files if name.startswith(module_name_of(file) + ".")]
    case = next((case for case in unittest_cases(own_files or files) if case.id() == name), None)
    if case is None:
        return "crashed", "the case is not among those that this solution lets the tests define"
    note_unwritten_names_in(getattr(case, case.id().rpartition(".")[2], None))
    result = FirstFault()
    unittest.TestSuite([case]).run(result)
    if result.fault:
        return result.fault
    if result.skipped:
        return "skipped", result.skipped[0][1]
    return ("passed", "") if result.wasSuccessful() and result.testsRun == 1 else ("failed", "it was expected to fail")


class PytestWatcher:
    """A plugin. It keeps only the wanted case, if there is one."""

    def __init__(self, wanted: str | None) -> None:
        self.wanted = wanted
        self.names: list[str] = []
        self.fault: Outcome | None = None
        self.has_passed = False

    def pytest_collection_modifyitems(self, items: list[Any]) -> None:
        self.names = [item.nodeid for item in items]
        items[:] = [item for item in items if item.nodeid == self.wanted][:1]
        for item in items:
            note_unwritten_names_in(getattr(item, "function", None))

    def pytest_exception_interact(self, call: Any, report: Any) -> None:
        if report.when == "collect":
            self.fault = self.fault or ("crashed", report.longreprtext)
            return
        is_assertion = call.excinfo.typename in ("AssertionError", "Failed")
        self.fault = self.fault or ("failed" if is_assertion else "crashed", report.longreprtext)

    def pytest_runtest_logreport(self, report: Any) -> None:
        if report.when == "call":
            os.write(2, (report.capstdout + report.capstderr).encode(errors="replace"))
        if report.skipped:
            self.fault = self.fault or ("skipped", "")
        elif report.failed and not hasattr(report.longrepr, "reprtraceback"):  # It was expected to fail, and passed.
            self.fault = self.fault or ("failed", report.longreprtext)
        elif report.passed and report.when == "call":
            self.has_passed = True


def watch_pytest(pytest: Any, wanted: str | None, files: list[str]) -> PytestWatcher:
    watcher = PytestWatcher(wanted)
    options = ["-c", os.devnull, "--rootdir", FOLDER, "--basetemp", ".pytest", "--capture=sys", "--tb=short"]
    with open(os.devnull, "w") as unseen, contextlib.redirect_stdout(unseen):  # The watcher has all that it would say.
        pytest.main([*options, "-p", "no:cacheprovider", "-p", "no:faulthandler", *files], [watcher])
    return watcher


def work_for(framework: str, case: str | None, files: list[str]) -> Callable[[], Outcome]:
    """Imports the framework, which must happen before the solution's folder can be imported from."""
    if framework == "unittest":
        if case is None:
            return lambda: ("passed", "\n".join(found.id() for found in unittest_cases(files)))
        wanted = case
        return lambda: run_unittest(wanted, files)

    os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    pytest = importlib.import_module("pytest")

    def run_pytest() -> Outcome:
        own_files = [file for file in files if case and case.startswith(file + "::")]
        watcher = watch_pytest(pytest, case, own_files or files)
        if watcher.fault:
            return watcher.fault
        if case is None:
            return "passed", "\n".join(watcher.names)
        return ("passed", "") if watcher.has_passed else ("crashed", "pytest ended before the case did")

    return run_pytest


def main() -> None:
    secret = sys.stdin.read()
    report = os.dup(1)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    write, leave, first_process = os.write, os._exit, os.getpid()

    framework, action, *files = sys.argv[1:]
    case = files.pop(0) if action == "run" else None
    del sys.argv[1:]
    work = work_for(framework, case, files)
    open_folder_for_imports(files)
    try:
        word, message = work()
    except BaseException as error:  # Importing the solution may raise anything, SystemExit included.
        word, message = "crashed", describe(error)
    if used_unwritten:
        word, message = "unwritten", used_unwritten[0]

    try:
        sys.stdout.flush()
    finally:
        if os.getpid() == first_process:
            write(report, f"{secret} {word}\n{message}".encode(errors="replace"))
        leave(0)  # Threads that the solution left running must not hold it up.


main()
