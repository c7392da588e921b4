import pytest

from proofpass.text.addresses import origin_of


@pytest.mark.parametrize(
    ("address", "origin"),
    [
        ("HTTPS://Shop.Test:443/cart?x=1", "https://shop.test"),
        ("http://shop.test:8000", "http://shop.test:8000"),
        ("http://shop.test@other.test/", "http://other.test"),
        ("http://[::1]:8000/", "http://[::1]:8000"),
        ("http://bücher.test/", "http://xn--bcher-kva.test"),
        *((address, "") for address in ("/cart", "about:blank", "file:///a", "http://", "http://a:b", "http://[")),
    ],
)
def test_origin_is_scheme_host_and_port(address, origin):
    assert origin_of(address) == origin
