"""This machine's own addresses. They change as a laptop moves between networks."""

import socket
import time
from collections.abc import Iterator
from functools import lru_cache
from ipaddress import IPv4Address

import ifaddr

LOOPBACK = ("localhost", "127.0.0.1", "[::1]")
_VIRTUAL = ("docker", "br-", "veth", "vir", "vbox", "vm", "vethernet", "hyper-v", "tun", "utun", "tail", "wg")
_RECHECK_SECONDS = 5


def network_addresses() -> list[str]:
    """IPv4 addresses that another device might reach, the likeliest Wi-Fi address first."""
    found = [
        (adapter.nice_name.lower().startswith(_VIRTUAL), IPv4Address(ip.ip))
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if ip.is_IPv4
    ]
    found.sort(key=lambda pair: (pair[0], pair[1].is_link_local, not str(pair[1]).startswith("192.168.")))
    return [str(address) for _, address in found if not address.is_loopback]


@lru_cache(maxsize=1)
def _own_hosts(period: int) -> tuple[str, ...]:
    name = socket.gethostname().lower()
    return (*LOOPBACK, name, f"{name.removesuffix('.local')}.local", *network_addresses())


class OwnHosts(list[str]):
    """For ALLOWED_HOSTS: the listed names, and whatever addresses the machine has right now."""

    def __iter__(self) -> Iterator[str]:
        yield from super().__iter__()
        yield from _own_hosts(int(time.monotonic() // _RECHECK_SECONDS))
