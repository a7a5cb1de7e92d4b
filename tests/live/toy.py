"""manage.py with a screen that shows whatever a test tells it to, and a bare page around it.

POST /toy/SLUG/ with {"NAME": "HTML", ...} sets the parts, through the real write path.
"""

import json
import os
import sys
from collections import Counter
from pathlib import Path
from threading import Event

import django

counts = Counter()
released = Event()

PAGE = """{% load django_htmx %}<!doctype html><title>Toy</title>
<link rel="icon" href="data:,">
<meta name="htmx-config" content='{"includeIndicatorStyles": false, "allowEval": false}'>
{% htmx_script %}
<script type="module" src="{% static 'js/live.js' %}"></script>
<button id="outside">Outside</button>{% include "live/region.html" %}"""


def install():
    from django.db.backends.utils import CursorWrapper
    from django.http import HttpResponse, JsonResponse
    from django.template import engines
    from django.urls import path
    from django.utils.translation import get_language
    from django.views.decorators.csrf import csrf_exempt

    from scorekeeper.access.actors import OPERATOR
    from scorekeeper.live.parts import Part
    from scorekeeper.live.region import region
    from scorekeeper.models import LogEntry, Stage, Tournament
    from scorekeeper.services.change import changing
    from scorekeeper.services.events.tournaments import create_tournament
    from scorekeeper.urls import urlpatterns
    from scorekeeper.web.screens import SCREENS

    def part(name, html):
        def render():
            counts[html] += 1
            if html == "BROKEN":
                raise ValueError("This part is broken on purpose")
            return html.replace("LANGUAGE", get_language())

        return Part(name, html, render)

    def screen(tournament_id, argument):
        entries = LogEntry.objects.filter(tournament_id=tournament_id, action="toy")
        latest = entries.order_by("-version").first()
        parts = dict(latest.details["parts"]) if latest else {}
        return [part(name, parts[name]) for name in ([argument] if argument else parts)]

    @csrf_exempt
    def toy(request, slug):
        tournament = Tournament.objects.filter(slug=slug).first()
        if request.method == "GET":
            live = region(tournament, "standings", screen(tournament.pk, ""))
            return HttpResponse(engines["django"].from_string(PAGE).render({"live": live}))
        stages = [Stage(kind="round_robin", format="classic")]
        tournament = tournament or create_tournament(OPERATOR, stages, slug=slug, name="Toy")
        with changing(OPERATOR, tournament.pk, within_matches=True) as change:
            change.log("toy", parts=list(json.loads(request.body).items()))
        return JsonResponse({"version": change.tournament.version})

    @csrf_exempt
    def stall(request):
        """A POST is in hand until the next GET."""
        if request.method == "GET":
            released.set()
        else:
            counts["stalled"] += 1
            released.wait(60)
        return HttpResponse()

    def counting(execute):
        def execute_and_count(*arguments):
            counts["queries"] += 1
            return execute(*arguments)

        return execute_and_count

    CursorWrapper.execute = counting(CursorWrapper.execute)
    SCREENS.update(standings=screen, table=screen, desk=screen)
    urlpatterns[:0] = [
        path("toy/<slug>/", toy),
        path("stall/", stall),
        path("counts/", lambda request: JsonResponse(counts)),
        path("import/", csrf_exempt(lambda request: HttpResponse(str(len(request.body))))),
    ]


# A worker process runs this file again, under the second name.
if __name__ in {"__main__", "__mp_main__"}:
    sys.path[0] = str(Path(__file__).resolve().parents[2])
    os.environ["DJANGO_SETTINGS_MODULE"] = "scorekeeper.settings"
    django.setup()
    install()

if __name__ == "__main__":
    from scorekeeper.__main__ import main

    main()
