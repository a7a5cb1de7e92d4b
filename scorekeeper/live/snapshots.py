"""A screen as it stands at one version, and the frame that leads there from the one before."""

import gzip
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from django.core.exceptions import ObjectDoesNotExist
from django.utils import translation

from .frames import Frame
from .parts import Screen, render_part, wrap_part
from .states import State


class NoSuchScreen(Exception):
    pass


class View(NamedTuple):
    """What a viewer asks to see. All who ask for the same are sent the same bytes."""

    screen: str
    argument: str
    language: str


class Piece(NamedTuple):
    name: str
    css: str
    html: str


@dataclass(frozen=True)
class Snapshot:
    """`serial` rises by one with each visible change, and `patch` holds that change, if it can."""

    state: State
    pieces: tuple[Piece, ...]
    serial: int = 0
    patch: Frame | None = None

    # The rest is made only if somebody joins, polls or falls behind at this version.

    @cached_property
    def html(self) -> str:
        return "".join(wrap_part(*piece) for piece in self.pieces)

    @cached_property
    def gzipped_html(self) -> bytes:
        return gzip.compress(self.html.encode(), compresslevel=6)

    @cached_property
    def layout(self) -> Frame:
        return Frame([("layout", self.html)], self.state.version)


def draw(screen: Screen, view: View, state: State, before: Snapshot | None) -> Snapshot:
    with translation.override(view.language):
        try:
            parts = screen(state.id, view.argument)
        except (LookupError, ObjectDoesNotExist) as error:
            raise NoSuchScreen from error
        pieces = tuple(Piece(part.name, part.css, render_part(state.id, part)) for part in parts)
    if before is None:
        return Snapshot(state, pieces)
    if pieces == before.pieces:
        return Snapshot(state, pieces, before.serial, before.patch)
    if _outline(pieces) != _outline(before.pieces):
        return Snapshot(state, pieces, before.serial + 1)
    pairs = zip(pieces, before.pieces, strict=True)
    patch = Frame([(new.name, new.html) for new, old in pairs if new != old], state.version)
    return Snapshot(state, pieces, before.serial + 1, patch)


def _outline(pieces: tuple[Piece, ...]) -> list[tuple[str, str]]:
    return [(piece.name, piece.css) for piece in pieces]
