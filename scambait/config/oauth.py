"""A mailbox's `oauth` table."""

import re
from pathlib import Path
from typing import Annotated, Self
from urllib.parse import urlsplit

from pydantic import AfterValidator, model_validator

from scambait.config.fields import Keyword, LocalPath, Section
from scambait.config.secrets import read_secret
from scambait.mail.oauth.client import Client, Provider, usual_urls


def checked_client_id(text: str) -> str:
    if not re.fullmatch(r"[!-~]+", text):
        raise ValueError("expected the client id of an application that you registered")
    return text


def _tenant(text: str) -> str:
    if not re.fullmatch(r"\w[\w.-]*", text, re.ASCII):
        raise ValueError('expected a tenant\'s id or domain, or "consumers"')
    return text


def _https(url: str) -> str:
    parts = urlsplit(url)
    if parts.scheme != "https" or not parts.hostname or "@" in parts.netloc or parts.port == 0:
        raise ValueError("expected an https:// URL without a login")
    return url


class OAuth(Section):
    provider: Annotated[Provider, Keyword]
    client_id: Annotated[str, AfterValidator(checked_client_id)]
    client_secret_file: LocalPath | None = None
    tenant: Annotated[str, AfterValidator(_tenant)] | None = None
    authorization_url: Annotated[str, AfterValidator(_https)] | None = None
    token_url: Annotated[str, AfterValidator(_https)] | None = None

    def client(self, ca_file: Path | None, proxy: str | None) -> Client:
        start, token = usual_urls(self.provider, self.tenant)
        urls = (self.authorization_url or start, self.token_url or token)
        return Client(self.provider, self.client_id, self._secret, *urls, ca_file, proxy)

    def _secret(self) -> str | None:
        file = self.client_secret_file
        return read_secret(file, "client secret") if file else None

    @model_validator(mode="after")
    def _tenant_is_microsofts(self) -> Self:
        if self.tenant and self.provider != "microsoft":
            raise ValueError('expected tenant only with provider = "microsoft"')
        return self
