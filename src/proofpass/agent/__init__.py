"""Lets a coding agent take part in a run, by MCP or from a shell. It is an outside pilot like any other."""
