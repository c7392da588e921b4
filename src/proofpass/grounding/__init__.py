"""Binds the words of a step or a sentence to a page."""
