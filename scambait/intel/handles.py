"""Names to pay to in payment apps, as "service:name"."""

import re
from collections.abc import Iterator

_LABEL = r"(?: (?:account|address|e-?mail|id|tag|handle|name|number|is|to|at|me)){0,3}[\s:=(-]{1,6}"
_EMAIL = r"[a-z0-9][\w.+-]{0,63}@(?:[a-z0-9-]{1,63}\.){1,4}[a-z]{2,24}\b"
_TAG = r"\$[a-z]\w{1,19}\b"
_HANDLES = tuple(
    (service, re.compile(rf"\b{pattern}", re.IGNORECASE | re.ASCII))
    for service, pattern in (
        ("cashapp", rf"cash ?(?:app|tag)\b[^\n$]{{0,30}}\s{{0,3}}(?<!\w)(?!\$usd)({_TAG})"),
        ("cashapp", rf"cash\.app/({_TAG})"),
        ("paypal", r"paypal\.(?:me|com/paypalme)/([a-z0-9]{1,20})\b"),
        # A forged invoice is signed "PayPal <service@paypal.com>", which nobody is to pay.
        ("paypal", rf"paypal{_LABEL}(?![\w.+-]{{1,64}}@paypal\.)({_EMAIL})"),
        ("venmo", rf"venmo{_LABEL}@([\w-]{{5,30}})\b"),
        ("venmo", r"venmo\.com/u/([\w-]{5,30})\b"),
        ("zelle", rf"zelle{_LABEL}({_EMAIL})"),
        ("revolut", r"revolut\.me/(\w{3,20})\b"),
    )
)
_ZELLE_PHONE = re.compile(
    rf"\bzelle{_LABEL}(?:\+?1[ -]?)?\(?(\d{{3}})\)?[ .-]?(\d{{3}})[ .-]?(\d{{4}})\b",
    re.IGNORECASE | re.ASCII,
)


def payment_handles(text: str) -> Iterator[str]:
    for service, pattern in _HANDLES:
        yield from (f"{service}:{name.lower()}" for name in pattern.findall(text))
    yield from (f"zelle:+1{''.join(groups)}" for groups in _ZELLE_PHONE.findall(text))
