"""Real IMAP and SMTP servers on loopback, with TLS and logins."""

import logging
import socket
import ssl
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any

import trustme
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult, Envelope, LoginPassword
from imapclient import IMAPClient

HOST = "127.0.0.1"
ADDRESS = "decoy@example.org"
PASSWORD = "demo-password"
_START_SECONDS = 60
# The password is no secret, and hashing it properly would take most of each login.
_PYMAP = (
    "from pysasl.hashing import BuiltinHash; BuiltinHash.__init__.__kwdefaults__['rounds'] = 1;"
    "from pymap.main import main; main()"
)


@dataclass(frozen=True)
class Certificates:
    authority: Path
    certificate: Path
    key: Path


def make_certificates(folder: Path) -> Certificates:
    files = Certificates(folder / "ca.pem", folder / "cert.pem", folder / "key.pem")
    authority = trustme.CA()
    issued = authority.issue_cert(HOST)
    authority.cert_pem.write_to_path(files.authority)
    issued.cert_chain_pems[0].write_to_path(files.certificate)
    issued.private_key_pem.write_to_path(files.key)
    return files


def free_port() -> int:
    """A closed connection lingers on it, so that no other process is handed the same port."""
    with socket.create_server((HOST, 0)) as probe, socket.create_connection(probe.getsockname()):
        probe.accept()[0].close()
        return int(probe.getsockname()[1])


@contextmanager
def listening(command: list[str], port: int, **options: Any) -> Iterator[None]:
    """Run a server process for the length of the block."""
    with subprocess.Popen(command, stderr=subprocess.DEVNULL, **options) as process:
        try:
            deadline = time.monotonic() + _START_SECONDS
            while not _accepts(port):
                if process.poll() is not None or time.monotonic() > deadline:
                    raise OSError(f"the server did not start: {' '.join(command)}")
                time.sleep(0.05)
            yield
        finally:
            process.terminate()


def _accepts(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex((HOST, port)) == 0


@dataclass(frozen=True)
class ImapServer:
    port: int
    authority: Path

    @contextmanager
    def client(self) -> Iterator[IMAPClient]:
        with IMAPClient(HOST, self.port, ssl=False, timeout=_START_SECONDS) as client:
            client.starttls(ssl.create_default_context(cafile=self.authority))
            client.login(ADDRESS, PASSWORD)
            yield client

    def deliver(self, raw: bytes, folder: str = "INBOX", at: datetime | None = None) -> None:
        with self.client() as client:
            if not client.folder_exists(folder):
                client.create_folder(folder)
            client.append(folder, raw, msg_time=at)


@contextmanager
def pymap_server(files: Certificates) -> Iterator[ImapServer]:
    port = free_port()
    command = [
        *(sys.executable, "-c", _PYMAP),
        *("--host", HOST, "--port", str(port), "--no-service", "managesieve"),
        *("--cert", str(files.certificate), "--key", str(files.key)),
        *("dict", "--demo-user", ADDRESS, "--demo-password", PASSWORD),
    ]
    with listening(command, port):
        yield ImapServer(port, files.authority)


class Sink:
    """Keeps what the SMTP server receives, and relays nothing."""

    def __init__(self) -> None:
        self.port = free_port()
        self.received: list[Envelope] = []

    async def handle_DATA(self, server: Any, session: Any, envelope: Envelope) -> str:
        self.received.append(envelope)
        return "250 OK"


@contextmanager
def smtp_server(files: Certificates, sink: Sink) -> Iterator[None]:
    logging.getLogger("mail.log").setLevel(logging.CRITICAL)
    tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    tls.load_cert_chain(files.certificate, files.key)
    controller = Controller(
        sink,
        hostname=HOST,
        port=sink.port,
        server_hostname="smtp.example.org",
        ready_timeout=_START_SECONDS,
        tls_context=tls,
        require_starttls=True,
        auth_required=True,
        authenticator=_authenticate,
    )
    controller.start()
    try:
        yield
    finally:
        controller.stop()


def _authenticate(server: Any, session: Any, envelope: Any, kind: str, login: Any) -> AuthResult:
    right = login == LoginPassword(ADDRESS.encode(), PASSWORD.encode())
    return AuthResult(success=right, handled=False)


def write_config(folder: Path, imap: ImapServer, smtp_port: int) -> Path:
    (folder / "secret.txt").write_text(PASSWORD, encoding="utf-8")
    path = folder / "config.toml"
    path.write_text(
        f"""\
state_dir = "state"

[[mailboxes]]
address = "{ADDRESS}"
persona = "margaret"
password_file = "secret.txt"
ca_file = '{imap.authority}'
imap = {{ host = "{HOST}", port = {imap.port}, security = "starttls" }}
smtp = {{ host = "{HOST}", port = {smtp_port}, security = "starttls" }}

[personas.margaret]
name = "Margaret Hale"
timezone = "Europe/London"
facts = {{ town = "Ludlow", occupation = "school secretary", age = 71 }}

[pacing]
min_delay_minutes = 0
max_delay_minutes = 0
quiet_hours = []
""",
        encoding="utf-8",
    )
    return path
