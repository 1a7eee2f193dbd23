"""Sign in through a browser that is sent back to this machine (RFC 8252), with PKCE."""

import queue
import secrets
import threading
from collections.abc import Callable
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from socketserver import ThreadingTCPServer
from typing import Any
from urllib.parse import parse_qsl

from scambait.mail.oauth.client import Client, Grant
from scambait.mail.oauth.exchange import Denied, consent_url, redeem
from scambait.mail.servers import TIMEOUT_SECONDS, ServerError

_HOST = "127.0.0.1"
_WAIT_SECONDS = 900


class _Receiver(ThreadingTCPServer):
    """With threads, because browsers open spare connections and leave them idle."""

    allow_reuse_address = True
    daemon_threads = True

    def __init__(self, port: int) -> None:
        super().__init__((_HOST, port), _Redirect)
        self.state = ""
        self.answers: queue.Queue[dict[str, str]] = queue.Queue()

    def handle_error(self, request: Any, client_address: Any) -> None:
        """A browser that hangs up is no fault of the sign-in."""


class _Redirect(BaseHTTPRequestHandler):
    server: _Receiver
    timeout = TIMEOUT_SECONDS

    def do_GET(self) -> None:
        answer = dict(parse_qsl(self.path.partition("?")[2]))
        # Any page or local user can call this port, so a stray request must not end the wait.
        if not secrets.compare_digest(answer.get("state", "").encode(), self.server.state.encode()):
            self._say(HTTPStatus.BAD_REQUEST, "This is not the sign-in that scambait waits for.")
            return
        try:
            self._say(HTTPStatus.OK, "You can close this page and go back to the terminal.")
        finally:
            self.server.answers.put(answer)

    def _say(self, status: HTTPStatus, text: str) -> None:
        self.send_response(status)
        self.send_header("Content-Type", "text/plain")
        self.send_header("Content-Length", str(len(text)))
        self.end_headers()
        self.wfile.write(text.encode())

    def log_message(self, format: str, *args: Any) -> None:
        """The request line holds the code."""


def loopback_flow(
    client: Client,
    address: str,
    port: int,
    show: Callable[[str, int], None],
    wait_seconds: float = _WAIT_SECONDS,
) -> Grant:
    """`show` is given the page to open and the port that we listen on. Port 0 is any free one."""
    try:
        receiver = _Receiver(port)
    except OSError as error:
        raise ServerError(f"cannot listen on port {port}: {error.strerror}; try another") from error
    with receiver:
        port = receiver.server_address[1]
        binding = {
            "redirect_uri": f"http://{_HOST}:{port}",
            "code_verifier": secrets.token_urlsafe(48),
        }
        # Google gives a refresh token only for offline access, and only when it asks for consent.
        url, receiver.state = consent_url(
            client, **binding, login_hint=address, access_type="offline", prompt="consent"
        )
        threading.Thread(target=receiver.serve_forever, args=[0.05], daemon=True).start()
        try:
            show(url, port)
            answer = receiver.answers.get(timeout=wait_seconds)
        except queue.Empty:
            raise Denied("timeout", f"no browser came back to port {port}") from None
        finally:
            receiver.shutdown()
    if "code" not in answer:
        raise Denied(answer.get("error", "no_code"), answer.get("error_description", ""))
    return redeem(client, "authorization_code", code=answer["code"], **binding)
