"""Boards' numbers, as people write several."""

from collections.abc import Iterable, Sequence

from .wording import gettext as _


def board_ranges(boards: Iterable[int]) -> str:
    """
    >>> board_ranges([1, 2, 3, 7])
    '1–3, 7'
    """
    numbers = set(boards)
    firsts = sorted(board for board in numbers if board - 1 not in numbers)
    lasts = sorted(board for board in numbers if board + 1 not in numbers)
    runs = zip(firsts, lasts, strict=True)
    return ", ".join(str(first) if first == last else f"{first}–{last}" for first, last in runs)


def boards_named(boards: Sequence[int]) -> str:
    if len(boards) == 1:
        return _("Board %(board)d") % {"board": boards[0]}
    return _("Boards %(boards)s") % {"boards": board_ranges(boards)[:150]}
