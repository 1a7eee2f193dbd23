import selectors
import socket
import socketserver
import threading

import pytest

from scambait.demo.servers import HOST, free_port
from tests.desk import Desk, scam


class Socks5(socketserver.BaseRequestHandler):
    """Relays to loopback, whatever it is asked for."""

    def handle(self):
        self.request.recv(3, socket.MSG_WAITALL)
        self.request.sendall(b"\x05\x00")
        port = int.from_bytes(self.request.recv(10, socket.MSG_WAITALL)[-2:])
        self.server.ports.add(port)
        with socket.create_connection((HOST, port)) as far, selectors.DefaultSelector() as ends:
            self.request.sendall(b"\x05\x00\x00\x01" + bytes(6))
            ends.register(self.request, selectors.EVENT_READ, far)
            ends.register(far, selectors.EVENT_READ, self.request)
            while data := (ready := ends.select()[0][0]).fileobj.recv(65536):
                ready.data.sendall(data)


@pytest.fixture
def proxy():
    with socketserver.ThreadingTCPServer((HOST, 0), Socks5) as server:
        server.ports, server.daemon_threads = set(), True
        threading.Thread(target=server.serve_forever).start()
        yield server
        server.shutdown()


def test_imap_and_smtp_go_through_the_proxy(tmp_path, pymap, sink, proxy):
    desk = Desk(tmp_path, pymap, sink)
    desk.mailbox |= {"mode": "auto", "proxy": f"socks5://{HOST}:{proxy.server_address[1]}"}
    pymap.deliver(scam())
    assert desk.run_once() and desk.states == ["sent"]
    assert proxy.ports == {pymap.port, sink.port}


def test_nothing_goes_around_a_proxy_that_is_down(desk):
    desk.mailbox |= {"mode": "auto", "proxy": f"socks5://{HOST}:{free_port()}"}
    desk.receive(scam())
    desk.send()
    assert (desk.states, desk.sink.received) == (["approved"], [])
