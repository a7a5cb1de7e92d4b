"""A real SMTP server on loopback."""

import asyncio
import shutil
import ssl
import subprocess
from email import message_from_bytes, policy
from threading import Event

import pytest
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from .skips import missing
from .waiting import free_port


class MailServer:
    """`refusal` is its answer to every recipient. While `is_stalled`, it answers none."""

    def __init__(self):
        self.port, self.received, self.refusal = free_port(), [], ""
        self.is_stalled, self.was_called = False, Event()
        self._controller = None

    def start(self, **options):
        self._controller = Controller(self, hostname="127.0.0.1", port=self.port, **options)
        self._controller.start()

    def require_sign_in(self, folder, user, password):
        """After STARTTLS. Gives the file of its certificate, which nobody has vouched for."""
        if not shutil.which("openssl"):
            missing("openssl is not on PATH")
        certificate, key = folder / "certificate.pem", folder / "key.pem"
        command = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=mail"
        command += " -addext subjectAltName=IP:127.0.0.1"
        files = ["-out", certificate, "-keyout", key]
        subprocess.run([*command.split(), *files], check=True, capture_output=True)
        context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        context.load_cert_chain(certificate, key)

        def check(server, session, envelope, mechanism, given):
            is_right = (given.login.decode(), given.password.decode()) == (user, password)
            return AuthResult(success=is_right, handled=False)

        self.stop()
        self.start(
            tls_context=context, require_starttls=True, auth_required=True, authenticator=check
        )
        return certificate

    def stop(self):
        self.is_stalled = False
        if self._controller:
            self._controller.stop()
        self._controller = None

    @property
    def variables(self):
        return {
            "SCOREKEEPER_MAIL_URL": f"smtp://127.0.0.1:{self.port}",
            "SCOREKEEPER_MAIL_FROM": "Old Mill <entries@example.org>",
        }

    def to(self, address):
        return [message for recipients, message in self.received if address in recipients]

    async def handle_RCPT(self, server, session, envelope, address, options):
        self.was_called.set()
        while self.is_stalled:
            await asyncio.sleep(0.05)
        if self.refusal:
            return f"{self.refusal} <{address}>"
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        message = message_from_bytes(envelope.content, policy=policy.default)
        self.received.append((envelope.rcpt_tos, message))
        return "250 OK"


@pytest.fixture
def smtp():
    server = MailServer()
    server.start()
    yield server
    server.stop()
