import pytest
from loopback_dns import serve_names

from proofpass.server.network.addresses import LOOPBACK
from proofpass.server.network.proxy import Guard
from proofpass.server.network.resolving import read_resolver


@pytest.fixture
def names():
    with serve_names() as server:
        server.records["shop.test", "A"] = ["127.0.0.1"]
        yield server


@pytest.fixture
def guard(names):
    return Guard(read_resolver(names.setting), LOOPBACK)
