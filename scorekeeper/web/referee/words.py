"""What the page's scripts are handed: the board's sizes, and their text, translated."""

from typing import Any

from django.utils.translation import gettext as _

from ...rules import board


def script_data() -> dict[str, Any]:
    return {
        "sizes": {
            "limits": list(board.LIMITS.items()),
            "reach": board.REACH,
            "disc": board.DISC_RADIUS,
            "hole": board.HOLE_RADIUS,
            "surface": board.SURFACE_RADIUS,
        },
        "words": {
            "round": _("Round %(number)s"),
            "correcting": _("Correcting round %(number)s"),
            "save": _("Save round %(number)s"),
            "saveCorrection": _("Save the correction"),
            "starts": _("Starts"),
            "playerStarts": _("%(name)s starts"),
            "hammer": _("Hammer"),
            "level": _("Level"),
            "wins": _("%(name)s wins"),
            "draw": _("A draw"),
            "whoWon": _("Say who won the round."),
            "inFives": _("A total of %(total)s is impossible: totals go in fives."),
            "tooMany": _("A side has only %(discs)s discs."),
            "callIt": _("Call it %(value)s"),
            "callItOut": _("Call it out"),
            "unsent": _("Not sent: %(count)s"),
            "offline": _("No connection"),
            "conflict": _("The match was changed elsewhere before this arrived."),
            "alreadyStarted": _("This round has begun. Undo its shots to change who starts."),
            "noNetwork": _("That match cannot be opened until the server is back."),
            "refused": _("The server refused it (%(status)s)."),
            "shot": _("Shot %(number)s of %(total)s: %(name)s"),
            "discsLeft": _("Discs left: %(count)s"),
            "mustHit": _("Must hit an opposing disc."),
            "mustReach": _("Must reach the 15 line or the hole."),
            "ditched": _("To the ditch: %(count)s."),
            "twenty": _("A twenty for %(name)s."),
            "awaitingRuling": _("Waiting for the server's ruling. The Board tab works without it."),
            "touched": _("Touched"),
            "notTouched": _("Not touched"),
            "enteredBy": _("%(round)s, entered by %(name)s"),
            "nothingThere": _("No such round. The score is %(score)s."),
            "commands": {
                "swap": _("Swap the sides of round %(number)s"),
                "undo": _("Undo"),
                "horn": _("End on time"),
                "shot": _("A shot"),
                "incident": _("Seated play"),
                "walkover": _("Walkover"),
                "arrange": _("Colours and seats"),
                "call": _("Call the organizer"),
                "confirm": _("Confirm"),
                "dispute": _("Dispute"),
            },
        },
    }
