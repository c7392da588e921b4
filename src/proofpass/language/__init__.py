"""Reads plain language: a step into clauses, a sentence into checks. Pure; the word lists are data."""
