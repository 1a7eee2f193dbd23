"""The indicators as a person lists, confirms and exports them."""

from sqlalchemy.orm import Session

from scambait.config.schema import Config
from scambait.intel.exports import Finding
from scambait.jobs.decisions import find, operator, record
from scambait.jobs.runtime import Runtime
from scambait.jobs.sightings import is_ours
from scambait.store import indicators
from scambait.store.tables import StoredIndicator


def findings(session: Session, config: Config) -> list[Finding]:
    """The config is asked again, since `never_answer` may have grown after the scan."""
    return [
        Finding(
            id=each.indicator.id,
            type=each.indicator.type,
            value=each.indicator.value,
            first_seen=each.first_seen,
            last_seen=each.last_seen,
            mail=each.first_mail,
            threads=each.threads,
            confirmed=each.indicator.confirmed_at is not None,
        )
        for each in indicators.sighted(session)
        if not is_ours(config, each.indicator.type, each.indicator.value)
    ]


def set_confirmed(runtime: Runtime, indicator_id: int, confirmed: bool) -> str:
    """Return the indicator's type and value."""
    with runtime.store.write() as session:
        row = find(session, StoredIndicator, indicator_id)
        row.confirmed_at = runtime.now() if confirmed else None
        row.confirmed_by = operator() if confirmed else None
        action = indicators.CONFIRMED if confirmed else indicators.UNCONFIRMED
        record(session, runtime, action, indicators.named(row))
        return indicators.named(row)
