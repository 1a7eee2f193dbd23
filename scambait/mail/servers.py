"""What it takes to reach a mail server, and how that can fail."""

import base64
import socket
import ssl
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, TypeVar

import socks

from scambait.mail.proxy import open_socket

TIMEOUT_SECONDS = 60

T = TypeVar("T")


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
    renew: Callable[[str], str] | None = None
    """Set for OAuth, where `password` gives an access token. Replaces one that was refused."""

    def log_in(self, attempt: Callable[[str], T]) -> T:
        """A token can die before its time, so a refused one is replaced, once."""
        secret = self.password()
        try:
            return attempt(secret)
        except AccountRefused:
            if self.renew is None:
                raise
        return attempt(self.renew(secret))

    def xoauth2(self, token: str) -> str:
        return f"user={self.username}\x01auth=Bearer {token}\x01\x01"

    def connect(self) -> socket.socket:
        """With TLS already, unless the protocol is to start it."""
        plain = open_socket(self.host, self.port, TIMEOUT_SECONDS, self.proxy)
        if self.security == "starttls":
            return plain
        return self.tls().wrap_socket(plain, server_hostname=self.host)

    def tls(self) -> ssl.SSLContext:
        return ssl.create_default_context(cafile=self.ca_file)

    def failure(self, error: Exception, secret: str = "") -> ServerError:
        return ServerError(f"{self.host}:{self.port}: {self._hidden(cause_of(error), secret)}")

    def refusal(self, answer: str, secret: str = "") -> AccountRefused:
        fix = (
            "run `scambait login` and sign in to that very account, "
            "and see that the provider allows it IMAP and SMTP"
            if self.renew
            else "check the password, and whether the provider wants an app password"
        )
        return AccountRefused(
            f"{self.host}:{self.port} refused the login of {self.username} "
            f"({self._hidden(answer, secret)}); {fix}"
        )

    def _hidden(self, text: str, secret: str) -> str:
        """Some servers quote the command that they turn down."""
        if not (self.renew and secret):
            return text
        encoded = base64.b64encode(self.xoauth2(secret).encode()).decode()
        return without_secrets(text, secret, encoded)


def without_secrets(text: str, *secrets: str) -> str:
    for secret in filter(None, secrets):
        text = text.replace(secret, "[hidden]")
    return text


def cause_of(error: BaseException) -> str:
    """Libraries wrap the telling error in their own, so this looks beneath."""
    link: BaseException | None = error
    while link is not None:
        if cause := _known_cause(link):
            return cause
        link = link.__cause__ or link.__context__
    return str(error) or type(error).__name__


def _known_cause(error: BaseException) -> str | None:
    match error:
        case socks.ProxyError():
            return f"the proxy did not connect us ({error}); check proxy, host and port"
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
    return None
