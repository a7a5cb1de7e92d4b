"""A tablet's page can stay open through an upgrade, with scripts that misread today's answers.

Every release's script puts the regions of `html` on its page, so a region can make it reload. That
is safe, since the server has just answered, and the outbox and the draft outlive the page.
"""

from django.http import HttpRequest
from django.utils.html import json_script

# Raise it, here and in static/js/referee/page.js, when older scripts could not read the answers.
ANSWERS_VERSION = "2"

# No script looks inside this region, so the page works until it has reloaded.
RELOAD = '<div id="result" data-region><meta http-equiv="refresh" content="0"></div>'


def is_from_an_old_page(request: HttpRequest) -> bool:
    return request.headers.get("Answers-Version") != ANSWERS_VERSION


def only_reload(slug: str, match_id: int, version: int) -> str:
    """With as much of the state as a script reads before it replaces the regions."""
    state = {"id": match_id, "key": f"{slug}:{match_id}", "version": version}
    return RELOAD + json_script(state, "state")
