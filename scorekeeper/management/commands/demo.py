import logging
import threading
from argparse import ArgumentParser
from random import Random
from typing import Any

from django.conf import settings
from django.db import close_old_connections
from django.utils.translation import gettext as _

from ...__main__ import DEMO_PREFIX
from ...rules.refusals import NotAllowed, Refusal
from ...server import banner, running
from ...server.migrating import migrate_if_needed
from ...services.accounts.organizers import setup_path
from ...services.simulation import Demo, play_a_little, start_demo
from ..base import ScorekeeperCommand
from .serve import add_address_arguments

logger = logging.getLogger(__name__)


class Command(ScorekeeperCommand):
    help = "Serves a simulated tournament from a throw-away database, until Ctrl-C."
    migrates_first = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        add_address_arguments(parser)

    def handle(self, *, host: str, port: int, **options: Any) -> None:
        # Only __main__ can swap the data folder, since it runs before the settings load.
        if not settings.DATA_DIR.name.startswith(DEMO_PREFIX):
            raise NotAllowed(_("Start the demo with `python run.py demo` or `scorekeeper demo`."))
        with running.listen(host, port) as listener:
            migrate_if_needed()
            demo = start_demo()
            self.stdout.write(banner.welcome(listener, is_terminal=self.stdout.isatty()))
            for role, path in _links(demo).items():
                self.stdout.write(f"  {role:<10} {banner.addresses(listener)[0]}{path}")
            self.stdout.write("\n" + _("This is a demo: nothing is kept. Press Ctrl-C to stop."))
            self.stdout.flush()
            stopping = threading.Event()
            player = threading.Thread(target=_play, args=(demo.tournament.pk, stopping))
            player.start()
            try:
                running.run(listener)
            finally:
                stopping.set()
                player.join()


def _links(demo: Demo) -> dict[str, str | None]:
    return {
        _("Spectator"): f"/t/{demo.tournament.slug}/",
        _("Projector"): f"/t/{demo.tournament.slug}/projector/",
        _("Referee"): f"/r/{demo.referee_link.secret}/",
        _("Player"): f"/r/{demo.player_link.secret}/",
        _("Organizer"): setup_path(),
    }


def _play(tournament_id: int, stopping: threading.Event) -> None:
    rng = Random()
    while not stopping.wait(rng.uniform(1, 2)):
        try:
            play_a_little(tournament_id, rng)
        except Refusal as refusal:
            # A visitor is free to rearrange the event under the simulator.
            logger.info("The simulator was refused: %s", refusal)
        finally:
            close_old_connections()
