from argparse import ArgumentParser
from typing import Any

from django.core.management.base import CommandError

from ...models import Organizer
from ...rules.names import tidy
from ...services.accounts.organizers import first_organizer
from ...services.accounts.tokens import make_token, revoke_token
from ..base import ScorekeeperCommand


class Command(ScorekeeperCommand):
    help = "Makes an organizer's API token, and prints it as the last line."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--organizer", metavar="USERNAME", help="By default, the first one.")
        parser.add_argument("--label", default="", help="What the token is for.")
        instead = parser.add_mutually_exclusive_group()
        instead.add_argument("--list", action="store_true", help="List their tokens instead.")
        instead.add_argument("--revoke", type=int, metavar="NUMBER", help="Revoke one instead.")

    def handle(self, *args: Any, **options: Any) -> None:
        organizer = _named(options["organizer"]) if options["organizer"] else first_organizer()
        if options["list"]:
            for token in organizer.api_tokens.all():
                state = "revoked" if token.is_revoked else "active"
                self.stdout.write(
                    f"{token.pk}\t{token.created_at:%Y-%m-%d}\t{state}\t{token.label}"
                )
        elif options["revoke"] is not None:
            revoke_token(organizer, options["revoke"])
            self.stdout.write(f"Revoked token {options['revoke']}.")
        else:
            self.stdout.write(make_token(organizer, options["label"]))


def _named(username: str) -> Organizer:
    organizer = Organizer.objects.filter(username=tidy(username)).first()
    if organizer is None:
        raise CommandError(f"There is no organizer called “{username}”.")
    return organizer
