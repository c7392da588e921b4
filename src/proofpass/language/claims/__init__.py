"""Reads an expected result into the checks that it may mean. `sentences.py` is the way in."""
