"""What it takes to reach a mail server, and how that can fail."""

import socket
import ssl
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from scambait.mail.proxy import open_socket

TIMEOUT_SECONDS = 60


class ServerError(Exception):
    """The server could not be used just now. The text names the cause."""


class AccountRefused(ServerError):
    """The login or the account's quota is at fault. Trying again soon could lock the account."""


@dataclass(frozen=True)
class Server:
    host: str
    port: int
    security: Literal["tls", "starttls"]
    username: str
    password: Callable[[], str]
    """Called only on connecting, so that commands which do not connect need no secret."""
    ca_file: Path | None = None
    proxy: str | None = None

    def connect(self) -> socket.socket:
        """With TLS already, unless the protocol is to start it."""
        plain = open_socket(self.host, self.port, TIMEOUT_SECONDS, self.proxy)
        if self.security == "starttls":
            return plain
        return self.tls().wrap_socket(plain, server_hostname=self.host)

    def tls(self) -> ssl.SSLContext:
        return ssl.create_default_context(cafile=self.ca_file)

    def failure(self, error: Exception) -> ServerError:
        return ServerError(f"{self.host}:{self.port}: {_cause(error)}")

    def refusal(self, answer: str) -> AccountRefused:
        return AccountRefused(
            f"{self.host}:{self.port} refused the login of {self.username} ({answer}); "
            "check the password, and whether the provider wants an app password"
        )


def _cause(error: Exception) -> str:
    match error:
        case ssl.SSLCertVerificationError():
            return (
                f"its certificate is not trusted ({error.verify_message}); check host and ca_file"
            )
        case ssl.SSLError():
            return f"TLS failed ({error.reason}); check port, security and ca_file"
        case socket.gaierror():
            return "the host name is unknown; check host and the network"
        case ConnectionRefusedError():
            return "the connection was refused; check host and port"
        case TimeoutError():
            return "it did not answer in time; check port and security"
    return str(error) or type(error).__name__
