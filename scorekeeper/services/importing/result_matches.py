"""Lays a file's matches over one pool: adds what is new, and notes what contradicts it."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from django.utils.translation import gettext as _

from ...models import Appearance, Match, PoolEntry, Stage, Team
from ...queries.info import TeamInfo, match_title
from ...queries.scorecards import Scorecard, scorecards
from ...rules.formats import parse_format
from ...rules.names import same_name_key
from ...rules.refusals import Conflict, Invalid, Refusal
from ...rules.rounds import Round, award
from ...rules.score import Score
from ...rules.sides import Pair
from ..change import Change
from ..matches.recomputing import derive, recompute_pool
from ..matches.rounds import add_rounds, figures
from ..schedule.drawing import new_match
from .parsed_results import FileMatch, FilePool, FileRound, Problem, Report
from .result_stages import Teams


class RowRefused(Exception):
    def __init__(self, row: int, refusal: Refusal) -> None:
        self.problem = Problem(row, str(refusal))
        self.is_conflict = isinstance(refusal, Conflict)


@dataclass
class PoolImport:
    change: Change
    stage: Stage
    pool_id: int
    is_new: bool
    teams: Teams
    cards: Mapping[int, TeamInfo]
    report: Report
    refused: list[RowRefused] = field(default_factory=list)
    _claimed: set[int] = field(default_factory=set)
    _rounds: list[tuple[Match, int, Round]] = field(default_factory=list)
    _begun: list[Match] = field(default_factory=list)

    def take(self, pool: FilePool) -> None:
        if self.stage.is_bracket:
            self._take_bracket(pool)
        else:
            self._create(self._fill(pool.matches))
            self._write()
            self._withdraw(pool)
            recompute_pool(self.change, self.stage, self.pool_id)

    def _take_bracket(self, pool: FilePool) -> None:
        warned = len(self.change.consequences)
        left = self._climb([m for m in pool.matches if all(m.names) and m.has_result])
        # Withdrawals come late, or they would give away matches that were played before them.
        self._withdraw(pool)
        left = self._climb(left)
        if self.is_new:
            del self.change.consequences[warned:]
        for match in left if not self.refused else []:
            cause = _("%(match)s is not a match of this bracket.") % {"match": _title(match)}
            self.refused.append(RowRefused(match.row, Conflict(cause)))

    def _climb(self, left: list[FileMatch]) -> list[FileMatch]:
        """Each pass through a bracket brings the teams into the matches of the next."""
        while True:
            recompute_pool(self.change, self.stage, self.pool_id)
            before, left = left, self._fill(left)
            if len(left) == len(before):
                return left
            self._write()

    def _withdraw(self, pool: FilePool) -> None:
        for key, given in pool.entries.items():
            if self.is_new and given.status not in ("", PoolEntry.Status.PLAYING):
                team = self.teams[key]
                entry = PoolEntry.objects.get(pool=self.pool_id, team=team, is_current=True)
                self.change.set(entry, status=given.status)
                self.change.set(entry.team, attendance=Team.Attendance.LEFT)

    def _sides(self, given: FileMatch) -> Pair[int | None]:
        return Pair(*(self.teams[same_name_key(name)] if name else None for name in given.names))

    def _fill(self, matches: Sequence[FileMatch]) -> list[FileMatch]:
        """Gives back those that no stored match stands for."""
        stored = Match.objects.current().filter(pool=self.pool_id)
        cards = defaultdict(list)
        for each in scorecards(stored, self.change.tournament.team_size):
            if each.match.pk not in self._claimed:
                cards[frozenset((each.match.team_a_id, each.match.team_b_id))].append(each)
        left = list(matches)
        for fits in (self._in_its_slot, self._told_alike, self._unplayed, self._has_no_slot):
            trying, left = left, []
            for given in trying:
                between = cards[frozenset(self._sides(given))]
                card = next((card for card in between if fits(given, card)), None)
                if card is None:
                    left.append(given)
                    continue
                between.remove(card)
                self._claimed.add(card.match.pk)
                try:
                    self._add_to(card, self._facing(given, card))
                except RowRefused as refused:
                    self.refused.append(refused)
        return left

    def _in_its_slot(self, given: FileMatch, card: Scorecard) -> bool:
        return given.slot == card.match.slot

    def _told_alike(self, given: FileMatch, card: Scorecard) -> bool:
        rounds = [each.round for each in self._facing(given, card).rounds]
        agree = [_agree(new, old, card) for new, old in zip(rounds, card.rounds, strict=False)]
        return self._has_no_slot(given, card) and bool(agree) and all(agree)

    def _unplayed(self, given: FileMatch, card: Scorecard) -> bool:
        return card.match.state == Match.State.READY

    def _has_no_slot(self, given: FileMatch, card: Scorecard) -> bool:
        return given.slot is None or self.stage.is_bracket

    def _facing(self, given: FileMatch, card: Scorecard) -> FileMatch:
        """With its sides the same way round as the stored match has them."""
        return given if self._sides(given).a == card.match.team_a_id else given.swapped()

    def _add_to(self, card: Scorecard, given: FileMatch) -> None:
        match, change = card.match, self.change
        format = self._format(given, match.format)
        if format != match.format and given.has_result:
            if not self.is_new:
                cause = _("%(match)s is in the format %(stored)s, not %(given)s.")
                words = {"match": _title(given), "stored": match.format, "given": format}
                raise RowRefused(given.row, Conflict(cause % words))
            change.set(match, format=format)
        horn_after = match.horn_after if given.horn_after is None else given.horn_after
        _check_against(card, given)
        added = given.rounds[len(card.rounds) :]
        declares = given.declared and given.declared != match.ending and not match.declared
        if not (added or declares or horn_after != match.horn_after):
            self.report.known += given.has_result
            return
        is_given = match.is_finished and match.ending != Match.Ending.ANNULLED
        if is_given or card.shots_of(card.next_round):
            cause = _("%(match)s is stored with another result: %(a)d–%(b)d.")
            result = {"match": _title(given), "a": match.score_a, "b": match.score_b}
            raise RowRefused(given.row, Conflict(cause % result))
        self._check_rounds(card.start, replace(given, horn_after=horn_after))
        change.set(match, horn_after=horn_after)
        if declares:
            change.set(match, declared=given.declared, declared_winner=given.winner)
        self._count(match, given, len(card.rounds))

    def _create(self, matches: Sequence[FileMatch]) -> None:
        last_slot: dict[int | None, int] = defaultdict(int)
        met = set()
        stored = Match.objects.current().filter(pool=self.pool_id)
        for slot, a, b in stored.values_list("slot", "team_a", "team_b"):
            last_slot[a] = last_slot[b] = slot
            met.add(frozenset((a, b)))
        created = []
        for given in matches:
            teams = self._sides(given)
            slot = given.slot or max(last_slot[team] for team in teams if team) + 1
            last_slot.update({team: max(last_slot[team], slot) for team in teams})
            try:
                created.append((self._new_match(given, teams, slot), given))
            except RowRefused as refused:
                self.refused.append(refused)
            if teams.b and frozenset(teams) in met:
                note = _("%(match)s is stored in another slot, so this is a second match.")
                self._note(given.row, note % {"match": _title(given)})
        self.change.add_all([match for match, _given in created])
        for match, given in created:
            self._count(match, given, 0)

    def _new_match(self, given: FileMatch, teams: Pair[int | None], slot: int) -> Match:
        if teams.a == teams.b:
            raise RowRefused(given.row, Invalid(_("A team cannot play itself.")))
        match = new_match(self.stage, self.pool_id, slot, team_a_id=teams.a, team_b_id=teams.b)
        match.board, match.format = given.board, self._format(given, match.format)
        match.declared, match.declared_winner = given.declared, given.winner
        match.horn_after = given.horn_after
        rounds = [each.round for each in given.rounds]
        card = Scorecard(match, self.change.tournament.team_size, [], rounds, [])
        self._check_rounds(card.start, given)
        # Derived here, so that thousands of matches are written once rather than one by one.
        for name, value in derive(card, self.stage, {}).items():
            setattr(match, name, value)
        return match

    def _format(self, given: FileMatch, stored: str) -> str:
        """A bare name leaves the stored numbers as they are."""
        if not given.format or given.format == parse_format(stored).name:
            return stored
        return parse_format(given.format, self.change.tournament.team_size).spec

    def _check_rounds(self, start: Score, given: FileMatch) -> None:
        score = start.horn() if given.horn_after == 0 else start
        for number, (row, round, game) in enumerate(given.rounds, 1):
            try:
                score = score.play(round)
            except Refusal as refusal:
                self._refuse_impossible(given.rounds[number:], start)
                raise RowRefused(row, Invalid(str(refusal))) from refusal
            if game not in (None, score.lines[-1].game):
                cause = _("By the rounds before it, this one belongs to game %(game)d.")
                raise RowRefused(row, Invalid(cause % {"game": score.lines[-1].game}))
            score = score.horn() if number == given.horn_after else score
        if given.rounds and not score.finished and not given.declared:
            note = _("%(match)s has not ended at %(a)d–%(b)d, so it is still being played.")
            self._note(
                given.rounds[-1].row, note % {"match": _title(given), **score.result._asdict()}
            )

    def _refuse_impossible(self, rounds: Sequence[FileRound], start: Score) -> None:
        for row, round, _game in rounds:
            try:
                award(round, start.format)
            except Refusal as refusal:
                self.refused.append(RowRefused(row, refusal))

    def _note(self, row: int, text: str) -> None:
        self.report.notes.append(str(Problem(row, text)))

    def _count(self, match: Match, given: FileMatch, stored_rounds: int) -> None:
        added = list(enumerate(given.rounds, 1))[stored_rounds:]
        self._rounds += [(match, number, each.round) for number, each in added]
        if given.has_result and match.team_b_id:
            self._begun.append(match)
        self.report.matches += 1
        self.report.rounds += len(added)

    def _write(self) -> None:
        add_rounds(self.change, self._rounds)
        current = Appearance.objects.current().filter(match__pool=self.pool_id)
        seated = set(current.values_list("match_id", flat=True))
        self.change.add_all(
            [
                Appearance(match=match, side=side, position=position, player_id=player.id)
                for match in self._begun
                if match.pk not in seated
                for side, team in (("a", match.team_a_id), ("b", match.team_b_id))
                for position, player in enumerate(self.cards[team or 0].players)
            ]
        )
        self._rounds, self._begun = [], []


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
    """One may say more than the other, as totals do beside points."""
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
