"""A paper card as a grid: each game's totals, or each round, with the twenties beside them."""

from collections.abc import Iterator
from typing import NamedTuple

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _

from ...queries.scorecards import Scorecard
from ...rules.entries import Entry, Points, Total, WholeGame
from ...rules.refusals import Invalid
from ...rules.rounds import Round, award
from ...rules.score import MOST_ROUNDS_IN_A_MATCH, Line
from ...rules.sides import Pair
from ...rules.twenties import check_twenties
from ...services.matches.paper_cards import reconciled

COLUMNS = ("a", "twenties_a", "b", "twenties_b")
_SPARE_ROWS = 3

Figures = tuple[int | None, ...]


class Row(NamedTuple):
    key: str
    label: str
    cells: list[forms.BoundField]


class CardForm(forms.Form):
    on_time = forms.BooleanField(required=False)

    def __init__(self, data: QueryDict | None, card: Scorecard, names: Pair[str]) -> None:
        super().__init__(data, initial={"on_time": card.match.horn_after is not None})
        self._card, self._names, self._format = card, names, card.match.match_format
        self._refused_row: Row | None = None
        lines = card.score.lines
        games = [line for line in lines if line.round.is_whole_game]
        rounds = [line for line in lines if not line.round.is_whole_game]
        self._stored = {f"game{n}": line for n, line in enumerate(games, 1)}
        self._stored |= {f"round{n}": line for n, line in enumerate(rounds, 1)}
        several = self._format.games > 1
        self.games = [
            self._row(f"game{n}", _("Game %(number)d") % {"number": n} if several else _("Result"))
            for n in range(1, self._format.games + 1)
        ]
        self.rounds = [
            self._row(f"round{n}", _("Round %(number)d") % {"number": n})
            for n in range(1, self._round_rows(len(rounds)) + 1)
        ]

    def _round_rows(self, stored: int) -> int:
        """A card that runs out of rows comes back with more."""
        if self._format.rounds and not self._card.start.needs_winner:
            return max(self._format.rounds, stored)
        typed = [n for n in range(MOST_ROUNDS_IN_A_MATCH) if self.data.get(f"round{n}-a")]
        usual = self._format.rounds or min(self._format.target, 9) * self._format.games
        return max(usual, stored, *typed) + _SPARE_ROWS

    def _row(self, key: str, label: str) -> Row:
        line = self._stored.get(key)
        stored = self._figures_of(line) if line else (None,) * len(COLUMNS)
        for column, initial in zip(COLUMNS, stored, strict=True):
            spoken = _("%(row)s, %(name)s")
            if column.startswith("twenties"):
                spoken = _("%(row)s, twenties of %(name)s")
            name = self._names.a if column.endswith("a") else self._names.b
            attributes = {
                "inputmode": "numeric",
                "aria-label": spoken % {"row": label, "name": name},
            }
            self.fields[f"{key}-{column}"] = forms.IntegerField(
                required=False, initial=initial, widget=forms.TextInput(attributes)
            )
        return Row(key, label, [self[f"{key}-{column}"] for column in COLUMNS])

    def _figures_of(self, line: Line) -> Figures:
        score = (self._format.pays_difference and line.round.totals) or line.award
        return score.a, line.round.twenties.a, score.b, line.round.twenties.b

    @property
    def is_by_rounds(self) -> bool:
        return self.is_bound and self._was_typed_in(self.rounds)

    def first_cell(self, *, by_rounds: bool) -> forms.BoundField:
        """Where typing would begin: the result, or the next round. In a full card, its first.

        On a refused card it is the cell or the row that is at fault.
        """
        cells = (cell for row in (*self.games, *self.rounds) for cell in row.cells)
        if wrong := [cell for cell in cells if cell.errors]:
            return wrong[0]
        if self._refused_row:
            return self._refused_row.cells[0]
        is_full = self._card.score.finished and "game1" not in self._stored
        if not (by_rounds or is_full):
            return self.games[0].cells[0]
        empty = [row for row in self.rounds if row.key not in self._stored and not is_full]
        return (empty or self.rounds)[0].cells[0]

    def _was_typed_in(self, rows: list[Row]) -> bool:
        cells = (cell for row in rows for cell in row.cells)
        return any(cell.name in self.changed_data and cell.data for cell in cells)

    def typed_rounds(self) -> list[Round]:
        return reconciled(
            self._card.start,
            list(self._read(self.games)),
            list(self._read(self.rounds)),
            games_are_new=self._was_typed_in(self.games),
            rounds_are_new=self._was_typed_in(self.rounds),
            on_time=self.cleaned_data["on_time"],
        )

    def _read(self, rows: list[Row]) -> Iterator[Round]:
        for row in rows:
            figures = tuple(self.cleaned_data[cell.name] for cell in row.cells)
            line = self._stored.get(row.key)
            if line and figures == self._figures_of(line):
                yield line.round  # as it was entered, with its discs
            elif any(figure is not None for figure in figures):
                try:
                    round = self._round(figures, is_game=rows is self.games)
                    award(round, self._format)
                    check_twenties(round, self._format)
                except Invalid as refusal:
                    self._refused_row = row
                    for cell in row.cells:
                        cell.field.widget.attrs["aria-invalid"] = "true"
                    words = {"row": row.label, "reason": refusal}
                    raise Invalid(_("%(row)s: %(reason)s") % words) from refusal
                yield round

    def _round(self, figures: Figures, *, is_game: bool) -> Round:
        a, twenties_a, b, twenties_b = figures
        kind = WholeGame if is_game else Total if self._format.pays_difference else Points
        if kind is Points and a in (0, 1, 2) and b is None:
            b = 2 - a
        if a is None or b is None:
            raise Invalid(_("Give a score for both sides."))
        return Round(Pair[Entry](kind(a, twenties_a), kind(b, twenties_b)))
