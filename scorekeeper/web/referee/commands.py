"""Hands each thing that a referee can do to its service."""

from typing import cast

from django.http import QueryDict
from django.utils.translation import gettext as _

from ...access.actors import Actor
from ...rules.refusals import Invalid
from ...rules.sides import SIDES, Pair, Side
from ...services.matches import alerts, scoring, seating, shots, undoing
from ...services.matches.commands import Answer, Command, WhichMatch
from .forms import CommandForm, IncidentForm, RemovalForm, RoundForm, SeatingForm, ShotForm, read


def carry_out(actor: Actor, match: WhichMatch, data: QueryDict) -> Answer:
    head = read(CommandForm, data).cleaned_data
    command = Command(head["command_id"], head["version"])
    number, starter, sets_aside = head["number"], head["starter"], head["sets_aside"] or 0
    photo = data.get("photo", "")
    match data.get("do"):
        case "round":
            round = read(RoundForm, data).round
            return scoring.record_round(actor, match, command, round, number=number, photo=photo)
        case "correct":
            round = read(RoundForm, data).round
            return scoring.correct_round(
                actor, match, command, number or 0, round, sets_aside=sets_aside, photo=photo
            )
        case "swap":
            return scoring.swap_round(actor, match, command, number or 0, sets_aside=sets_aside)
        case "undo":
            return undoing.undo(actor, match, command, data.get("target"))
        case "redo":
            return undoing.redo(actor, match, command, data.get("target", ""))
        case "horn":
            return scoring.end_on_time(actor, match, command, number=number)
        case "shot":
            shot = read(ShotForm, data).shot
            return shots.record_shot(actor, match, command, shot, starter=starter, number=number)
        case "incident":
            incident = read(IncidentForm, data).cleaned_data
            return shots.record_incident(actor, match, command, **incident, starter=starter)
        case "remove-incident":
            which = read(RemovalForm, data).cleaned_data["incident"]
            return shots.remove_incident(actor, match, command.id, which)
        case "walkover":
            winner = cast(Side, data["winner"]) if data.get("winner") in SIDES else None
            return scoring.declare(actor, match, command, "walkover", winner)
        case "arrange":
            seats = read(SeatingForm, data).cleaned_data
            swapped = Pair(seats.pop("swapped_a"), seats.pop("swapped_b"))
            return seating.arrange(actor, match, command.id, seats_swapped=swapped, **seats)
        case "call":
            return alerts.call_organizer(actor, match, command.id)
        case "confirm":
            return alerts.confirm_result(actor, match, command)
        case "withdraw":
            return alerts.withdraw(actor, match, command.id, data.get("kind", ""))
        case "dispute":
            return alerts.dispute(actor, match, command.id, data.get("reason", ""))
    raise Invalid(_("The server does not know that command. Reload the page."))
