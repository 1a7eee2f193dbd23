"""Draws the samples on which the precision and recall of indicators are labelled.

Usage: python benchmarks/indicators.py DATA {dev,test} {precision,mails,found}

`precision` prints distinct indicators, each in its context. For recall, list the indicators in
what `mails` prints, and only then compare with `found`. Change the patterns on `dev` alone.
"""

import argparse
import hashlib
import re
from collections.abc import Iterator
from pathlib import Path

from scambait.intel.indicators import Indicator, find_indicators
from scambait.mail.plain import clean
from scambait.mail.quotes import split_quotes
from scambait.mail.reading import read_mail
from scambait.triage.corpora import ARCHIVES, raw_mails, rows

SIZE = 200
# The rarer types are capped, so that each is seen. The three common ones share the rest.
CAPS = {"bank_account": 30, "bic": 20, "iban": 10, "btc": 5, "eth": 5, "tron": 5}
CAPS["payment_handle"] = 5
COMMON = ("email", "phone", "url")
# These choose the mails for recall, so they must be looser than the patterns under test.
STRATA = {
    "bank": (30, r"\b(?:swift|iban|a/c|acc(?:oun)?t\.? ?(?:n|#))\D{0,30}\d{3}"),
    "wallet or app": (10, r"\b(?:bitcoin|btc|usdt|wallet|paypal|cash ?app|zelle|venmo)\b"),
    "any": (40, r"@|\d{3}\W{0,2}\d{3}\W{0,2}\d{3}|www\.|http"),
}
LONGEST_MAIL = 1500


def chance(key: str) -> bytes:
    return hashlib.sha256(key.encode(errors="replace")).digest()


def texts(data: Path, part: str) -> Iterator[str]:
    """A conversation falls wholly into one part."""
    parity = ("dev", "test").index(part)
    for name, kind in ARCHIVES:
        for number, raw in enumerate(raw_mails(data / name) if kind == "scam" else ()):
            if chance(f"{name} {number}")[1] % 2 == parity:
                yield read_mail(raw).text
    for name in ("bots-2023", "human-baiters"):
        for row in rows(data / f"baiting/{name}.jsonl.gz"):
            if chance(str(row["id"]))[1] % 2 == parity:
                theirs = (turn["text"] for turn in row["turns"] if turn["role"] == "scammer")
                yield from (split_quotes(clean(text))[0] for text in theirs)


def context(indicator: Indicator, text: str) -> str:
    """Values are normalised, so the place is found by their last letters and digits."""
    marks = re.findall(r"[^\W_]", indicator.value.removeprefix("http://"))
    for length in (40, 7, 4):
        if match := re.search(r"[\W_]{0,4}".join(marks[-length:]), text, re.IGNORECASE):
            return text[max(0, match.start() - 70) : match.end() + 40].replace("\n", "¶")
    return text


def print_precision(mails: list[str]) -> None:
    sources = {found: text for text in mails for found in find_indicators(text)}
    shuffled = sorted(sources, key=lambda found: chance(found.value))
    sample = [f for kind in CAPS for f in [f for f in shuffled if f.type == kind][: CAPS[kind]]]
    for index, kind in enumerate(COMMON):
        share = (SIZE - len(sample)) // (len(COMMON) - index)
        sample += [found for found in shuffled if found.type == kind][:share]
    print(f"{len(mails)} mails, {len(sources)} distinct indicators")
    for number, found in enumerate(sample, start=1):
        print(number, found.type, found.value, "|", context(found, sources[found]))


def recall_sample(mails: list[str]) -> list[str]:
    sample: list[str] = []
    for count, pattern in STRATA.values():
        short = (text for text in mails if len(text) <= LONGEST_MAIL and text not in sample)
        sample += [text for text in short if re.search(pattern, text, re.IGNORECASE)][:count]
    return sample


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder with scam/ and baiting/")
    parser.add_argument("part", choices=("dev", "test"))
    parser.add_argument("what", choices=("precision", "mails", "found"))
    options = parser.parse_args()
    mails = sorted(set(texts(options.data, options.part)), key=chance)
    if options.what == "precision":
        print_precision(mails)
        return
    for number, text in enumerate(recall_sample(mails), start=1):
        found = "; ".join(f"{each.type} {each.value}" for each in find_indicators(text))
        print(number, found if options.what == "found" else re.sub(r"\n+", "¶", text))


if __name__ == "__main__":
    main()
