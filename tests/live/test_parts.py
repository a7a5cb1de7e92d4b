import pytest
from django.template.loader import render_to_string
from django.utils import translation

from scorekeeper.live.parts import Part, PartCache, render_layout
from scorekeeper.live.region import region
from scorekeeper.models import Tournament


def part(html, name="table", stamp=1, css=""):
    return Part(name, stamp, lambda: html, css)


def test_html_is_kept_until_its_stamp_changes():
    cache = PartCache(10_000)
    assert cache.html(1, part("first")) == "first"
    assert cache.html(1, part("second")) == "first"
    assert cache.html(1, part("second", stamp=2)) == "second"


def test_tournaments_and_languages_do_not_share_html():
    cache = PartCache(10_000)
    cache.html(1, part("first"))
    assert cache.html(2, part("elsewhere")) == "elsewhere"
    with translation.override("eu"):
        assert cache.html(1, part("lehena")) == "lehena"


def test_a_full_cache_drops_what_has_gone_longest_unused():
    cache = PartCache(25_000)
    for name in ("a", "b", "a", "c"):
        cache.html(1, part(name * 10_000, name))
    assert cache.html(1, part("again", "a")) != "again"
    assert cache.html(1, part("again", "b")) == "again"


@pytest.mark.parametrize("name", ["", "Pool", "a b", 'a"', "a\n", "layout", "error"])
def test_a_name_must_be_safe_as_an_id_and_as_an_event(name):
    with pytest.raises(ValueError, match="name of a part"):
        part("", name)


def test_a_layout_wraps_each_part():
    html = render_layout(0, [part("<b>1</b>", stamp=object(), css="wide")])
    assert html == '<div id="part-table" class="part wide"><b>1</b></div>'


@pytest.mark.parametrize(
    ("screen", "url"), [("standings", "/t/club/live"), ("table:7", "/t/club/live?screen=table:7")]
)
def test_a_region_holds_the_parts_and_names_its_stream(screen, url):
    live = region(Tournament(pk=1, slug="club"), screen, [part("<b>1</b>", stamp=object())])
    html = render_to_string("live/region.html", {"live": live})
    assert f'data-stream="{url}"' in html
    assert "<b>1</b>" in html
