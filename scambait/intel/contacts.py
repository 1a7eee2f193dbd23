"""Mail addresses and links."""

import re
from collections.abc import Iterator
from urllib.parse import urlsplit

_HOST = r"(?:[a-z0-9][a-z0-9-]{0,62}\.){1,8}[a-z]{2,24}"
_EMAIL = re.compile(
    rf"(?<![\w%+-])([a-z0-9](?:[\w%+-]|\.(?!\.)){{0,63}})@({_HOST})(?![a-z@])", re.I | re.A
)
# The rest of a word with an accent would be a stranger's address; a link's user name is nobody's.
_NOT_A_START = re.compile(r"(?:[À-ɏ]\.?|://)\Z")
# Where line breaks were lost, the next word is stuck to the host: "example.comThank you".
_RUN_ON = re.compile(
    r"\.(?:com|net|org)(?=\.?[A-Z][a-z]|[A-Z]{3})|\.[a-z]{2}(?=[A-Z][A-Za-z]+$)"
    r"|(?i:^gmail\.com(?=\.[a-z]+$))"
)
_STUCK = re.compile(r"(.+\.(?:com|net|org|co\.uk|co\.za))\.?[a-z]+")
_LABEL_STUCK = re.compile(r"\A(?:E-?MAIL|E-?[Mm]ail)[.-](?=[a-z])")
_COUNTRY_OR_COMMON = re.compile(
    r"[a-z]{2}|com|net|org|edu|gov|mil|int|info|biz|name|pro|mobi|asia|africa|email|online|site"
    r"|website|xyz|top|club|shop|store|app|dev|live|life|link|click|tech|space|world|icu|vip|cloud"
    r"|bank|finance|group|global|company|services|agency|digital|page|work"
    r"|network|community|computer|organic|example|test"
)
_URL = re.compile(
    r"(?:https?://|(?<![\w@./-])www\.)[^\s<>\"\[\]{}|\\^`*\x00-\x1f\x7f-\U0010ffff]{1,2000}",
    re.I | re.A,
)
_WEB_HOST = re.compile(rf"{_HOST}|\d{{1,3}}(?:\.\d{{1,3}}){{3}}", re.I | re.A)


def emails(text: str) -> Iterator[str]:
    for match in _EMAIL.finditer(text):
        if _NOT_A_START.search(text, max(0, match.start() - 3), match.start()):
            continue
        if host := _host(match[2]):
            yield f"{_LABEL_STUCK.sub('', match[1]).lower()}@{host}"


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


def _host(written: str) -> str | None:
    run_on = _RUN_ON.search(written)
    host = (written[: run_on.end()] if run_on else written).lower()
    if _COUNTRY_OR_COMMON.fullmatch(host.rpartition(".")[2]):
        return host
    # No capital shows where the next word begins, but the ending is no top-level domain.
    stuck = _STUCK.fullmatch(host)
    return stuck[1] if stuck else None
