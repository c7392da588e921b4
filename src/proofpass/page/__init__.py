"""A page as it was observed, and the structure that a reader sees in it. Pure."""
