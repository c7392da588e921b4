"""Measures proofpass against ground truth."""
