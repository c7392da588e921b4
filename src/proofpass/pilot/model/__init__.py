"""A language model as a pilot. Only `transport` imports an HTTP client, which is the extra `models`."""
