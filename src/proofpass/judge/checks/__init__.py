"""Decides each kind of check on an observed page."""
