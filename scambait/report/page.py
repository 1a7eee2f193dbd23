"""Put the report together as one HTML page that loads and runs nothing."""

from base64 import b64encode
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from hashlib import sha256
from importlib.resources import files
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup
from sqlalchemy.orm import Session

from scambait.intel.exports import Finding
from scambait.intel.indicators import FINANCIAL_TYPES
from scambait.report.charts import MAX_PERIODS, charts
from scambait.report.conversations import load_conversations
from scambait.report.defanging import defang
from scambait.report.figures import Headline, headline
from scambait.report.reviews import load_reviews
from scambait.report.transcripts import transcript

MAX_LISTED = 200
MAX_TRANSCRIPTS = 50
MAX_INDICATORS = 500
_OPENING = "<!doctype html>\n<!-- scambait report -->\n"


@dataclass(frozen=True)
class Page:
    html: str
    headline: Headline


def build_page(session: Session, findings: Sequence[Finding], now: datetime) -> Page:
    conversations = load_conversations(session)
    reviews, indicators = load_reviews(session), sorted(findings, key=_interest, reverse=True)
    figures = headline(conversations, reviews, indicators)
    style = (files("scambait.report") / "templates" / "style.css").read_text(encoding="utf-8")
    template = _environment().get_template("page.html")
    html = template.render(
        now=now.astimezone(UTC),
        style=Markup(style),
        style_hash=Markup(b64encode(sha256(style.encode()).digest()).decode()),
        figures=figures,
        charts=charts(conversations, reviews),
        max_periods=MAX_PERIODS,
        conversations=conversations[:MAX_LISTED],
        transcripts={c.id: transcript(session, c) for c in conversations[:MAX_TRANSCRIPTS]},
        indicators=indicators[:MAX_INDICATORS],
        indicator_types=Counter(each.type for each in indicators).most_common(),
    )
    return Page(_OPENING + html, figures)


def _interest(finding: Finding) -> tuple[bool, int, datetime]:
    return finding.type in FINANCIAL_TYPES, len(finding.threads), finding.last_seen


def may_replace(path: Path) -> bool:
    """True if nothing would be lost: there is no file, an empty one, or an earlier report."""
    if path.is_symlink() or not path.is_file():
        return not (path.is_symlink() or path.exists())
    with path.open("rb") as file:
        return file.read(len(_OPENING)) in (b"", _OPENING.encode())


def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("scambait.report"),
        autoescape=True,
        finalize=_defanged,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["number"] = _number
    return environment


def _defanged(value: object) -> object:
    """Every string that a template prints passes through here, so none can be forgotten."""
    return defang(value) if isinstance(value, str) and not isinstance(value, Markup) else value


def _number(value: float | None) -> str:
    if value is None:
        return "–"
    if 0 < value < 0.05:
        return "<0.1"
    return f"{value:,.0f}" if value >= 100 else f"{value:.1f}".removesuffix(".0")
