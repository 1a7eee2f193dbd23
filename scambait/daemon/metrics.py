"""What `status` shows, for Prometheus. The database is read only when it asks."""

import logging
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager

from prometheus_client import CollectorRegistry, ProcessCollector, start_http_server
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.registry import Collector

from scambait.config.schema import Metrics
from scambait.jobs.health import Overview, overview
from scambait.jobs.runtime import Runtime
from scambait.store.database import StoreError
from scambait.store.states import DraftState, MailState

log = logging.getLogger(__name__)

_WAITED_ON = ("reviewer", "daemon", "scammer", "nobody")


@contextmanager
def serving_metrics(where: Metrics, runtime: Callable[[], Runtime]) -> Iterator[None]:
    """`runtime` gives the current one, which a reload replaces."""
    registry = CollectorRegistry()
    registry.register(_Status(runtime))
    ProcessCollector(registry=registry)
    try:
        server, _ = start_http_server(where.port, where.host, registry)
    except (OSError, UnicodeError) as error:
        raise OSError(
            f"cannot serve metrics on {where.host}:{where.port}: "
            f"{getattr(error, 'strerror', error)}; check host and port under [metrics]"
        ) from error
    try:
        yield
    finally:
        server.shutdown()
        server.server_close()


class _Status(Collector):
    def __init__(self, runtime: Callable[[], Runtime]) -> None:
        self._runtime = runtime

    def collect(self) -> Iterator[GaugeMetricFamily]:
        try:
            seen = overview(self._runtime())
        except StoreError as error:
            log.error("metrics: %s", error)
            seen = None
        healthy = bool(seen and seen.healthy)
        yield GaugeMetricFamily("scambait_healthy", "1 if no part has an error.", healthy)
        if seen:
            yield from _details(seen)


def _details(seen: Overview) -> Iterator[GaugeMetricFamily]:
    yield GaugeMetricFamily("scambait_paused", "1 while sending is paused.", seen.paused)
    yield _gauge("mails", "Stored mails.", "state", _zeros(MailState) | seen.mail)
    yield _gauge("drafts", "Drafts.", "state", _zeros(DraftState) | seen.drafts)
    yield _gauge("threads", "Threads.", "waiting_on", _zeros(_WAITED_ON) | seen.waiting_on)
    well = {part.part: not part.error for part in seen.parts}
    yield _gauge("part_healthy", "1 if the part has no error.", "part", well)
    times = {part.part: part.worked_at.timestamp() for part in seen.parts if part.worked_at}
    yield _gauge("part_worked_timestamp_seconds", "When the part last worked.", "part", times)


def _zeros(keys: Iterable[str]) -> dict[str, int]:
    """An alert cannot compare a series that is absent."""
    return {str(key): 0 for key in keys}


def _gauge(name: str, meaning: str, label: str, values: Mapping[str, float]) -> GaugeMetricFamily:
    gauge = GaugeMetricFamily(f"scambait_{name}", meaning, labels=[label])
    for key, value in values.items():
        gauge.add_metric([key], value)
    return gauge
