import random
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from hypothesis import given, settings
from hypothesis import strategies as st

from scambait.config.schema import Pacing
from scambait.jobs.pacing import is_quiet, send_time


@settings(derandomize=True, deadline=None)
@given(
    minutes=st.integers(0, 525_600),
    hours=st.sampled_from([("22:00", "07:00"), ("01:00", "05:30"), ("09:10", "09:00")]),
    zone=st.sampled_from(["Europe/London", "Pacific/Auckland", "UTC"]),
)
def test_a_send_time_is_after_the_delay_and_outside_quiet_hours(minutes, hours, zone):
    now = datetime(2026, 1, 1, tzinfo=UTC) + timedelta(minutes=minutes)
    pacing = Pacing(quiet_hours=hours)
    due = send_time(now, pacing, ZoneInfo(zone), random.Random(minutes))
    assert timedelta(minutes=20) <= due - now <= timedelta(hours=35)
    assert not is_quiet(due, pacing, ZoneInfo(zone))
