"""Writes a spec as a plain Playwright test, from a run in which each locator and assertion is tried."""
