"""Which addresses we can write to, and when two of them are the same."""

import re
from collections.abc import Iterable

MAX_ADDRESS_CHARS = 254

# Narrower than RFC 5322: "%" and "!" ask a server to relay, "|" and "/" name a program or a file,
# "?" makes encoded words, and a leading "-" reads as an option.
_LOCAL = re.compile(r"(?!-)[\w+'=&#$*~^-]+(?:\.[\w+'=&#$*~^-]+)*", re.ASCII)
_DOMAIN = re.compile(r"(?:(?!-)[a-z0-9-]{1,63}(?<!-)\.)+(?:[a-z]{2,63}|xn--[a-z0-9-]{1,59})")
# The two IDNA standards send names with these letters to different owners.
_AMBIGUOUS = re.compile("[ßẞς\u200c\u200d]")
IN_TEXT = re.compile(r"(?<![\w.+%=-])\w[\w.+'%=-]{0,63}@[\w-]{1,63}(?:\.[\w-]{1,63}){1,8}")


def usable(text: str) -> str | None:
    """The text as one plain ASCII address, or None if it is anything else."""
    text = text.strip(" \t")
    local, _, domain = text.rpartition("@")
    if len(text) > MAX_ADDRESS_CHARS or len(local) > 64 or not _LOCAL.fullmatch(local):
        return None
    domain = _ascii_domain(domain)
    address = f"{local}@{domain}"
    return address if _DOMAIN.fullmatch(domain) and len(address) <= MAX_ADDRESS_CHARS else None


def canonical(address: str) -> str:
    """One spelling for all the addresses that reach the same mailbox. Not for sending to."""
    local, at, domain = "".join(address.lower().split()).rpartition("@")
    if not at:
        return domain
    domain = _ascii_domain(domain).rstrip(".")
    if domain in ("gmail.com", "googlemail.com"):
        local, domain = local.replace(".", ""), "gmail.com"
    return f"{local.partition('+')[0] or local}@{domain}"


def listed(address: str, entries: Iterable[str]) -> bool:
    """Whether an entry names the address, its domain or a domain above that."""
    wanted = canonical(address)
    for entry in entries:
        local, _, domain = entry.strip().rpartition("@")
        if local:
            if canonical(entry) == wanted:
                return True
        elif domain and within(domain_of(wanted), domain_of(canonical(f"any@{domain}"))):
            return True
    return False


def domain_of(address: str) -> str:
    return address.rpartition("@")[2].lower()


def within(domain: str, parent: str) -> bool:
    return domain == parent or domain.endswith(f".{parent}")


def addresses_in(text: str) -> list[str]:
    """The usable addresses in running text, in order, each once."""
    found = (usable(match) for match in IN_TEXT.findall(text)) if "@" in text else ()
    return list(dict.fromkeys(address for address in found if address))


def _ascii_domain(domain: str) -> str:
    if not domain.isascii() and len(domain) <= MAX_ADDRESS_CHARS and not _AMBIGUOUS.search(domain):
        try:
            return domain.encode("idna").decode("ascii").lower()
        except UnicodeError:
            return domain
    return domain.lower() if domain.isascii() else domain
