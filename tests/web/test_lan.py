"""`puzzles play --lan`. The adapters are made up, and 127.0.0.2 stands in for the network."""

import json
import re
import socket
from contextlib import contextmanager
from urllib.parse import urlsplit

import ifaddr
import pytest
import segno

from puzzles import InputError
from puzzles._cli.main import main
from puzzles._web.network import lan_address
from puzzles._web.server import Server
from tests.web.serving import request, server_thread

LAN = "127.0.0.2"
NAMES = json.dumps({"type": "names"})


def have_adapters(monkeypatch, addresses):
    adapters = [
        ifaddr.Adapter(name, name, [ifaddr.IP(("fe80::1", 0, 0), 64, name), ifaddr.IP(ip, 8, name)])
        for name, ip in addresses.items()
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)


@pytest.fixture(scope="module")
def second_loopback():
    try:
        socket.create_server((LAN, 0)).close()
    except OSError:
        pytest.skip(f"this system has no {LAN}")


@contextmanager
def lan_server():
    """The link for a phone."""
    with server_thread(lan=LAN) as address:
        yield address.replace("127.0.0.1", LAN)


@pytest.fixture(scope="module")
def link(second_loopback):
    with lan_server() as link:
        yield link


def answer(*arguments, **keywords):
    with request(*arguments, **keywords) as response:
        return response.status, response.headers["Set-Cookie"]


def path_of(link):
    return f"/?{urlsplit(link).query}"


@pytest.fixture
def cookie(link):
    return {"Cookie": answer(link, path_of(link))[1].split(";")[0]}


@pytest.mark.parametrize(
    ("addresses", "chosen"),
    [
        ({"lo": "127.0.0.1", "docker0": "172.17.0.1", "wlan0": "172.20.10.2"}, "172.20.10.2"),
        ({"VirtualBox Host-Only Adapter": "192.168.56.1", "Intel Wi-Fi": "10.0.0.7"}, "10.0.0.7"),
        ({"utun3": "10.8.0.2", "en1": "169.254.3.3", "en0": "192.168.1.5"}, "192.168.1.5"),
    ],
)
def test_the_likeliest_address_is_chosen(monkeypatch, addresses, chosen):
    have_adapters(monkeypatch, addresses)
    assert lan_address("") == chosen


def test_a_public_address_is_served_only_when_it_is_named(monkeypatch):
    have_adapters(monkeypatch, {"lo": "127.0.0.1", "eth0": "203.0.113.5"})
    with pytest.raises(InputError, match="on no private network"):
        lan_address("")
    assert lan_address("203.0.113.5") == "203.0.113.5"


@pytest.mark.parametrize("wanted", ["0.0.0.0", "192.168.1.6", "phone", "fe80::1"])
def test_an_address_that_is_not_this_machines(monkeypatch, wanted):
    have_adapters(monkeypatch, {"en0": "192.168.1.5"})
    with pytest.raises(
        InputError, match=r"not an IPv4 address of this machine: try 192\.168\.1\.5"
    ):
        lan_address(wanted)


def test_the_link_is_printed_with_its_qr_code(second_loopback, monkeypatch, capsys):
    def announce_and_stop(server, announce):
        with server._opened:
            announce()

    have_adapters(monkeypatch, {"lo": LAN})
    monkeypatch.setattr(Server, "serve_until_stopped", announce_and_stop)
    assert main(["play", "--no-browser", "--port", "0", "--lan", LAN]) == 0
    _, invitation, *code, _ = capsys.readouterr().out.splitlines()
    link = invitation.split()[-1]
    assert re.fullmatch(r"http://127\.0\.0\.2:\d+/\?key=[0-9a-f]{32}", link)
    dark = [[block not in light for block in line] for line in code for light in ("█▀", "█▄")]
    assert dark[:-1] == [list(row) for row in segno.make_qr(link, error="L").matrix_iter()]


@pytest.mark.parametrize("host", [LAN, "127.0.0.1"])
@pytest.mark.parametrize("query", ["", "?key=", "?key=" + "0" * 32, "?key=%C3%A9%ff"])
def test_a_request_without_the_secret_gets_nothing(link, host, query):
    address = link.replace(LAN, host)
    for path in ("/", "/icon.svg", "/api/games", "/missing"):
        assert answer(address, path + query) == (403, None)
    assert answer(address, "/api/games/fold" + query, NAMES) == (403, None)


def test_the_link_leaves_a_cookie_that_serves_for_the_rest(link, cookie):
    assert "HttpOnly" in answer(link, path_of(link))[1]
    assert answer(link, "/icon.svg", headers=cookie)[0] == 200
    assert answer(link, "/api/games/fold", NAMES, cookie)[0] == 200
    stale = {"Cookie": cookie["Cookie"][:-1] + "é"}
    assert answer(link, "/icon.svg", headers=stale)[0] == 403
    assert answer(link, path_of(link), headers=stale)[0] == 200


@pytest.mark.parametrize("foreign", [{"Host": "other.test"}, {"Origin": "http://other.test"}])
def test_the_secret_does_not_excuse_a_foreign_host_or_origin(link, cookie, foreign):
    assert answer(link, path_of(link), headers=cookie | foreign) == (403, None)


def test_each_start_has_a_secret_of_its_own(link):
    with lan_server() as other:
        assert answer(other, path_of(link))[0] == 403


def test_without_the_option_only_this_machine_is_served(second_loopback):
    with server_thread() as address, pytest.raises(ConnectionRefusedError):
        answer(address.replace("127.0.0.1", LAN), "/")
