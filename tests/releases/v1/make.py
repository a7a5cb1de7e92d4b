"""Made the files beside it. It runs only in a checkout of the first release, 915e4dd:

    cd CHECKOUT && .venv/bin/python PATH/TO/make.py

Those files are what users stored, so they are never made again.
"""

import gzip
import json
import os
import shutil
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing, suppress
from pathlib import Path
from random import Random

import django

HERE = Path(__file__).resolve().parent
WORK = Path(tempfile.mkdtemp())
DATA = WORK / "data"
SECRET_KEY = "the key of the first release's test installation, which guards nothing"
PASSWORD = "a long test password"

sys.path[0] = str(Path.cwd())
os.environ.update(
    DJANGO_SETTINGS_MODULE="scorekeeper.settings",
    SCOREKEEPER_DATA_DIR=str(DATA),
    SCOREKEEPER_SECRET_KEY=SECRET_KEY,
    DJANGO_ALLOW_ASYNC_UNSAFE="1",
)
django.setup()

from django.core.management import call_command
from django.db import connection
from django.test import Client
from playwright.sync_api import sync_playwright
from scorekeeper.exchange.tables import TABLES
from scorekeeper.services.arrivals import open_event

from scorekeeper.access.actors import as_link, as_organizer
from scorekeeper.exchange.archives import read_archive, write_archive
from scorekeeper.models import LogEntry, Match, Organizer, Tournament
from scorekeeper.queries.roster import Person
from scorekeeper.rules.board import Point
from scorekeeper.rules.refusals import Refusal
from scorekeeper.rules.shots import Shot
from scorekeeper.rules.sides import Pair
from scorekeeper.services import (
    accounts,
    alerts,
    boards,
    clock,
    drawing,
    entrants,
    late_entries,
    links,
    scoring,
    seating,
    shots,
    simulation,
    tokens,
    tournaments,
    withdrawals,
)
from scorekeeper.services.change import rehearsing
from scorekeeper.services.take_back import take_back
from tests.events import command, entrant, make_event, play, points, result, stage, team, totals
from tests.harness.browsers import session_cookie
from tests.harness.postgres import Cluster
from tests.harness.servers import Server, manage
from tests.web.referee.tablet import Tablet

KEYED = {"SCOREKEEPER_SECRET_KEY": SECRET_KEY}
NAMES = [
    "Iñaki Wren",
    "Győző Teal",
    "Elm Lark",
    "Yew Finch",
    "=Fir+1",
    'Al "Ace", Jr.',
    "Ash",
    "Oak",
]
rng = Random(1)


def open_matches(event):
    return list(event.matches.filter(is_current=True, state="ready"))


def spring_open(olga):
    """Pools played out on discs, then a bracket under way, kept shot by shot."""
    pools = stage(name="Pools", pool_count=2, minutes=8)
    bracket = stage("single_elimination", "race-5", name="Playoffs", cut=4, third_place=True)
    event = make_event(olga, NAMES, pools, bracket, name="Spring Open", time_zone="Europe/Madrid")
    tournaments.edit_tournament(olga, event, player_scoring="confirm")
    first, second, third, *_rest = open_matches(event)
    scoring.declare(olga, first, command(first), "walkover", "a")
    play(olga, second, points(2, 0, (3, 1)), points(1, 1))
    scoring.correct_round(olga, second, command(second), 2, points(0, 2, (None, None)))
    scoring.end_on_time(olga, second, command(second))
    result(olga, event, third.team_a.name, third.team_b.name, (5, 3), (7, 4))
    simulation.play_stage(event, rng)
    while not open_matches(event):
        simulation.move_on(event, rng)
    one, other = open_matches(event)
    simulation.play_match(one.pk, rng)
    shots.record_shot(olga, other, command(other), Shot({1: "hole"}))
    shots.record_shot(olga, other, command(other), Shot({2: Point(40.0, -12.5)}))
    shots.record_shot(olga, other, command(other), Shot({3: Point(150, 0), 2: "ditch"}, True))
    shots.record_incident(olga, other, command(other), 0, "left-chair", "warning")
    alerts.call_organizer(olga, other, "call")
    clock.start(olga, event, 8)
    clock.pause(olga, event)
    return event


def swiss_night(olga):
    """Private doubles with a bye, a substitute and a withdrawal."""
    pairs = [f"{name} / Partner {number}" for number, name in enumerate(NAMES[:7], 1)]
    swiss = stage("swiss", "classic target=50", name="Swiss", slots=3)
    event = make_event(olga, pairs, swiss, name="Swiss Night", is_private=True)
    simulation.play_stage(event, rng)
    drawing.draw(olga, event, seed=2)
    first, second, third = open_matches(event)
    swapped = Pair(True, False)
    seating.arrange(olga, first, "seats", light_side="b", seats_swapped=swapped, first_seat=1)
    play(olga, first, totals(45, 25, (1, 0)), totals(0, 10))
    scoring.undo(olga, first, command(first))
    leaving = first.team_a.players.first()
    withdrawals.substitute(olga, first.team_a, leaving.pk, Person("Larch Heron", "Old Mill"))
    withdrawals.withdraw(olga, second.team_a)
    boards.move_match(olga, third, 7)
    return event


def club_night(olga):
    """Replaced by its own archive, which leaves an earlier copy."""
    event = make_event(olga, NAMES[:3], stage(format="classic"), name="Club Night")
    simulation.play_match(open_matches(event)[0].pk, rng)
    (card,) = links.board_links(olga, event, [1])
    event = open_event(olga, read_archive(write_archive(event)), replace=True)
    entrants.add_entrants(olga, event, [entrant("Rowan Swift")])
    late_entries.fit_in_team(olga, team(event, "Rowan Swift"))
    entrants.pin(olga, team(event, "Rowan Swift"), 2)
    return card


def fill_outbox(olga):
    """A tablet whose first round arrived unanswered, and which then lost the wifi."""
    event = make_event(olga, NAMES[:2], stage(format="classic"), name="Bad Wifi")
    (card,) = links.board_links(olga, event, [1])
    server = Server(WORK, data_dir=DATA, env=KEYED).start()
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1024, "height": 768}, has_touch=True)
        page.goto(f"{server.local_url}/r/{card.secret}/")
        page.wait_for_selector("body.scripted")
        tablet = Tablet(page)

        def lose_the_answer(route):
            if route.request.method == "POST" and not event.matches.get().rounds.exists():
                route.fetch()
            route.abort()

        page.route("**/score/*/", lose_the_answer)
        tablet.save_totals(45, 25)
        page.wait_for_timeout(1500)
        tablet.mode("Board")
        tablet.tap(55, 0)
        tablet.side("b")
        tablet.tap(-245, 0)
        tablet.save()
        page.wait_for_timeout(1500)
        tablet.save_totals(5, 40)
        page.wait_for_timeout(1500)
        tablet.enter_totals(30, 15)
        tablet.shows(30, 35, provisional=True)
        kept = {
            "page": page.url.removeprefix(server.local_url),
            "match": event.matches.get().pk,
            "cookies": {each["name"]: each["value"] for each in page.context.cookies()},
            "localStorage": page.evaluate("({...localStorage})"),
        }
        server.stop()
        browser.close()
    return kept


def ask(server, keys, method, path, key=None, body=None):
    headers = {"Authorization": f"Bearer {keys[key]}"} if key else {}
    reply = server.request(f"/api/v1{path}", method, body and json.dumps(body), headers)
    request = {"method": method, "path": path, "key": key, "body": body}
    return {**request, "status": reply.status, "answer": json.loads(reply.body)}


def reads(server, keys):
    paths = ["/tournaments"]
    for event in Tournament.objects.order_by("pk"):
        tables = ("", "/matches", "/standings", "/places", "/twenties")
        paths += [f"/tournaments/{event.slug}{table}" for table in tables]
    paths += [f"/matches/{pk}" for pk in Match.objects.order_by("pk").values_list("pk", flat=True)]
    return [ask(server, keys, "GET", path, "token") for path in paths]


def writes(server, keys, old_command):
    """Every route that writes, and every kind of refusal. What was drawn by lot is left out."""
    said = []

    def send(path, body=None, key="token", method="POST"):
        said.append(ask(server, keys, method, path, key, body))
        return said[-1]["answer"]

    def on(match, route, method="POST", **fields):
        body = {"command_id": f"c{len(said)}", "version": match["version"], **fields}
        return send(f"/matches/{match['id']}/{route}", body, method=method)

    send(*old_command)
    stages = [{"kind": "single_elimination", "format": "classic"}]
    event = {"slug": "cup", "name": "Cup", "date": "2026-03-01", "entrants": NAMES[:4]}
    send("/tournaments", {**event, "stages": stages})
    one, other = send("/tournaments/cup/draw")["matches"][:2]
    said[-1]["answer"].pop("seed")
    stale = one
    one = on(one, "rounds", a={"twenties": 1, "discs": [[12.0, -40.5], [150, 20]]}, b={"total": 25})
    one = on(one, "rounds", a={"twenties": 1, "fifteens": 1, "tens": 1, "fives": 0}, b={"total": 5})
    one = on(one, "rounds/2", "PUT", a={"total": 10}, b={"total": 5})
    one = on(one, "undo")
    one = on(one, "shots", moved=[{"disc": 1, "to": "hole"}])
    one = on(one, "shots", moved=[{"disc": 2, "to": [12, -40]}])
    one = on(one, "incidents", seat=1, breach="moved-chair", penalty="warning")
    on(stale, "rounds", a={"total": 5}, b={"total": 0})
    on(other, "rounds", a={"total": 7}, b={"total": 0})
    on(other, "rounds", a={"total": "many"})
    one = on(one, "horn")
    other = on(other, "result", outcome="walkover", winner="b")
    asked = on(other, "result", outcome="forfeit", winner="a")
    on(other, "result", outcome="forfeit", winner="a", consent=asked["consent"])
    send(f"/matches/{one['id']}", method="GET", key=None)

    pool = [{"kind": "round_robin", "format": "tournament rounds=1"}]
    send("/tournaments", {**event, "slug": "tie", "entrants": NAMES[:2], "stages": pool})
    (level,) = send("/tournaments/tie/draw")["matches"]
    said[-1]["answer"].pop("seed")
    scored = on(level, "rounds", a={"twenties": 1, "points": 1}, b={"twenties": 1, "points": 1})
    for match in (level, scored):
        del match["side_a"], match["side_b"]
    tie = send("/tournaments/tie", method="GET")
    order = [each["id"] for each in reversed(tie["entrants"])]
    send("/tournaments/tie/decisions", {"stage": tie["stages"][0]["id"], "order": order})
    send("/tournaments/tie/standings", method="GET", key=None)

    send("/tournaments", {**event, "stages": stages})
    send("/tournaments/cup/draw", key=None)
    send("/tournaments/cup/draw", key="revoked token")
    send("/tournaments/cup/draw", key="board link")
    send("/tournaments/swiss-night", method="GET", key=None)
    return said


def take_backs(olga, keys):
    """For the latest entry of each action that can be taken back, the matches once it has been."""
    client, outcomes = Client(headers={"Authorization": f"Bearer {keys['token']}"}), {}
    for entry in LogEntry.objects.exclude(journal=None).order_by("-pk"):
        if entry.action not in outcomes:
            with suppress(Refusal), rehearsing():
                take_back(olga, entry)
                path = f"/tournaments/{entry.tournament.slug}"
                answers = {p: client.get(f"/api/v1{p}").json() for p in (path, f"{path}/matches")}
                outcomes[entry.action] = {"entry": entry.pk, "answers": answers}
    return outcomes


def save(name, content):
    if not isinstance(content, bytes):
        content = json.dumps(content, ensure_ascii=False, indent=1).encode() + b"\n"
    is_packed = name.endswith(".gz")
    (HERE / name).write_bytes(gzip.compress(content, mtime=0) if is_packed else content)


def save_postgresql():
    programs = sorted(Path("/usr/lib/postgresql").glob("*/bin"))[-1]
    cluster = Cluster(programs)
    cluster.start()
    call_command("dumpdata", "sessions", output=WORK / "sessions.json")
    for arguments in (
        ["restore", HERE / "backup.zip"],
        ["loaddata", WORK / "sessions.json"],
        ["backup", HERE / "backup-of-postgresql.zip"],
    ):
        manage(WORK / "hosted", *map(str, arguments), DATABASE_URL=cluster.url).check_returncode()
    dump = [programs / "pg_dump", "--no-owner", "--rows-per-insert=500", cluster.url]
    lines = subprocess.check_output(dump).splitlines(keepends=True)
    save("postgresql.sql.gz", b"".join(line for line in lines if not line.startswith(b"\\")))
    cluster.remove()


def main():
    call_command("migrate", verbosity=0)
    olga = as_organizer(accounts.set_up(accounts.setup_secret(), "olga", PASSWORD)).agreeing()
    spring, swiss, earlier_card = spring_open(olga), swiss_night(olga), club_night(olga)
    tournaments.quick_match(olga, ["Elm Lark"], ["Ash"])
    deputy = Organizer.objects.create_user("sven", password=PASSWORD)
    accounts.accept_invitation(accounts.invite(olga, swiss), deputy)
    revoked = links.make_link(olga, spring, label="Lost")
    links.revoke_link(olga, revoked)
    (card,) = links.board_links(olga, swiss, [7])
    keys = {
        "secret key": SECRET_KEY,
        "password": PASSWORD,
        "session": session_cookie(olga.organizer),
        "revoked token": tokens.make_token(olga.organizer, "Old"),
        "token": tokens.make_token(olga.organizer, "Scoreboard"),
        "invitation": accounts.invite(olga, spring).secret,
        "event link": spring.links.first().secret,
        "board link": card.secret,
        "player link": next(iter(links.player_links(olga, spring).values())).secret,
        "revoked link": revoked.secret,
        "link of the earlier copy": earlier_card.secret,
    }
    tokens.revoke_token(olga.organizer, 1)
    match = swiss.matches.get(board=7)
    sent = command(match)
    scoring.record_round(as_link(card), match, sent, totals(35, 20))
    play(olga, match, totals(0, 5))
    body = {"command_id": sent.id, "version": sent.version, "a": {"total": 35}, "b": {"total": 20}}
    old_command = f"/matches/{match.pk}/rounds", body, "board link"
    save("outbox.json", fill_outbox(olga))
    save("keys.json", keys)
    save("take-backs.json.gz", take_backs(olga, keys))

    for event in (spring, swiss):
        call_command("export_archive", event.slug, HERE / f"{event.slug}.json")
    call_command("backup", HERE / "backup.zip")
    save_postgresql()
    connection.close()
    with closing(sqlite3.connect(DATA / "scorekeeper.sqlite3")) as database:
        database.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    save("sqlite.db.gz", (DATA / "scorekeeper.sqlite3").read_bytes())

    slugs = (spring.slug, swiss.slug)
    exports = {s: {t: manage(DATA, "export", s, t).stdout for t in TABLES} for s in slugs}
    save("exports.json.gz", exports)
    server = Server(WORK, data_dir=DATA, env=KEYED).start()
    save("openapi.json.gz", server.request("/api/v1/openapi.json").body)
    save("api.json.gz", {"reads": reads(server, keys), "writes": writes(server, keys, old_command)})
    server.stop()
    shutil.rmtree(WORK)


main()
