import json
from pathlib import Path

import pytest

from scambait.mail.reading import read_mail
from scambait.triage.rules import Situation, judge

CASES = Path(__file__).parents[1] / "mail-cases"
EXPECTED = json.loads((CASES / "expected.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("name", EXPECTED)
def test_an_awkward_mail_gives_its_expected_result(name, detector):
    mail = read_mail((CASES / name).read_bytes())
    judgement = judge(mail, Situation(own_addresses=("decoy@example.org",)), detector)
    for key, expected in EXPECTED[name].items():
        if key == "verdict":
            assert judgement.verdict in expected
        elif key == "recipient":
            assert mail.recipient == expected
        else:
            field, _, test = key.rpartition("_")
            value = getattr(mail, field).lower()
            value = value if field == "subject" else " ".join(value.split())
            assert all((piece.lower() in value) == (test == "has") for piece in expected), key
