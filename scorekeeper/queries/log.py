"""Puts log entries into words."""

from collections import defaultdict
from typing import Any

from django.utils.translation import gettext, gettext_noop

from ..models import Incident, LogEntry
from .history import STEP_LABELS
from .stage_names import logged_stage_name

_ = gettext_noop

# Stored entries name these actions, so one may be added but never renamed or removed.
SENTENCES = {
    "created": _("Created %(name)s."),
    "settings": _("Changed the event's settings."),
    "stage-added": _("Added the stage %(stage)s."),
    "stage-edited": _("Changed the stage %(stage)s."),
    "stage-removed": _("Removed the stage %(stage)s."),
    "entered": _("Entered %(teams)s (%(count)s in all)."),
    "removed": _("Removed %(team)s from the entry list."),
    "marked-here": _("Checked in %(teams)s."),
    "marked-absent": _("Marked as absent: %(teams)s."),
    "marked-expected": _("Marked as expected: %(teams)s."),
    "entry-terms": _("Changed the announcement, or how entries are taken."),
    "registered": _("%(name)s entered online."),
    "registration-changed": _("%(name)s changed their entry."),
    "registration-cancelled": _("Cancelled the entry of %(name)s."),
    "registration-checked": _("Confirmed who %(name)s is."),
    "registrations-carried": _("Took over the entries of the copy that it replaced."),
    "registrations-listed": _("Kept details from an entry list: %(count)s."),
    "given-a-place": _("Gave a place to %(teams)s."),
    "approved": _("Approved %(teams)s."),
    "declined": _("Declined %(teams)s."),
    "let-in": _("Let in %(teams)s."),
    "marked-paid": _("Marked as paid: %(teams)s."),
    "marked-unpaid": _("Marked as not paid: %(teams)s."),
    "contacts-erased": _("Erased contact details: %(count)s."),
    "categorised": _("Changed who is in the category %(name)s."),
    "joined-meeting": _("Became a division of a meeting."),
    "left-meeting": _("Was taken out of its meeting."),
    "meeting-changed": _("Changed the meeting's settings."),
    "seeded": _("Changed the seeding."),
    "pinned": _("Pinned %(team)s to board %(board)s."),
    "unpinned": _("Unpinned %(team)s."),
    "paired": _("Paired %(teams)s."),
    "unpaired": _("Split up %(team)s."),
    "renamed": _("Edited the player %(old)s, now %(name)s."),
    "clubs-filled": _("Filled in missing clubs from an entry list."),
    "merged": _("Merged the player %(old)s into %(name)s."),
    "substituted": _("Replaced %(old)s with %(name)s."),
    "fitted-in": _("Fitted %(team)s into %(pool)s."),
    "withdrawn-walkovers": _("Withdrew %(team)s, with walkovers for the rest."),
    "withdrawn-annulled": _("Withdrew %(team)s, and annulled their games."),
    "left-early": _("Withdrew %(team)s from rotating partners."),
    "reinstated": _("Reinstated %(team)s."),
    "drawn": _("Drew %(stage)s (random seed %(seed)s, swaps: %(swaps)s)."),
    "slot-drawn": _("Drew slot %(slot)s of %(stage)s (random seed %(seed)s, swaps: %(swaps)s)."),
    "shortened": _("Shortened %(stage)s. Games each: %(games)s."),
    "played-again": _("Started another match."),
    "set-aside": _("Set aside the draw of %(stage)s."),
    "slot-set-aside": _("Set aside slot %(slot)s of %(stage)s."),
    "let-stand": _("Let the draw of %(stage)s stand."),
    "shoot-out": _("Recorded a shoot-out in %(stage)s: %(teams)s. %(note)s"),
    "ruling": _("Recorded a ruling in %(stage)s: %(teams)s. %(note)s"),
    "lot": _("Drew lots for who starts."),
    "moved": _("%(match)s: moved to board %(board)s."),
    "arranged": _("%(match)s: changed the colours, the seats or who starts."),
    "round": _("%(match)s: round %(number)s, %(figures)s."),
    "corrected": _("%(match)s: corrected round %(number)s from %(old)s to %(figures)s."),
    "undone": _("%(match)s: undid round %(number)s, %(figures)s."),
    "card": _("%(match)s: typed in the card, %(figures)s."),
    "card-replaced": _("%(match)s: typed in the card, %(figures)s, in place of %(old)s."),
    "shot": _("%(match)s: round %(number)s, shot %(shot)s by %(player)s."),
    "foul": _("%(match)s: round %(number)s, shot %(shot)s by %(player)s, a foul."),
    "shot-undone": _("%(match)s: undid shot %(shot)s of round %(number)s."),
    "horn": _("%(match)s: time was up."),
    "horn-undone": _("%(match)s: undid the ending on time."),
    "walkover": _("%(match)s: walkover to %(winner)s."),
    "forfeit": _("%(match)s: forfeited to %(winner)s."),
    "absent": _("%(match)s: both absent."),
    "result-undone": _("%(match)s: undid the declared result."),
    "step-undone": _("%(match)s: undid “%(step)s”."),
    "redone": _("%(match)s: redid “%(step)s”."),
    "reset": _("%(match)s: %(score)s was set aside, because an earlier result changed."),
    "confirmed": _("%(match)s: confirmed %(score)s."),
    "incident": _("%(match)s: %(player)s. %(breach)s. %(penalty)s."),
    "incident-removed": _("%(match)s: removed a penalty. %(player)s. %(breach)s. %(penalty)s."),
    "call": _("%(match)s: called the organizer."),
    "conflict": _("%(match)s: sent a round that differs from the stored one. %(detail)s"),
    "dispute": _("%(match)s: disputed the result. %(detail)s"),
    "call-withdrawn": _("%(match)s: withdrew the call."),
    "dispute-withdrawn": _("%(match)s: withdrew the dispute."),
    "alert-closed": _("%(match)s: dealt with at the desk."),
    "clock-started": _("Started the clock at %(minutes)s min."),
    "clock-paused": _("Paused the clock."),
    "clock-resumed": _("Restarted the clock."),
    "clock-extended": _("Added %(minutes)s min to the clock."),
    "clock-cleared": _("Cleared the clock."),
    "link-made": _("Made the link “%(name)s”."),
    "links-made": _("Made links for cards: %(count)s."),
    "link-revoked": _("Revoked the link “%(name)s”."),
    "printed": _("Printed cards for %(address)s."),
    "invited": _("Invited a co-organizer."),
    "invitation-cancelled": _("Cancelled an invitation."),
    "organizer-added": _("%(name)s became an organizer."),
    "organizer-removed": _("Removed the organizer %(name)s."),
    "results-imported": _("Imported results. Matches: %(matches)s. Rounds: %(rounds)s."),
    "places-imported": _("Imported final places: %(count)s."),
    "places-corrected": _("Corrected final places from a file: %(count)s."),
    "handed-out": _("Handed it out, to be run on another computer."),
    "fetched": _("Fetched it from a hosted site, to be run here."),
    "taken-over": _("Took it over from another computer."),
    "archive-opened": _("Opened from an archive."),
    "copy-set-aside": _("Set this copy aside, as another took its place."),
    "copy-put-back": _("Put this copy back."),
    "taken-back": _("Took back: %(what)s"),
}
_LABELS: dict[str, dict[str, Any]] = {
    "breach": dict(Incident.Breach.choices),
    "penalty": dict(Incident.Penalty.choices),
}


def describe(entry: LogEntry) -> str:
    return _sentence(entry.action, entry.details)


def _sentence(action: str, details: dict[str, Any]) -> str:
    words: dict[str, Any] = defaultdict(str, details)
    if action == "taken-back":
        words["what"] = _sentence(words["action"], words["details"] or {})
    if words["step"] in STEP_LABELS:
        words["step"] = gettext(STEP_LABELS[words["step"]]) % defaultdict(str, words["words"])
    words["stage"] = logged_stage_name(words["stage"])
    for name, labels in _LABELS.items():
        words[name] = labels.get(words[name], "")
    return (gettext(SENTENCES[action]) % words).strip() if action in SENTENCES else action
