"""Hand one mail to one recipient, and tell apart the ways in which that can end."""

import re
import smtplib
import socket
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial

from scambait.mail.servers import AccountRefused, Server, ServerError

# smtplib would otherwise greet the server with the operator's host name.
_EHLO_NAME = "[127.0.0.1]"
_CLOSING = 421
_QUIT_SECONDS = 2
_MESSAGE_ID = re.compile(r"<[^<>@ ]{16,}@[^<>@ ]+>")
_ABOUT_THE_ACCOUNT = re.compile(
    r"^53[045] |\b5\.4\.5\b|\b(sending|submission|message|rate) ?(limit|quota)|\bdaily\b",
    re.IGNORECASE,
)


class Deferred(Exception):
    """The server did not take this mail, but may later."""


class Rejected(Exception):
    """The server will not take this mail."""


class Uncertain(Exception):
    """The server's answer was lost, so it may have taken the mail."""


class Smtp:
    def __init__(self, client: smtplib.SMTP, server: Server) -> None:
        self._client = client
        self._server = server

    def send(self, sender: str, recipient: str, raw: bytes) -> str | None:
        """Return the Message-ID that the server names, since Outlook replaces ours.

        After any exception of this module but Uncertain, the mail has not left.
        """
        try:
            _accepted(*self._client.mail(sender), of_sender=True)
            _accepted(*self._client.rcpt(recipient))
        except OSError as error:
            raise self._server.failure(error) from error
        try:
            code, text = self._client.data(raw)
        except smtplib.SMTPDataError as error:
            raise _refusal(error.smtp_code, error.smtp_error) from error
        except OSError as error:
            raise Uncertain(f"the connection broke after the mail was sent: {error}") from error
        if not 200 <= code < 600:
            raise Uncertain("the server's answer to the mail was unreadable")
        _accepted(code, text)
        named = (found[0] for found in _MESSAGE_ID.finditer(_answer(code, text)))
        return next((each for each in named if each[1:-1] not in (sender, recipient)), None)


def _accepted(code: int, text: bytes, *, of_sender: bool = False) -> None:
    if not 200 <= code < 300:
        raise _refusal(code, text, of_sender=of_sender)


def _refusal(code: int, text: bytes | str, *, of_sender: bool = False) -> Exception:
    answer = _answer(code, text)
    # The server echoes the recipient, whose address may spell anything.
    if _ABOUT_THE_ACCOUNT.search(re.sub(r"\S*@\S*", "", answer)) or (of_sender and code >= 500):
        return AccountRefused(answer)
    if of_sender or code == _CLOSING:
        return ServerError(answer)
    return Deferred(answer) if code < 500 else Rejected(answer)


def _answer(code: int, text: bytes | str) -> str:
    words = text.decode(errors="replace") if isinstance(text, bytes) else text
    return f"{code} {' '.join(words.split())}"


@contextmanager
def connect_smtp(server: Server) -> Iterator[Smtp]:
    client = server.log_in(partial(_logged_in, server))
    try:
        yield Smtp(client, server)
    finally:
        with suppress(OSError):  # a failed QUIT says nothing about the mail
            if client.sock:
                client.sock.settimeout(_QUIT_SECONDS)
            client.quit()
        client.close()


class _Client(smtplib.SMTP):
    def __init__(self, server: Server) -> None:
        self._server = server
        super().__init__(server.host, server.port, _EHLO_NAME)

    def _get_socket(self, host: str, port: int, timeout: float) -> socket.socket:
        return self._server.connect()

    def present_token(self, token: str) -> None:
        """A challenge describes the refusal, which the server holds back for an empty line."""
        if "XOAUTH2" not in self.esmtp_features["auth"].upper().split():
            raise smtplib.SMTPNotSupportedError("it does not offer XOAUTH2; check host")
        first = self._server.xoauth2(token)
        self.auth("XOAUTH2", lambda challenge=None: first if challenge is None else "")


def _logged_in(server: Server, secret: str) -> smtplib.SMTP:
    client = None
    try:
        client = _Client(server)
        if server.security == "starttls":
            client.starttls(context=server.tls())
        client.ehlo()
        if client.has_extn("auth") and server.renew:
            client.present_token(secret)
        elif client.has_extn("auth"):
            client.login(server.username, secret)
    except (OSError, UnicodeError) as error:
        if client:
            client.close()
        raise _login_failure(server, error, secret) from None
    return client


def _login_failure(server: Server, error: Exception, secret: str) -> ServerError:
    if isinstance(error, smtplib.SMTPAuthenticationError) and error.smtp_code >= 500:
        return server.refusal(_answer(error.smtp_code, error.smtp_error), secret)
    return server.failure(error, secret)
