import unittest

from gradescope_utils.autograder_utils.json_test_runner import JSONTestRunner

with open("/autograder/results/results.json", "w") as results:
    JSONTestRunner(visibility="visible", stream=results).run(unittest.defaultTestLoader.discover("tests"))
