"""One match as the referee's page shows it: for its templates, and as `state` for its scripts."""

import secrets
from dataclasses import asdict
from typing import Any

from django.urls import reverse
from django.utils.translation import gettext as _

from ...access.actors import Actor
from ...models import Alert, Incident, Match, Tournament
from ...queries.info import match_title
from ...queries.lineups import Lineup, lineup
from ...queries.recent import recent_scorecard
from ...queries.scorecards import Scorecard
from ...rules.score import Line
from ...rules.shots import Table
from ...rules.sides import SIDES, Side, leader, other
from ...rules.turns import seat_count, side_at
from .forms import round_fields
from .screen import mark

_RECEIPTS_SHOWN = 12


def match_context(
    actor: Actor, tournament: Tournament, match: Match, *, with_receipts: bool
) -> dict[str, Any]:
    """Receipts tell a reloaded page which entries in its outbox the server has after all."""
    card, people = recent_scorecard(match), lineup(match)
    format, own_side = match.match_format, actor.side_in(match)
    seats = [people.name_at(seat) for seat in range(seat_count(tournament.team_size))]
    url = reverse("referee:match", args=[tournament.slug, match.pk])
    alerts = list(match.alerts.filter(is_open=True).values_list("kind", flat=True))
    lines = [_line(line, card, people) for line in card.score.lines]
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
        "lines": lines,
        "verdict": _verdict(match, people),
        "is_player": own_side is not None,
        "is_organizer": actor.link is None,
        "waits_for_opponent": bool(own_side and match.awaiting == other(own_side)),
        "is_called": Alert.Kind.CALL in alerts,
        "is_disputed": Alert.Kind.DISPUTE in alerts,
        "incidents": match.incidents.current().prefetch_related("player"),
        "breaches": Incident.Breach.choices,
        "penalties": Incident.Penalty.choices,
        "state": {
            "key": f"{tournament.slug}:{match.pk}",
            "id": match.pk,
            "url": url,
            "pool": match.pool_id,
            "board": match.board,
            "version": match.version,
            "mark": mark(match, people.names, len(alerts)),
            "title": match_title(*people.names),
            "names": people.names._asdict(),
            "seats": seats,
            "seating": {
                "light_side": match.light_side,
                "swapped_a": match.seats_swapped_a,
                "swapped_b": match.seats_swapped_b,
                "first_seat": match.first_seat,
            },
            "format": asdict(format),
            "needsWinner": card.score.needs_winner,
            "rounds": lines,
            "hornAfter": match.horn_after,
            # It ended otherwise than by its rounds, or cannot be played.
            "closed": match.state == "waiting" or match.ending not in ("", "played", "time"),
            "shots": _shots(card),
            "receipts": _receipts(match) if with_receipts else [],
        },
    }


def _receipts(match: Match) -> list[str]:
    latest = match.receipts.order_by("-pk")[:_RECEIPTS_SHOWN]
    return list(latest.values_list("command_id", flat=True))


def _side(side: Side, card: Scorecard, people: Lineup, seats: list[str]) -> dict[str, Any]:
    match, score = card.match, card.score
    starter = card.board.starter
    return {
        "key": side,
        "name": people.names.of(side) or _("to be decided"),
        "colour": "light" if side == match.light_side else "dark",
        "running": getattr(match, f"running_{side}"),
        "games": score.games_won.of(side),
        "goal": score.format.target or score.format.full_win,
        "starter": seats[starter] if side_at(starter) == side else "",
    }


def _line(line: Line, card: Scorecard, people: Lineup) -> dict[str, Any]:
    ahead, totals = leader(line.award), line.round.totals
    figures = totals or line.award
    sum_text = f"{figures.a} – {figures.b}"
    if totals and card.score.format.pays_difference:
        sum_text = f"{max(totals)} − {min(totals)} = {max(line.award)}"
    return {
        "number": line.number,
        "award": line.award._asdict(),
        "starter": line.round.starter,
        "sum": sum_text,
        "ahead": people.names.of(ahead) if ahead else "",
        "colour": ahead and ("light" if ahead == card.match.light_side else "dark"),
        "running": f"{line.running.a}–{line.running.b}",
        "twenties": line.round.twenties._asdict(),
        "by": card.rows[line.number - 1].entered_by,
        "fields": round_fields(line.round),
    }


def _verdict(match: Match, people: Lineup) -> str:
    if match.state == Match.State.WAITING:
        return _("This match does not have both its sides yet.")
    if match.winner:
        return _("%(name)s wins") % {"name": people.names.of("a" if match.winner == "a" else "b")}
    return _("A draw") if match.ending in ("played", "time") else match.get_ending_display()


def _shots(card: Scorecard) -> dict[str, Any]:
    board = card.board
    # Just after a round's last shot, its ruling is still the news.
    last = board if board.rulings or not card.rounds else card.boards(len(card.rounds))[-1]
    ruling = last.rulings[-1] if last.rulings and (last is board or last.is_complete) else None
    return {
        "taken": len(board.rulings),
        "starter": board.starter,
        "mustHit": board.must_hit,
        "left": board.discs_left(board.shooter),
        "discs": _discs(board),
        "twenties": board.as_it_lies().twenties._asdict(),
        "ruling": ruling
        and {
            "sentence": ruling.sentence,
            "isFoul": ruling.is_foul,
            "ditched": len(ruling.ditched),
            "twenties": ruling.twenties._asdict(),
        },
    }


def _discs(board: Table) -> list[dict[str, Any]]:
    return [
        {"id": disc, "side": board.owner(disc), "place": place}
        for disc, place in board.on_board.items()
    ]
