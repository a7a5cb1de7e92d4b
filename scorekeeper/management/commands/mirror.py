import os
import threading
import time
from argparse import ArgumentParser
from contextlib import closing, suppress
from typing import Any

from django.core.management.base import CommandError

from ...access.actors import OPERATOR
from ...exchange.mirroring.far_end import FarEnd, Fault
from ...exchange.mirroring.sending import Sender, fetch
from ...models import Meeting, Tournament, Uplink
from ...models.mirroring import Subject
from ...queries.uplinks import NEEDS_A_DECISION, PASSING, far_address, status_of, uplink_of
from ...rules.names import tidy
from ...server.mirroring import RETRY_SECONDS, keep_sending
from ...services.mirroring import charge, uplinks
from ...services.mirroring.addresses import Address, checked_address
from ...services.mirroring.fetching import warnings_after_fetching
from ...services.mirroring.tokens import checked_token, keep_token, token_for
from ..base import ScorekeeperCommand
from ..files import tournament_at

TOKEN_VARIABLE = "SCOREKEEPER_MIRROR_TOKEN"
_TRIES = 4


class Command(ScorekeeperCommand):
    help = f"Keeps a read-only copy on another installation. Put its token in {TOKEN_VARIABLE}."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("slug")
        parser.add_argument("--meeting", action="store_true", help="The slug is a meeting's.")
        parser.add_argument("--once", action="store_true", help="End when it has caught up.")
        parser.add_argument(
            "--replace", action="store_true", help="Set aside what is there, and take its place."
        )
        what = parser.add_mutually_exclusive_group(required=True)
        what.add_argument("--to", metavar="URL", help="The hosted installation.")
        what.add_argument("--from", metavar="URL", help="Fetch it from there, to be run here.")
        what.add_argument("--hand-back", action="store_true", help="Let the far end run it.")
        what.add_argument("--stop", action="store_true", help="Send no more.")
        what.add_argument("--take-over", action="store_true", help="Run a mirror here from now on.")

    def handle(self, *args: Any, **options: Any) -> None:
        slug, actor = tidy(options["slug"]), OPERATOR.agreeing()
        if options["from"] is not None:
            site = checked_address(options["from"]).site
            token = _token(site)
            uplink = fetch(actor, Address(site, "m" * options["meeting"], slug), token)
            keep_token(site, token)
            self.stdout.write(f"It is run here now, as {uplink.subject.slug}. {site} mirrors it.")
            for warning in warnings_after_fetching(uplink):
                self.stderr.write(f"Warning: {warning}")
            return
        subject = _subject(slug, options["meeting"])
        if options["to"] is not None:
            self._mirror(subject, checked_address(options["to"]).site, options)
        elif options["take_over"]:
            if not subject.is_mirror:
                raise CommandError(f"“{slug}” is run here already.")
            if isinstance(subject, Tournament) and subject.meeting and subject.meeting.is_mirror:
                raise _only_whole(subject, subject.meeting, "--take-over")
            charge.take_over(actor, subject)
            self.stdout.write("It is run here now.")
        elif (own := uplink_of(subject)) is None:
            raise CommandError(f"“{slug}” is not mirrored anywhere.")
        elif own.subject != subject:
            raise _only_whole(subject, own.subject, "--stop" if options["stop"] else "--hand-back")
        elif options["stop"]:
            uplinks.disconnect(actor, own)
            self.stdout.write("Nothing more is sent.")
        else:
            self._hand_back(own)

    def _hand_back(self, uplink: Uplink) -> None:
        token = _token(uplink.site)
        if not uplink.subject.is_mirror:
            with uplinks.trying(uplink.subject):
                _catch_up(uplink, token)  # So that a far end that is out of reach changes nothing.
            uplink.refresh_from_db()
            uplinks.hand_back(OPERATOR.agreeing(), uplink)
        try:
            _catch_up(uplink, token)
        except Fault as fault:
            if fault.code not in PASSING:
                raise
            # The last update may have arrived, so this cannot be called off unasked.
            raise CommandError(
                f"It takes no more scores here, but {uplink.site} has not answered. "
                "Run this again, or call it off with --take-over."
            ) from None
        self.stdout.write(f"It is run at {uplink.site} now.")

    def _mirror(self, subject: Subject, site: str, options: dict[str, Any]) -> None:
        token = _token(site)
        with uplinks.trying(subject):
            uplink = uplinks.connect(OPERATOR, subject, site, is_on=False)
            if options["replace"]:
                uplinks.replace_far_end(OPERATOR.agreeing(), uplink)
            try:
                _catch_up(uplink, token, tries=_TRIES if options["once"] else 1)
            except Fault as fault:
                if options["once"] or fault.code not in PASSING:
                    raise _explained(fault) from None
        uplink.refresh_from_db()
        if address := far_address(uplink, uplink.subject):
            self.stdout.write(f"Mirrored at {address}")
        if not options["once"]:
            keep_token(site, token)
            uplinks.turn_on(OPERATOR, uplink)
            with suppress(KeyboardInterrupt):
                self._keep_on(uplink.pk)

    def _keep_on(self, pk: int) -> None:
        """If a server here is sending it already, this only tells how that is going."""
        stopping, sending, said = threading.Event(), threading.Thread(), ""
        while (uplink := Uplink.objects.filter(pk=pk).first()) and uplink.is_on:
            sentence = status_of(uplink).sentence
            if uplink.fault in NEEDS_A_DECISION:
                raise _explained(Fault(uplink.fault, uplink.site))
            if sentence != said:
                self.stdout.write(said := sentence)
                self.stdout.flush()
            if not sending.is_alive():
                sending = threading.Thread(target=keep_sending, args=[pk, stopping], daemon=True)
                sending.start()
            time.sleep(1)


def _subject(slug: str, is_meeting: bool) -> Subject:
    found = (None if is_meeting else tournament_at(slug)) or Meeting.objects.filter(
        slug=slug
    ).first()
    if found is None:
        raise CommandError(f"There is no tournament or meeting at “{slug}”.")
    return found


def _only_whole(division: Subject, meeting: Subject, option: str) -> CommandError:
    return CommandError(
        f"“{division.slug}” is a division of {meeting.name}, and goes with all the others. "
        f"For the whole meeting, run: mirror {meeting.slug} --meeting {option}"
    )


def _token(site: str) -> str:
    if not (token := os.environ.get(TOKEN_VARIABLE) or token_for(site)):
        raise CommandError(f"Put an API token of {site} in {TOKEN_VARIABLE}.")
    return checked_token(token)


def _catch_up(uplink: Uplink, token: str, tries: int = _TRIES) -> None:
    with closing(FarEnd(uplink.site, token)) as far_end:
        for tries_left in reversed(range(tries)):
            try:
                Sender(uplink.pk, far_end).send()
                break
            except Fault as fault:
                if fault.code not in PASSING or not tries_left:
                    raise
            time.sleep(RETRY_SECONDS)


def _explained(fault: Fault) -> CommandError:
    how = " To set that aside and send this one instead, add --replace."
    return CommandError(f"{fault}{how * (fault.code in NEEDS_A_DECISION)}")
