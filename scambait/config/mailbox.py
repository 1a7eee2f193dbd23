"""A decoy mailbox, its servers and its secret."""

from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import Field, PrivateAttr, ValidationInfo, model_validator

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
from scambait.config.oauth import OAuth
from scambait.config.secrets import read_secret
from scambait.mail.oauth.tokens import Tokens
from scambait.mail.oauth.vault import Vault
from scambait.mail.servers import Server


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
    oauth: OAuth | None = None
    ca_file: ExistingPath | None = None
    proxy: Proxy | None = None
    imap: Endpoint
    smtp: Endpoint
    folders: Annotated[tuple[Text, ...], Field(min_length=1)] | None = None
    save_sent: bool = True
    authserv_id: Text | None = None
    _state_dir: Path | None = PrivateAttr(default=None)

    @property
    def tokens(self) -> Tokens | None:
        if self.oauth is None:
            return None
        assert self._state_dir, "a mailbox with OAuth is only usable as part of a Config"
        client = self.oauth.client(self.ca_file, self.proxy)
        return Tokens(self.address, client, Vault(self._state_dir, self.address))

    @property
    def secret_file(self) -> Path | None:
        return self.oauth.client_secret_file if self.oauth else self.password_file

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
        renew = tokens.access_token if (tokens := self.tokens) else None
        secret = renew or self._password
        return Server(end.host, port, security, login, secret, self.ca_file, self.proxy, renew)

    def _password(self) -> str:
        source = self.password_file or self.password_command or self.password_env or ""
        return read_secret(source, "password")

    @model_validator(mode="after")
    def _one_secret(self) -> Self:
        choices = (self.password_file, self.password_env, self.password_command, self.oauth)
        if sum(map(bool, choices)) != 1:
            raise ValueError(
                "expected one of password_file, password_env, password_command and oauth"
            )
        return self

    @model_validator(mode="after")
    def _note_state_dir(self, info: ValidationInfo) -> Self:
        """`info.data` has the keys of the enclosing Config that come before `mailboxes`."""
        self._state_dir = (info.data or {}).get("state_dir", self._state_dir)
        return self
