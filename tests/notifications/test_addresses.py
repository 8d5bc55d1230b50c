"""The guard as a pure function. Every resolver here is a stub, and nothing is connected to."""

from ipaddress import IPv4Address, IPv4Network

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tournaments.notifications.outbound.addresses import Barred, UnknownHost, check, is_public

PUBLIC = "93.184.216.34"
PRIVATE = [
    *("127.0.0.1", "10.1.2.3", "172.16.0.1", "192.168.1.1", "169.254.169.254", "100.64.0.1", "0.0.0.0"),
    *("224.0.0.1", "255.255.255.255", "::1", "::", "fe80::1%eth0", "fc00::1", "fec0::1", "ff0e::1"),
    *("::ffff:127.0.0.1", "::10.0.0.1", "64:ff9b::a00:1", "2002:7f00:1::", "2001::1"),
]


def leading_to(*addresses):
    return lambda host: addresses


@pytest.mark.parametrize("address", PRIVATE)
def test_a_host_with_any_private_address_is_barred_unless_it_is_listed(address):
    resolve = leading_to(PUBLIC, address)
    with pytest.raises(Barred, match="private network"):
        check("https://hooks.example/in", resolve, ["other.example", "example", "hooks.example:8443"])
    assert len(check("https://HOOKS.example/in", resolve, ["hooks.example"]).addresses) == 2


@pytest.mark.parametrize("address", [PUBLIC, "2606:2800:220:1::1", f"64:ff9b::{PUBLIC}"])
def test_a_public_host_passes_with_the_address_that_was_checked(address):
    assert len(check("https://hooks.example:8443/in?a=b", leading_to(address, address), []).addresses) == 1


@pytest.mark.parametrize(
    "url",
    [
        *(
            "http://hooks.example/",
            "ftp://listed.example/",
            "file:///etc/hosts",
            "listed.example",
            "https://",
            "",
        ),
        *(
            "https://listed.example@hooks.example/",
            "https://listed.example\\@hooks.example/",
            "https://[::1/",
        ),
        *("https://hooks.example:0/", "https://hooks.example:99999/", "https://hooks.example/\r\nX: y"),
        "https://hooks.example/" + "x" * 1000,
    ],
)
def test_an_address_that_is_plain_or_unclear_is_barred(url):
    with pytest.raises(Barred):
        check(url, leading_to(PUBLIC), ["listed.example"])


def test_a_listed_host_may_be_plain_and_may_be_listed_with_its_port():
    assert check("http://lan.example:81/", leading_to("10.0.0.1"), ["lan.example:81"]).url.port == 81
    with pytest.raises(UnknownHost):
        check("https://gone.example/", leading_to(), [])


@given(
    st.sampled_from(["10.0.0.0/8", "127.0.0.0/8", "169.254.0.0/16", "172.16.0.0/12"]), st.integers(0, 65535)
)
def test_no_address_in_a_private_range_is_public(network, offset):
    assert not is_public(IPv4Address(int(IPv4Network(network)[0]) + offset))


@given(st.text(max_size=30), st.sampled_from(["", "https://", "https://[", "https://xn--"]))
def test_any_text_is_barred_when_all_hosts_are_private(text, start):
    with pytest.raises(Barred):
        check(start + text, leading_to("10.0.0.1"), [])
