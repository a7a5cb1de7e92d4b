"""What the page's scripts are handed: the board's sizes, and their text, translated."""

from typing import Any

from django.utils.translation import gettext as _

from ...models import Incident
from ...photos.found import LONGER_SIDE
from ...queries.history import STEP_LABELS
from ...rules import board


def script_data() -> dict[str, Any]:
    return {
        "sizes": {
            "limits": list(board.LIMITS.items()),
            "reach": board.REACH,
            "disc": board.DISC_RADIUS,
            "hole": board.HOLE_RADIUS,
            "surface": board.SURFACE_RADIUS,
            "photo": LONGER_SIDE,
        },
        "words": {
            "round": _("Round %(number)s"),
            "correcting": _("Correcting round %(number)s"),
            "save": _("Save round %(number)s"),
            "saveCorrection": _("Save the correction"),
            "ended": _("Ended"),
            "starts": _("Starts"),
            "playerStarts": _("%(name)s starts"),
            "hammer": _("Hammer"),
            "level": _("Level"),
            "wins": _("%(name)s wins"),
            "draw": _("A draw"),
            "whoWon": _("Say who won the round."),
            "tooMany": _("A side has only %(discs)s discs."),
            "callIt": _("Call it %(value)s"),
            "callItOut": _("Call it out"),
            "unsent": _("Not sent: %(count)s"),
            "offline": _("No connection"),
            "conflict": _("The match was changed elsewhere before this arrived."),
            "alreadyStarted": _("This round has begun. Undo its shots to change who starts."),
            "noNetwork": _("That cannot be opened until the server is back."),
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
            "twenties": _("Twenties: %(a)s %(x)s, %(b)s %(y)s"),
            "uncounted": _("Twenties were not counted"),
            "undo": _("Undo: %(what)s"),
            "redo": _("Redo: %(what)s"),
            "alreadyEntered": _("%(name)s had already entered just this, so it counts once."),
            "hasEnded": _("The match has ended, and takes no more rounds."),
            "timeIsUp": _("Time is already up: the next round that is won decides."),
            "oneBehind": _("%(name)s is one shot behind, and takes it first."),
            "finishFirst": _("Save or clear what you are entering first."),
            "unplayed": _("Nothing has been played. End this match at %(a)s–%(b)s?"),
            "noNextMatch": _("This is kept. The next match opens when the server is back."),
            "enteredHere": _("This round is already entered here. Check it, and tap again."),
            "alsoEntered": _(
                "This round was also entered as %(other)s, on %(tab)s. Save it as %(score)s?"
            ),
            "endsSooner": _(
                "The match would end with round %(number)s. Later rounds set aside: %(count)s."
            ),
            "notTheirShot": _("That player has not just shot, and is not the next to shoot."),
            "otherTeams": _("The draw has changed since. This match is now %(title)s."),
            "impossible": _impossible(),
            "edits": _edits(),
            "photo": _photo(),
            "steps": {kind: _(label) for kind, label in STEP_LABELS.items()},
            "breaches": dict(Incident.Breach.choices),
            "penalties": dict(Incident.Penalty.choices),
            "commands": {
                "swap": _("Swap the sides of round %(number)s"),
                "remove-incident": _("Remove a penalty"),
                "withdraw": _("Withdraw the dispute"),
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


def _impossible() -> dict[str, str]:
    """The server's own refusals, for impossible.js to give without it."""
    return {
        "notWhole": _("Scores and counts are whole numbers."),
        "negative": _("A score or count cannot be below zero."),
        "discs": _("That is %(count)d discs, and a side has only %(discs)d."),
        "inFives": _("A total of %(total)s is impossible: totals go in fives."),
        "tooLow": _("A total of %(total)d is less than the %(least)d that its twenties make."),
        "tooHigh": _("A total of %(total)d is more than the %(most)d that those discs can make."),
        "twenties": _("A score of %(a)d–%(b)d is impossible with twenties of %(x)s and %(y)s."),
    }


def _photo() -> dict[str, str]:
    return {
        "take": _("Photo"),
        "counting": _("Counting…"),
        "edit": _("The photo"),
        "answer": _("The last answer"),
        "otherSide": _("Other colour"),
        "inHole": _("Does %(name)s have a disc in the hole?"),
        "anyInHole": _("Is there a disc in the hole?"),
        "twenties": _("Check the twenties: %(a)s has %(x)s, and %(b)s has %(y)s."),
        "notYet": _("The photo's discs are not in yet. Go on without them?"),
        "brokenOff": _("The page was left before the photo was counted. Take it again."),
        "answerFirst": _("Answer the question about the photo first."),
        "tooMany": _("%(name)s has %(count)s discs here, and a side has only %(discs)s."),
        "notAPicture": _("This file is not a JPEG or PNG picture."),
        "offline": _("The server is out of reach, so the photo was not counted. Tap the discs."),
        "tooLate": _("The round has changed since the photo was taken, so it was not used."),
    }


def _edits() -> dict[str, str]:
    """What Undo calls a change to the round that is being entered."""
    return {
        "disc": _("The last disc"),
        "twenty": _("The last twenty"),
        "move": _("The move of a disc"),
        "figure": _("The last figure"),
        "won": _("Who won"),
        "swap": _("Swap the sides"),
        "clear": _("Clear"),
        "starter": _("Who starts"),
        "touch": _("Touched"),
        "entry": _("What is entered"),
    }
