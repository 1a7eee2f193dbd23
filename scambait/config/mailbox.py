"""A decoy mailbox, its servers and its secret."""

import os
import subprocess
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from scambait.config.fields import (
    Address,
    Command,
    ExistingPath,
    Keyword,
    LocalPath,
    Mode,
    Proxy,
    Section,
    Text,
)
from scambait.mail.servers import Server, ServerError

_COMMAND_SECONDS = 30


class Endpoint(Section):
    host: Text
    port: int | None = Field(default=None, ge=1, le=65535)
    security: Annotated[Literal["tls", "starttls"], Keyword] | None = None


class Mailbox(Section):
    address: Address
    username: Text | None = None
    persona: Text
    mode: Mode | None = None
    password_file: LocalPath | None = None
    password_env: Text | None = None
    password_command: Command | None = None
    ca_file: ExistingPath | None = None
    proxy: Proxy | None = None
    imap: Endpoint
    smtp: Endpoint
    folders: Annotated[tuple[Text, ...], Field(min_length=1)] | None = None
    save_sent: bool = True
    authserv_id: Text | None = None

    @property
    def imap_server(self) -> Server:
        return self._server(self.imap, tls_port=993, starttls_port=143, usual_port=993)

    @property
    def smtp_server(self) -> Server:
        return self._server(self.smtp, tls_port=465, starttls_port=587, usual_port=587)

    def _server(self, end: Endpoint, tls_port: int, starttls_port: int, usual_port: int) -> Server:
        ports = {"tls": tls_port, "starttls": starttls_port, None: usual_port}
        port = end.port or ports[end.security]
        guide = port if port in ports.values() else usual_port
        security = end.security or ("tls" if guide == tls_port else "starttls")
        login = self.username or self.address
        return Server(end.host, port, security, login, self._password, self.ca_file, self.proxy)

    def _password(self) -> str:
        source = self.password_file or self.password_env or "password_command"
        try:
            lines = self._secret().strip().splitlines()
        except (OSError, UnicodeError, subprocess.SubprocessError) as error:
            cause = getattr(error, "strerror", None) or type(error).__name__
            raise ServerError(f"cannot get the password from {source}: {cause}") from error
        if not lines:
            raise ServerError(f"there is no password in {source}")
        if not lines[0].isascii():
            raise ServerError(f"the password in {source} is not ASCII; use an app password")
        return lines[0].strip()

    def _secret(self) -> str:
        if self.password_file:
            return self.password_file.read_text(encoding="utf-8-sig")
        if self.password_command:
            return subprocess.check_output(
                self.password_command, text=True, stdin=subprocess.DEVNULL, timeout=_COMMAND_SECONDS
            )
        return os.environ.get(self.password_env or "", "")

    @model_validator(mode="after")
    def _one_secret(self) -> Self:
        if sum(map(bool, (self.password_file, self.password_env, self.password_command))) != 1:
            raise ValueError("expected one of password_file, password_env and password_command")
        return self
