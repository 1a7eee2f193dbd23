import json

import pytest

from scambait.demo.mails import SAMPLE_TEXT
from scambait.store.tables import Decision
from tests.desk import SCAMMER, scam
from tests.jobs.test_sightings import IBAN


@pytest.fixture(autouse=True)
def two_scams(desk):
    desk.receive(scam(text=f"{SAMPLE_TEXT} {IBAN}"), scam("other@example.net"))


def test_list_filters_by_type_and_thread(at_desk):
    def values(*options):
        return [row["value"] for row in at_desk("intel", "list", "--json", *options).rows]

    assert values("--type", "email") == [SCAMMER, "other@example.net"]
    assert values("--thread", 1) == [SCAMMER, IBAN]
    assert at_desk("intel", "list", "--type", "fax").status == 2
    assert at_desk("intel", "list", "--thread", 9).status == 1


def test_confirming_is_recorded_exported_and_can_be_undone(desk, at_desk):
    def confirmed():
        rows = json.loads(at_desk("intel", "export", "--format", "json").out)
        return [row["value"] for row in rows if row["confirmed"]]

    assert at_desk("intel", "confirm", 99, 2).status == 1
    assert confirmed() == [IBAN]
    at_desk("intel", "unconfirm", 2)
    assert confirmed() == []
    actions = [decision.action for decision in desk.rows(Decision)]
    assert actions == ["confirm indicator", "unconfirm indicator"]


def test_an_export_never_overwrites(at_desk, tmp_path):
    out = tmp_path / "out"
    assert at_desk("intel", "export", "--format", "misp", "--out", out).status == 0
    assert at_desk("intel", "export", "--out", out).status == 1
    assert len(json.loads(out.read_text())["Event"]["Attribute"]) == 3
