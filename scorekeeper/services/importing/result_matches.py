"""Drafts a file's matches into one pool: adds what is new, and notes what contradicts it."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from django.utils.translation import gettext as _

from ...draws.progression import Played
from ...models import Match, PoolEntry, Stage
from ...models.match import side_columns
from ...queries.info import match_title
from ...queries.scorecards import Scorecard
from ...queries.stage_names import stage_name
from ...rules.formats import parse_format
from ...rules.names import same_name_key
from ...rules.refusals import Conflict, Invalid, Refusal
from ...rules.rounds import Round, award
from ...rules.score import Score, fold
from ...rules.sides import Pair
from ...rules.twenties import check_twenties
from ..draft import Draft
from ..matches.recomputing import NOBODY_MISSING, as_played, bracket_sides, derive, seating
from ..matches.rounds import figures
from ..schedule.drawing import new_match
from .parsed_results import FileMatch, FilePool, Problem, Report
from .progress import Progress
from .result_stages import DraftPool
from .result_teams import Teams

Sides = Pair[tuple[int, ...]]


class RowRefused(Exception):
    def __init__(self, row: int, refusal: Refusal) -> None:
        self.problem = Problem(row, str(refusal))
        self.is_conflict = isinstance(refusal, Conflict)


@dataclass
class PoolImport:
    draft: Draft
    stage: Stage
    pool: DraftPool
    teams: Teams
    report: Report
    progress: Progress
    refused: list[RowRefused] = field(default_factory=list)
    withdrawn: list[int] = field(default_factory=list)
    # The matches that a match of the file has been found to stand for.
    _claimed: set[int] = field(default_factory=set)

    def take(self, given: FilePool) -> None:
        if self.stage.is_bracket:
            self._take_bracket(given)
        else:
            self._withdraw(given)
            self._create(self._fill(given.matches))

    def _take_bracket(self, given: FilePool) -> None:
        left = self._climb([m for m in given.matches if all(m.names) and m.has_result])
        # Withdrawals come late, or they would give away matches that were played before them.
        self._withdraw(given)
        left = self._climb(left)
        for match in left if not self.refused else []:
            cause = _("%(match)s is not a match of this bracket.") % {"match": _title(match)}
            if self.pool.is_new and self.stage.pk > 0:  # It was seeded in the order of the rows.
                cause += " " + _("Draw %(stage)s first.") % {"stage": stage_name(self.stage)}
            self.refused.append(RowRefused(match.row, Conflict(cause)))

    def _climb(self, left: list[FileMatch]) -> list[FileMatch]:
        """Fills the bracket in passes, since each result decides who is in a later match."""
        while True:
            self._advance_winners()
            before, left = left, self._fill(left)
            if len(left) == len(before):
                return left

    def _advance_winners(self) -> None:
        seeds = self.stage.seeded_sides(self.pool.statuses)
        earlier: dict[str, Played] = {}
        for card in list(self.pool.cards.values()):
            match = card.match
            teams, missing = bracket_sides(match, seeds, earlier)
            if teams != (match.team_a_id, match.team_b_id):
                # It has a score only in a new bracket, when a withdrawal undoes an earlier bye.
                card = replace(card, rounds=card.rounds[: len(card.rows)])
                self.pool.scored.discard(match.pk)
                self.draft.set(match, declared="", declared_winner="", horn_after=None)
                self.draft.set_derived(match, **seating(teams, seeds))
            self._keep(card, missing, has_changed=False)
            earlier[match.key] = as_played(match)

    def _keep(
        self, card: Scorecard, missing: Pair[bool] = NOBODY_MISSING, *, has_changed: bool = True
    ) -> None:
        match = card.match
        self.pool.cards[match.pk] = card
        columns = derive(card, self.stage, self.pool.statuses, missing)
        if has_changed or any(getattr(match, name) != value for name, value in columns.items()):
            self.draft.set_derived(match, **columns)

    def _withdraw(self, given: FilePool) -> None:
        for key, entry in given.entries.items():
            if self.pool.is_new and entry.status not in ("", PoolEntry.Status.PLAYING):
                team = self.teams[key]
                self.pool.statuses[team] = self.pool.new_entries[team].status = entry.status
                self.withdrawn.append(team)
        if self.withdrawn and not self.stage.is_bracket:
            for card in list(self.pool.cards.values()):
                self._keep(card)

    def _sides(self, given: FileMatch) -> Sides:
        a, b = (tuple(self.teams[same_name_key(name)] for name in own) for own in given.entrants)
        return Pair(a, b)

    def _fill(self, matches: Sequence[FileMatch]) -> list[FileMatch]:
        """Adds results to the pool's matches. Returns the file's matches that are none of them."""
        cards = defaultdict(list)
        for pk, each in self.pool.cards.items():
            if pk not in self._claimed:
                cards[_between(each.match.sides)].append(each)
        left = [(given, cards[_between(self._sides(given))]) for given in matches]
        # Two teams may meet more than once, so the surest signs of the same match go first.
        for fits in (self._in_its_slot, self._has_same_rounds, self._unplayed, self._has_no_slot):
            trying, left = left, []
            for given, between in trying:
                card = next((card for card in between if fits(given, card)), None)
                if card is None:
                    left.append((given, between))
                    continue
                between.remove(card)
                self._claimed.add(card.match.pk)
                try:
                    self._add_to(card, self._facing(given, card))
                except RowRefused as refused:
                    self.refused.append(refused)
                self.progress.advance()
        return [given for given, _between in left]

    def _in_its_slot(self, given: FileMatch, card: Scorecard) -> bool:
        return given.slot == card.match.slot

    def _has_same_rounds(self, given: FileMatch, card: Scorecard) -> bool:
        rounds = [each.round for each in self._facing(given, card).rounds]
        agree = [_agree(new, old, card) for new, old in zip(rounds, card.rounds, strict=False)]
        return self._has_no_slot(given, card) and bool(agree) and all(agree)

    def _unplayed(self, given: FileMatch, card: Scorecard) -> bool:
        return card.match.state == Match.State.READY

    def _has_no_slot(self, given: FileMatch, card: Scorecard) -> bool:
        return given.slot is None or self.stage.is_bracket

    def _facing(self, given: FileMatch, card: Scorecard) -> FileMatch:
        """With its sides the same way round as the stored match has them."""
        return given if {*self._sides(given).a} == {*card.match.sides.a} else given.swapped()

    def _add_to(self, card: Scorecard, given: FileMatch) -> None:
        match, draft = card.match, self.draft
        format = self._format(given, match.format)
        if format != match.format and given.has_result:
            if not self.pool.is_new:
                cause = _("%(match)s is in the format %(stored)s, not %(given)s.")
                words = {"match": _title(given), "stored": match.format, "given": format}
                raise RowRefused(given.row, Conflict(cause % words))
            draft.set(match, format=format)
        horn_after = match.horn_after if given.horn_after is None else given.horn_after
        _check_against(card, given)
        added = [each.round for each in given.rounds[len(card.rounds) :]]
        declares = given.declared and given.declared != match.ending and not match.declared
        if not (added or declares or horn_after != match.horn_after):
            self.report.known += given.has_result
            return
        is_given = match.is_finished and match.ending != Match.Ending.ANNULLED
        if is_given or card.shots_of(card.next_round):
            cause = _("%(match)s is stored with another result: %(a)d–%(b)d.")
            result = {"match": _title(given), "a": match.score_a, "b": match.score_b}
            raise RowRefused(given.row, Conflict(cause % result))
        draft.set(match, horn_after=horn_after)
        if declares:
            draft.set(match, declared=given.declared, declared_winner=given.winner)
        self._score(card, added, given)

    def _create(self, matches: Sequence[FileMatch]) -> None:
        last_slot: dict[int, int] = defaultdict(int)
        met = set()
        for card in self.pool.cards.values():
            a, b = sides = card.match.sides
            last_slot.update({team: max(last_slot[team], card.match.slot) for team in a + b})
            met.add(_between(sides))
        for given in matches:
            a, b = sides = self._sides(given)
            slot = given.slot or max(last_slot[team] for team in a + b) + 1
            last_slot.update({team: max(last_slot[team], slot) for team in a + b})
            try:
                self._add_match(given, sides, slot)
            except RowRefused as refused:
                self.refused.append(refused)
            if b and _between(sides) in met:
                note = _("%(match)s is stored in another slot, so this is a second match.")
                self._note(given.row, note % {"match": _title(given)})
            self.progress.advance()

    def _add_match(self, given: FileMatch, sides: Sides, slot: int) -> None:
        if len({*sides.a, *sides.b}) < len(sides.a + sides.b):
            raise RowRefused(given.row, Invalid(_("A team cannot play itself.")))
        if given.has_partners != self.stage.has_partners:
            cause = _("One of the file and the event is singles, and the other is doubles.")
            raise RowRefused(given.row, Invalid(cause))
        match = new_match(self.stage, self.pool.id, slot, **side_columns(*sides))
        match.board, match.format = given.board, self._format(given, match.format)
        match.declared, match.declared_winner = given.declared, given.winner
        match.horn_after = given.horn_after
        card = Scorecard(self.draft.add(match), self.draft.tournament.team_size, [], [], [])
        self._score(card, [each.round for each in given.rounds], given)

    def _format(self, given: FileMatch, stored: str) -> str:
        """A bare name leaves the stored numbers as they are."""
        if not given.format or given.format == parse_format(stored).name:
            return stored
        size = self.stage.side_size(self.draft.tournament.team_size)
        return parse_format(given.format, size).spec

    def _score(self, card: Scorecard, added: Sequence[Round], given: FileMatch) -> None:
        card = replace(card, rounds=[*card.rounds, *added])
        try:
            score = _scored(card)
        except Refusal as refusal:
            raise self._blame(card, given, refusal) from refusal
        for (row, _round, game), scored in zip(given.rounds, score.lines, strict=False):
            if game not in (None, scored.game):
                cause = _("By the rounds before it, this one belongs to game %(game)d.")
                raise RowRefused(row, Invalid(cause % {"game": scored.game}))
        for row, round, _game in given.rounds[len(given.rounds) - len(added) :]:
            try:
                check_twenties(round, score.format)
            except Invalid as doubt:
                self._note(row, str(doubt))
        if given.rounds and not score.finished and not given.declared:
            note = _("%(match)s has not ended at %(a)d–%(b)d, so it is still being played.")
            self._note(
                given.rounds[-1].row, note % {"match": _title(given), **score.result._asdict()}
            )
        self._keep(card)
        if given.has_result and card.match.team_b_id:
            self.pool.scored.add(card.match.pk)
        self.report.matches += 1
        self.report.rounds += len(added)

    def _blame(self, card: Scorecard, given: FileMatch, refusal: Refusal) -> RowRefused:
        """Finds the row that the scorer refused. Later rows that no match could have are noted."""

        def fails(index: int) -> bool:
            rounds = card.rounds[: index + 1]
            try:
                return len(fold(card.start, rounds, card.match.horn_after).lines) < len(rounds)
            except Refusal:
                return True

        first = bisect_left(range(len(card.rounds)), True, key=fails)
        for row, round, _game in given.rounds[first + 1 :]:
            try:
                award(round, card.start.format)
            except Refusal as impossible:
                self.refused.append(RowRefused(row, impossible))
        row = given.rounds[first].row if first < len(given.rounds) else given.row
        return RowRefused(row, Invalid(str(refusal)))

    def _note(self, row: int, text: str) -> None:
        self.report.notes.append(str(Problem(row, text)))


def _between(sides: Sides) -> frozenset[frozenset[int]]:
    """The same whichever side, and whichever partner, is written first."""
    return frozenset(map(frozenset, sides))


def _scored(card: Scorecard) -> Score:
    """The card's score. The fold passes over rounds after the end, which a file must not have."""
    for surplus in card.rounds[len(card.score.lines) :]:
        card.score.play(surplus)
    return card.score


def _check_against(card: Scorecard, given: FileMatch) -> None:
    match = card.match
    for number, ((row, new, _game), old) in enumerate(
        zip(given.rounds, card.rounds, strict=False), 1
    ):
        if not _agree(new, old, card):
            cause = _("Round %(number)d of %(match)s is stored as %(old)s, not %(new)s.")
            words = {"number": number, "match": _title(given)}
            texts = {"old": figures(old), "new": figures(new)}
            raise RowRefused(row, Conflict(cause % {**words, **texts}))
    stored = (match.declared, match.declared_winner) if match.declared else None
    stored = stored or ((match.ending, match.winner) if match.ending == given.declared else None)
    if given.declared and stored and stored != (given.declared, given.winner):
        cause = _("%(match)s is stored with another outcome.") % {"match": _title(given)}
        raise RowRefused(given.row, Conflict(cause))


def _agree(new: Round, old: Round, card: Scorecard) -> bool:
    """Whether both can be the same round. One may have more detail, such as totals or twenties."""
    if new.is_whole_game and not old.is_whole_game:
        return _agrees_with_game(new, card)
    twenties = zip(new.twenties, old.twenties, strict=True)
    if any(a is not None and b is not None and a != b for a, b in twenties):
        return False
    if new.totals and old.totals:
        return new.totals == old.totals
    try:
        return award(new, card.start.format) == award(old, card.start.format)
    except Refusal:
        return False


def _agrees_with_game(game: Round, card: Scorecard) -> bool:
    score = card.score
    twenties = zip(game.twenties, score.twenties, strict=True)
    points = Pair(*(getattr(entry, "points", None) for entry in game.entries))
    return points == score.running and all(None in both or both[0] == both[1] for both in twenties)


def _title(given: FileMatch) -> str:
    return match_title(*given.names) if all(given.names) else "".join(given.names)
