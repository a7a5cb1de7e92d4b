"""Every acknowledged round is there exactly once, whatever stops in the middle of a save."""

from .scorers import Api, Hall

KILLS = 8


def test_a_server_killed_again_and_again_loses_and_doubles_nothing(api):
    hall = Hall(api)
    with hall.scoring():
        for kill in range(KILLS):
            hall.wait_for_rounds(5 + kill)
            api.server.kill()
            api.server.start()
        hall.wait_for_rounds(10)

    cut_short = [each for each in hall.failures if not isinstance(each, ConnectionRefusedError)]
    assert len(cut_short) >= KILLS
    hall.ledger.check_against(api)


def test_a_killed_server_remembers_which_commands_it_has_answered(api):
    (match,) = api.start_event(2)
    path = f"/matches/{match['id']}/rounds"
    round = {"command_id": "one", "version": 0, "a": {"total": 45}, "b": {"total": 25}}
    first = api.send(path, round)
    api.server.kill()
    api.server.start()

    assert api.send(path, round) == first
    assert len(api.get(f"/matches/{match['id']}")["rounds"]) == 1


def test_postgres_stopping_or_crashing_loses_and_doubles_nothing(postgres_cluster, start_server):
    database = {"DATABASE_URL": postgres_cluster.url}
    api = Api.of_new_installation(start_server(env=database), **database)
    hall = Hall(api)
    with hall.scoring():
        for mode in ("fast", "immediate"):
            hall.wait_for_rounds(20)
            postgres_cluster.stop(mode)
            postgres_cluster.start()
        hall.wait_for_rounds(20)

    assert set(hall.failures) == {"The server cannot reach its database. Try again in a moment."}
    hall.ledger.check_against(api)
