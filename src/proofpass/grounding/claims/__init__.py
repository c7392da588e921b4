"""Binds each reading of an expectation to its subject, and chooses among the readings."""
