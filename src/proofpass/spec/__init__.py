"""Spec files into `Spec`, with a line number for every fault."""
