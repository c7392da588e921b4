"""Flows that a scripted person records on real apps."""
