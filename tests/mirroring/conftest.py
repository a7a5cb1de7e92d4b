"""Both ends in the test database: the hall is Olga's organization, and the hosted site is Sven's.

Updates still go by HTTP, through the real server. Only the slugs differ, since each is unique.
"""

import io
from contextlib import closing

import pytest
from django.core.management import call_command

from scorekeeper.access.actors import as_organizer
from scorekeeper.exchange.mirroring.far_end import FarEnd
from scorekeeper.exchange.mirroring.sending import Sender
from scorekeeper.services.accounts.organizations import organization_for
from scorekeeper.services.accounts.tokens import make_token
from scorekeeper.services.mirroring.uplinks import connect

from .ends import EXPORTS


class Hosted:
    def __init__(self, server, hall_actor, organizer):
        self.server, self.site, self._hall_actor = server, server.local_url, hall_actor
        self.actor, self.token = as_organizer(organizer), make_token(organizer)
        self.organization = organization_for(self.actor)
        self.far_end = FarEnd(self.site, self.token)

    def sender(self, subject):
        uplink = connect(self._hall_actor, subject, self.site, is_on=False)
        return Sender(uplink.pk, self.far_end)

    def mirror(self, subject):
        """Sends it once, and gives the sender."""
        sender = self.sender(subject)
        sender.send()
        return sender

    def of(self, subject):
        subject.refresh_from_db()
        own = type(subject).objects.filter(organization=self.organization)
        return own.get(mirror_uid=subject.mirror_uid)

    def check_is_equal(self, tournament):
        assert exports(self.of(tournament)) == exports(tournament)


def exports(tournament):
    found = {}
    for name in EXPORTS:
        call_command("export", tournament.slug, name, stdout=(output := io.StringIO()))
        found[name] = output.getvalue()
    return found


@pytest.fixture
def hosted(transactional_db, actor, stranger, server, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    own = Hosted(server, actor, stranger)
    with closing(own.far_end):
        yield own
