"""Observes a page, acts on it and waits for it to settle. The only importer of Playwright."""
