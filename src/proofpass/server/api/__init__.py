"""The HTTP API, version 1. A token stands for one project, and every lookup goes through that project."""
