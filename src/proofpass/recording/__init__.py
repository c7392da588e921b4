"""Turns what a person does on a page into steps, and offers expectations for them."""
