"""GET /t/{slug}/live, and the same under /m/ and /s/, without Django's middleware or threads.

?screen=NAME or NAME:ARGUMENT   which screen; the standings if it is left out
?poll=VERSION                   no stream: 204 if that is the version, or else the layout
"""

import asyncio
import logging
import re
import socket
from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace

from django.conf import settings
from django.utils.translation import gettext as _

from ..live.admission import Claim, refused
from ..live.broadcast import OUTAGE
from ..live.capacity import Capacity
from ..live.channel import Channel, Viewer
from ..live.hub import Hub
from ..live.region import DEFAULT_SCREEN, LONGEST_ARGUMENT
from ..live.render_thread import Unavailable
from ..live.snapshots import NoSuchScreen, Snapshot, View
from ..live.states import State
from ..web.compression import accepts_gzip
from .http import Answer, Request, Send, respond, start_response

LIVE_PATH = re.compile(r"/[tms]/(?P<slug>[-\w]{1,64})/live", re.ASCII)
ADMISSION_SECONDS = 20
# Left alone, the kernel would hold megabytes of old frames for a viewer who has stopped reading.
_SEND_BUFFER = 64 * 1024

logger = logging.getLogger(__name__)


class _OrganizersOnly(Exception):
    pass


class LiveRoute:
    def __init__(
        self,
        hub: Hub,
        capacity: Capacity,
        organizer_screens: Collection[str],
        referee_screens: Collection[str],
        open_screens: Collection[str],
    ) -> None:
        self.streams = 0
        self._hub = hub
        self._capacity = capacity
        self._organizer_screens = organizer_screens
        self._referee_screens = referee_screens
        self._open_screens = open_screens
        self._has_been_full = False

    async def __call__(self, request: Request, slug: str, send: Send) -> None:
        outcome = await self._open(request, slug, send)
        if isinstance(outcome, Answer):
            # Pollers and the refused must not keep a file open between their requests.
            await respond(
                send, replace(outcome, headers={**outcome.headers, "connection": "close"})
            )
            return
        channel, viewer = outcome
        try:
            await request.wire.lost
        finally:
            channel.viewers.discard(viewer)
            self.streams -= 1

    async def _open(
        self, request: Request, slug: str, send: Send
    ) -> Answer | tuple[Channel, Viewer]:
        if request.method != "GET":
            return Answer(405, headers={"allow": "GET"})
        query = request.query()
        screen, _colon, argument = query.get("screen", DEFAULT_SCREEN).partition(":")
        session_key = request.cookies().get(settings.SESSION_COOKIE_NAME, "")
        claim = Claim(
            session_key if session_key.isalnum() else "",
            must_organize=screen in self._organizer_screens,
            is_open_to_all=screen in self._open_screens,
        )
        takes_gzip = accepts_gzip(request.header(b"accept-encoding"))
        try:
            view = View(screen, argument, request.language())
            async with asyncio.timeout(ADMISSION_SECONDS):
                channel, snapshot = await self._admit(slug, view, claim, kind=request.path[1])
        except (NoSuchScreen, _OrganizersOnly, Unavailable, TimeoutError, *OUTAGE) as failure:
            return _refusal(request, failure)
        if "poll" in query:
            return _polled(snapshot, query["poll"], takes_gzip)
        if not self._has_room(for_staff=claim.must_organize or screen in self._referee_screens):
            return _refusal(request, Unavailable())

        transport = request.wire.transport
        if transport.is_closing() or transport.get_write_buffer_size():
            return _refusal(request, Unavailable())
        # On a clear connection this does not wait, so nothing can change between here and joining.
        await start_response(send, 200, _headers("text/event-stream", takes_gzip))
        with suppress(OSError):
            connection = transport.get_extra_info("socket")
            connection.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _SEND_BUFFER)
        viewer = Viewer(transport, claim, takes_gzip)
        channel.join(viewer, snapshot)
        self.streams += 1
        return channel, viewer

    async def _admit(
        self, slug: str, view: View, claim: Claim, kind: str
    ) -> tuple[Channel, Snapshot]:
        is_well_formed = len(view.argument) <= LONGEST_ARGUMENT and view.argument.isprintable()
        if view.screen not in self._hub.screens[kind] or not is_well_formed:
            raise NoSuchScreen
        state = await self._hub.directory.find(slug, kind)
        if state is None:
            raise NoSuchScreen
        await self._check(claim, state)
        broadcast = self._hub.broadcast(state)
        channel = await broadcast.channel(view, state)
        # A broadcast checks again only those who have joined, and this viewer has not yet.
        while not broadcast.state.has_same_rights(state):
            state = broadcast.state
            await self._check(claim, state)
        if channel.snapshot is None:
            raise NoSuchScreen if isinstance(channel.failure, NoSuchScreen) else Unavailable
        if channel.snapshot.state != broadcast.state:
            broadcast.refresh()
        return channel, channel.snapshot

    async def _check(self, claim: Claim, state: State) -> None:
        if await refused(self._hub.render_thread, state, [claim]):
            raise NoSuchScreen if state.is_private else _OrganizersOnly

    def _has_room(self, *, for_staff: bool) -> bool:
        has_room = self._capacity.has_room(self.streams, for_staff=for_staff)
        if not has_room and not self._has_been_full:
            self._has_been_full = True
            logger.warning("%d streams are open. Further viewers will poll.", self.streams)
        return has_room


def _headers(content_type: str, takes_gzip: bool) -> dict[str, str]:
    headers = {"content-type": f"{content_type}; charset=utf-8", "x-accel-buffering": "no"}
    return headers | {"content-encoding": "gzip"} if takes_gzip else headers


def _polled(snapshot: Snapshot, known_version: str, takes_gzip: bool) -> Answer:
    version = {"live-version": str(snapshot.state.version)}
    if known_version == version["live-version"]:
        return Answer(204, headers=version)
    body = snapshot.gzipped_html if takes_gzip else snapshot.html.encode()
    return Answer(200, body, _headers("text/html", takes_gzip) | version)


def _refusal(request: Request, failure: Exception) -> Answer:
    with request.translating():
        if isinstance(failure, NoSuchScreen):
            return request.refusal(404, _("There is nothing to watch at this address."))
        if isinstance(failure, _OrganizersOnly):
            return request.refusal(403, _("Only this event's organizers may do that."))
        answer = request.refusal(503, _("Live updates are not available just now."))
    return replace(answer, headers={**answer.headers, "retry-after": "30"})
