"""The mail providers that `init` knows, from their own documents."""

import re
from dataclasses import dataclass
from enum import StrEnum

from scambait.mail.oauth.client import Provider as OAuthProvider


class Provider(StrEnum):
    GMAIL = "gmail"
    OUTLOOK = "outlook"
    YAHOO = "yahoo"
    FASTMAIL = "fastmail"
    OTHER = "other"


@dataclass(frozen=True)
class Preset:
    imap: str
    smtp: str
    files_own_copy: bool = False
    authserv_id: str | None = None
    oauth: OAuthProvider | None = None
    tenant: str | None = None


OUTLOOK_IMAP_HOSTS = ("outlook.office365.com", "outlook.office.com", "imap-mail.outlook.com")

_ANY_COUNTRY = r"\.(?:com|(?:com?\.)?[a-z]{2})"
_DOMAINS = {
    Provider.GMAIL: r"(?:gmail|googlemail)\.com",
    Provider.OUTLOOK: rf"(?:outlook|hotmail|live){_ANY_COUNTRY}|msn\.com",
    # Yahoo Japan is another company, with other servers.
    Provider.YAHOO: rf"(?!yahoo\.co\.jp)yahoo{_ANY_COUNTRY}|(?:ymail|rocketmail)\.com",
    Provider.FASTMAIL: rf"fastmail{_ANY_COUNTRY}",
}


def provider_of(domain: str) -> Provider | None:
    return next((name for name, known in _DOMAINS.items() if re.fullmatch(known, domain)), None)


def preset(provider: Provider, domain: str) -> Preset:
    match provider:
        case Provider.GMAIL:
            return Preset("imap.gmail.com", "smtp.gmail.com", True, "mx.google.com", "google")
        case Provider.OUTLOOK:
            personal = provider_of(domain) is Provider.OUTLOOK
            smtp = "smtp-mail.outlook.com" if personal else "smtp.office365.com"
            tenant = "consumers" if personal else domain
            return Preset(OUTLOOK_IMAP_HOSTS[0], smtp, True, oauth="microsoft", tenant=tenant)
        case Provider.YAHOO:
            return Preset("imap.mail.yahoo.com", "smtp.mail.yahoo.com")
        case Provider.FASTMAIL:
            return Preset("imap.fastmail.com", "smtp.fastmail.com")
    return Preset(f"imap.{domain}", f"smtp.{domain}")
