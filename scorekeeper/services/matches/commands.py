"""How every command on a match is run: once only, and only against the version that was seen."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.db.models import Q
from django.utils.translation import gettext as _

from ...access.actors import Actor
from ...models import Appearance, Match, Receipt, Stage
from ...models.log import LONGEST_COMMAND_ID
from ...queries.lineups import Lineup, lineup
from ...queries.recent import keep_on_commit, recent_scorecard
from ...queries.scorecards import Scorecard, scorecard
from ...queries.setup import setup_of
from ...queries.summaries import summary
from ...rules.refusals import Conflict, Invalid, NotAllowed
from ...rules.sides import SIDES, other
from ..change import Change, changing
from .recomputing import (
    built_on_message,
    qualifier_changes_so_far,
    recompute_match,
    warn_of_qualifier_changes,
)

Answer = dict[str, Any]


@dataclass(frozen=True)
class Command:
    """`id` is the sender's own, and `version` is the match version that the sender last saw."""

    id: str
    version: int


class Stale(Conflict):
    """The match has moved on since the sender saw it."""


@dataclass
class MatchChange:
    """A command in progress on one match."""

    change: Change
    match: Match
    # The scorecard after the command, from one that knows it. Otherwise it is read again.
    outcome: Scorecard | None = None

    @cached_property
    def card(self) -> Scorecard:
        """As it was before the command."""
        return recent_scorecard(self.match)

    @cached_property
    def lineup(self) -> Lineup:
        return lineup(self.match)

    def log(self, action: str, **details: Any) -> None:
        self.change.log(action, self.match, match=" – ".join(self.lineup.names), **details)

    def check_open(self) -> None:
        if self.match.is_finished:
            raise Conflict(_("The match has ended, and takes no more rounds."))

    def check_official(self) -> None:
        if self.change.actor.side_in(self.match):
            raise NotAllowed(_("Only a referee or an organizer may do that."))


def run_beside(
    actor: Actor, match: Match, command_id: str, apply: Callable[[MatchChange], None]
) -> Answer:
    """Run a command that leaves the score alone, and so cannot be out of date."""
    if not 0 < len(command_id) <= LONGEST_COMMAND_ID or not _storable(command_id):
        raise Invalid(
            _("A command id is from 1 to %(most)d characters of text.")
            % {"most": LONGEST_COMMAND_ID}
        )
    with changing(actor, match.tournament_id, within_matches=True) as change:
        match = change.tournament.matches.get(pk=match.pk)
        actor.check_scores(change.tournament, match)
        receipts = Receipt.objects.filter(match=match, command_id=command_id)
        for first_answer in receipts.values_list("answer", flat=True):
            return dict(first_answer)
        if not match.is_current:
            raise Conflict(_("This match was set aside when the draw changed."))
        play = MatchChange(change, match)
        apply(play)
        answer = summary(match, play.lineup.names)
        Receipt.objects.create(match=match, command_id=command_id, answer=answer)
        return answer


def run(
    actor: Actor, match: Match, command: Command, apply: Callable[[MatchChange], None]
) -> Answer:
    """Run a command that changes the match's rounds, shots or result."""

    def checked(play: MatchChange) -> None:
        match, change = play.match, play.change
        check_version(match, command)
        if match.team_a_id is None or match.team_b_id is None:
            raise Conflict(_("This match does not have both its sides yet."))
        later, was_finished = _later_draws(match), match.is_finished
        if actor.link and was_finished and (later or _feeds_a_score(match)):
            raise NotAllowed(built_on_message())
        drifted = qualifier_changes_so_far(change) if later == "stage" else []
        before = _facts(play.card)
        apply(play)
        card = play.outcome or scorecard(match, change.tournament.team_size)
        _note_who_plays(change, match, was_begun=any(before), is_begun=any(_facts(card)))
        change.touch(match)
        recompute_match(change, card, has_changed=_facts(card) != before)
        keep_on_commit(card)
        _ask_the_opponent(play)
        if later == "stage":
            warn_of_qualifier_changes(change, known=drifted)
        elif later and was_finished:
            change.warn(_("Later Swiss slots were paired from the old result, and stay as drawn."))

    return run_beside(actor, match, command.id, checked)


def check_version(match: Match, command: Command) -> None:
    if command.version != match.version:
        raise Stale(
            _("The match has changed since you last saw it (version %(now)d, not %(seen)d).")
            % {"now": match.version, "seen": command.version}
        )


def _facts(card: Scorecard) -> tuple[Any, ...]:
    """What the match's version stands for, apart from its sides."""
    match = card.match
    horn = [] if match.horn_after is None else [match.horn_after]
    return list(card.rows), list(card.shots), match.declared, match.declared_winner, horn


def _note_who_plays(change: Change, match: Match, *, was_begun: bool, is_begun: bool) -> None:
    """Whoever is in each team at the first score is who played, until every score is undone."""
    setup = setup_of(change.tournament)
    if is_begun and not was_begun:
        teams = zip(SIDES, (match.team_a_id, match.team_b_id), strict=True)
        change.add_all(
            [
                Appearance(match=match, side=side, position=position, player_id=player.id)
                for side, team in teams
                for position, player in enumerate(setup.teams[team or 0].players)
            ]
        )
    elif was_begun and not is_begun:
        change.retire(match.appearances.current())
        if (match.pk, "a") in setup.former_lineups:
            change.refresh_all()


def _storable(text: str) -> bool:
    return "\0" not in text and not any("\ud800" <= letter <= "\udfff" for letter in text)


def _later_draws(match: Match) -> str | None:
    """Which later draw was made from this match's result: a "stage" or a Swiss "slot"."""
    drawn = setup_of(match.tournament).stage_of
    stage = drawn[match.pool_id]
    if any(each.position > stage.position for each in drawn.values()):
        return "stage"
    if stage.kind != Stage.Kind.SWISS:
        return None
    slots = Match.objects.current().filter(pool=match.pool_id, slot__gt=match.slot)
    return "slot" if slots.exists() else None


def _feeds_a_score(match: Match) -> bool:
    sources = [f"winner:{match.key}", f"loser:{match.key}"]
    fed = Match.objects.filter(Q(source_a__in=sources) | Q(source_b__in=sources))
    scored = Q(state=Match.State.PLAYING) | Q(rounds_played__gt=0) | ~Q(declared="")
    return bool(match.key) and fed.current().filter(scored, pool=match.pool_id).exists()


def _ask_the_opponent(play: MatchChange) -> None:
    match, change = play.match, play.change
    side = change.actor.side_in(match)
    wanted = change.tournament.player_scoring == change.tournament.PlayerScoring.CONFIRM
    change.set(match, awaiting=other(side) if side and wanted and match.is_finished else "")
