"""Keep a mailbox's access token fresh."""

import shlex
import time
from collections.abc import Callable
from dataclasses import dataclass

from scambait.mail.oauth.client import Client, Grant
from scambait.mail.oauth.vault import Kept, Vault
from scambait.mail.servers import AccountRefused, ServerError

_MARGIN_SECONDS = 300
_REVOKED = ("invalid_grant", "interaction_required", "consent_required", "login_required")
WRONG_CLIENT = ("invalid_client", "unauthorized_client", "invalid_request", "invalid_scope")
CLIENT_FIX = "check the mailbox's oauth table against the application that you registered"


@dataclass(frozen=True)
class Tokens:
    address: str
    client: Client
    vault: Vault
    now: Callable[[], float] = time.time

    def access_token(self, refused: str | None = None) -> str:
        """A token that will last a while, and is not the one that a server just `refused`."""
        if not self.vault.exists():
            raise ServerError(f"there is no OAuth token for {self.address}; {self._fix}")
        # Reading under the lock too lets a second job use what the first has just fetched.
        with self.vault.locked():
            kept = self.vault.read()
            if kept is None or kept.refresh_token is None:
                raise ServerError(f"{self.vault.path} is damaged; {self._fix}")
            if kept.issued_for != self._issuer:
                raise ServerError(f"the stored token is for another oauth table; {self._fix}")
            if kept.access_token == refused or self.now() >= kept.expires_at - _MARGIN_SECONDS:
                kept = self._kept(self._refreshed(kept.refresh_token), kept.refresh_token)
                self.vault.write(kept)
            return kept.access_token

    def keep(self, grant: Grant) -> None:
        """Store what a sign-in gave."""
        if not grant.refresh_token:
            raise ServerError("the provider gave no refresh token; allow offline access")
        with self.vault.locked():
            self.vault.write(self._kept(grant, grant.refresh_token))

    def _refreshed(self, refresh_token: str) -> Grant:
        from scambait.mail.oauth.exchange import Denied, refresh

        try:
            return refresh(self.client, refresh_token)
        except Denied as denial:
            if denial.code in _REVOKED:
                raise AccountRefused(
                    f"the token of {self.address} was revoked or has lapsed ({denial}); {self._fix}"
                ) from None
            if denial.code in WRONG_CLIENT:
                raise AccountRefused(f"the token server refused ({denial}); {CLIENT_FIX}") from None
            raise ServerError(f"the token server gave no token ({denial})") from None

    def _kept(self, grant: Grant, earlier_refresh_token: str) -> Kept:
        """Microsoft replaces the refresh token each time. Google sends it only once."""
        return Kept(
            access_token=grant.access_token,
            refresh_token=grant.refresh_token or earlier_refresh_token,
            expires_in=grant.expires_in,
            expires_at=self.now() + grant.expires_in,
            issued_for=self._issuer,
        )

    @property
    def _issuer(self) -> tuple[str, str]:
        return self.client.id, self.client.token_url

    @property
    def _fix(self) -> str:
        return f"run `scambait login {shlex.quote(self.address)}`"
