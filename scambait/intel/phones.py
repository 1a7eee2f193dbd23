"""Phone numbers that show their country, since a mail does not say where it was written."""

import re
from collections.abc import Iterator

_PHONE = re.compile(
    r"(?<![\d+])(\+ ?|(?<![.,])\b00 (?=[1-9])|\b00|\b011)?(\(?\+?\d(?:[ ().-]{0,4}\d){7,24})", re.A
)
_PHONE_LABEL = re.compile(
    r"(?:\b(?:tel[el]?|(?:tele|cell)?phone|fax|telefax|mob(?:ile)?|cell|call|text|whats[ -]?app"
    r"|(?:direct|private) (?:line|number)|my number)\b[^\d\n]{0,25}\s{0,2}|\bwa\.me/)\Z",
    re.I,
)
_BANK_LABEL = re.compile(
    r"\b(?:account|acct|a/c|iban|ref|reference|code|routing|aba|serial|batch|ticket"
    r"|winning|lucky|control|mtcn|passport|tracking)\b\W{0,3}(?:numbers?|nos?)?\W{0,8}$",
    re.I,
)
_SET_APART = re.compile(r"\(?[2-9]\d\d?\)?[ -]+\d[\d -]+|1[ -]\d{3}[ -]\d{3}-\d{4}")
_NORTH_AMERICAN = re.compile(r"\(\d{3}\) ?\d{3}[ -]\d{4}")
_DOTTED_QUAD = re.compile(r"\d{1,3}(?:\.\d{1,3}){3}")
# Plans that were retired, which the library has dropped and old letters go on giving: Senegal,
# Côte d'Ivoire, Togo, Benin, Ghana's and Nigeria's land lines, and Inmarsat's ocean regions.
_FORMER = re.compile(r"(?:221|228)[1-9]\d{6}|(?:225|229)\d{8}|23[34][1-9]\d{7}|87[1-4]\d{9}")


def phones(text: str) -> Iterator[str]:
    for match in _PHONE.finditer(text):
        before = text[max(0, match.start() - 40) : match.start()]
        groups = re.findall(r"\d+", match[2])
        if "+" in match[0]:
            number = _dialable(groups) or _possible(groups)
        elif _BANK_LABEL.search(before) or _DOTTED_QUAD.fullmatch(match[0]):
            continue
        elif match[1] in ("00", "00 ") or (match[1] and _PHONE_LABEL.search(before)):
            number = _dialable(groups)
        else:
            number = _without_prefix(match[0], before)
        if number:
            yield number


def _without_prefix(written: str, before: str) -> str | None:
    groups = re.findall(r"\d+", written)
    digits, labelled = "".join(groups), _PHONE_LABEL.search(before)
    if _NORTH_AMERICAN.fullmatch(written) and not _FORMER.fullmatch(digits):
        return _dialable(["1", *groups])
    if labelled and len(groups[0]) == 3 and _FORMER.fullmatch(digits):
        return f"+{digits}"
    # Ten digits are more likely a national number than a country and a number.
    if len(digits) < 11 or digits.startswith("0"):
        return None
    if labelled:
        return _dialable(groups)
    # With no label either, the country must stand apart, and the number be whole and no sum.
    alone = not re.search(r"[\w/$£€#,-]\Z", before) and not digits.endswith("0000")
    if alone and _SET_APART.fullmatch(written) and _is_country(groups[0]):
        return _dialable([digits])
    return None


def _is_country(code: str) -> bool:
    import phonenumbers

    return int(code) in phonenumbers.COUNTRY_CODE_TO_REGION_CODE


def _dialable(groups: list[str]) -> str | None:
    # A date or a second number may follow, so groups are dropped from the end until it fits.
    for count in range(len(groups), 0, -1):
        digits = "".join(groups[:count]).lstrip("0")
        if 0 < len("".join(groups[count:])) < 4:
            continue
        if number := _in_e164(digits, assigned=True):
            return number
        if count == len(groups) and _FORMER.fullmatch(digits):
            return f"+{digits}"
    return None


def _possible(groups: list[str]) -> str | None:
    """After a plus sign the right length is enough, as ranges are opened and closed."""
    digits = "".join(groups).lstrip("0")
    return _in_e164(digits, assigned=False) if len(digits) >= 11 else None


def _in_e164(digits: str, *, assigned: bool) -> str | None:
    import phonenumbers

    if not 8 <= len(digits) <= 15:
        return None
    try:
        number = phonenumbers.parse(f"+{digits}")
    except phonenumbers.NumberParseException:
        return None
    fits = phonenumbers.is_valid_number if assigned else phonenumbers.is_possible_number
    e164 = phonenumbers.format_number(number, phonenumbers.PhoneNumberFormat.E164)
    return e164 if fits(number) else None
