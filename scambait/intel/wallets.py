"""Cryptocurrency addresses, each checked by its own checksum."""

import re
from collections.abc import Iterator

_BASE58 = "[1-9A-HJ-NP-Za-km-z]"
_LEGACY = re.compile(rf"\b[13]{_BASE58}{{25,34}}\b")
_SEGWIT = re.compile(r"\bbc1[a-z0-9]{11,87}\b", re.IGNORECASE | re.ASCII)
_TRON = re.compile(rf"\bT{_BASE58}{{33}}\b")
_ETHEREUM = re.compile(r"\b0x([0-9a-fA-F]{40})\b")


def bitcoin(text: str) -> Iterator[str]:
    yield from (found for found in _LEGACY.findall(text) if _version(found) in (0x00, 0x05))
    for found in _SEGWIT.findall(text):
        from embit import bech32  # type: ignore[import-untyped]

        if bech32.decode("bc", found)[1] is not None:
            yield found.lower()


def tron(text: str) -> Iterator[str]:
    return (found for found in _TRON.findall(text) if _version(found) == 0x41)


def ethereum(text: str) -> Iterator[str]:
    for digits in _ETHEREUM.findall(text):
        checked = _with_checksum(digits.lower())
        # The checksum lies in the mix of cases (EIP-55), so an address in one case has none.
        if digits in (checked, digits.lower(), digits.upper()):
            yield f"0x{checked}"


def _version(address: str) -> int | None:
    import base58

    try:
        payload = base58.b58decode_check(address)
    except ValueError:
        return None
    return payload[0] if len(payload) == 21 else None


def _with_checksum(digits: str) -> str:
    from Crypto.Hash import keccak

    digest = keccak.new(digest_bits=256, data=digits.encode()).hexdigest()
    return "".join(d.upper() if h >= "8" else d for d, h in zip(digits, digest, strict=False))
