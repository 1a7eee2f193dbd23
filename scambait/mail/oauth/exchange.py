"""Talk to the token server. Import this only when needed: Authlib and requests are large."""

import ssl
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from urllib.parse import urlsplit

import requests
from authlib.integrations.base_client import OAuthError
from authlib.integrations.requests_client import OAuth2Session

from scambait.mail.oauth.client import SCOPES, Client, Grant
from scambait.mail.proxy import remote_dns_url
from scambait.mail.servers import TIMEOUT_SECONDS, ServerError, cause_of, without_secrets

_MAX_DESCRIPTION_CHARS = 200


class Denied(ServerError):
    """The token server answered with one of OAuth's error codes."""

    def __init__(self, code: str, description: str = "") -> None:
        self.code = code
        brief = description.strip().partition("\n")[0].strip()[:_MAX_DESCRIPTION_CHARS]
        super().__init__(f"{code}: {brief}" if brief else code)


def refresh(client: Client, refresh_token: str) -> Grant:
    with _talking(client, client.token_url, refresh_token) as session:
        return Grant.model_validate(session.refresh_token(client.token_url, refresh_token))


def redeem(client: Client, grant_type: str, **proofs: str) -> Grant:
    with _talking(client, client.token_url, *proofs.values()) as session:
        form: dict[str, Any] = {"grant_type": grant_type, **proofs}
        answer = session.fetch_token(client.token_url, **form)
        return Grant.model_validate(answer)


def ask_device_code(client: Client) -> dict[str, Any]:
    """Authlib's client has no call for the first step of the device flow."""
    form = {"client_id": client.id, "scope": SCOPES[client.provider]}
    with _talking(client, client.authorization_url) as session:
        answer = session.request("POST", client.authorization_url, data=form, withhold_token=True)
        return dict(session.parse_response_token(answer))


def consent_url(client: Client, **parameters: str) -> tuple[str, str]:
    """The page for the browser, and the state that must come back from it."""
    with _talking(client, client.authorization_url) as session:
        url, state = session.create_authorization_url(client.authorization_url, **parameters)
    return url, state


@contextmanager
def _talking(client: Client, url: str, *secrets: str) -> Iterator[OAuth2Session]:
    """Causes are cut off with `from None`, because they may quote a request or an answer."""
    host, secret = urlsplit(url).netloc, client.secret()
    try:
        with _session(client, secret) as session:
            yield session
    except OAuthError as error:
        said = (str(error.error), str(error.description or ""))
        raise Denied(*(without_secrets(text, secret or "", *secrets) for text in said)) from None
    except (requests.HTTPError, requests.TooManyRedirects) as error:
        status = getattr(error.response, "status_code", "error")
        raise ServerError(f"the token server {host} answered HTTP {status}") from None
    except (ValueError, TypeError, KeyError):
        raise ServerError(f"the token server {host} gave an unreadable answer") from None
    except OSError as error:
        raise ServerError(f"the token server {host}: {cause_of(error)}") from None


def _session(client: Client, secret: str | None) -> OAuth2Session:
    session = OAuth2Session(
        client.id,
        secret,
        token_endpoint_auth_method="client_secret_post" if secret else "none",
        scope=SCOPES[client.provider],
        code_challenge_method="S256",
        default_timeout=TIMEOUT_SECONDS,
    )
    # The environment's proxy settings would win over the mailbox's.
    session.trust_env = False
    # A redirect could take the form, with its secrets, to a server without TLS.
    session.max_redirects = 0
    system = ssl.get_default_verify_paths()
    session.verify = str(client.ca_file or system.cafile or system.capath or "") or True
    if client.proxy:
        session.proxies = {"https": remote_dns_url(client.proxy)}
    return session
