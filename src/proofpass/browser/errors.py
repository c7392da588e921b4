"""The ways in which the browser itself can let a run down."""


class BrowserLost(Exception):
    """The browser or its tab has gone."""


class PageStuck(Exception):
    """The page does not answer, as in an endless loop."""


class PageTooLarge(Exception):
    """The page holds more than can be read. A part of it would prove no absence, so none of it is used."""


class DocumentGone(Exception):
    """The document was replaced while it was being asked. The caller asks its successor."""
