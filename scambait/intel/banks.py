"""IBANs, account numbers and bank codes."""

import re
from collections.abc import Iterator

_FLAGS = re.IGNORECASE | re.ASCII
_FILLER = r"[\s:;.#=_*()-]{0,30}(?:is )?"
# A look-ahead, so that a false start does not swallow the IBAN after it.
_IBAN = re.compile(r"\b(?=([a-z]{2} ?\d\d(?:[ -]?[a-z0-9]){11,30}))", _FLAGS)
_ACCOUNT = re.compile(
    rf"\b(?:account|acct|acc|a/c)\.? ?(number|num|nos?|nr)?{_FILLER}"
    # The number must end here: a masked or partly read one would name a stranger's account.
    r"((?>\d{1,20}(?:[ /-]\d{1,20}){0,6}))(?![\w*%]|[,./-]\d|/[a-z]|[ -]x{2})",
    _FLAGS,
)
_BIC = re.compile(
    rf"\b(?:swift|bic)(?: ?/ ?(?:swift|bic))?(?: ?(?:code|address|number|no|wire))?{_FILLER}"
    r"(?-i:([A-Z]{4} ?[A-Z]{2} ?[A-Z0-9]{2}(?:[A-Z0-9]{3})?)"
    r"|([a-z]{6}\d[a-z0-9](?:[a-z0-9]{3})?))\b",
    _FLAGS,
)
_BIC_LABEL = re.compile(r"bic|code|address|[:;=.-]", _FLAGS)


def ibans(text: str) -> Iterator[str]:
    for match in _IBAN.finditer(text):
        groups = re.split("[ -]", match[1].upper())
        # The pattern runs on into the next words, and each country has its own length.
        for count in range(1, len(groups) + 1):
            candidate = "".join(groups[:count])
            if len(candidate) >= 15 and _is_iban(candidate):
                yield candidate
                break


def accounts(text: str) -> Iterator[str]:
    """Domestic numbers have no common checksum, so only a labelled one counts."""
    for match in _ACCOUNT.finditer(text):
        digits = re.sub(r"\D", "", match[2])
        if (6 if match[1] else 7) <= len(digits) <= 24 and len(set(digits)) > 1:
            yield digits


def bics(text: str) -> Iterator[str]:
    """Many words have the shape of a BIC ("SWIFT RESPONSE"), so it takes a label or a digit."""
    for match in _BIC.finditer(text):
        from schwifty import BIC

        written = match[1] or match[2]
        code = written.replace(" ", "").upper()
        if code.isalpha() and not _BIC_LABEL.search(match[0].removesuffix(written)):
            continue
        bic = BIC(code, allow_invalid=True)
        # Letters alone may be the next line of an empty form, unless the bank is a known one.
        doubtful = code.isalpha() and ("\n" in match[0] or " " in written)
        if bic.is_valid and (not doubtful or bic.exists):
            # "XXX" is the head office, which the short form means too.
            yield code[:8] if code[8:] == "XXX" else code


def _is_iban(candidate: str) -> bool:
    # The checksum first, because it is far cheaper than the library's table of formats.
    if int("".join(str(int(mark, 36)) for mark in candidate[4:] + candidate[:4])) % 97 != 1:
        return False
    from schwifty import IBAN

    return IBAN(candidate, allow_invalid=True).is_valid
