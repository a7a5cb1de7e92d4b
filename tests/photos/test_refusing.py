import io
import random

import pytest
from PIL import Image, ImageDraw, ImageEnhance, ImageFilter

from benchmarks import boards
from benchmarks.real_boards import totals
from scorekeeper.photos.counting import count
from scorekeeper.photos.found import MOST_BYTES
from scorekeeper.rules.refusals import Invalid, TooLarge

DISCS = [(50, 20, True), (-140, 30, True), (0, -240, False), (-30, -45, False)]


@pytest.fixture(scope="module")
def photo():
    file = boards.render(DISCS, tilt=10, light=boards.WHITE, dark=boards.BLUE)
    return Image.open(io.BytesIO(file))


def saved(picture, kind="JPEG", **options):
    file = io.BytesIO()
    picture.save(file, kind, **options)
    return file.getvalue()


def with_an_arm(photo):
    covered = photo.copy()
    ImageDraw.Draw(covered).line([(800, 1200), (840, 750)], (214, 160, 130), 90)
    return covered


def circles(*radii):
    picture = Image.new("RGB", (1000, 1000), "white")
    for radius in radii:
        ImageDraw.Draw(picture).circle((500, 500), radius, outline="black", width=3)
    return picture


@pytest.mark.parametrize(
    "file",
    [
        lambda photo: saved(photo, "PNG", compress_level=1),
        lambda photo: saved(photo.convert("RGBA"), "PNG", compress_level=1),
        lambda photo: saved(photo.convert("CMYK")),
        lambda photo: saved(photo, progressive=True, quality=40),
        lambda photo: saved(photo.resize((4032, 3024))),
        lambda photo: saved(photo.resize((800, 600)).rotate(90, expand=True)),
        lambda photo: saved(photo) + b"a moving picture that a phone adds",
        lambda photo: saved(photo, "MPO", save_all=True, append_images=[circles(9)]),
    ],
    ids=["png", "clear", "cmyk", "progressive", "large", "small", "trailer", "two-frames"],
)
def test_a_photo_counts_the_same_however_it_is_saved(photo, file):
    assert totals(count(file(photo))) == (25, 20)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (with_an_arm, "hides part of the board"),
        (lambda photo: photo.crop((0, 0, 1080, 1200)), "outside this photo"),
        (lambda photo: photo.resize((420, 315)), "too small"),
        (lambda photo: photo.filter(ImageFilter.GaussianBlur(3.6)), "blurred"),
        (lambda photo: ImageEnhance.Brightness(photo).enhance(1.9), "too bright"),
        (lambda photo: photo.resize((1600, 790)), "too low down"),
    ],
)
def test_a_photo_that_could_count_wrongly_says_how_to_take_a_better(photo, spoil, cause):
    with pytest.raises(Invalid, match=cause):
        count(saved(spoil(photo)))


@pytest.mark.parametrize(
    "picture",
    [
        lambda: Image.new("RGB", (1, 1)),
        lambda: Image.new("RGB", (5000, 1), "red"),
        lambda: Image.new("RGB", (800, 600), "white"),
        lambda: Image.frombytes("RGB", (600, 600), random.Random(1).randbytes(3 * 600 * 600)),
        lambda: circles(450, 300),
        lambda: circles(450, 420, 390),
        lambda: circles(*range(45, 451, 45)),
    ],
    ids=["dot", "strip", "blank", "noise", "plate", "rim", "target"],
)
def test_what_is_no_board_is_refused(picture):
    with pytest.raises(Invalid, match="No board was found"):
        count(saved(picture(), "PNG"))


def test_a_file_that_is_no_whole_picture_is_refused(photo):
    for file in (b"", b"name,club\n", saved(circles(9), "GIF")):
        with pytest.raises(Invalid, match="not a JPEG or PNG"):
            count(file)
    for file in (saved(photo), saved(circles(400), "PNG")):
        with pytest.raises(Invalid, match="damaged or cut short"):
            count(file[: len(file) // 2])


@pytest.mark.parametrize("side", [7300, 20_000])
def test_too_many_pixels_are_refused_from_the_header(side):
    header = saved(Image.new("1", (side, side)), "PNG", compress_level=1)[:200]
    with pytest.raises(TooLarge, match="52 megapixels"):
        count(header)


def test_too_many_bytes_are_refused(photo):
    with pytest.raises(TooLarge, match="15 MB"):
        count(saved(photo).ljust(MOST_BYTES + 1))
