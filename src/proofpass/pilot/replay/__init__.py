"""Saves what worked as readable files, and does it again."""
