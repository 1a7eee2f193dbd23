"""Indicators in the formats that spreadsheets and threat-sharing platforms read."""

import csv
import hashlib
import io
import json
import re
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, fields
from datetime import datetime
from typing import Any
from uuid import UUID

from scambait.intel.indicators import FINANCIAL_TYPES


@dataclass(frozen=True)
class Finding:
    """The names of these fields are public."""

    id: int
    type: str
    value: str
    first_seen: datetime
    last_seen: datetime
    mail: int
    """Where it was first seen."""
    threads: list[int]
    confirmed: bool

    @property
    def unconfirmed(self) -> bool:
        """Account holders are often victims themselves."""
        return self.type in FINANCIAL_TYPES and not self.confirmed


@dataclass(frozen=True)
class Export:
    findings: Sequence[Finding]
    at: datetime
    origin: str
    """The same in all of an operator's exports, so that a receiver updates what it has."""

    def uuid(self, *names: str) -> str:
        # STIX asks for the random kind, so the hash takes that shape.
        digest = hashlib.sha256("\n".join((self.origin, *names)).encode()).digest()
        return str(UUID(bytes=digest[:16], version=4))


_STIX_PATHS = {"email": "email-addr", "url": "url"}
_MISP_TYPES = {
    "email": ("Social network", "email"),
    "phone": ("Financial fraud", "phone-number"),
    "url": ("Network activity", "url"),
    "iban": ("Financial fraud", "iban"),
    "bank_account": ("Financial fraud", "bank-account-nr"),
    "bic": ("Financial fraud", "bic"),
    "btc": ("Financial fraud", "btc"),
}
# A semicolon starts a new cell wherever the comma is the decimal mark.
_MISREAD = re.compile(r"^(?=[=+@-]|\d+$)|(?<=;)(?=[=+@-])")


def as_csv(export: Export) -> str:
    out = io.StringIO()
    writer = csv.writer(out)
    writer.writerow(field.name for field in fields(Finding))
    for finding in export.findings:
        cells = {
            "value": _MISREAD.sub("'", finding.value),
            "threads": " ".join(f"#{thread}" for thread in finding.threads),
            "confirmed": _status(finding),
        }
        writer.writerow((_record(finding) | cells).values())
    return out.getvalue()


def as_json(export: Export) -> str:
    return json.dumps([_record(finding) for finding in export.findings], indent=2) + "\n"


def as_stix(export: Export) -> str:
    import stix2

    indicators = []
    for finding in export.findings:
        kind = _STIX_PATHS.get(finding.type) or f"x-scambait-{finding.type.replace('_', '-')}"
        value = stix2.StringConstant(finding.value)
        comparison = stix2.EqualityComparisonExpression(stix2.ObjectPath(kind, ["value"]), value)
        indicators.append(
            stix2.Indicator(
                id=f"indicator--{export.uuid(finding.type, finding.value)}",
                created=finding.first_seen,
                modified=max(export.at, finding.last_seen),
                valid_from=finding.first_seen,
                name=f"{finding.type} {finding.value}",
                description=f"{_remark(finding)} Last seen {_record(finding)['last_seen']}.",
                indicator_types=["malicious-activity" if _is_actionable(finding) else "unknown"],
                labels=[_status(finding)],
                confidence=85 if finding.confirmed else 50 if _is_actionable(finding) else 15,
                pattern=str(stix2.ObservationExpression(comparison)),
                pattern_type="stix",
            )
        )
    bundle = stix2.Bundle(indicators, id=f"bundle--{export.uuid('bundle')}")
    return f"{bundle.serialize(indent=2)}\n"


def as_misp(export: Export) -> str:
    stamp = str(int(export.at.timestamp()))
    attributes = []
    for finding in export.findings:
        category, kind = _MISP_TYPES.get(finding.type, ("Financial fraud", "text"))
        record = _record(finding)
        attributes.append(
            {
                "uuid": export.uuid(finding.type, finding.value),
                "category": category,
                "type": kind,
                "value": finding.value,
                "to_ids": _is_actionable(finding),
                "disable_correlation": finding.type == "bic",
                "comment": f"{finding.type}: {_remark(finding)}",
                "first_seen": record["first_seen"],
                "last_seen": record["last_seen"],
                "timestamp": stamp,
            }
        )
    event = {
        "uuid": export.uuid("event"),
        "info": "Indicators from scam mail",
        "date": min((f.first_seen for f in export.findings), default=export.at).date().isoformat(),
        "timestamp": stamp,
        "published": False,
        "distribution": "0",  # the importing organisation only
        "threat_level_id": "4",  # undefined
        "analysis": "1",  # ongoing
        "Attribute": attributes,
    }
    return json.dumps({"Event": event}, indent=2) + "\n"


FORMATS: dict[str, Callable[[Export], str]] = {
    "csv": as_csv,
    "json": as_json,
    "stix": as_stix,
    "misp": as_misp,
}


def _record(finding: Finding) -> dict[str, Any]:
    return {
        key: value.isoformat(timespec="seconds") if isinstance(value, datetime) else value
        for key, value in asdict(finding).items()
    }


def _status(finding: Finding) -> str:
    return "confirmed" if finding.confirmed else "unconfirmed"


def _is_actionable(finding: Finding) -> bool:
    """A BIC is a whole bank, whoever confirms it."""
    return finding.type != "bic" and (finding.confirmed or finding.type in ("email", "phone"))


def _remark(finding: Finding) -> str:
    if finding.confirmed:
        return "Seen in scam mail, and confirmed by a person."
    if finding.type in FINANCIAL_TYPES:
        return "Seen in scam mail, unconfirmed: the holder may be a victim too."
    return "Seen in scam mail, unconfirmed: it may be a bystander's."
