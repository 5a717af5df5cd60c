"""Which of this machine's addresses a phone on the same network can reach."""

import re
from ipaddress import IPv4Address, IPv4Network

import ifaddr

from puzzles._core.errors import InputError, quote

LOCAL = "127.0.0.1"

# Home routers prefer the first, and containers the last.
_PRIVATE = [IPv4Network(block) for block in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")]
_VIRTUAL_ADAPTER = re.compile(
    r"^(br-|bridge|docker|lxc|lxd|tap|u?tun|veth|virbr|vbox|vmnet|wg|zt)|virtual|vpn", re.IGNORECASE
)


def private_addresses() -> list[str]:
    """This machine's addresses on private networks, the likeliest to be the Wi-Fi's first."""
    ranked = sorted(
        (bool(_VIRTUAL_ADAPTER.search(adapter)), rank, address)
        for address, adapter in _adapters().items()
        for rank, network in enumerate(_PRIVATE)
        if IPv4Address(address) in network
    )
    return [address for *_, address in ranked]


def lan_address(wanted: str) -> str:
    """`wanted`, if it is this machine's. With "", a private address, and never a public one."""
    private = private_addresses()
    if not wanted and not private:
        raise InputError(
            "this machine is on no private network: join the phone's Wi-Fi, or give an address",
            file="--lan",
        )
    if not wanted:
        return private[0]
    if wanted == LOCAL:
        raise InputError(f"no other device can reach {LOCAL}", file="--lan")
    if wanted not in _adapters():
        advice = f": try {' or '.join(private)}" if private else ""
        message = f"{quote(wanted)} is not an IPv4 address of this machine{advice}"
        raise InputError(message, file="--lan")
    return wanted


def _adapters() -> dict[str, str]:
    """The name of the adapter that has each IPv4 address."""
    return {
        address.ip: adapter.nice_name
        for adapter in ifaddr.get_adapters()
        for address in adapter.ips
        if isinstance(address.ip, str)
    }
