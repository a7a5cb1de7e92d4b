"""Keeps one mirror current. It only reads the event, so no save ever waits for the far end."""

import time
from contextlib import closing
from typing import Any
from uuid import UUID

from django.db import close_old_connections
from django.utils import timezone
from django.utils.translation import gettext as _
from pydantic import BaseModel

from ...access.actors import Actor
from ...models import Tournament, Uplink
from ...queries.consistent import consistent_read
from ...queries.uplinks import tournaments_of, version_of
from ...rules.refusals import Conflict
from ...services.change import writing
from ...services.mirroring.addresses import Address
from ...services.mirroring.charge import give_uids
from ...services.mirroring.fetching import check_may_fetch, take_in
from ...services.mirroring.uplinks import key_for, may_still_replace
from .changes import Held, has_mark
from .far_end import FarEnd, Fault
from .snapshots import update_of
from .wire import Id, Short, unpacked

# Noting each update would be a write, which a save might wait for.
_NOTED_EVERY_SECONDS = 5
_MOST_TRIES = 4


class _Known(BaseModel):
    digests: dict[Short, Short]
    mark: tuple[Id, Short] | tuple[()]


class _Manifest(BaseModel):
    revision: Short
    tournaments: dict[UUID, _Known]


class _Receipt(BaseModel):
    revision: Short
    slugs: dict[UUID, Short]


class Sender:
    def __init__(self, uplink_id: int, far_end: FarEnd) -> None:
        self.far_end, self._uplink_id = far_end, uplink_id
        # None until the far end has said what it holds, and again after any fault.
        self._held: dict[str, Held] | None = None
        self._revision = self.sent_version = ""
        self.sent_at = self._noted_at = -float("inf")

    def send(self) -> None:
        """Brings the mirror up to this moment, or notes why not and raises that Fault."""
        for tries_left in reversed(range(_MOST_TRIES)):
            try:
                self._send()
            except Fault as fault:
                self._held = None
                if fault.code == "stale" and tries_left:
                    continue
                if fault.code != "handed-back" or not self._uplink().subject.is_mirror:
                    code = {"stale": "busy", "handed-back": "taken-over"}.get(
                        fault.code, fault.code
                    )
                    self._note(fault=code, fault_detail=fault.detail)
                    raise Fault(code, self.far_end.site, fault.detail) from None
                self._note(is_on=False, fault="")  # Only the last answer had been lost.
            return

    def _uplink(self) -> Uplink:
        return Uplink.objects.select_related("tournament", "meeting").get(pk=self._uplink_id)

    def _send(self) -> None:
        uplink = self._uplink()
        tournaments = tournaments_of(uplink.subject)
        if not all(each.mirror_uid for each in tournaments):
            give_uids(uplink.subject)
            tournaments = tournaments_of(uplink.subject)
        if self._held is None or uplink.replaces:
            self._held = self._ask_what_is_held(uplink, tournaments)
        with consistent_read():
            replaces, uplink = uplink.replaces, self._uplink()
            subject, tournaments = uplink.subject, tournaments_of(uplink.subject)
            if replaces != uplink.replaces or not all(each.mirror_uid for each in tournaments):
                raise Fault("stale", uplink.site)
            head = {"key": uplink.key, "base": self._revision, "replaces": replaces}
            update, held = update_of(
                subject,
                tournaments,
                self._held,
                uplink.far_ids,
                hands_back=subject.is_mirror,
                **head,
            )
        close_old_connections()  # A slow far end must not hold one.
        receipt = self.far_end.ask("update", update, _Receipt)
        version = version_of(subject, tournaments)
        is_idle = version == self.sent_version
        self._held, self._revision, self.sent_version = held, receipt.revision, version
        self.sent_at = time.monotonic()
        slugs = {str(uid): slug for uid, slug in receipt.slugs.items()}
        is_news = uplink.fault or uplink.far_ids or replaces or slugs != uplink.slugs
        is_due = self.sent_at - self._noted_at > _NOTED_EVERY_SECONDS
        if is_news or subject.is_mirror or (is_due and not is_idle):
            done: dict[str, Any] = {"is_on": False} if subject.is_mirror else {}
            done |= {"replaces": False} if replaces else {}
            self._note(slugs=slugs, far_ids={}, fault="", fault_detail="", **done, **self._sent())

    def note_that_it_is_level(self) -> None:
        self._note(**self._sent())

    def _sent(self) -> dict[str, Any]:
        self._noted_at = time.monotonic()
        return {"sent_at": timezone.now(), "sent_version": self.sent_version}

    def _ask_what_is_held(self, uplink: Uplink, tournaments: list[Tournament]) -> dict[str, Held]:
        asked = {"uid": str(uplink.subject.mirror_uid), "key": uplink.key}
        divisions = [str(each.mirror_uid) for each in tournaments]
        close_old_connections()
        manifest = self.far_end.ask(
            "manifest", {**asked, "divisions": divisions, "replaces": uplink.replaces}, _Manifest
        )
        if uplink.replaces and not may_still_replace(uplink, manifest.revision):
            raise Fault("stale", uplink.site)
        if uplink.slugs and not (manifest.revision or uplink.replaces):
            raise Fault("gone", uplink.site)
        for each in tournaments:
            known = manifest.tournaments.get(each.mirror_uid or UUID(int=0))
            if known and not has_mark(each, known.mark):
                raise Fault("diverged", uplink.site)
        self._revision = manifest.revision
        return {str(uid): Held(known.digests) for uid, known in manifest.tournaments.items()}

    def _note(self, **values: Any) -> None:
        own = Uplink.objects.filter(pk=self._uplink_id)
        if own.exclude(**values).exists():
            with writing():
                own.update(**values)


def fetch(actor: Actor, address: Address, token: str) -> Uplink:
    """Takes charge of an event at the far end, which mirrors it from then on."""
    check_may_fetch(actor, address)
    asked = {"kind": address.kind, "slug": address.slug, "key": key_for(address.site)}
    close_old_connections()
    with closing(FarEnd(address.site, token)) as far_end:
        try:
            answer = far_end.send("hand-out", asked)
        except Fault as fault:
            if fault.code not in ("unreachable", "busy"):
                raise
            sentence = _(
                "It has not arrived from %(site)s. Check the address and the connection, and fetch "
                "it again: until then it may take no changes there."
            )
            raise Conflict(sentence % {"site": address.site}) from None
    return take_in(actor, address.site, unpacked(answer))
