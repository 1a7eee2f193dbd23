"""Others' text, made so that no viewer links it and it cannot reorder what stands beside it."""

import re
import unicodedata

_NOT_PLAIN = re.compile(r"[^\t\n -~]")
_UNSEEN = frozenset({"Cc", "Cf", "Cs", "Zl", "Zp"})
_WEB = re.compile(r"(?<=h)tt(?=ps?:)", re.IGNORECASE)
_SCHEME = re.compile(r"(?<=\w):(?=[/\\]{2})|(?<=mailto):|(?<=javascript):", re.IGNORECASE)
_DOT = re.compile(
    r"(?<=[^\s.])\.(?=[^\W\d_]{2})"
    # Browsers take these for dots as well. Only Latin hosts, as they also end Chinese sentences.
    r"|(?<=[a-zA-Z0-9])[\u3002\uff0e\uff61](?=[a-zA-Z]{2})"
)
_IPV4 = re.compile(r"(?<![\d.])\d{1,3}(?:\.\d{1,3}){3}(?!\d)")


def defang(text: str) -> str:
    text = _NOT_PLAIN.sub(_visible, text.replace("\r\n", "\n"))
    text = _SCHEME.sub("[:]", _WEB.sub("xx", text))
    return _IPV4.sub(lambda address: address[0].replace(".", "[.]"), _DOT.sub("[.]", text))


def _visible(character: re.Match[str]) -> str:
    return "\ufffd" if unicodedata.category(character[0]) in _UNSEEN else character[0]
