"""Read a mailbox without changing it, and file our own mail in Sent."""

import imaplib
import socket
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from typing import Any

from imapclient import IMAPClient
from imapclient.exceptions import IMAPClientAbortError, IMAPClientError, LoginError
from imapclient.imapclient import JUNK, SEEN, SENT

from scambait.mail.limits import MAX_HEADER_BYTES, MAX_MAIL_BYTES
from scambait.mail.servers import TIMEOUT_SECONDS, Server, ServerError

_LISTED_AT_ONCE = 200


class FolderError(ServerError):
    """One folder cannot be used. The connection still can."""


@dataclass(frozen=True)
class Place:
    """How far a folder has been read."""

    uidvalidity: int
    uid: int


@dataclass(frozen=True)
class Fetched:
    place: Place
    raw: bytes
    received_at: datetime | None
    headers_only: bool


class Unfetchable(ServerError):
    """The server failed, or hung up, when asked for one mail."""

    def __init__(self, place: Place, cause: Exception) -> None:
        super().__init__(f"the server would not hand over UID {place.uid}: {cause}")
        self.place = place


class Imap:
    def __init__(self, client: IMAPClient) -> None:
        self._client = client

    def default_folders(self) -> list[str]:
        junk = self._client.find_special_folder(JUNK)
        return ["INBOX", junk] if junk else ["INBOX"]

    def sent_folder(self) -> str | None:
        folder: str | None = self._client.find_special_folder(SENT)
        return folder

    def open(self, folder: str) -> int:
        """Open a folder read-only, and return its UIDVALIDITY."""
        with _refusable(f"cannot open the folder {folder}"):
            return int(self._client.select_folder(folder, readonly=True)[b"UIDVALIDITY"])

    def new_mail(self, folder: str, place: Place | None) -> Iterator[Fetched]:
        """The mail after `place`, oldest first; all of it if the folder was renumbered."""
        validity = self.open(folder)
        last = place.uid if place and place.uidvalidity == validity else 0
        # A range that ends in * always includes the newest mail.
        uids = sorted(uid for uid in self._client.search(["UID", f"{last + 1}:*"]) if uid > last)
        for start in range(0, len(uids), _LISTED_AT_ONCE):
            batch = uids[start : start + _LISTED_AT_ONCE]
            listing = self._client.fetch(batch, ["RFC822.SIZE", "INTERNALDATE"])
            for uid in batch:
                if uid in listing and (mail := self._fetch(Place(validity, uid), listing[uid])):
                    yield mail

    def _fetch(self, place: Place, listed: dict[bytes, Any]) -> Fetched | None:
        too_large = listed.get(b"RFC822.SIZE", 0) > MAX_MAIL_BYTES
        wanted = f"BODY.PEEK[HEADER]<0.{MAX_HEADER_BYTES}>" if too_large else "BODY.PEEK[]"
        received_at = listed.get(b"INTERNALDATE")
        try:
            parts = self._client.fetch([place.uid], [wanted]).get(place.uid, {})
        except (IMAPClientError, OSError) as error:
            raise Unfetchable(place, error) from error
        raw = next((value for key, value in parts.items() if key.startswith(b"BODY[")), None)
        # No body: the mail was deleted after it was listed.
        return None if raw is None else Fetched(place, raw, received_at, too_large)

    def is_in_sent(self, message_id: str) -> bool:
        folder = self.sent_folder()
        if folder is None:
            return False
        self.open(folder)
        return bool(self._client.search(["HEADER", "Message-ID", message_id]))

    def file_in_sent(self, raw: bytes, sent_at: datetime | None) -> None:
        folder = self.sent_folder()
        with _refusable("cannot file a copy in Sent (save_sent = false stops trying)"):
            if folder is None:
                folder = "Sent"
                self._client.create_folder(folder)
            self._client.append(folder, raw, flags=[SEEN], msg_time=sent_at)


@contextmanager
def _refusable(what: str) -> Iterator[None]:
    try:
        yield
    except IMAPClientAbortError:
        raise
    except IMAPClientError as error:
        raise FolderError(f"{what}: {error}") from error


class _Connection(imaplib.IMAP4):
    def __init__(self, server: Server) -> None:
        self._server = server
        super().__init__(server.host, server.port)

    def _create_socket(self, timeout: float | None) -> socket.socket:
        return self._server.connect()


class _Client(IMAPClient):  # type: ignore[misc]
    """IMAPClient has no public way to be given a socket."""

    def __init__(self, server: Server) -> None:
        self._server = server
        super().__init__(
            server.host, server.port, ssl=server.security == "tls", timeout=TIMEOUT_SECONDS
        )

    def _create_IMAP4(self) -> imaplib.IMAP4:
        return _Connection(self._server)

    def present_token(self, token: str) -> None:
        """`oauth2_login` takes a dropped line for a refusal, and repeats the token when asked.

        A second challenge describes the refusal, which the server holds back for an empty line.
        """
        lines = iter([self._server.xoauth2(token)])
        try:
            self._imap.authenticate("XOAUTH2", lambda challenge: next(lines, ""))
        except IMAPClientError as error:
            if isinstance(error, IMAPClientAbortError) or "[UNAVAILABLE]" in str(error):
                raise
            raise LoginError(str(error)) from error


@contextmanager
def connect_imap(server: Server) -> Iterator[Imap]:
    """Whatever goes wrong on the connection leaves as a ServerError."""
    client = server.log_in(partial(_logged_in, server))
    try:
        yield Imap(client)
        with suppress(IMAPClientError, OSError):
            client.logout()
    except (IMAPClientError, OSError, UnicodeError) as error:
        raise server.failure(error) from error
    finally:
        with suppress(OSError):
            client.shutdown()


def _logged_in(server: Server, secret: str) -> _Client:
    client = None
    try:
        client = _Client(server)
        client.normalise_times = False
        if server.security == "starttls":
            client.starttls(server.tls())
        if server.renew:
            client.present_token(secret)
        else:
            client.login(server.username, secret)
    except (IMAPClientError, OSError, UnicodeError) as error:
        if client is not None:
            with suppress(OSError):
                client.shutdown()
        if isinstance(error, LoginError):
            raise server.refusal(str(error), secret) from None
        raise server.failure(error, secret) from None
    return client
