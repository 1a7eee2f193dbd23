"""Ways to make things go wrong, and the one check that they did no harm."""

import resource
import select
import socket
import threading
from contextlib import contextmanager, suppress

from benchmarks.soak import breaches
from scambait.demo.servers import HOST
from tests.desk import scam


def deliver_scams(desk, count):
    raws = [scam(f"s{number}@example.net") for number in range(count)]
    for raw in raws:
        desk.imap.deliver(raw)
    return raws


def assert_each_answered_once(desk, delivered):
    assert list(breaches(desk.store, delivered, desk.imap, desk.sink)) == []
    assert desk.states == ["sent"] * len(delivered)


def fill_disk():
    """The system refuses this process every write to a file."""
    hard = resource.getrlimit(resource.RLIMIT_FSIZE)[1]
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, hard))


@contextmanager
def full_disk(*, at_once=True):
    """There is room again after the block."""
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    try:
        if at_once:
            fill_disk()
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


@contextmanager
def relay(port, *, after, hang):
    """A port that passes one connection on, until the server has sent so many bytes."""

    def carry():
        with (
            suppress(OSError),
            listener.accept()[0] as client,
            socket.create_connection((HOST, port)) as server,
        ):
            left = after
            while left:
                source = select.select([client, server], [], [])[0][0]
                if not (data := source.recv(left if source is server else 4096)):
                    return
                (client if source is server else server).sendall(data)
                left -= len(data) if source is server else 0
            while hang and client.recv(4096):
                pass

    with socket.create_server((HOST, 0)) as listener:
        threading.Thread(target=carry, daemon=True).start()
        yield listener.getsockname()[1]
