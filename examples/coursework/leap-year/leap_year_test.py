import unittest

from leap_year import is_leap


class LeapYearTest(unittest.TestCase):
    def test_odd_year(self):
        self.assertFalse(is_leap(2027))

    def test_fourth_year(self):
        self.assertTrue(is_leap(2028))

    def test_century(self):
        self.assertFalse(is_leap(2100))

    def test_fourth_century(self):
        self.assertTrue(is_leap(2400))
