import pytest

from scorekeeper.rules.formats import parse_format
from scorekeeper.rules.refusals import Invalid


@pytest.mark.parametrize(
    ("text", "team_size", "spec"),
    [
        ("classic", 1, "classic target=100 discs=12"),
        ("classic", 2, "classic target=100 discs=12"),
        (" Classic  target=150 ", 1, "classic target=150 discs=12"),
        ("tournament", 1, "tournament rounds=4 discs=8"),
        ("tournament", 2, "tournament rounds=4 discs=12"),
        ("race-11 even", 1, "race-11 discs=8 even"),
        ("best-of-3", 1, "best-of-3 target=5 discs=8"),
    ],
)
def test_a_format_is_stored_with_every_number_spelled_out(text, team_size, spec):
    format = parse_format(text, team_size)
    assert format.spec == spec
    assert parse_format(spec) == format


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "is not a format"),
        ("race", "is not a format"),
        ("race-0", "target must be"),
        ("best-of-2", "odd number"),
        ("classic even", "no option"),
        ("classic target=x", "no option"),
        ("tournament rounds=0", "rounds"),
        ("classic discs=99", "discs"),
        ("classic discs=7", "even number"),
    ],
)
def test_a_format_that_cannot_be_played_is_refused_with_the_cause(text, cause):
    with pytest.raises(Invalid, match=cause):
        parse_format(text, team_size=2)


def test_each_format_has_its_usual_tiebreaks():
    assert parse_format("tournament").default_tiebreaks == ("twenties", "head-to-head")
    for name in ("classic", "race-9", "best-of-3"):
        assert parse_format(name).default_tiebreaks == ("head-to-head", "difference", "twenties")
