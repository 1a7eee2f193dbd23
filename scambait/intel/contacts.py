"""Mail addresses, phone numbers and links."""

import re
from collections.abc import Iterator
from urllib.parse import urlsplit

_HOST = r"(?:[a-z0-9][a-z0-9-]{0,62}\.){1,8}[a-z]{2,24}"
_EMAIL = re.compile(
    rf"(?<![\w%+-])([a-z0-9](?:[\w%+-]|\.(?!\.)){{0,63}})@({_HOST})(?![\w@])", re.I | re.A
)
# The rest of a word with an accent would be a stranger's address; a link's user name is nobody's.
_NOT_A_START = re.compile(r"(?:[À-ɏ]\.?|://)\Z")
# Where line breaks were lost, the next word is stuck to the host: "example.comThank you".
_RUN_ON = re.compile(r"\.(?:com|net|org)(?=\.?[A-Z][a-z]{2}|[A-Z]{3})")
_COUNTRY_OR_COMMON = re.compile(
    r"[a-z]{2}|com|net|org|edu|gov|mil|int|info|biz|name|pro|mobi|asia|africa|email|online|site"
    r"|website|xyz|top|club|shop|store|app|dev|live|life|link|click|tech|space|world|icu|vip|cloud"
    r"|bank|finance|group|global|company|services|agency|digital|page|work|example|test"
)
_URL = re.compile(
    r"(?:https?://|(?<![\w@./-])www\.)[^\s<>\"\[\]{}|\\^`*\x00-\x1f\x7f-\U0010ffff]{1,2000}",
    re.I | re.A,
)
_WEB_HOST = re.compile(rf"{_HOST}|\d{{1,3}}(?:\.\d{{1,3}}){{3}}", re.I | re.A)

_PHONE = re.compile(r"(?<![\d+])(\+ ?|\b00|\b011)?(\(?\+?\d(?:[ ().-]{0,3}\d){7,24})", re.A)
_PHONE_LABEL = re.compile(
    r"\b(?:tel|(?:tele|cell)?phone|fax|mobile|cell|call|whats ?app|direct line)\b[^\d\n]{0,25}$",
    re.I,
)
_BANK_LABEL = re.compile(
    r"\b(?:account|acct|a/c|iban|ref|reference|code|routing|aba|serial|batch|ticket)\b"
    r"\W{0,3}(?:number|no)?\W{0,8}$",
    re.I,
)


def emails(text: str) -> Iterator[str]:
    for match in _EMAIL.finditer(text):
        if _NOT_A_START.search(text, max(0, match.start() - 3), match.start()):
            continue
        if host := _host(match[2]):
            yield f"{match[1].lower()}@{host}"


def urls(text: str) -> Iterator[str]:
    for match in _URL.finditer(text):
        link = match[0] if "(" in match[0] else match[0].partition(")")[0]
        link = link.rstrip(".,;:!?'(")
        if link.count(")") > link.count("("):
            link = link.removesuffix(")")
        bare = link.lower().startswith("www.")
        try:
            parts = urlsplit(f"http://{link}" if bare else link)
            port = f":{parts.port}" if parts.port else ""
        except ValueError:
            continue
        if bare and "@" in parts.netloc:
            continue
        # What stands before an "@" is a decoy; the browser goes to the host after it.
        written = _WEB_HOST.match(parts.netloc.rpartition("@")[2])
        if written and (host := written[0] if written[0][-1].isdigit() else _host(written[0])):
            path = "" if parts.path == "/" and not parts.query else parts.path
            yield parts._replace(netloc=host + port, path=path).geturl()


def phones(text: str) -> Iterator[str]:
    """Only numbers that name their country: a mail does not say where it was written."""
    for match in _PHONE.finditer(text):
        before = text[max(0, match.start() - 40) : match.start()]
        if "+" not in match[0]:
            labelled = _PHONE_LABEL.search(before)
            if _BANK_LABEL.search(before) or not (labelled or match[1] == "00"):
                continue
        groups = re.findall(r"\d+", match[2])
        if number := _dialable(groups, prefixed=bool(match[1]) or "+" in match[0]):
            yield number


def _dialable(groups: list[str], prefixed: bool) -> str | None:
    import phonenumbers

    # Without a prefix, ten digits are more likely a national number than a country and a number.
    if not prefixed and (len("".join(groups)) < 11 or groups[0].startswith("0")):
        return None
    # A date or a second number may follow, so groups are dropped from the end until it fits.
    for count in range(len(groups), 0, -1):
        digits = "".join(groups[:count]).lstrip("0")
        dropped = len("".join(groups[count:]))
        if not 8 <= len(digits) <= 15 or 0 < dropped < 4:
            continue
        try:
            number = phonenumbers.parse(f"+{digits}")
        except phonenumbers.NumberParseException:
            continue
        if phonenumbers.is_valid_number(number):
            return phonenumbers.format_number(number, phonenumbers.PhoneNumberFormat.E164)
    return None


def _host(written: str) -> str | None:
    run_on = _RUN_ON.search(written)
    host = (written[: run_on.end()] if run_on else written).lower()
    return host if _COUNTRY_OR_COMMON.fullmatch(host.rpartition(".")[2]) else None
