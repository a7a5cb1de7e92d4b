import io
import math
import pickle
from pathlib import Path

import pytest
from PIL import Image, ImageFilter

from benchmarks import boards, real_boards
from benchmarks.boards import misses, render, scatter
from benchmarks.real_boards import totals
from scorekeeper.photos.counting import count
from scorekeeper.rules.board import DISC_RADIUS, LIMITS, disc_value

REAL = real_boards.right_totals()
PLAIN = [(50, 20, True), (-140, 30, True), (0, -240, False), (-30, -45, False)]


def at(far, degrees, light=True):
    return far * math.cos(math.radians(degrees)), far * math.sin(math.radians(degrees)), light


def outwards(counted):
    return sorted(counted.discs, key=lambda disc: disc.place.distance)


@pytest.mark.parametrize("seed", range(len(boards.FINISHES)))
def test_every_disc_is_found_with_its_colour_on_every_finish(seed):
    discs = scatter(seed)
    counted = count(render(discs, seed, tilt=35 - 5 * seed))
    assert len(counted.discs) == len(discs)
    assert max(misses(discs, counted.discs)) < 3


@pytest.mark.skipif(not REAL, reason="The real photos are not here")
@pytest.mark.parametrize("tilt", [0, 25])
@pytest.mark.parametrize("name", REAL or ["none"])
def test_real_photos_are_counted_right(name, tilt):
    assert tuple(sorted(totals(count(real_boards.photo(name, tilt, 40))))) in REAL[name]


@pytest.mark.parametrize("seed", [1, 4])
def test_pegs_numbers_the_hole_and_the_ditch_are_no_discs(seed):
    counted = count(render([], seed))
    assert (counted.discs, counted.one_colour) == ((), False)


def test_a_value_follows_the_lines_in_the_picture():
    # On a standard board these would be worth 10, 5, and 15 and 10.
    wide = count(render([at(95, 0), at(200, 90, False)], rings=(120, 225, 304.8)))
    narrow = count(render([at(75, 0), at(175, 90, False)], rings=(85, 180, 304.8)))
    assert (totals(wide), totals(narrow)) == ((15, 10), (10, 5))


def test_close_calls_are_made_and_marked_from_a_slant():
    discs = [
        at(limit + by, 45 * number + (180 if by > 0 else 0), by < 0)
        for number, limit in enumerate(LIMITS.values())
        for by in (-1.5, 1.5)
    ]
    counted = outwards(count(render([at(40, 90), *discs], tilt=33)))
    assert [disc_value(disc.place) for disc in counted] == [15, 15, 10, 10, 5, 5, 0]
    assert [disc.near_a_line for disc in counted] == [False] + [True] * 6


def test_discs_that_touch_are_told_apart():
    cluster = [(150, 0, False)] + [
        (150 + x, y, False) for x, y, _ in (at(2 * DISC_RADIUS, 60 * n) for n in range(4))
    ]
    assert totals(count(render([*cluster, at(50, 180)], 2))) == (15, 50)


def test_flat_discs_in_a_picture_of_a_picture_are_not_moved():
    assert max(misses(PLAIN, count(render(PLAIN, 7, tilt=33, disc_height=0)).discs)) < 1.5


@pytest.mark.parametrize("light", [True, False])
def test_a_disc_in_the_hole_is_asked_about_and_not_counted(light):
    counted = count(render([*PLAIN, (0, 0, light)], 2))
    assert (counted.in_hole.light, totals(counted)) == (light, (25, 20))


def test_an_empty_hole_is_not_asked_about():
    assert count(render(PLAIN, 0)).in_hole is None


def test_discs_of_the_surfaces_own_wood_are_found():
    counted = count(render(PLAIN, 0, tilt=30, light=boards.FINISHES[0][0]))
    assert totals(counted) == (25, 20)


def test_a_twenty_of_a_colour_that_is_not_on_the_board_is_asked_about():
    dark = [disc for disc in PLAIN if not disc[2]]
    counted = count(render([*dark, (0, 0, True)], 5, light=(150, 150, 150), dark=boards.BLACK))
    assert counted.in_hole.light


def test_tan_discs_that_touch_are_not_taken_for_shadows():
    row = [(150, 2 * DISC_RADIUS * n, n % 3 > 0) for n in range(-2, 3)]
    counted = count(render([*row, at(50, 180)], 0, light=(170, 135, 90), dark=boards.BLACK))
    assert totals(counted) == (55, 10)


def test_white_discs_out_of_focus_are_kept():
    discs = [at(150, 60 * n, n % 2 > 0) for n in range(6)]
    photo, file = Image.open(io.BytesIO(render(discs, 1, light=boards.WHITE))), io.BytesIO()
    far_half = (0, 0, photo.width, photo.height * 4 // 9)
    photo.paste(photo.crop(far_half).filter(ImageFilter.GaussianBlur(2.2)), far_half)
    photo.save(file, "JPEG")
    assert totals(count(file.getvalue())) == (30, 30)


def test_a_sticker_does_not_change_a_discs_colour():
    counted = count(render(PLAIN, 1, light=boards.WHITE, dark=boards.BLACK, sticker=boards.RED))
    assert (totals(counted), counted.one_colour) == ((25, 20), False)


def test_a_lamps_reflection_is_dropped_or_doubted():
    counted = count(render(PLAIN, 1, lamps=[(150, 20), (-40, 150)]))
    sure = [disc for disc in counted.discs if not disc.doubtful]
    assert len(sure) == len(PLAIN)
    assert max(misses(PLAIN, sure)) < 3


@pytest.mark.parametrize("seed", [0, 5])
def test_a_long_shadow_is_no_disc(seed):
    assert totals(count(render(PLAIN, seed, low_sun=5))) == (25, 20)


def test_colours_that_could_change_places_in_the_next_photo_are_doubted():
    counted = count(render(PLAIN, 5, light=(30, 96, 66), dark=(50, 90, 170)))
    assert sorted(totals(counted)) == [20, 25]
    assert all(disc.doubtful for disc in counted.discs)


def test_one_colour_is_said_to_be_a_guess():
    one = count(render([disc for disc in PLAIN if not disc[2]], 1))
    assert (one.one_colour, totals(one)) == (True, (0, 20))
    assert not count(render(PLAIN, 1)).one_colour


@pytest.mark.parametrize("seed", [0, 7, 14])
def test_red_is_the_light_colour_against_blue_in_any_light(seed):
    counted = count(render(PLAIN, seed, light=boards.RED, dark=boards.BLUE))
    assert totals(counted) == (25, 20)


def test_colours_that_are_hard_to_tell_apart_are_doubted():
    counted = count(render(PLAIN, 0, light=(40, 44, 76), dark=boards.BLACK))
    assert counted.one_colour or all(disc.doubtful for disc in counted.discs)


def test_the_straightened_picture_shows_the_surface_alone_with_no_metadata():
    photo, noted = Image.open(io.BytesIO(render(PLAIN, 5))), io.BytesIO()
    exif = Image.Exif()
    exif[0x013B] = "A bystander"
    photo.save(noted, "JPEG", exif=exif, comment="A bystander", quality=90)
    counted = count(noted.getvalue())
    kept = Image.open(io.BytesIO(counted.straightened))
    assert b"bystander" not in counted.straightened
    assert not kept.getexif()
    assert all(high - low < 4 for low, high in kept.crop((0, 0, 100, 100)).getextrema())
    # The board is white, so each disc shows where it is said to be.
    for disc in counted.discs:
        pixel = [round(kept.width * (0.5 + mm / 660.4)) for mm in disc.place]
        assert min(kept.getpixel(pixel)) < 150 < min(kept.getpixel((pixel[0] + 45, pixel[1] + 45)))


def test_a_count_can_be_read_without_numpy():
    assert b"numpy" not in pickle.dumps(count(render([*scatter(51), (0, 0, True)], 51)))


def test_the_demos_photo_shows_one_close_call():
    counted = count((Path(__file__).parents[2] / "static/img/made-up-board.jpg").read_bytes())
    assert totals(counted) == (35, 45)
    assert [disc.near_a_line for disc in counted.discs].count(True) == 1
