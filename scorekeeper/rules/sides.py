"""The two sides of a match, and values that come one for each."""

from typing import Generic, Literal, NamedTuple, TypeVar

Side = Literal["a", "b"]
SIDES: tuple[Side, Side] = ("a", "b")

T = TypeVar("T")


def other(side: Side) -> Side:
    return "b" if side == "a" else "a"


class Pair(NamedTuple, Generic[T]):
    a: T
    b: T

    def of(self, side: Side) -> T:
        return self.a if side == "a" else self.b

    def swapped(self) -> "Pair[T]":
        return Pair(self.b, self.a)


def added(first: Pair[int], second: Pair[int]) -> Pair[int]:
    return Pair(first.a + second.a, first.b + second.b)


def leader(score: Pair[int]) -> Side | None:
    """The side with more, or None when they are level."""
    if score.a == score.b:
        return None
    return "a" if score.a > score.b else "b"
