"""Finds the checks that apply to a page by themselves. It proposes them, and decides none."""
