"""Compares our reading with the right answers that other mail projects publish."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from scambait.mail.forwarding import unwrap
from scambait.mail.message import Bounce, Mail
from scambait.mail.plain import one_line
from scambait.mail.reading import read_mail
from scambait.triage.corpora import members
from scambait.triage.detector import Detector
from scambait.triage.rules import Situation, judge

Row = dict[str, Any]

_HEADERS = b"From: Reporter <reporter@example.org>\nContent-Type: text/plain; charset=utf-8\n\n"


def bounce_rows(formats: Path, detector: Detector) -> Iterator[Row]:
    """For sisimai we compare hard and soft; for flufl, the failed addresses."""
    files, expected = _fixtures(formats, "sisimai")
    mails = {name: read_mail(raw) for name, raw in files.items() if name.endswith(".eml")}
    hard = [
        (_bounce(mails[name]).hard, any(result["hardbounce"] for result in results))
        for name, results in expected.items()
        if name in mails
    ]
    yield {
        **_engagement("sisimai", mails, detector),
        "checked": len(hard),
        "agreed": sum(ours == theirs for ours, theirs in hard),
        "wrongly_hard": sum(ours and not theirs for ours, theirs in hard),
    }

    files, expected = _fixtures(formats, "flufl-bounce")
    mails = {name: read_mail(raw) for name, raw in files.items() if name.endswith(".txt")}
    same = [
        set(map(str.lower, _bounce(mails[name]).addresses))
        == set(map(str.lower, answer["permanent"] + answer["temporary"]))
        for name, answer in expected.items()
    ]
    yield {
        **_engagement("flufl-bounce", mails, detector),
        "checked": len(same),
        "agreed": sum(same),
    }


def text_rows(formats: Path) -> Iterator[Row]:
    for name, pairs in (
        ("crisp-email-reply-parser", _replies(formats, "crisp-email-reply-parser")),
        ("talon", _replies(formats, "talon")),
        ("stalwart-mail-parser", _bodies(formats)),
    ):
        same = [one_line(ours) == one_line(theirs) for ours, theirs in pairs]
        yield {"corpus": name, "kind": "text", "mails": len(same), "agreed": sum(same)}


def forward_row(formats: Path) -> Row:
    files = members(formats / "crisp-email-forward-parser.tar.gz")
    common = json.loads(files["expected-common.json"])
    forwards = [unwrap(_HEADERS + body) for name, body in files.items() if "_body" in name]
    mails = [forward.mail for forward in forwards if forward]
    return {
        "corpus": "crisp-email-forward-parser",
        "kind": "forwards",
        "mails": len(forwards),
        "sender_found": len(mails),
        "agreed": sum(mail.recipient == common["from_address"] for mail in mails),
        "same_text": sum(one_line(mail.text) == one_line(common["body"]) for mail in mails),
    }


def _bounce(mail: Mail) -> Bounce:
    return mail.bounce or Bounce(hard=False)


def _engagement(corpus: str, mails: dict[str, Mail], detector: Detector) -> Row:
    def engaged(situation: Situation) -> int:
        return sum(judge(mail, situation, detector).verdict == "engage" for mail in mails.values())

    return {
        "corpus": corpus,
        "kind": "bounces",
        "mails": len(mails),
        "engaged": engaged(Situation()),
        # A bounce cites our Message-ID, and in a thread the detector is no safeguard.
        "engaged_as_follow_up": engaged(Situation(follow_up=True)),
    }


def _fixtures(formats: Path, name: str) -> tuple[dict[str, bytes], dict[str, Any]]:
    files = members(formats / f"{name}.tar.gz")
    return files, json.loads(files["expected.json"])


def _replies(formats: Path, archive: str) -> Iterator[tuple[str, str]]:
    files, expected = _fixtures(formats, archive)
    for name, answer in expected.items():
        raw = files[name] if name.endswith(".eml") else _HEADERS + files[name]
        yield read_mail(raw).text, next(iter(answer.values()))


def _bodies(formats: Path) -> Iterator[tuple[str, str]]:
    """The mails whose body is plain text, with that text."""
    files = members(formats / "stalwart-mail-parser.tar.gz")
    for name, raw in files.items():
        if name.endswith(".eml"):
            parsed = json.loads(files[name.replace(".eml", ".json")])
            bodies = [parsed["parts"][index]["body"] for index in parsed["text_body"]]
            if bodies and all("Text" in body for body in bodies):
                mail = read_mail(raw)
                yield mail.text, "\n".join(body["Text"] for body in bodies)
