"""Generates cases that must not pass, and fits the default calibration on them."""
