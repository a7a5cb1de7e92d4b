import logging
import threading
from argparse import ArgumentParser
from collections.abc import Mapping
from random import Random
from typing import Any

from django.conf import settings
from django.db import close_old_connections
from django.utils.translation import gettext as _

from ...rules.refusals import Conflict, NotAllowed, Refusal
from ...server import banner, running
from ...server.background import in_background
from ...server.migrating import migrate_if_needed
from ...services.accounts.organizers import setup_path
from ...services.demo import invented, play_a_little, start_demo
from ...web import demo
from ..base import ScorekeeperCommand
from .serve import add_address_arguments

logger = logging.getLogger(__name__)


class Command(ScorekeeperCommand):
    help = "Serves an invented club and its meeting from a throw-away database, until Ctrl-C."
    migrates_first = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        add_address_arguments(parser)

    def handle(self, *, host: str, port: int, **options: Any) -> None:
        if not settings.IS_DEMO:
            raise NotAllowed(_("Start the demo with `python run.py demo` or `scorekeeper demo`."))
        with running.listen(host, port) as listener:
            migrate_if_needed()
            start_demo()
            self.stdout.write(banner.welcome(listener, is_terminal=self.stdout.isatty()))
            self.stdout.write(_guide(banner.addresses(listener)[0]))
            self.stdout.flush()
            with in_background("simulator", _play, is_waited_for=True):
                running.run(listener)


def _guide(address: str) -> str:
    def listed(paths: Mapping[str, str | None]) -> list[str]:
        return [f"  {label:<10} {address}{path}" for label, path in paths.items()]

    lines = [
        *listed({**demo.roles(), _("Organizer"): setup_path()}),
        "",
        invented(),
        *listed(demo.pages()),
        "",
        demo.photo_advice(),
        *listed({_("Photo"): f"{settings.STATIC_URL}{demo.PHOTO}"}),
        "",
        _("This is a demo: nothing is kept. Press Ctrl-C to stop."),
    ]
    return "\n".join(lines)


def _play(stopping: threading.Event) -> None:
    rng = Random()
    while not stopping.wait(rng.uniform(2, 3)):
        try:
            play_a_little(rng)
        except Conflict:
            pass  # A visitor got there first.
        except Refusal as refusal:
            # A visitor is free to rearrange the event under the simulator.
            logger.info("The simulator was refused: %s", refusal)
        finally:
            close_old_connections()
