import pytest
from loopback_dns import serve_names

from proofpass.server.network.resolving import VARIABLE


@pytest.fixture(autouse=True)
def names(monkeypatch):
    """Every name is asked of this server, so whatever the browser wants by itself goes nowhere."""
    with serve_names() as server:
        monkeypatch.setenv(VARIABLE, server.setting)
        server.records["shop.test", "A"] = ["127.0.0.1"]
        yield server
