"""Know a mail again after it was moved, rescanned or exported."""

import hashlib
import re

# Mail clients and mbox files keep their own flags in these.
_BOOKKEEPING = re.compile(
    rb"^(?:status|x-status|x-keywords|x-uid|x-imapbase|x-mozilla-\w+|content-length):.*\n",
    re.IGNORECASE | re.MULTILINE,
)


def digest(raw: bytes) -> str:
    """Stored with each mail, so a change here would answer old mail again."""
    headers, _, body = raw.replace(b"\r\n", b"\n").partition(b"\n\n")
    return hashlib.sha256(
        _BOOKKEEPING.sub(b"", headers + b"\n") + b"\n" + body.rstrip()
    ).hexdigest()
