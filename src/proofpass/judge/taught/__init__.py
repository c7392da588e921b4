"""Holds what a model or an agent chose, live or replayed, to the words of the step or sentence."""
