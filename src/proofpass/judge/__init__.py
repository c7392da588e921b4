"""Decides a verdict from a record."""
