"""Effects on matches, which come, go, move or get another result, and on their cards."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import partial

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from ...models import Match, Stage
from ..event_state import Event, StageState
from ..info import MatchInfo
from ..stage_names import stage_name
from .edited import Edited
from .wording import MOST_NAMED, by_slot, paired_from_old_result, reseated, some_names


def schedule_effects(before: Event, after: Event, edited: Edited) -> Iterator[str]:
    old = {state.stage.pk: state for state in before.drawn}
    new = {state.stage.pk: state for state in after.drawn}
    for pk, state in {**old, **new}.items():
        is_edited, words = pk in edited.stages, {"stage": stage_name(state.stage)}
        if pk in old and pk in new:
            yield from _Comparison(after, old[pk], new[pk], edited).effects()
        elif pk in old:
            if not is_edited:
                yield _("The draw of %(stage)s is set aside.") % words
            yield from _scores_set_aside(state.matches)
        elif not is_edited and not edited.is_scoring:
            yield _("The draw of %(stage)s comes back.") % words


def _scores_set_aside(matches: list[MatchInfo]) -> Iterator[str]:
    scored = [match for match in matches if match.has_score]
    for match in scored[:MOST_NAMED]:
        words = {"match": match.title, "a": match.score_a, "b": match.score_b}
        yield _("%(match)s (%(a)d–%(b)d) is set aside.") % words
    if more := len(scored[MOST_NAMED:]):
        sentence = ngettext(
            "%(count)d more score is set aside.", "%(count)d more scores are set aside.", more
        )
        yield sentence % {"count": more}


class _Comparison:
    """Of a stage that is drawn both before and after."""

    def __init__(self, event: Event, old: StageState, new: StageState, edited: Edited) -> None:
        self.event, self.old, self.new, self.edited = event, old, new, edited
        self.was = {match.id: match for pool in old.pools for match in pool.matches}
        self.now = {match.id: match for pool in new.pools for match in pool.matches}
        self.added = [match for match in new.matches if match.id not in self.was]
        self.dropped = [match for match in old.matches if match.id not in self.now]
        self.altered = [
            (self.was[pk], match)
            for pk, match in self.now.items()
            if self.was.get(pk, match) != match
        ]

    def effects(self) -> Iterator[str]:
        is_expected = self.new.stage.pk in self.edited.stages or self.edited.is_scoring
        yield from _scores_set_aside(self.dropped)
        yield from self._reseatings()
        yield from self._results()
        yield from self._double_bookings()
        if self.new.stage.kind == Stage.Kind.SWISS and self._outdates_a_pairing():
            yield paired_from_old_result()
        if not is_expected:
            yield from self._entries()
            yield from self._byes()
            yield from self._comings_and_goings()
        yield from self._moves()
        if not is_expected:
            yield from self._new_boards()
            yield from self._cards()

    def _reseatings(self) -> Iterator[str]:
        for was, now in self.altered:
            loses_a_team = any(a and a != b for a, b in zip(was.teams, now.teams, strict=True))
            is_filled = any(was.teams) and now.is_listed and not self.edited.is_scoring
            if (
                was.teams != now.teams
                and (loses_a_team or is_filled)
                and now.id not in self.edited.matches
            ):
                score = (was.score_a, was.score_b) if was.has_score else None
                yield reseated(was.title, now.title, score)

    def _results(self) -> Iterator[str]:
        rows = [
            (now, _result(now))
            for was, now in self.altered
            if now.is_listed
            and now.id not in self.edited.matches
            and (was.teams == now.teams or now.is_finished)
            and (was.is_finished or was.has_score or not self.edited.is_scoring)
            and _counts_as(was) != _counts_as(now)
        ]
        if rows:
            heading = ngettext("%(count)d result changes:", "%(count)d results change:", len(rows))
            yield by_slot(heading, rows)

    def _double_bookings(self) -> Iterator[str]:
        """No draw makes one, but an import can."""
        was, now = _bookings(self.was), _bookings(self.now)
        doubled = defaultdict(list)
        for (slot, team), count in now.items():
            if count > max(was[slot, team], 1):
                doubled[slot].append(team)
        for slot, teams in sorted(doubled.items())[:MOST_NAMED]:
            words = {"slot": slot, "teams": some_names(self.event, teams)}
            yield _("Twice in slot %(slot)d, a bye included: %(teams)s.") % words

    def _outdates_a_pairing(self) -> bool:
        last = min(self.old.slots_drawn, self.new.slots_drawn)
        return any(
            was.is_finished and now.slot < last and _counts_as(was) != _counts_as(now)
            for was, now in self.altered
        )

    def _entries(self) -> Iterator[str]:
        for pool in self.new.pools:
            if joined := set(pool.teams) - set(self.old.teams):
                words = {"teams": some_names(self.event, joined), "pool": pool.title}
                yield _("New in %(pool)s: %(teams)s.") % words
        for pool in self.old.pools:
            if left := set(pool.teams) & set(self.event.teams) - set(self.new.teams):
                words = {"teams": some_names(self.event, left), "pool": pool.title}
                yield _("No longer in %(pool)s: %(teams)s.") % words

    def _byes(self) -> Iterator[str]:
        was, now = _byes(self.was), _byes(self.now)
        lost = _("%(team)s loses the bye in slot %(slot)d, and its points (%(points)d).")
        gained = _("%(team)s gets a bye in slot %(slot)d, and its points (%(points)d).")
        for sentence, ours, theirs in ((lost, was, now), (gained, now, was)):
            for key, bye in ours.items():
                if key not in theirs:
                    yield sentence % {"team": bye.name_a, "slot": bye.slot, "points": bye.points_a}

    def _comings_and_goings(self) -> Iterator[str]:
        # With rotating partners every later match is new, and a list of all would bury the rest.
        listed = partial(by_slot, most_slots=1 if self.new.stage.is_rotating else None)
        if self.added:
            heading = ngettext(
                "%(count)d match is added:", "%(count)d matches are added:", len(self.added)
            )
            yield listed(heading, [(match, _board(match)) for match in self.added])
        if unplayed := [(match, "") for match in self.dropped if not match.has_score]:
            heading = ngettext(
                "%(count)d match not yet begun is dropped:",
                "%(count)d matches not yet begun are dropped:",
                len(unplayed),
            )
            yield listed(heading, unplayed)
            if self.new.stage.is_rotating:
                yield _("If any of those has been played on paper, type in its card first.")
                yield _("If one is being played, wait until its first round has reached the desk.")
        still_on = {match.slot for match in self.old.matches if not match.is_finished}
        over = {match.slot for match in self.old.matches} - still_on
        arriving = self.added + [now for was, now in self.altered if was.slot != now.slot]
        if slots := sorted({m.slot for m in arriving if m.is_open} & over):
            sentence = ngettext(
                "Slot %(slots)s had been played, and gets a match to catch up.",
                "Slots %(slots)s had been played, and get matches to catch up.",
                len(slots),
            )
            yield sentence % {"slots": ", ".join(map(str, slots))}

    def _moves(self) -> Iterator[str]:
        moved = defaultdict(list)
        for was, now in self.altered:
            is_the_edit = now.id in self.edited.matches and was.state == now.state
            if was.teams != now.teams or not now.is_open or is_the_edit:
                continue
            if was.slot != now.slot:
                moved["slot"].append((now, _board(now)))
            # A waiting match that takes a free board is only the day going on.
            elif was.board not in (None, now.board):
                moved["board" if now.board else "queue"].append((now, _board(now)))
        if rows := moved["slot"]:
            heading = ngettext(
                "%(count)d match not yet begun moves to another slot:",
                "%(count)d matches not yet begun move to other slots:",
                len(rows),
            )
            yield by_slot(heading, rows)
        if rows := moved["board"]:
            heading = ngettext(
                "%(count)d match moves to another board:",
                "%(count)d matches move to other boards:",
                len(rows),
            )
            yield by_slot(heading, rows)
        if rows := moved["queue"]:
            heading = ngettext(
                "%(count)d match loses its board, and waits for a free one:",
                "%(count)d matches lose their boards, and wait for a free one:",
                len(rows),
            )
            yield by_slot(heading, rows)

    def _new_boards(self) -> Iterator[str]:
        in_use = {match.board for match in self.old.matches}
        opened = sorted({m.board for m in self.new.matches if m.board and m.board not in in_use})
        if opened and self.added:
            sentence = ngettext(
                "Board %(boards)s comes into use.", "Boards %(boards)s come into use.", len(opened)
            )
            yield sentence % {"boards": ", ".join(map(str, opened))}

    def _cards(self) -> Iterator[str]:
        """A card lists its team's opponents, slots and starts, and boards where they are fixed."""
        if self.new.stage.is_bracket:
            return
        are_fixed = not self.old.stage.boards_float
        changed = self.added + self.dropped
        for was, now in self.altered:
            is_moved = (was.slot, was.first_seat) != (now.slot, now.first_seat)
            is_moved |= are_fixed and was.board != now.board
            if is_moved and now.is_open:
                changed.append(now)
        if {match.id for match in changed} <= self.edited.matches:
            return
        playing = {team for pool in self.new.pools for team in pool.playing}
        if teams := playing.intersection(team for match in changed for team in match.everyone):
            whole = [pool for pool in self.new.pools if pool.playing and teams >= {*pool.playing}]
            rest = teams.difference(*(pool.playing for pool in whole))
            who = [_("everyone in %(pool)s") % {"pool": pool.title} for pool in whole]
            who += [some_names(self.event, rest)] if rest else []
            yield _("Print these cards again: %(who)s.") % {"who": ", ".join(who)}


def _bookings(matches: dict[int, MatchInfo]) -> Counter[tuple[int, int]]:
    return Counter((match.slot, team) for match in matches.values() for team in match.everyone)


def _counts_as(match: MatchInfo) -> tuple[object, ...]:
    figures = (match.score_a, match.score_b, match.points_a, match.points_b)
    return match.ending, match.winner, figures, match.twenties_a or 0, match.twenties_b or 0


def _result(match: MatchInfo) -> str:
    if not match.is_finished:
        return _("to be played")
    if match.was_played:
        return f"{match.score_a}–{match.score_b}"
    if not match.winner:
        return match.ending_label
    name, points = (
        (match.name_a, match.points_a) if match.winner == "a" else (match.name_b, match.points_b)
    )
    return f"{match.ending_label}: {name}" + ("" if match.section else f", {points}")


def _board(match: MatchInfo) -> str:
    return _("board %(board)d") % {"board": match.board} if match.board else ""


def _byes(matches: dict[int, MatchInfo]) -> dict[tuple[int | None, int, int], MatchInfo]:
    return {
        (match.team_a_id, match.slot, match.points_a): match
        for match in matches.values()
        if match.ending == Match.Ending.BYE and not match.section
    }
