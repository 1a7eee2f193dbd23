"""Reach a server directly or through a SOCKS5 proxy."""

import socket
from urllib.parse import urlsplit

import socks

_DEFAULT_PORT = 1080


def parse_proxy(url: str) -> tuple[str, int]:
    parts = urlsplit(url)
    if parts.scheme not in ("socks5", "socks5h") or not parts.hostname or parts.username:
        raise ValueError("expected a proxy without a login, such as socks5://127.0.0.1:9050")
    return parts.hostname, parts.port or _DEFAULT_PORT


def remote_dns_url(proxy: str) -> str:
    """As requests must be told it, or it would look names up itself."""
    host, port = parse_proxy(proxy)
    return f"socks5h://[{host}]:{port}" if ":" in host else f"socks5h://{host}:{port}"


def open_socket(host: str, port: int, timeout: float | None, proxy: str | None) -> socket.socket:
    if proxy is None:
        return socket.create_connection((host, port), timeout)
    proxy_host, proxy_port = parse_proxy(proxy)
    # The proxy looks the name up, or our own resolver would give the connection away.
    return socks.create_connection(
        (host, port), timeout, None, socks.SOCKS5, proxy_host, proxy_port, proxy_rdns=True
    )
