"""Holds actions and offered checks to the words of the test. The runner records the objections for the judge."""
