"""Awards by category, and the table by club."""

from fractions import Fraction

from scorekeeper.models import Player
from scorekeeper.queries.categories import categories, category_awards
from scorekeeper.queries.event import load_event
from scorekeeper.queries.meetings.clubs import clubs
from scorekeeper.services.entrants.categories import set_category
from scorekeeper.services.entrants.entering import add_entrants
from scorekeeper.services.events.tournaments import edit_tournament
from scorekeeper.services.schedule.drawing import draw
from scorekeeper.services.take_back import take_back
from tests.events import entrant, make_event, play_by_seed, stage, team
from tests.meetings import make_division, make_meeting, state_of


def test_a_category_is_placed_among_itself_and_shares_what_the_event_shares(actor):
    event = make_event(actor, 8, stage("single_elimination", "race-9"))
    play_by_seed(actor, event, (9, 1))
    set_category(actor, event, "Juniors", [team(event, f"P{n}").pk for n in (2, 3, 4, 8)])

    ((name, best),) = category_awards(load_event(event.pk))
    assert name == "Juniors"
    assert [(own.place, own.shared, own.team.name) for own in best] == [
        (1, False, "P2"),
        (2, True, "P3"),
        (2, True, "P4"),
    ]


def test_a_category_is_added_to_renamed_removed_and_taken_back(actor):
    event = make_event(actor, drawn=False)
    first, second = team(event, "P1").pk, team(event, "P2").pk
    set_category(actor, event, "Juniors", [first])
    set_category(actor, event, " juniors", [second])
    assert [t.categories for t in load_event(event.pk).teams.values()][:2] == [("Juniors",)] * 2
    set_category(actor, event, "Under 16", [first], was="Juniors")
    set_category(actor, event, "Under 16", [], was="Under 16")
    assert categories(load_event(event.pk)) == []
    take_back(actor, event.log.first())
    assert categories(load_event(event.pk)) == ["Under 16"]


def test_a_club_adds_its_best_few_each_counted_once_and_per_game_in_a_smaller_pool(actor):
    meeting = make_meeting(actor, club_best=2)
    names = ["Ash", "Elm", "Oak", "Yew", "Fir"]
    singles = make_division(actor, meeting, "Singles", [], stage(pool_count=2))
    doubles = make_division(actor, meeting, "Doubles", [], team_size=2)
    of = dict(zip(names, ["Mill", "Höhe", "mill", "Hohe", ""], strict=True))
    organization = meeting.organization
    Player.objects.bulk_create(
        Player(organization=organization, name=name, club=club) for name, club in of.items()
    )
    add_entrants(actor, singles, [entrant(name) for name in names])
    add_entrants(actor, doubles, [entrant("Oak/Yew"), entrant("Ash/Elm")])
    for division, score in ((singles, (5, 3)), (doubles, (7, 1))):
        draw(actor, division, seed=1)
        play_by_seed(actor, division, score)

    def table():
        return [(row.rank, row.club, row.points) for row in clubs(state_of(meeting))]

    # Pools of Ash 10, Yew 8, Fir 6 and of Elm 5, Oak 3, which double; Oak has 7 from doubles.
    assert table() == [(1, "Höhe", Fraction(18)), (2, "Mill", Fraction(17))]
    edit_tournament(actor, doubles, counts_for_clubs=False)
    assert table()[1] == (2, "Mill", Fraction(16))
