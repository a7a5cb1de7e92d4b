"""One match as the referee's page shows it: for its templates, and as `state` for its scripts."""

import secrets
from typing import Any

from django.urls import reverse
from django.utils.translation import gettext as _

from ...access.actors import Actor
from ...models import Alert, Incident, Match
from ...queries.authorship import is_own_dispute
from ...queries.history import History
from ...queries.lineups import Lineup, lineup
from ...queries.recent import recent_scorecard
from ...queries.scorecards import Scorecard
from ...rules.sides import SIDES, Side, other
from ...rules.turns import side_at
from .short_names import name_lines
from .state import match_state

# Past this the scoreboard would cut off the surname, which is what tells people apart.
_LONGEST_SHOWN_WHOLE = 40


def match_context(actor: Actor, match: Match, known_as: int) -> dict[str, Any]:
    tournament = match.tournament
    card, people = recent_scorecard(match), lineup(match)
    format, own_side = match.match_format, actor.side_in(match)
    url = reverse("referee:match", args=[tournament.slug, known_as])
    history, every_alert = History(card), list(match.alerts.all())
    alerts = [alert for alert in every_alert if alert.is_open]
    are_open = [alert.is_open for alert in every_alert]
    kinds = {alert.kind for alert in alerts}
    raised = [
        alert.kind
        for alert in alerts
        if alert.kind == Alert.Kind.CALL or is_own_dispute(alert, history, own_side, actor.name)
    ]
    state = match_state(
        history, people, known_as, url, alerts_open=are_open, own_side=own_side, raised=raised
    )
    seats = state["seats"]
    return {
        "tournament": tournament,
        "match": match,
        "url": url,
        "command_id": secrets.token_hex(12),
        "format": format,
        "score": card.score,
        "next_round": card.next_round,
        "sides": [_side(side, card, people, seats) for side in SIDES],
        "seats": seats,
        "is_doubles": card.team_size == 2,
        "verdict": verdict(match, people),
        "is_player": own_side is not None,
        "is_organizer": actor.link is None,
        "waits_for_opponent": bool(own_side and match.awaiting == other(own_side)),
        "is_called": Alert.Kind.CALL in kinds,
        "is_disputed": Alert.Kind.DISPUTE in kinds,
        "is_own_dispute": Alert.Kind.DISPUTE in raised,
        "incidents": [i for i in state["incidents"] if i["id"] in state["position"]["incidents"]],
        "breaches": Incident.Breach.choices,
        "penalties": Incident.Penalty.choices,
        "state": state,
    }


def _side(side: Side, card: Scorecard, people: Lineup, seats: list[str]) -> dict[str, Any]:
    match, score = card.match, card.score
    starter, name = card.board.starter, people.names.of(side) or _("to be decided")
    whole = name.split(" / ")
    short = name_lines(people.names).of(side) if people.names.of(side) else [name]
    return {
        "key": side,
        "name": name,
        "people": whole if max(map(len, whole)) <= _LONGEST_SHOWN_WHOLE else short,
        "short": short,
        "twenties": getattr(match, f"twenties_{side}"),
        "colour": "light" if side == match.light_side else "dark",
        "running": getattr(match, f"running_{side}"),
        "games": score.games_won.of(side),
        "goal": score.format.target or score.format.full_win,
        "starter": seats[starter] if side_at(starter) == side else "",
    }


def verdict(match: Match, people: Lineup) -> str:
    if match.state == Match.State.WAITING:
        return _("This match does not have both its sides yet.")
    if match.winner:
        return _("%(name)s wins") % {"name": people.names.of("a" if match.winner == "a" else "b")}
    return _("A draw") if match.ending in ("played", "time") else match.get_ending_display()
