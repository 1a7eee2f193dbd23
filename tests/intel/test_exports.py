import csv
import io
import json
import socket
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest

from scambait.intel.exports import Export, Finding, as_csv, as_misp, as_stix
from scambait.intel.indicators import FINANCIAL_TYPES
from tests.intel.test_indicators import FOUND

DAY = datetime(2026, 3, 1, 9, tzinfo=UTC)
VALUES = {kind: value for _, kind, value in FOUND} | {"url": "http://example.com/it's;=1+1"}
FINDINGS = [
    Finding(number, kind, value, DAY, DAY + timedelta(days=1), 1, [1, 2], confirmed=False)
    for number, (kind, value) in enumerate(VALUES.items(), start=1)
]
EXPORT = Export(FINDINGS, DAY + timedelta(days=2), "origin")
CONFIRMED = Export(
    [replace(each, confirmed=True) for each in FINDINGS], DAY + timedelta(days=3), "origin"
)
EMPTY = replace(EXPORT, findings=[])


@pytest.fixture(autouse=True)
def no_network(monkeypatch):
    tried = []
    monkeypatch.setattr(socket, "getaddrinfo", lambda *where, **_: tried.append(where) or [])
    yield
    assert tried == []


def validate(text):
    from stix2validator import ValidationOptions, validate_string

    return validate_string(text, ValidationOptions(version="2.1"))


def test_a_spreadsheet_sees_no_formula_and_no_number():
    rows = {row["type"]: row for row in csv.DictReader(io.StringIO(as_csv(EXPORT)))}
    assert rows["phone"]["value"] == "'+12025550143"
    assert rows["bank_account"]["value"] == "'31926819"
    assert rows["url"]["value"] == "http://example.com/it's;'=1+1"
    assert (rows["iban"]["value"], rows["iban"]["confirmed"]) == (VALUES["iban"], "unconfirmed")


@pytest.mark.parametrize("export", [EXPORT, CONFIRMED, EMPTY])
def test_stix_passes_the_oasis_validator(export):
    assert validate(as_stix(export)).is_valid


def test_the_validator_has_its_schemas():
    assert not validate(as_stix(EXPORT).replace('"confidence": 15', '"confidence": 150')).is_valid


def test_confirming_makes_a_newer_and_surer_version_of_the_same_stix_object():
    before, after = (json.loads(as_stix(each))["objects"] for each in (EXPORT, CONFIRMED))
    assert len({each["id"] for each in before}) == len(FINDINGS)
    for finding, old, new in zip(FINDINGS, before, after, strict=True):
        assert (old["id"], old["created"]) == (new["id"], new["created"])
        assert old["modified"] < new["modified"]
        assert (old["labels"], new["labels"]) == (["unconfirmed"], ["confirmed"])
        assert finding.type not in FINANCIAL_TYPES or old["confidence"] < 30 < new["confidence"]


@pytest.mark.parametrize(
    ("export", "spared"),
    [(EXPORT, {"url", *FINANCIAL_TYPES}), (CONFIRMED, {"bic"}), (EMPTY, set())],
)
def test_pymisp_loads_the_event_and_nothing_doubtful_goes_to_ids(export, spared):
    from pymisp import MISPEvent

    event = MISPEvent(strict_validation=True)
    event.load(as_misp(export))
    assert [(each.value, each.to_ids) for each in event.attributes] == [
        (each.value, each.type not in spared) for each in export.findings
    ]
