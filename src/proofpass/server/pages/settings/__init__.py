"""The parts of a project's Settings. Members read them, and admins change them."""
