"""What one installation sends another, once it has been read."""

from dataclasses import dataclass, field
from typing import Any
from uuid import UUID

from django.db.models import Model

from ...models import (
    Appearance,
    EntryTerms,
    Incident,
    Member,
    Pool,
    PoolEntry,
    Registration,
    Round,
    Shot,
    Stage,
    Team,
    TieDecision,
)
from ...rules.refusals import Conflict

# Beside the players, these are sent whole whenever any of them changes, and are changed in place.
SETUP_PARTS: tuple[type[Model], ...] = (
    Team,
    Member,
    Stage,
    Pool,
    PoolEntry,
    TieDecision,
    EntryTerms,
    Registration,
)
# Beside a round's discs, these are sent whole with their match, and replace those that it had.
MATCH_PARTS: tuple[type[Model], ...] = (Appearance, Round, Shot, Incident)

# The key, among those of the matches, of the setup's digest.
SETUP = "setup"


class MirrorRefusal(Conflict):
    """`code` tells the sender why, so that it can say so in its own language."""

    def __init__(self, code: str, sentence: str) -> None:
        super().__init__(sentence)
        self.code = code


@dataclass
class TournamentUpdate:
    """With no `settings`, it has not changed. Rows are unsaved, and under the sender's ids."""

    uid: UUID
    settings: dict[str, Any] | None
    # Of all that is sent. `gone` are matches that the sender no longer has.
    digests: dict[str, str]
    gone: list[int]
    mark: list[Any]
    # Whether more than single matches may have changed.
    restamps: bool
    seasons: list[str]
    # For an event that the receiver handed out: by part, and then by the sender's id, its own.
    far_ids: dict[str, dict[str, int]]
    # The columns that are sent of each model, by attribute name.
    columns: dict[type[Model], list[str]] = field(default_factory=dict)
    rows: dict[type[Model], dict[int, Any]] = field(default_factory=dict)
    # As (round, side, in_hole, x, y): there can be half a million.
    discs: list[Any] = field(default_factory=list)


@dataclass
class Update:
    """It makes sense only on top of `base`, the revision that the sender last heard of."""

    uid: UUID
    key: str
    base: str
    run_at: str
    replaces: bool
    hands_back: bool
    # The settings of a meeting, whose divisions are all in `tournaments`. Otherwise there is one.
    meeting: dict[str, Any] | None
    tournaments: list[TournamentUpdate]

    @property
    def has_setup(self) -> bool:
        return any(SETUP in each.digests for each in self.tournaments)
