"""When a reply may leave."""

import random
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from scambait.config.schema import Pacing

# Without this, a night's replies would all leave on the same stroke of the clock.
_MORNING_SPREAD_MINUTES = 90
# People answer most mail soon, and some much later.
_PROMPTNESS = (1.0, 2.5)


def is_quiet(moment: datetime, pacing: Pacing, zone: ZoneInfo) -> bool:
    if not pacing.quiet_hours:
        return False
    start, end = pacing.quiet_hours
    local = moment.astimezone(zone).time()
    return start <= local < end if start <= end else local >= start or local < end


def send_time(now: datetime, pacing: Pacing, zone: ZoneInfo, rng: random.Random) -> datetime:
    span = pacing.max_delay_minutes - pacing.min_delay_minutes
    due = now + timedelta(minutes=pacing.min_delay_minutes + span * rng.betavariate(*_PROMPTNESS))
    if not is_quiet(due, pacing, zone):
        return due
    local = due.astimezone(zone)
    end = datetime.combine(local.date(), pacing.quiet_hours[1], zone)
    morning = (end if end > local else end + timedelta(days=1)).astimezone(UTC)
    spread = min(_MORNING_SPREAD_MINUTES, pacing.max_delay_minutes)
    later = morning + timedelta(minutes=rng.uniform(0, spread))
    return morning if is_quiet(later, pacing, zone) else later
