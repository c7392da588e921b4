"""The record of a run: events, their hash chain, stored evidence and redaction. Pure."""
