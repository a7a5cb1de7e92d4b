"""Rounds: entering and correcting them, and results that were not played for."""

from collections.abc import Sequence
from dataclasses import replace

from django.utils.translation import gettext as _

from ...access.actors import Actor
from ...models import Match
from ...queries.scorecards import Scorecard
from ...rules.refusals import Conflict, Invalid
from ...rules.rounds import Round
from ...rules.score import Line, fold
from ...rules.sides import Side
from ...rules.twenties import check_twenties
from .alerts import report_conflict, report_overruling
from .commands import Answer, Command, MatchChange, Stale, WhichMatch, scoring_command
from .rounds import add_rounds, figures


class AlreadyRecorded(Stale):
    """Another device has entered this very round, so there is nothing to settle."""


def record_round(
    actor: Actor,
    match: WhichMatch,
    command: Command,
    round: Round,
    *,
    number: int | None = None,
    photo: str = "",
) -> Answer:
    """`number` is which round the sender took this to be. It is never stored as another."""
    try:
        return _record_round(actor, match, command, round, number, photo)
    except Stale as stale:
        if not report_conflict(actor, match, round, number) and number:
            raise AlreadyRecorded(_("That round has already been entered.")) from stale
        raise


@scoring_command
def _record_round(play: MatchChange, round: Round, number: int | None, photo: str) -> None:
    play.check_round_is(number)
    play.did("round", number=play.card.next_round)
    play.outcome = append_round(play, round, photo)


def append_round(play: MatchChange, round: Round, photo: str = "") -> Scorecard:
    play.check_open()
    card = play.card
    card.score.play(round)
    check_twenties(round, card.score.format)
    (row,) = add_rounds(play.change, [(play.match, card.next_round, round)], photo)
    play.log("round", number=card.next_round, figures=figures(round))
    return card.with_round(row, round)


@scoring_command
def correct_round(
    play: MatchChange, number: int, round: Round, *, sets_aside: int = 0, photo: str = ""
) -> None:
    """`sets_aside` is how many later rounds the sender knows that this will cost.

    The old round's photo stays with the old round, unless it is named again.
    """
    play.did("correct", number=number)
    _correct(play, number, round, sets_aside, photo)
    check_twenties(round, play.card.score.format)


@scoring_command
def swap_round(play: MatchChange, number: int, *, sets_aside: int = 0) -> None:
    """For a round that was entered with the sides the wrong way round."""
    round = _round_numbered(play, number)
    play.did("swap", number=number)
    swapped = replace(round, entries=round.entries.swapped())
    _correct(play, number, swapped, sets_aside, play.card.rows[number - 1].photo)


def _round_numbered(play: MatchChange, number: int) -> Round:
    if not 1 <= number <= len(play.card.rounds):
        raise Conflict(_("This match has no round %(number)d.") % {"number": number})
    return play.card.rounds[number - 1]


def _correct(play: MatchChange, number: int, round: Round, sets_aside: int, photo: str) -> None:
    card, old = play.card, _round_numbered(play, number)
    rounds = [*card.rounds[: number - 1], round, *card.rounds[number:]]
    score = fold(card.start, rounds, play.match.horn_after)
    counted = len(score.lines)
    unannounced = rounds[counted:] if len(rounds) - counted != sets_aside else []
    for later, surplus in enumerate(unannounced, counted + 1):
        play.change.warn(
            _("The match now ends sooner, so round %(number)d (%(figures)s) is set aside.")
            % {"number": later, "figures": figures(surplus)}
        )
    play.change.retire([card.rows[number - 1], *card.rows[counted:]])
    if score.finished:
        play.change.retire([shot for shot in card.shots if shot.round_number > counted])
        if not score.after_horn:
            play.change.set(play.match, horn_after=None)
    add_rounds(play.change, [(play.match, number, round)], photo)
    play.log("corrected", number=number, old=figures(old), figures=figures(round))


@scoring_command
def record_card(play: MatchChange, rounds: Sequence[Round], *, on_time: bool = False) -> None:
    """A paper card: the whole match at once, in place of whatever was there."""
    card, change = play.card, play.change
    horn_after = len(rounds) if on_time else None
    score = fold(card.start, rounds, horn_after)
    if len(score.lines) < len(rounds):
        raise Invalid(
            _("The match ended with round %(number)d, but the card goes on.")
            % {"number": len(score.lines)}
        )
    if not score.finished:
        raise Invalid(
            _("At %(a)d–%(b)d this match has not ended. Add the rest, or end it on time.")
            % score.result._asdict()
        )
    # Rounds that agree are kept as they were entered, with their discs.
    agree = [_says_the_same(a, b) for a, b in zip(card.score.lines, score.lines, strict=False)]
    kept = [*agree, False].index(False)
    for round in rounds[kept:]:
        if round not in card.rounds:
            check_twenties(round, score.format)
    play.did("card")
    if card.rounds[kept:] or play.match.declared:
        change.warn(
            _("The score already entered (%(a)d–%(b)d) is replaced.")
            % {"a": play.match.score_a, "b": play.match.score_b}
        )
    change.retire(card.rows[kept:])
    change.retire([shot for shot in card.shots if shot.round_number > kept])
    change.set(play.match, declared="", declared_winner="")
    change.set(play.match, horn_after=horn_after if score.after_horn else None)
    add_rounds(change, [(play.match, n, r) for n, r in enumerate(rounds, 1) if n > kept])
    old = "; ".join(map(figures, card.rounds[kept:]))
    play.log("card-replaced" if old else "card", figures="; ".join(map(figures, rounds)), old=old)


def _says_the_same(stored: Line, typed: Line) -> bool:
    if (stored.award, stored.round.twenties) != (typed.award, typed.round.twenties):
        return False
    same_form = stored.round.is_whole_game == typed.round.is_whole_game
    return same_form and typed.round.totals in (None, stored.round.totals)


@scoring_command
def end_on_time(play: MatchChange, *, number: int | None = None) -> None:
    """The horn has sounded, and every round that was started has been counted."""
    play.check_round_is(number)
    play.check_open()
    play.did("horn")
    if play.card.score.after_horn:
        raise Conflict(_("Time is already up: the next round that is won decides."))
    if not play.card.shots_of(play.card.next_round):
        sound_horn(play, after=len(play.card.rounds))
    elif play.card.board.shots_are_level:
        append_round(play, play.card.board.as_it_lies())
        sound_horn(play, after=play.card.next_round)
    else:
        raise Conflict(
            _("%(name)s is one shot behind, and takes it first.")
            % {"name": play.lineup.name_at(play.card.board.shooter)}
        )


def sound_horn(play: MatchChange, after: int) -> None:
    play.change.set(play.match, horn_after=after)
    play.log("horn")


@scoring_command
def declare(play: MatchChange, outcome: str, winner: Side | None = None) -> None:
    """A walkover or forfeit to `winner`, or both absent. Rounds are kept, but do not count."""
    give_result(play, outcome, winner)
    play.did(outcome)


def give_result(play: MatchChange, outcome: str, winner: Side | None) -> None:
    play.check_official()
    if outcome not in ("walkover", "forfeit", "absent") or (outcome == "absent") != (not winner):
        raise Invalid(_("A walkover or a forfeit has a winner. With both absent there is none."))
    if play.match.ending in (Match.Ending.PLAYED, Match.Ending.TIME):
        play.change.warn(
            _("The played score (%(a)d–%(b)d) and its twenties stop counting.")
            % play.card.score.result._asdict()
        )
    play.log(outcome, winner=play.lineup.names.of(winner) if winner else "")
    report_overruling(play, winner)
    play.change.set(play.match, declared=outcome, declared_winner=winner or "")
