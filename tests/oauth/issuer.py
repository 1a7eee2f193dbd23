"""A token server on loopback, which also tells the mail servers whether a token is good."""

import base64
import hashlib
import json
import secrets
import ssl
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler
from socketserver import ThreadingTCPServer
from urllib.parse import parse_qsl, urlencode

from aiosmtpd.smtp import AuthResult

from scambait.demo.servers import ADDRESS, HOST
from tests.desk import MoodySink

CLIENT_ID, CLIENT_SECRET = "client-1", "secret-of-the-client"


class Issuer:
    def __init__(self):
        self.url = self.introspection_url = None
        self.account = ADDRESS
        self.access_tokens, self.refresh_tokens, self.codes = set(), set(), {}
        self.secrets = [CLIENT_SECRET]
        self.rotates = self.consents = True
        self.client_secret = None
        self.queued = []
        """Statuses and bodies for the next requests for a token, in place of the real answer."""
        self.grant_types = []

    def issue(self, refresh_token=True):
        answer = {"access_token": self._new(self.access_tokens), "expires_in": 3600}
        if refresh_token:
            answer["refresh_token"] = self._new(self.refresh_tokens)
        return answer | {"token_type": "Bearer"}

    def revoke(self):
        self.access_tokens.clear()
        self.refresh_tokens.clear()

    def _new(self, kind):
        self.secrets.append(secret := secrets.token_urlsafe())
        kind.add(secret)
        return secret

    def introspect(self, form):
        active = form.get("token") in self.access_tokens
        return 200, {"active": str(active).lower(), "email": self.account}

    def device(self, form):
        if form["client_id"] != CLIENT_ID or "offline_access" not in form["scope"]:
            return 400, {"error": "unauthorized_client"}
        self.codes[code := self._new(set())] = form
        page = {"user_code": "ABCD-1234", "verification_uri": f"{self.url}/enter"}
        return 200, {"device_code": code, "expires_in": 30, "interval": 1, **page}

    def consent(self, form):
        self.codes[code := self._new(set())] = form
        answer = {"code": code} if self.consents else {"error": "access_denied"}
        return 302, f"{form['redirect_uri']}?{urlencode(answer | {'state': form['state']})}"

    def token(self, form):
        self.grant_types.append(form["grant_type"])
        if self.queued:
            return self.queued.pop(0)
        if (form["client_id"], form.get("client_secret")) != (CLIENT_ID, self.client_secret):
            return 401, {"error": "invalid_client", "error_description": f"Not ours: {form}"}
        if form.get("refresh_token") in self.refresh_tokens:
            if self.rotates:
                self.refresh_tokens.remove(form["refresh_token"])
            return 200, self.issue(self.rotates)
        if self.codes.pop(form.get("device_code"), None):
            return (200, self.issue()) if self.consents else (400, {"error": "access_denied"})
        if (asked := self.codes.pop(form.get("code"), None)) and _proves(form, asked):
            return 200, self.issue(asked.get("access_type") == "offline")
        return 400, {"error": "invalid_grant", "error_description": f"Unknown: {form}"}


def _proves(form, asked):
    digest = hashlib.sha256(form["code_verifier"].encode()).digest()
    challenge = base64.urlsafe_b64encode(digest).decode().rstrip("=")
    return (challenge, form["redirect_uri"]) == (asked["code_challenge"], asked["redirect_uri"])


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self._answer(*self.path.split("?"))

    def do_POST(self):
        self._answer(self.path, self.rfile.read(int(self.headers["Content-Length"])).decode())

    def _answer(self, path, query):
        status, body = getattr(self.server.issuer, path.strip("/"))(dict(parse_qsl(query)))
        data = (body if isinstance(body, str) else json.dumps(body)).encode()
        self.send_response(status)
        if 300 <= status < 400:
            self.send_header("Location", body)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(data)))
        self.end_headers()
        self.wfile.write(data)

    def log_message(self, *_):
        pass


@contextmanager
def _serving(issuer, tls=None):
    with ThreadingTCPServer((HOST, 0), _Handler) as server:
        server.issuer, server.daemon_threads = issuer, True
        if tls:
            server.socket = tls.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        try:
            yield server.server_address[1]
        finally:
            server.shutdown()


@contextmanager
def token_server(certificates):
    issuer, tls = Issuer(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    tls.load_cert_chain(certificates.certificate, certificates.key)
    with _serving(issuer, tls) as port, _serving(issuer) as plain_port:
        issuer.url = f"https://{HOST}:{port}"
        issuer.introspection_url = f"http://{HOST}:{plain_port}/introspect"
        yield issuer


class BearerSink(MoodySink):
    """Refuses as Gmail does: a challenge first, and the refusal after an empty line."""

    def __init__(self, issuer):
        super().__init__()
        self._issuer = issuer

    async def auth_XOAUTH2(self, server, args):
        form = f"user={self._issuer.account}\x01auth=Bearer {{}}\x01\x01"
        if base64.b64decode(args[1]).decode() in map(form.format, self._issuer.access_tokens):
            return AuthResult(success=True)
        line = await server.challenge_auth('{"status":"401"}')
        await server.push("501 Expected an empty line" if line else f"535 5.7.8 Not {args[1]}")
        return AuthResult(success=False, handled=True)
