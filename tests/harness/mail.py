"""A real SMTP server on loopback."""

import asyncio
from email import message_from_bytes, policy
from threading import Event

import pytest
from aiosmtpd.controller import Controller

from .waiting import free_port


class MailServer:
    """`refusal` is its answer to every recipient. While `is_stalled`, it answers none."""

    def __init__(self):
        self.port, self.received, self.refusal = free_port(), [], ""
        self.is_stalled, self.was_called = False, Event()
        self._controller = None

    def start(self):
        self._controller = Controller(self, hostname="127.0.0.1", port=self.port)
        self._controller.start()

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
