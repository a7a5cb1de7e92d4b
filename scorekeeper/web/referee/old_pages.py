"""A tablet's page can stay open through an upgrade, with scripts that misread today's answers.

Every release's script puts the regions of an answer's `html` on its page, so a region can make it
reload. The outbox and the draft outlive that. An answer about a match that is not on screen acts
only when that match is opened.
"""

from django.http import HttpRequest

# Raise it when older scripts could not read the answers, also in static/js/referee/page.js and
# benchmarks/client.py.
ANSWERS_VERSION = "2"


def is_from_an_old_page(request: HttpRequest) -> bool:
    return request.headers.get("Answers-Version") != ANSWERS_VERSION
