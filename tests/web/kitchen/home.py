"""A visitor at home, with a browser that runs no script."""

import re
import uuid
from datetime import timedelta

from django.test import Client
from django.utils import timezone

from scorekeeper.models import KitchenGame, Tournament
from scorekeeper.services.kitchen.games import start_game

NAMES = {"a": "Ane Quill", "b": "Bo Quill", "format": "classic"}


def token_in(html):
    return re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', html)[1]


def a_game(address="192.0.2.1"):
    token = uuid.uuid4().hex
    return start_game(["Ane"], ["Bo"], "classic", form_token=token, address=address).tournament


def age(game, **ago):
    then = timezone.now() - timedelta(**ago)
    KitchenGame.objects.filter(tournament=game).update(started_at=then, played_at=then)


class Home:
    def __init__(self, **names):
        self.client = Client()
        self.page = self.client.post("/game/", NAMES | names, follow=True)
        self.game = Tournament.objects.latest("pk")
        self.scoring, self.watching = f"/t/{self.game.slug}/score/", f"/g/{self.game.slug}/"

    @property
    def match(self):
        return self.game.matches.last()

    def send(self, do, **fields):
        head = {"do": do, "command_id": uuid.uuid4().hex, "version": self.match.version}
        return self.client.post(f"{self.scoring}{self.match.pk}/", head | fields)

    def round(self, a, b, **fields):
        return self.send("round", mode="totals", total_a=a, total_b=b, **fields)

    def play_again(self):
        return self.client.post(f"{self.scoring}again/", follow=True)
