import unittest

from gradescope_utils.autograder_utils.decorators import visibility, weight

from vowels import count_vowels


class TestVowels(unittest.TestCase):
    @weight(6)
    def test_small_letters(self):
        """Small letters"""
        self.assertEqual(count_vowels("banana"), 3)

    @weight(4)
    @visibility("after_due_date")
    def test_capitals(self):
        """Capitals"""
        self.assertEqual(count_vowels("Oslo"), 2)
