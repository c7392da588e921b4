"""proofpass against plain Playwright."""
