"""The cells that say which tournament a row belongs to."""

from ...models import Tournament
from .layout import Record, category


def heading(tournament: Tournament) -> Record:
    """A division goes under its meeting's name, unless that would show a private meeting."""
    meeting = tournament.meeting
    if meeting and (tournament.is_private or not meeting.is_private):
        name, division = meeting.name, _division(tournament)
    else:
        name, division = tournament.name, ""
    return {
        "Inclusion": "Private" if tournament.is_private else "Public",
        "Date": tournament.date,
        "Tournament": name,
        "Division": division,
        "Category": category(tournament.team_size),
    }


def _division(tournament: Tournament) -> str:
    """Singles or Doubles has a column of its own, so "Cues Doubles" is the division Cues."""
    rest, _space, last = tournament.name.rpartition(" ")
    if last.casefold() != category(tournament.team_size).casefold():
        return tournament.name
    return rest.rstrip(" ,:-–")
