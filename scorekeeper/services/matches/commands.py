"""How every command on a match is run: once only, and only against the version that was seen."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property, wraps
from typing import Any, Concatenate, ParamSpec, Protocol

from django.db.models import Q
from django.utils.translation import gettext as _

from ...access.actors import Actor
from ...models import Match, Receipt, Stage
from ...models.log import LONGEST_COMMAND_ID
from ...queries.by_key import first_answer, match_in
from ...queries.effects.wording import paired_from_old_result
from ...queries.history import History, Note, Position, Step, Verb
from ...queries.lineups import Lineup, lineup
from ...queries.recent import keep_on_commit, recent_scorecard
from ...queries.scorecards import Scorecard, scorecard
from ...queries.setup import setup_of
from ...queries.summaries import MatchSummary, summary
from ...rules.refusals import Conflict, Invalid, NotAllowed
from ...rules.sides import Side
from ..change import Change, changing
from .recomputing import (
    built_on_message,
    qualifier_changes_so_far,
    recompute_match,
    warn_of_qualifier_changes,
)
from .rounds import appearance_rows
from .self_scoring import PlayersCommand, ask_the_opponent

P = ParamSpec("P")


class WhichMatch(Protocol):
    """A Match will do. Only its ids are used, since it is read again under the lock."""

    @property
    def pk(self) -> int: ...

    @property
    def tournament_id(self) -> int: ...


@dataclass(frozen=True)
class Command:
    """`id` is the sender's own, and `version` is the match version that the sender last saw."""

    id: str
    version: int


@dataclass(frozen=True)
class Answer:
    """`summary` is the same however often the command is sent.

    `card` is the match as the command left it, if this sending changed its score.
    """

    summary: MatchSummary
    card: Scorecard | None = field(default=None, compare=False)


class Stale(Conflict):
    """The match has moved on since the sender saw it."""


class OldVersion(Stale):
    def __init__(self, now: int) -> None:
        super().__init__(_("The match has changed since you last saw it."))
        self.now = now


@dataclass
class MatchChange:
    """A command in progress on one match."""

    change: Change
    match: Match
    # The scorecard after the command, from one that knows it. Otherwise it is read again.
    outcome: Scorecard | None = None
    # The kind of step that it is, with the words for its label. Or else the step that it retraces.
    deed: tuple[str, dict[str, Any]] | None = None
    retraced: tuple[Verb, Step] | None = None
    # For the receipt of a command that is no step.
    remark: Note | None = None
    incidents_added: set[int] = field(default_factory=set)
    incidents_retired: set[int] = field(default_factory=set)

    @cached_property
    def card(self) -> Scorecard:
        """As it was before the command."""
        return recent_scorecard(self.match)

    @cached_property
    def lineup(self) -> Lineup:
        return lineup(self.match)

    @cached_property
    def history(self) -> History:
        """Of the match before the command. Whoever needs its position asks before writing."""
        return History(self.card)

    @property
    def side(self) -> Side | None:
        """The player's, unless a referee or an organizer sent the command."""
        return self.change.actor.side_in(self.match)

    def did(self, kind: str, **words: Any) -> None:
        """Says what Undo should call this command: see queries.history.STEP_LABELS."""
        self.deed = kind, words

    def retrace(self, verb: Verb, step: Step) -> None:
        self.retraced = verb, step

    def step(self, command_id: str, before: Position, after: Position) -> tuple[Verb, Step]:
        if self.retraced:
            return self.retraced
        assert self.deed
        before = replace(before, incidents=frozenset(self.incidents_retired))
        after = replace(after, incidents=frozenset(self.incidents_added))
        return "did", Step.between(before, after, command_id, self.deed[0], **self.deed[1])

    def note(self, verb: Verb, details: dict[str, Any]) -> Note:
        return Note(verb=verb, side=self.side or "", details=details)

    def log(self, action: str, **details: Any) -> None:
        self.change.log(action, self.match, match=" – ".join(self.lineup.names), **details)

    def check_version(self, command: Command) -> None:
        if command.version != self.match.version:
            raise OldVersion(self.match.version)

    def check_round_is(self, number: int | None) -> None:
        """`number` is the round that the sender took to be in play, if they said."""
        if number not in (None, self.card.next_round):
            raise Stale(
                _("This is round %(number)d, but the match is at round %(next)d.")
                % {"number": number, "next": self.card.next_round}
            )

    def check_open(self) -> None:
        if self.match.is_finished:
            raise Conflict(_("The match has ended, and takes no more rounds."))

    def check_official(self) -> None:
        if self.side:
            raise NotAllowed(_("Only a referee or an organizer may do that."))


def scoring_command(
    apply: Callable[Concatenate[MatchChange, P], None],
) -> Callable[Concatenate[Actor, WhichMatch, Command, P], Answer]:
    """For a command that changes the match's rounds, shots or result."""

    @wraps(apply)
    def run(
        actor: Actor, which: WhichMatch, command: Command, /, *args: P.args, **kwargs: P.kwargs
    ) -> Answer:
        _check_id(command.id)
        with changing(actor, which.tournament_id, within_matches=True) as change:
            match = _match_to_score(change, which)
            if first := first_answer(match, command.id):
                return Answer(first)
            play = _begin(change, match)
            play.check_version(command)
            if match.team_a_id is None or match.team_b_id is None:
                raise Conflict(_("This match does not have both its sides yet."))
            later, was_finished = _later_draws(match), match.is_finished
            if actor.link and was_finished and (later or _feeds_a_score(match)):
                raise NotAllowed(built_on_message())
            if was_finished and actor.at_the_desk:
                change.look_before()
                change.edited.matches.add(match.pk)
            known_changes = qualifier_changes_so_far(change) if later == "stage" else []
            player = play.side and PlayersCommand(play.history, play.side, play.lineup.names)
            before = Position.of(play.card)

            apply(play, *args, **kwargs)

            card = play.outcome or scorecard(match, change.tournament.team_size)
            after = Position.of(card)
            verb, step = play.step(command.id, before, after)
            if player:
                player.check(verb, step)
            _note_who_plays(change, match, was_begun=before.is_begun, is_begun=after.is_begun)
            recompute_match(change, card, has_changed=after != before)
            keep_on_commit(card)
            if step.decides_result:
                ask_the_opponent(change, match)
            if player:
                player.tell_the_desk(change, card)
            if later == "stage":
                warn_of_qualifier_changes(change, known=known_changes)
            elif later and was_finished and after != before:
                change.warn(paired_from_old_result())
            note = play.note(verb, vars(step))
            if player:
                player.add_to(note)
            return Answer(keep_receipt(play, command.id, note), card)

    return run


def unversioned_command(
    apply: Callable[Concatenate[MatchChange, P], None],
) -> Callable[Concatenate[Actor, WhichMatch, str, P], Answer]:
    """For a command that leaves the score alone, and so cannot be out of date."""

    @wraps(apply)
    def run(
        actor: Actor, which: WhichMatch, command_id: str, /, *args: P.args, **kwargs: P.kwargs
    ) -> Answer:
        _check_id(command_id)
        with changing(actor, which.tournament_id, within_matches=True) as change:
            match = _match_to_score(change, which)
            if first := first_answer(match, command_id):
                return Answer(first)
            play = _begin(change, match)
            apply(play, *args, **kwargs)
            if play.deed:
                now = Position.of(play.card)
                verb, step = play.step(command_id, now, now)
                play.remark = play.note(verb, vars(step))
            return Answer(keep_receipt(play, command_id, play.remark))

    return run


def _check_id(command_id: str) -> None:
    is_text = "\0" not in command_id and not any("\ud800" <= c <= "\udfff" for c in command_id)
    if not (0 < len(command_id) <= LONGEST_COMMAND_ID and is_text):
        raise Invalid(
            _("A command id is from 1 to %(most)d characters of text.")
            % {"most": LONGEST_COMMAND_ID}
        )


def _match_to_score(change: Change, which: WhichMatch) -> Match:
    match = match_in(change.tournament, which.pk)
    change.actor.check_scores(change.tournament, match)
    return match


def _begin(change: Change, match: Match) -> MatchChange:
    if not match.is_current:
        raise Conflict(_("This match was set aside when the draw changed."))
    return MatchChange(change, match)


def keep_receipt(play: MatchChange, command_id: str, note: Note | None) -> MatchSummary:
    answer = summary(play.match, play.lineup.names)
    Receipt.objects.create(match=play.match, command_id=command_id, answer=answer, note=note)
    return answer


def _note_who_plays(change: Change, match: Match, *, was_begun: bool, is_begun: bool) -> None:
    """Whoever is in each team at the first score is who played, until every score is undone."""
    if is_begun and not was_begun:
        change.add_all(appearance_rows(match, change.setup().teams))
    elif was_begun and not is_begun:
        change.retire(match.appearances.current())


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
