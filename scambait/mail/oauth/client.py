"""The operator's registered application, and what a provider grants it."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

Provider = Literal["microsoft", "google"]

SCOPES: dict[Provider, str] = {
    "microsoft": (
        "https://outlook.office.com/IMAP.AccessAsUser.All "
        "https://outlook.office.com/SMTP.Send offline_access"
    ),
    "google": "https://mail.google.com/",
}


def usual_urls(provider: Provider, tenant: str | None) -> tuple[str, str]:
    """Where a sign-in starts, and where tokens come from."""
    if provider == "google":
        return "https://accounts.google.com/o/oauth2/v2/auth", "https://oauth2.googleapis.com/token"
    base = f"https://login.microsoftonline.com/{tenant or 'common'}/oauth2/v2.0"
    return f"{base}/devicecode", f"{base}/token"


@dataclass(frozen=True)
class Client:
    provider: Provider
    id: str
    secret: Callable[[], str | None]
    authorization_url: str
    token_url: str
    ca_file: Path | None = None
    proxy: str | None = None


class Grant(BaseModel):
    model_config = ConfigDict(frozen=True, hide_input_in_errors=True)

    access_token: str = Field(pattern=r"^[!-~]+$", repr=False)
    refresh_token: str | None = Field(default=None, repr=False)
    expires_in: float = Field(default=3600, allow_inf_nan=False)
