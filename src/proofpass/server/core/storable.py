"""Text in a form that both databases take."""


def storable(text: str) -> str:
    """PostgreSQL refuses NUL, and neither takes half of a surrogate pair. A tested page can produce both."""
    return text.replace("\0", "\ufffd").encode(errors="replace").decode()
