"""The Python API. What is public is imported from `proofpass` itself."""
