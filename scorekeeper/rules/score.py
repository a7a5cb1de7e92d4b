"""A match's score, as a fold over its rounds. Playing a round gives a new score or a refusal."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from .formats import Format
from .refusals import Conflict, Invalid
from .rounds import Round, award
from .sides import Pair, Side, added, leader
from .turns import seat_after, seat_count
from .wording import gettext as _

NIL = Pair(0, 0)
MOST_ROUNDS_IN_A_MATCH = 500


@dataclass(frozen=True)
class Line:
    """A round as it stands on the scorecard."""

    number: int
    game: int
    round: Round
    starter: int
    award: Pair[int]
    running: Pair[int]


@dataclass(frozen=True)
class Score:
    format: Format
    team_size: int = 1
    needs_winner: bool = False  # as in a bracket
    starter: int = 0  # the seat that starts the next round
    lines: tuple[Line, ...] = ()
    games: tuple[Pair[int], ...] = ()  # those that have ended
    running: Pair[int] = NIL  # in the game being played, or the last one
    after_horn: bool = False
    finished: bool = False
    winner: Side | None = None

    @property
    def games_won(self) -> Pair[int]:
        winners = [leader(game) for game in self.games]
        return Pair(winners.count("a"), winners.count("b"))

    @property
    def result(self) -> Pair[int]:
        """The match score: games won in a best-of, otherwise the running score."""
        return self.games_won if self.format.kind == "best-of" else self.running

    @property
    def game_lines(self) -> list[Line]:
        """The rounds of the game being played."""
        return [line for line in self.lines if line.game > len(self.games)]

    @property
    def twenties(self) -> Pair[int | None]:
        """The sum of those recorded; None for a side that has played and recorded none."""
        if not self.lines:
            return Pair(0, 0)
        a, b = zip(*(line.round.twenties for line in self.lines), strict=True)
        return Pair(_recorded(a), _recorded(b))

    @property
    def twenties_complete(self) -> bool:
        return all(None not in line.round.twenties for line in self.lines)

    @property
    def standings_points(self) -> Pair[int]:
        if self.format.kind == "tournament":
            return self.running
        if not self.finished:
            return NIL
        return {"a": Pair(2, 0), "b": Pair(0, 2), None: Pair(1, 1)}[self.winner]

    def play(self, round: Round) -> "Score":
        self._check_room_for(round)
        paid = award(round, self.format)
        starter = self.starter if round.starter is None else round.starter
        running = added(self.running, paid)
        if round.is_whole_game and not self.needs_winner:
            self._check_no_extra_rounds(running)
        line = Line(len(self.lines) + 1, len(self.games) + 1, round, starter, paid, running)
        score = replace(
            self,
            lines=(*self.lines, line),
            running=running,
            starter=seat_after(starter, self.team_size),
        )
        if score.after_horn:
            return score._ended_on_time()
        return score._with_game_ended() if score._game_is_over() else score

    def horn(self) -> "Score":
        """Time is up. In `tournament`, rounds never started score 1-1."""
        if self.finished:
            return self
        unplayed = max(self.format.rounds - sum(self.running) // 2, 0)
        running = added(self.running, Pair(unplayed, unplayed))
        return replace(self, running=running, after_horn=True)._ended_on_time()

    def _check_room_for(self, round: Round) -> None:
        if self.finished:
            raise Conflict(_("The match has ended, and takes no more rounds."))
        if len(self.lines) >= MOST_ROUNDS_IN_A_MATCH:
            raise Invalid(
                _("A match holds at most %(most)d rounds.") % {"most": MOST_ROUNDS_IN_A_MATCH}
            )
        if round.is_whole_game and self.game_lines:
            raise Invalid(_("This game already has rounds, so it cannot be given as a whole."))
        if round.starter is not None and round.starter not in range(seat_count(self.team_size)):
            raise Invalid(_("There is no such seat at this board."))

    def _check_no_extra_rounds(self, points: Pair[int]) -> None:
        if self.format.kind == "tournament" and sum(points) > self.format.full_win:
            raise Invalid(
                _("The two sides' points add up to %(sum)d, and a game has only %(full)d.")
                % {"sum": sum(points), "full": self.format.full_win}
            )

    def _game_is_over(self) -> bool:
        ahead = leader(self.running)
        rounds = sum(self.running) // 2  # each 2/1/0 round pays two points in all
        if self.format.kind == "tournament":
            return rounds >= self.format.rounds and (ahead is not None or not self.needs_winner)
        if ahead is None or max(self.running) < self.format.target:
            return False
        return rounds % 2 == 0 or not self._shares_the_hammer()

    def _shares_the_hammer(self) -> bool:
        deciding = min(self.games_won) == self.format.games_to_win - 1
        one_short = self.format.target - 1
        return self.format.even_rounds and deciding and min(self.running) >= one_short

    def _with_game_ended(self) -> "Score":
        opener = self.game_lines[0].starter
        score = replace(self, games=(*self.games, self.running))
        if self.format.games == 1 or max(score.games_won) == self.format.games_to_win:
            return replace(score, finished=True, winner=leader(score.games_won))
        return replace(score, running=NIL, starter=seat_after(opener, self.team_size))

    def _ended_on_time(self) -> "Score":
        """The game being played goes to whoever leads it, and the match to whoever then leads."""
        ended = replace(self, games=(*self.games, self.running))
        winner = leader(ended.games_won)
        if winner or not self.needs_winner:
            return replace(ended, finished=True, winner=winner)
        return replace(ended, running=NIL) if leader(self.running) else self


def _recorded(counts: Sequence[int | None]) -> int | None:
    recorded = [count for count in counts if count is not None]
    return sum(recorded) if recorded else None


def fold(start: Score, rounds: Sequence[Round], horn_after: int | None = None) -> Score:
    """Score rounds in order, up to the end of the match. Any beyond it are left off the card.

    `horn_after` is how many rounds had been counted when time ran out.
    """
    score = start.horn() if horn_after == 0 else start
    for number, round in enumerate(rounds, 1):
        if score.finished:
            break
        score = score.play(round)
        if number == horn_after:
            score = score.horn()
    return score
