"""Who is asking, from which page, and at what address others can reach us."""

import re
import socket
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from urllib.parse import urlsplit

import psutil
from aiohttp import web

from landlord.settings import Settings

EVERY_INTERFACE = ("0.0.0.0", "::")
DEFAULT_PORTS = {"http": 80, "https": 443}
VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vboxnet", "tun", "tap", "utun", "wg", "vEthernet")


def client_address(request: web.BaseRequest, settings: Settings) -> str:
    """The nearest hop that is not a trusted proxy. For IPv6 its /64, since one home has all of that."""
    address = _parse(request.remote or "")
    forwarded = ",".join(request.headers.getall("X-Forwarded-For", ())).split(",")
    while forwarded and _is_proxy(address, settings):
        if (hop := _parse(_without_port(forwarded.pop()))) is None:
            break
        address = hop
    if isinstance(address, IPv6Address):
        return str(ip_network((int(address), 64), strict=False) if int(address) > 2**32 else address)
    return str(address)


def is_own_origin(request: web.BaseRequest, settings: Settings) -> bool:
    """Programs send no Origin. A Host with no port stands for the default one of the page's scheme."""
    origin = request.headers.get("Origin")
    if origin is None or request.headers.get("Sec-Fetch-Site") == "same-origin":
        return True
    hosts = [request.headers.get("Host", "")]
    if _is_proxy(_parse(request.remote or ""), settings):
        hosts.append(request.headers.get("X-Forwarded-Host", "").split(",")[0].strip())
    try:
        page, scheme = _site_of(origin), urlsplit(origin).scheme
        ours = [f"{scheme}://{host}" for host in hosts] + [settings.public_url or ""]
        return all(page) and page in map(_site_of, ours)
    except ValueError:
        return False


def url_of(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def shared_url(settings: Settings, port: int) -> str | None:
    """The base of invite links; None if only this machine can reach the server."""
    if settings.public_url:
        return settings.public_url
    host = lan_address() if settings.host in EVERY_INTERFACE else settings.host
    if host is None or host == "localhost" or ((address := _parse(host)) and address.is_loopback):
        return None
    return url_of(host, port) + "/"


def lan_address() -> str | None:
    """From the machine's own list of interfaces, so nothing is sent anywhere. A home network comes first."""
    up = {name for name, stats in psutil.net_if_stats().items() if stats.isup}
    candidates = [
        (name.startswith(VIRTUAL), not address.is_private, not entry.address.startswith("192.168."), entry.address)
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in up and entry.family == socket.AF_INET
        if not (address := IPv4Address(entry.address)).is_loopback and not address.is_link_local
    ]
    return min(candidates)[-1] if candidates else None


def _site_of(url: str) -> tuple[str | None, int | None]:
    parts = urlsplit(url)
    return parts.hostname, parts.port or DEFAULT_PORTS.get(parts.scheme)


def _without_port(hop: str) -> str:
    """Some proxies, Azure's and IIS among them, write 192.0.2.1:50000 or [2001:db8::1]:50000."""
    found = re.fullmatch(r"\[(.*)\](?::\d+)?|([^:]*):\d+", hop.strip())
    return found[1] or found[2] or "" if found else hop


def _parse(text: str) -> IPv4Address | IPv6Address | None:
    try:
        address = ip_address(text.strip().partition("%")[0])  # a zone may be any text at all
    except ValueError:
        return None
    return address.ipv4_mapped or address if isinstance(address, IPv6Address) else address


def _is_proxy(address: IPv4Address | IPv6Address | None, settings: Settings) -> bool:
    return address is not None and any(address in network for network in settings.trusted_proxies)
