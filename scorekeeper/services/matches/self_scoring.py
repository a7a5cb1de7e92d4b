"""What holds a player who scores their own match to the result that everybody saw."""

from django.utils import timezone
from django.utils.translation import gettext as _

from ...models import Alert, Match, Tournament
from ...queries.authorship import (
    OFFICIAL,
    PlayersResult,
    first_ending,
    is_for_officials,
    is_settled,
    last_to_touch,
    last_witnessed,
    players_result,
    retires_any,
    rows_of,
)
from ...queries.history import History, Note, Step, Verb
from ...queries.scorecards import Scorecard
from ...rules.refusals import NotAllowed
from ...rules.rounds import award
from ...rules.sides import Pair, Side, leader, other
from ..change import Change
from .rounds import figures

# Both players are still at the board, so the slip that ended the match is no news to anybody.
_SECONDS_TO_MEND_A_SLIP = 120


class PlayersCommand:
    """Made before a player's command is carried out, which it may refuse."""

    def __init__(self, history: History, side: Side, team_names: Pair[str]) -> None:
        if is_settled(history, side):
            raise NotAllowed(
                _("This result was entered or confirmed by somebody else. You can dispute it.")
            )
        self._history, self._side, self._names = history, side, team_names
        self._match = match = history.card.match
        self._old = self._just_before = _in_figures(match)
        seen = last_witnessed(history, side)
        self._witnessed = _entries(history.card_at(seen), seen.ending.horn_after)
        self._at_first: list[str] | None = None
        self._found = self._in_their_place(history.card)
        self._is_news = match.is_finished and players_result(history) != PlayersResult(side)
        if ending := first_ending(history):
            # Even if the match has been opened again since.
            at, self._old = ending["ended"]
            is_late = timezone.now().timestamp() - at > _SECONDS_TO_MEND_A_SLIP
            self._is_news |= is_late or ending["side"] != side

    def check(self, verb: Verb, step: Step) -> None:
        history, names, opponent = self._history, self._names, other(self._side)
        made = step.backwards() if verb == "undid" else step
        undoer = last_to_touch(history, step) if verb == "redid" else self._side
        if undoer == OFFICIAL or is_for_officials(history, made, rows_of(history, OFFICIAL, names)):
            raise NotAllowed(_("A referee entered that, so only a referee can change it."))
        self._is_news |= undoer == opponent or retires_any(made, rows_of(history, opponent, names))
        self._is_news |= made.was[2] is None and made.now[2] is not None and not self._is_time()

    def _is_time(self) -> bool:
        """Whether somebody besides this player stands behind an ending on time."""
        event = self._match.tournament
        has_sounded = event.clock_ends_at is not None and event.clock_ends_at <= timezone.now()
        return has_sounded or event.player_scoring == Tournament.PlayerScoring.CONFIRM

    def _in_their_place(self, card: Scorecard) -> list[str]:
        """What the card has where the witnessed entries were."""
        return _entries(card, self._match.horn_after)[: len(self._witnessed)]

    def tell_the_desk(self, change: Change, card: Scorecard) -> None:
        """One alert for each player, which follows their changes, and goes if they are reversed."""
        match, name, left = self._match, change.actor.name, self._in_their_place(card)
        alert = match.alerts.filter(kind=Alert.Kind.CHANGED, raised_by=name, is_open=True).first()
        if not (alert or self._is_news or left != self._found):
            return
        own = (note for note in reversed(self._history.notes) if note["side"] == self._side)
        noted = (note["witnessed"] for note in own if "witnessed" in note)
        at_first = next(noted, None) if alert else self._witnessed
        # Once somebody else has scored, nothing that this player does is a mere reversal.
        is_reversed = at_first == self._witnessed == left
        alert = alert or Alert(match=match, kind=Alert.Kind.CHANGED, raised_by=name)
        new = _in_figures(match)
        # Only an alert that is open can be reversed. Going back to an earlier ending is news.
        old = alert.detail.partition(" → ")[0] or (
            self._old if self._old != new else self._just_before
        )
        by_way_of = [self._just_before] if old == new != self._just_before else []
        alert.detail, alert.is_open = (
            " → ".join([old, *by_way_of, new]),
            old != new or not is_reversed,
        )
        if alert.is_open or alert.pk:
            alert.save()
        self._at_first = at_first if alert.is_open else None

    def add_to(self, note: Note) -> None:
        if self._match.is_finished:
            note["ended"] = timezone.now().timestamp(), _in_figures(self._match)
        if self._at_first is not None:
            note["witnessed"] = self._at_first


def _entries(card: Scorecard, horn_after: int | None) -> list[str]:
    """Shots, rounds and the horn in the order of play, so that playing on only adds to them."""
    entries = []
    for number in range(1, card.next_round + 1):
        entries += ["horn"] * (horn_after == number - 1)
        if not _overrules_its_shots(card, number):
            entries += [f"shot {shot.pk}" for shot in card.shots_of(number)]
        entries += map(figures, card.rounds[number - 1 : number])
    return entries


def _overrules_its_shots(card: Scorecard, number: int) -> bool:
    """A round may be finished without shots, but not so that its twenties or its lead go away."""
    shots = card.shots_of(number)
    if not shots or number == card.next_round:
        return False
    entered, shot = card.rounds[number - 1], card.boards(number)[-1].as_it_lies()
    if len(shots) == 2 * card.score.format.discs:
        return figures(entered) != figures(shot)
    format = card.score.format
    if leader(award(shot, format)) not in (None, leader(award(entered, format))):
        return True
    return any((a or 0) < (b or 0) for a, b in zip(entered.twenties, shot.twenties, strict=True))


def _in_figures(match: Match) -> str:
    twenties = f" ({match.twenties_a or 0}×20, {match.twenties_b or 0}×20)"
    has_any = match.twenties_a or match.twenties_b
    in_a_game = match.match_format.games > 1 and not match.is_finished
    game = f", {match.running_a}–{match.running_b}" if in_a_game else ""
    horn = f", {Match.Ending.TIME.label}" if match.horn_after is not None else ""
    return f"{match.score_a}–{match.score_b}{game}{twenties if has_any else ''}{horn}"


def ask_the_opponent(change: Change, match: Match) -> None:
    side = change.actor.side_in(match)
    wanted = change.tournament.player_scoring == Tournament.PlayerScoring.CONFIRM
    change.set(match, awaiting=other(side) if side and wanted and match.is_finished else "")
