"""Signs that no person wrote a mail, or that it came through a list."""

import re

from scambait.mail.addresses import domain_of
from scambait.mail.message import Mail
from scambait.triage.signs import any_of

_OPENING_CHARS = 300
_AUTOMATIC_HEADERS = ("x-autoreply", "x-autorespond", "x-autoresponder", "x-autoreply-from")
_LIST_HEADERS = (
    "list-id",
    "list-post",
    "mailing-list",
    "x-mailing-list",
    "x-beenthere",
    "x-mlserver",
)
_UNATTENDED = re.compile(
    r"(?:.*[-_.+])?(?:no[-_.]?reply|do[-_.]?not[-_.]?reply|mailer[-_.]?daemon|bounces?"
    r"|auto[-_.]?(?:reply|responder|mailer))(?:[-_.+=\d].*)?"
    r"|post_?master|abuse|root|daemon|nobody|listserv|majordomo|notifications?|newsletters?"
    r"|owner-.*|.*-(?:request|owner|unsubscribe)"
)
_AWAY_SUBJECT = re.compile(
    r"\W{0,3}(?:auto(?:matic|mated|matische?)?[- _]?(?:reply|response|antwort|antwoord)|auto ?:"
    r"|out of (?:the )?office|ooo\b|away from|abwesen|réponse automatique|respuesta automática"
    r"|risposta automatica|resposta automática|autosvar|vacation (?:reply|notice|message)"
    r"|(?:not )?read ?:|read receipt|return receipt)",
    re.IGNORECASE,
)
_AUTOMATIC = any_of(
    r"this is an auto(?:matic|mated)?[- ]?(?:reply|response|acknowledg)",
    r"(?:mailbox|inbox|address|account) is (?:not|no longer) (?:monitored|in use)",
    r"(?:ticket|request|case) (?:\S+ )?(?:has been|was) (?:created|opened|logged)",
    r"(?:reply|type|write) (?:your reply )?above this line",
    r"(?:verify|confirm|prove) (?:that )?you are (?:a )?(?:human|real person)",
)
_AWAY = any_of(
    r"(?:i am|i'm|i will be|i'll be|we are|is) (?:currently |now )?(?:out of (?:the |my )?office"
    r"|(?:away )?on (?:\w+ )?(?:leave|vacation|holiday)|away)\b.{0,80}"
    r"(?:until|till|return|back on|limited access|no access)",
    r"(?:i am|i'm) currently out of (?:the )?office",
    r"no longer (?:works?|employed) (?:at|for|here|by)",
)


def is_feedback_report(mail: Mail) -> bool:
    return "message/feedback-report" in mail.content_types or "x-hmxmroriginalrecipient" in (
        mail.headers
    )


def is_automatic(mail: Mail) -> bool:
    """By its headers. "Precedence: bulk" is not enough, since scams are bulk mail."""
    submitted = re.sub(r"\([^()]*\)", "", mail.headers.get("auto-submitted", "")).partition(";")[0]
    return (
        submitted.strip().lower() not in ("", "no")
        or any(name in mail.headers for name in _AUTOMATIC_HEADERS)
        or _precedence(mail) in ("auto_reply", "auto-reply")
        or mail.headers.get("x-apple-action", "").lower() == "vacation"
        or mail.headers.get("content-type", "").lower().startswith("multipart/report")
    )


def wants_no_answer(mail: Mail) -> bool:
    """An empty return path marks mail that must not be answered automatically (RFC 3834)."""
    return mail.headers.get("return-path", "").replace(" ", "") == "<>"


def has_away_subject(mail: Mail) -> bool:
    return bool(_AWAY_SUBJECT.match(mail.subject))


def reads_as_automatic(line: str) -> bool:
    opening = line[:_OPENING_CHARS]
    return bool(_AUTOMATIC.search(opening) or _AWAY.search(opening))


def is_unattended(mail: Mail) -> bool:
    """Scams often come from a no-reply address, but then ask for answers at another domain."""
    if not mail.recipient:
        return False
    same_domain = mail.sender and domain_of(mail.sender) == domain_of(mail.recipient)
    return any(
        _UNATTENDED.fullmatch(address.rpartition("@")[0].lower())
        for address in (mail.recipient, mail.sender if same_domain else None)
        if address
    )


def is_from_list(mail: Mail) -> bool:
    return any(name in mail.headers for name in _LIST_HEADERS) or _precedence(mail) == "list"


def is_newsletter(mail: Mail) -> bool:
    return "list-unsubscribe" in mail.headers and not is_from_list(mail)


def _precedence(mail: Mail) -> str:
    return mail.headers.get("precedence", mail.headers.get("x-precedence", "")).lower()
