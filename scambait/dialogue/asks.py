"""What a mail asks for."""

import re

_PATTERNS = {
    "payment": r"\b(?:pay|send)\b.{0,40}\b(?:fees?|charges?|gift ?cards?)\b",
    "personal_details": r"\byour (?:full names?|home address|(?:bank |personal )?details)\b",
    "identity_document": r"\b(?:copy of|your) (?:passport|id|identity card|driver'?s licen[cs]e)\b",
    "phone_contact": r"\b(?:call me|whatsapp)\b",
    "third_party": r"\bcontact (?:him|her|them|the bank|my (?:lawyer|secretary))\b",
    "gives_payment_details": r"\b(?:account (?:number|no)\W{1,5}\d{6}|receiver'?s name ?: ?\w)",
    "suspects_bot": r"\b(?:robot|chatbot|same message)\b",
    "impatient": r"\b(?:still waiting|wasting my time)\b",
}
ASKS: tuple[str, ...] = tuple(_PATTERNS)


def find_asks(text: str) -> list[str]:
    """The asks in a mail's new text, in the order of ASKS."""
    return [ask for ask in ASKS if re.search(_PATTERNS[ask], text, re.IGNORECASE)]
