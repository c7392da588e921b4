"""What may still reach a tab from the network: any request at all, and a reload that a header has ordered."""

from collections.abc import Callable

from proofpass.browser.traffic import Event


class Arrivals:
    def __init__(self) -> None:
        self._open: dict[str, tuple[str, str]] = {}
        """Each unfinished request, with its frame and document. A document that is to be refreshed stays here."""
        self._refreshed: set[str] = set()
        self.begun = 0

    def __bool__(self) -> bool:
        return bool(self._open)

    def handlers(self) -> dict[str, Callable[[Event], None]]:
        return {
            "Network.requestWillBeSent": self._on_request,
            "Network.responseReceived": self._on_response,
            "Network.loadingFinished": self._on_end,
            "Network.loadingFailed": self._on_end,
        }

    def _on_request(self, event: Event) -> None:
        self.begun += 1
        self._open[event["requestId"]] = event.get("frameId", ""), event.get("loaderId", "")

    def _on_response(self, event: Event) -> None:
        if event["type"] == "Document" and "refresh" in map(str.lower, event["response"]["headers"]):
            self._refreshed.add(event["requestId"])

    def _on_end(self, event: Event) -> None:
        if event["requestId"] not in self._refreshed:
            self._open.pop(event["requestId"], None)

    def on_document_replaced(self, frame: str, successor: str = "") -> None:
        """The browser reports no end for the requests of a document that has gone."""
        self._open = {id_: place for id_, place in self._open.items() if place[0] != frame or place[1] == successor}
