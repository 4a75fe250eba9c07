"""Stands in for the package of this name, which distributions lack and which most Python autograders import."""
