"""Text that is safe to store, show and copy into a header."""

import re

_LINE_BREAK = re.compile("[\r\x0b\x0c\x85\u2028\u2029]")
# Controls, surrogates, and the invisible characters that reorder text or split a word unseen.
_UNSAFE = re.compile(
    "[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u034f\u061c\u180e\u200b-\u200f\u202a-\u202e\u2060-\u206f"
    "\ud800-\udfff\ufeff\ufff9-\ufffb\ufffe\uffff\U000e0000-\U000e007f]"
)


def decode(data: bytes, charset: str | None = None) -> str:
    from bs4 import UnicodeDammit  # slow to import, and most commands read no mail

    if not data:  # The library would log a warning.
        return ""
    charsets = [charset or "utf-8", "utf-8", "windows-1252"]
    # Python takes punycode for a charset, and decodes it in quadratic time.
    return UnicodeDammit(data, charsets, exclude_encodings=["punycode"]).unicode_markup or ""


def clean(text: str) -> str:
    text = text.replace("\r\n", "\n").replace("\xa0", " ")
    if text.replace("\n", "").replace("\t", "").isprintable() and text.isascii():
        return text
    return _UNSAFE.sub("", _LINE_BREAK.sub("\n", text))


def one_line(text: str) -> str:
    return " ".join(clean(text).split())


def tidy(text: str) -> str:
    """Without spaces at line ends, runs of empty lines, or space around the whole."""
    return re.sub(r"\n{3,}", "\n\n", "\n".join(line.rstrip() for line in text.split("\n"))).strip()
