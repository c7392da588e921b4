"""Measures confidence on labelled runs, and picks the floor."""
