"""The rules as pure functions: no address here is connected to."""

from ipaddress import ip_address

import pytest

from proofpass.server.network.addresses import LOOPBACK, Kind, kind_of, objection, read_allowance
from proofpass.server.network.resolving import read_resolver
from proofpass.server.network.sites import Proven, Site, page_objection, read_site

KINDS = {
    Kind.PUBLIC: "93.184.216.34 172.32.0.1 100.128.0.1 2606:2800:220:1::1 ::ffff:93.184.216.34 64:ff9b::5db8:d822",
    Kind.LOOPBACK: "127.0.0.1 127.255.0.9 ::1 ::ffff:127.0.0.1 64:ff9b::7f00:1",
    Kind.PRIVATE: "10.0.0.1 172.31.255.255 192.168.1.1 100.64.0.1 fd12::1 fec0::1 ::ffff:10.0.0.1 64:ff9b::a00:1",
    Kind.LINK_LOCAL: "169.254.1.1 fe80::1 fe80::1%eth0",
    Kind.METADATA: "169.254.169.254 169.254.170.2 100.100.100.200 168.63.129.16 fd00:ec2::254 ::ffff:a9fe:a9fe",
    Kind.RESERVED: "0.0.0.0 :: 224.0.0.1 255.255.255.255 192.0.2.1 ff02::1 ::7f00:1 2002:7f00:1:: 2001::1 64:ff9b:1::1",
}


@pytest.mark.parametrize("kind", Kind)
def test_only_a_public_address_needs_no_allowance(kind):
    for address in map(ip_address, KINDS[kind].split()):
        assert kind_of(address) is kind, address
        assert bool(objection(address, 80, ())) == (kind is not Kind.PUBLIC)


@pytest.mark.parametrize("kind", Kind)
def test_the_widest_allowance_leaves_out_metadata_and_reserved_addresses(kind):
    everything = [read_allowance("0.0.0.0/0"), read_allowance("::/0")]
    for address in map(ip_address, KINDS[kind].split()):
        assert bool(objection(address, 80, everything)) == (kind in (Kind.METADATA, Kind.RESERVED))


def test_an_allowance_covers_its_own_range_and_port():
    allowed = [read_allowance("10.1.0.0/16"), read_allowance("127.0.0.1:3000")]
    asked = [("10.1.2.3", 1), ("::ffff:10.1.2.3", 1), ("127.0.0.1", 3000), ("10.2.0.1", 1), ("127.0.0.1", 5432)]
    assert [not objection(ip_address(host), port, allowed) for host, port in asked] == [True, True, True, False, False]


@pytest.mark.parametrize("text", ["10.0.0.0/8", "10.0.0.0/8:443", "127.0.0.1:3000", "::1", "[::1]:3000", "fd00::/8"])
def test_an_allowance_reads_back_as_written(text):
    assert str(read_allowance(text)) == text


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("intranet", "not an address"),
        ("10.0.0.1/8", "not an address"),
        ("10.0.0.1:70000", "not a port"),
        ("93.184.216.34", "needs a domain proof"),
        ("169.254.169.254", "cannot be allowed"),
    ],
)
def test_a_wrong_allowance_says_why(text, message):
    with pytest.raises(ValueError, match=message):
        read_allowance(text)


@pytest.mark.parametrize(
    ("text", "site"),
    [
        (" Shop.Example.com. ", "shop.example.com"),
        ("https://shop.example.com:443/cart", "shop.example.com"),
        ("shop.example.com:8443", "shop.example.com:8443"),
        ("straße.example", "xn--strae-oqa.example"),
    ],
)
def test_a_domain_is_kept_as_a_browser_would_write_it(text, site):
    assert str(read_site(text)) == site


@pytest.mark.parametrize(
    "text", ["", "10.0.0.1", "[::1]", "localhost", "a.localhost", "2130706433", "0x7f.1", "*.a.com", "me@a.com", "a..b"]
)
def test_what_is_no_domain_cannot_be_claimed(text):
    with pytest.raises(ValueError, match="not a domain"):
        read_site(text)


PROVEN = [Proven(Site("zone.test"), True), Proven(Site("file.test"), False), Proven(Site("port.test", 8443), False)]


@pytest.mark.parametrize(
    ("url", "why"),
    [
        ("https://zone.test/", ""),
        ("http://a.b.zone.test.:8000/", ""),
        ("https://file.test/cart", ""),
        ("https://port.test:8443/", ""),
        ("http://localhost:3000/", ""),
        ("http://[::1]:3000/", ""),
        ("about:blank", ""),
        ("https://notzone.test/", "not a verified domain"),
        ("https://zone.test.other.test/", "not a verified domain"),
        ("https://zone.test@other.test/", "other.test is not a verified domain"),
        ("https://www.file.test/", "not a verified domain"),
        ("https://file.test:8443/", "not a verified domain"),
        ("https://port.test/", "not a verified domain"),
        ("http://93.184.216.34/", "not a verified domain"),
        ("http://10.0.0.1/", "private address that is not on the server's allow-list"),
        ("file:///tmp/notes.txt", "only http and https"),
    ],
)
def test_a_tab_goes_only_to_what_is_proven_or_allowed(url, why):
    said = page_objection(url, PROVEN, LOOPBACK)
    assert why in said if why else not said


def test_loopback_is_closed_until_it_is_allowed():
    assert "loopback" in page_objection("http://localhost:3000/", PROVEN, ())


def test_name_servers_are_given_by_address():
    assert read_resolver("10.0.0.2, [::1]:5353").servers == (("10.0.0.2", 53), ("::1", 5353))
    with pytest.raises(ValueError, match="PROOFPASS_DNS"):
        read_resolver("dns.example.com")
