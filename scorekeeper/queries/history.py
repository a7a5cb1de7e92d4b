"""What Undo would take back in a match, step by step, and what Redo would bring back.

A command's receipt notes its step. Scores also change in other ways, as by an import or from the
log, so a noted step counts only where it leads to the very rows that the match has. Where none
does, the step is the match's last entry: a declared result, a shot, the horn or a round.
"""

import zlib
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Literal, NamedTuple, NotRequired, TypedDict

from django.utils.translation import gettext, gettext_noop

from .. import models
from ..models import Incident
from ..rules.rounds import Round
from ..rules.turns import side_at
from .scorecards import Scorecard, round_values

_ = gettext_noop

# A round kept shot by shot is 24 steps.
MOST_STEPS_SHOWN = 30
_MOST_RECEIPTS_READ = 1000

# Receipts name these kinds, so one may be added but never renamed.
STEP_LABELS = {
    "round": _("Round %(number)s"),
    "correct": _("The correction of round %(number)s"),
    "swap": _("The swap of round %(number)s"),
    "card": _("The typed card"),
    "shot": _("Shot %(number)s"),
    "horn": _("End on time"),
    "walkover": _("Walkover"),
    "forfeit": _("Forfeit"),
    "absent": _("Both absent"),
    "bye": _("Bye"),
    "warning": _("Warning to %(name)s"),
    "lost-shot": _("Shot lost by %(name)s"),
    "remove-incident": _("The removal of a penalty"),
}

Part = Literal["rounds", "shots", "incidents"]
PARTS: tuple[Part, ...] = ("rounds", "shots", "incidents")
Ids = dict[Part, list[int]]


class Ending(NamedTuple):
    """The match's own columns that a command sets."""

    declared: str
    declared_winner: str
    horn_after: int | None


@dataclass(frozen=True)
class Position:
    """A match at one moment, by the ids of its current rows. `terms` are its teams and format."""

    terms: tuple[int | None, int | None, str]
    ending: Ending
    rounds: frozenset[int]
    shots: frozenset[int]
    incidents: frozenset[int] = frozenset()

    @classmethod
    def of(cls, card: Scorecard) -> "Position":
        """Without incidents, which a save does not read."""
        match = card.match
        return cls(
            (match.team_a_id, match.team_b_id, match.format),
            Ending(match.declared, match.declared_winner, match.horn_after),
            frozenset(row.pk for row in card.rows),
            frozenset(row.pk for row in card.shots),
        )

    @cached_property
    def digest(self) -> int:
        ending = [str(each) for each in self.ending]
        facts = (self.terms, ending, sorted(self.rounds), sorted(self.shots))
        return zlib.crc32(repr(facts).encode())

    @property
    def is_begun(self) -> bool:
        return bool(self.rounds or self.shots) or self.ending != ("", "", None)

    def without(self, other: "Position") -> Ids:
        return {part: sorted(getattr(self, part) - getattr(other, part)) for part in PARTS}


@dataclass(frozen=True)
class Step:
    """One thing done to a match. `found` and `left` are digests of the positions on either side."""

    id: str
    kind: str
    words: dict[str, Any]
    added: Ids
    retired: Ids
    was: Ending
    now: Ending
    found: int
    left: int

    @classmethod
    def between(
        cls, before: Position, after: Position, id: str, kind: str, /, **words: Any
    ) -> "Step":
        rows = after.without(before), before.without(after)
        return cls(id, kind, words, *rows, before.ending, after.ending, before.digest, after.digest)

    @property
    def label(self) -> str:
        return gettext(STEP_LABELS[self.kind]) % self.words

    @property
    def changes_score(self) -> bool:
        return self.found != self.left

    @property
    def decides_result(self) -> bool:
        """A typed card does so even where it agrees with what was there."""
        return self.changes_score or self.kind == "card"

    def backwards(self) -> "Step":
        rows = self.retired, self.added
        return Step(
            self.id, self.kind, self.words, *rows, self.now, self.was, self.left, self.found
        )

    def follows(self, position: Position) -> bool:
        incidents = position.incidents
        return (
            self.found == position.digest
            and incidents.issuperset(self.retired["incidents"])
            and incidents.isdisjoint(self.added["incidents"])
        )

    def after(self, position: Position) -> Position:
        rows = {
            str(part): getattr(position, part)
            .difference(self.retired[part])
            .union(self.added[part])
            for part in PARTS
        }
        return Position(position.terms, Ending(*self.now), **rows)


Verb = Literal["did", "undid", "redid", "confirmed", "disputed", "vouched"]
STEP_VERBS = ("did", "undid", "redid")


class Note(TypedDict):
    """What a receipt keeps. `side` is the player's, or empty for a referee or an organizer."""

    verb: Verb
    side: str
    # A Step's fields; a dispute's `alert`; or the rounds that an official also `added`.
    details: dict[str, Any]
    # If a player's command left the match ended: when, in Unix time, and the result in figures.
    ended: NotRequired[tuple[float, str]]
    # While the desk has an alert about a player: what had been entered before they changed it.
    witnessed: NotRequired[list[str]]


class Received(NamedTuple):
    pk: int
    command_id: str
    version: int
    note: Note | None


class Move(NamedTuple):
    """A step, and the position that undoing or redoing it would lead to."""

    step: Step
    to: Position


@dataclass
class History:
    card: Scorecard

    @cached_property
    def receipts(self) -> list[Received]:
        """Oldest first."""
        latest = self.card.match.receipts.order_by("-pk")[:_MOST_RECEIPTS_READ]
        rows = latest.values_list("pk", "command_id", "answer__version", "note")
        return [Received(*row) for row in rows][::-1]

    @cached_property
    def notes(self) -> list[Note]:
        return [receipt.note for receipt in self.receipts if receipt.note]

    @cached_property
    def incidents(self) -> dict[int, Incident]:
        """Also those that are not current."""
        return self.card.match.incidents.prefetch_related("player").in_bulk()

    @cached_property
    def position(self) -> Position:
        current = frozenset(pk for pk, incident in self.incidents.items() if incident.is_current)
        return replace(Position.of(self.card), incidents=current)

    @cached_property
    def done(self) -> list[Move]:
        """The last thing done comes first."""
        noted, position, moves = list(self._stacks[0]), self.position, list[Move]()
        while len(moves) < MOST_STEPS_SHOWN:
            fitting = (i for i in reversed(range(len(noted))) if _leads_to(noted[i], position))
            if (index := next(fitting, None)) is not None:
                step: Step | None = noted[index]
                del noted[index:]
            else:
                step = self.last_entry(position)
            if step is None:
                break
            position = step.backwards().after(position)
            moves.append(Move(step, position))
        return moves

    @cached_property
    def undone(self) -> list[Move]:
        """The last thing undone comes first."""
        position, moves = self.position, []
        for step in self._stacks[1][::-1][:MOST_STEPS_SHOWN]:
            if not step.follows(position):
                break
            position = step.after(position)
            moves.append(Move(step, position))
        return moves

    @cached_property
    def _stacks(self) -> tuple[list[Step], list[Step]]:
        done, undone = list[Step](), list[Step]()
        for note in self.notes:
            if note["verb"] not in STEP_VERBS:
                continue
            step = Step(**note["details"])
            done = [each for each in done if each.id != step.id]
            undone = [] if note["verb"] == "did" else [e for e in undone if e.id != step.id]
            (undone if note["verb"] == "undid" else done).append(step)
        return done, undone

    def last_entry(self, position: Position) -> Step | None:
        card, ending = self.card_at(position), position.ending
        number = len(card.rounds)

        def step(id: str, kind: str, number: int = 0, **before: Any) -> Step:
            return Step.between(replace(position, **before), position, id, kind, number=number)

        if ending.declared:
            forfeits = {i.pk for i in self.incidents_at(position) if i.penalty == "forfeit"}
            return step(
                f"#result-{position.digest}",
                ending.declared,
                ending=ending._replace(declared="", declared_winner=""),
                incidents=position.incidents - forfeits,
            )
        if shots := card.shots_of(card.next_round):
            rest = self._without_shot(position, shots[-1])
            return step(f"#shot-{shots[-1].pk}", "shot", len(shots), **rest)
        if ending.horn_after is not None and ending.horn_after >= number:
            return step(f"#horn-{position.digest}", "horn", ending=ending._replace(horn_after=None))
        if not card.rounds:
            return None
        row, rest = card.rows[-1], {}
        if len(shots := card.shots_of(number)) == 2 * card.match.match_format.discs:
            # It was the last shot that scored the round, so the two go together.
            rest = self._without_shot(position, shots[-1])
        kind = "card" if card.rounds[-1].is_whole_game else "round"
        return step(f"#round-{row.pk}", kind, number, rounds=position.rounds - {row.pk}, **rest)

    def _without_shot(self, position: Position, shot: models.Shot) -> dict[str, frozenset[int]]:
        """A lost shot goes with the incident that it was the penalty for."""
        wanted = (shot.round_number, side_at(shot.seat), Incident.Penalty.SHOT)
        causes = [
            incident.pk
            for incident in self.incidents_at(position)
            if shot.penalised and (incident.round_number, incident.side, incident.penalty) == wanted
        ]
        incidents = position.incidents.difference(causes[-1:])
        return {"shots": position.shots - {shot.pk}, "incidents": incidents}

    def incidents_at(self, position: Position) -> list[Incident]:
        return [self.incidents[pk] for pk in sorted(position.incidents)]

    def card_at(self, position: Position) -> Scorecard:
        """Its rounds and shots. The match's own columns are as they are now."""
        rounds, shots = self._current
        if not rounds.keys() >= position.rounds:
            rounds = rounds | self._retired_rounds
        if not shots.keys() >= position.shots:
            shots = shots | self._retired_shots
        chosen = sorted((rounds[pk] for pk in position.rounds), key=lambda each: each[0].number)
        return replace(
            self.card,
            rows=[row for row, _round in chosen],
            rounds=[round for _row, round in chosen],
            shots=sorted(
                (shots[pk] for pk in position.shots), key=lambda s: (s.round_number, s.number)
            ),
        )

    @cached_property
    def _current(self) -> tuple[dict[int, tuple[models.Round, Round]], dict[int, models.Shot]]:
        card = self.card
        rounds = {row.pk: (row, round) for row, round in zip(card.rows, card.rounds, strict=True)}
        return rounds, {shot.pk: shot for shot in card.shots}

    @cached_property
    def _retired_rounds(self) -> dict[int, tuple[models.Round, Round]]:
        rows = list(self.card.match.rounds.exclude(pk__in=self.position.rounds))
        values = round_values(rows)
        return {row.pk: (row, values[row.pk]) for row in rows}

    @cached_property
    def _retired_shots(self) -> dict[int, models.Shot]:
        return self.card.match.shots.in_bulk()


def _leads_to(step: Step, position: Position) -> bool:
    return step.left == position.digest and step.backwards().follows(position)
