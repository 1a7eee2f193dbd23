"""Whether our own receiving server vouches for a mail's From line (RFC 8601)."""

import re

from scambait.mail import mime
from scambait.mail.addresses import domain_of, within
from scambait.mail.headers import contacts, fields

_TOKEN = re.compile(r'\\.|[()"]|[^()"\\]+')
_PAIR = re.compile(r"(?<![\w./-])([\w./-]+) ?= ?(\S+)")
_PROPERTIES = {
    "dmarc": ("header.from",),
    "dkim": ("header.d", "header.i"),
    "spf": ("smtp.mailfrom",),
}


def vouched(raw: bytes, authserv_id: str | None) -> bool:
    """Only the topmost result counts, because the sender can write any number below it."""
    if not authserv_id:
        return False
    message = mime.parse_headers(raw)
    headers = fields(message)
    senders = contacts(headers.get("from", ""))
    # With two senders, the server may have checked the one that we do not read.
    if len(senders) != 1 or len(message.get_all("from", [])) != 1:
        return False
    server, *results = _bare(headers.get("authentication-results", "").lower()).split(";")
    if server.split()[:1] != [authserv_id.strip().lower()]:
        return False
    checks = [pairs for result in results if (pairs := _PAIR.findall(result))]
    if any(pairs[0] == ("dmarc", "fail") for pairs in checks):
        return False
    return any(_passes(pairs, domain_of(senders[0].address)) for pairs in checks)


def _passes(pairs: list[tuple[str, str]], sender_domain: str) -> bool:
    (method, result), properties = pairs[0], dict(reversed(pairs[1:]))
    method = method.partition("/")[0]
    named = [properties[name] for name in _PROPERTIES.get(method, ()) if name in properties]
    if result != "pass" or not named:
        return False
    domain = domain_of(named[0])
    if method == "dmarc":
        return domain == sender_domain
    return "." in domain and (within(domain, sender_domain) or within(sender_domain, domain))


def _bare(value: str) -> str:
    """Without comments, and with quoted text defused: servers copy the sender's words into both."""
    kept, depth, quoted = [], 0, False
    for token in _TOKEN.findall(value):
        if token == '"' and not depth:
            quoted = not quoted
        elif quoted:
            kept.append(re.sub(r"[;= ]", "_", token))
        elif token in "()":
            depth = depth + 1 if token == "(" else max(0, depth - 1)
            kept.append(" ")
        elif not depth:
            kept.append(token)
    return "".join(kept)
