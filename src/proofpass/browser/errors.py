"""The ways in which the browser itself can let a run down."""


class BrowserLost(Exception):
    """The browser or its tab has gone."""


class PageStuck(Exception):
    """The page does not answer, as in an endless loop."""


class DocumentGone(Exception):
    """The document was replaced while it was being asked. The caller asks its successor."""
