"""Talks to a proofpass server. It needs httpx, and no Django."""
