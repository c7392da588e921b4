"""Runs specs: pilot and browser write the record, the judge reads it."""
