"""Recognises a bounce, and reads whose address failed and whether for good."""

import re
from collections.abc import Mapping
from email.message import Message

from scambait.mail import mime
from scambait.mail.addresses import addresses_in
from scambait.mail.headers import fields, message_ids, readable
from scambait.mail.message import Bounce

_MAX_CHARS = 50_000
_MAX_FOUND = 50
_STATUS_TYPES = ("message/delivery-status", "message/global-delivery-status")
_DAEMON = re.compile(r"(?:mail(?:er)?[-_. ]?|\bm)daemon|mail delivery (?:sub)?system", re.I)
_SYSTEM = re.compile(r"post_?master|administrator|mailer|<>|^$|no-?reply|bounce", re.I)
_FAILED = re.compile(
    r"undeliver(?:able|ed)|(?:delivery|mail) (?:status|failure|failed|error|problem|report|delayed)"
    r"|delivery warning|did not reach the following"
    r"|returned (?:e?mail|message)|failure notice|failed (?:mail|delivery)|non-?delivery"
    r"|(?:not|n't) (?:be )?delivered|unable to deliver|delivery (?:has failed|notification)"
    r"|unzustellbar|non remis|no se puede entregar|onbestelbaar|non recapitabile|user unknown"
    r"|unknown user|mail system error|permanent (?:fatal )?error",
    re.I,
)
# People write "undelivered" about parcels and cheques, but not in a mail server's words.
_SERVER_TALK = re.compile(
    r"\b[45]\d\d[ -]#?[45]\.\d|\b55\d [a-z<]|smtp|rcpt to|recipient|mailbox|^received:|mail server"
    r"|(?:message|e-?mail|mail)\b.{0,80}\bdeliver|such user"
    r"|delivery (?:to the|of e?-?mail|attempt|error)",
    re.I | re.M,
)
_RETURNED_MAIL = re.compile(
    r"^[> ]*(?:received|return-path|message-id|dkim-signature):", re.I | re.M
)
_ID_FIELD = re.compile(r"message-id:\s{0,20}(<[^<>\s]{1,400}>)", re.I)
_RECIPIENT_FIELD = re.compile(r"^(?:final|original)-recipient:(.*)", re.I | re.M)
_OTHER_FIELD = re.compile(r"^[> ]*(?:from|sender|reply-to|return-path|mail from) ?:.*", re.I | re.M)
_NOT_FINAL = re.compile(
    r"^action: ?(?:delayed|delivered|deliverable|relayed|expanded)|warning (?:message )?only"
    r"|will (?:be retried|retry|keep trying|continue)|not yet been delivered|has been delayed",
    re.I | re.M,
)
_TEMPORARY = re.compile(r"^status: ?[24]\.", re.I | re.M)
_NOT_THE_ADDRESS = re.compile(
    r"quota|mailbox (?:is )?full|folder is full|too (?:large|big)|\bspam\b|block ?list|black ?list"
    r"|sender (?:address )?(?:rejected|verif)|domain of sender|\b(?:spf|dmarc|dkim)\b|at a rate"
    r"|(?<![\d.])5\.(?:1\.[78]|2\.[23]|7\.\d+)(?!\.?\d)",
    re.I,
)
_GONE = re.compile(
    r"(?<![\d.])5\.(?:1\.(?:[1236]|10)|4\.4)(?!\.?\d)|(?:user|host|recipient|address) unknown"
    r"|(?:unknown|invalid|no such|illegal|bad) (?:local |e?-?mail )?"
    r"(?:user|recipient|mailbox|address|host|domain|account|alias)"
    r"|(?:user|recipient|mailbox|address|account|domain|host)\b.{0,60}?"
    r"(?:(?:not|n't) (?:be )?(?:found|exist|listed|known|recogni[sz]ed)|disabled|deactivated"
    r"|discontinued|no longer)|mailbox unavailable|no mailbox here|doesn't have a \S+ account"
    r"|unrouteable|null mx|does not accept mail|not a valid (?:user|mailbox)|nxdomain",
    re.I,
)


def bounce_of(message: Message, headers: Mapping[str, str], body: str) -> Bounce | None:
    reports = [part for part in mime.leaves(message) if part.get_content_type() in _STATUS_TYPES]
    if not (reports or _looks_returned(headers, body)):
        return None
    status = "\n".join(_flattened(report) for report in reports)[:_MAX_CHARS]
    notice = _RETURNED_MAIL.split(body[:_MAX_CHARS], maxsplit=1)[0]
    returned = _ID_FIELD.findall(_flattened(message))
    cited = message_ids(f"{headers.get('references', '')} {headers.get('in-reply-to', '')}")
    own = message_ids(headers.get("message-id", ""))
    ids = [found for found in message_ids(" ".join([*returned, *cited])) if found not in own]
    return Bounce(
        hard=_is_hard(status, notice),
        addresses=tuple(_failed_addresses(headers, status, notice)[:_MAX_FOUND]),
        message_ids=tuple(dict.fromkeys(ids))[:_MAX_FOUND],
    )


def _looks_returned(headers: Mapping[str, str], body: str) -> bool:
    sender, subject = headers.get("from", ""), readable(headers.get("subject", ""))
    if "feedback-report" in headers.get("content-type", ""):
        return False
    if "x-failed-recipients" in headers or _DAEMON.search(sender):
        return True
    if _SYSTEM.search(sender) or headers.get("return-path") == "<>":
        return bool(_FAILED.search(f"{subject}\n{body[:600]}"))
    # A person who tells of a bounce does so in a reply or a forward.
    told = re.match(r"(?:re|fwd?) ?:", subject, re.I)
    return bool(not told and _FAILED.search(subject) and _SERVER_TALK.search(body[:600]))


def _is_hard(status: str, notice: str) -> bool:
    if _NOT_FINAL.search(f"{status}\n{notice}") or _TEMPORARY.search(status):
        return False
    # The report is exact, while the notice may go on to list every cause that there could be.
    for evidence in (" ".join(status.split()), " ".join(notice.split())):
        if _NOT_THE_ADDRESS.search(evidence):
            return False
        if _GONE.search(evidence):
            return True
    return False


def _failed_addresses(headers: Mapping[str, str], status: str, notice: str) -> list[str]:
    named = _RECIPIENT_FIELD.findall(f"{status}\n{notice}")
    if found := addresses_in(" ".join([headers.get("x-failed-recipients", ""), *named])):
        return found
    parties = f"{headers.get('from', '')} {headers.get('to', '')}".lower()
    return [
        address
        for address in addresses_in(_OTHER_FIELD.sub("", notice))
        if address.lower() not in parties and not _SYSTEM.match(address)
    ]


def _flattened(message: Message) -> str:
    lines = []
    for part in message.walk():
        lines += [f"{name}: {value}" for name, value in fields(part).items()]
        if not part.is_multipart() and part.get_content_maintype() in ("text", "multipart"):
            lines.append(mime.text_of(part)[:_MAX_CHARS])
    return "\n".join(lines)
