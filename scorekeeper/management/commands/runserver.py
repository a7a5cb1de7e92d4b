from argparse import ArgumentParser
from typing import Any

from django.core.management import call_command
from django.utils.translation import gettext as _

from ...rules.refusals import Invalid
from ..base import ScorekeeperCommand


class Command(ScorekeeperCommand):
    help = "Runs `serve`, since Django's own development server cannot send live streams."
    migrates_first = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("address", nargs="?", default="8000", help="PORT or HOST:PORT")
        parser.add_argument("--noreload", action="store_true", help="it never reloads anyway")

    def handle(self, *, address: str, **options: Any) -> None:
        host, _colon, port = address.rpartition(":")
        if not port.isdecimal():
            raise Invalid(_("The port must be between 0 and 65535."))
        call_command("serve", host=host.strip("[]") or "127.0.0.1", port=int(port))
