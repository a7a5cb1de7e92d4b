import pytest

from tests.harness.servers import Server, on_test_database

from .showing import TOY


@pytest.fixture(scope="session")
def _toy_server(django_db_setup, tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("toy"), env=on_test_database(), program=TOY)
    yield server
    server.kill()


@pytest.fixture
def toy(_toy_server, transactional_db):
    """A toy server on the test database."""
    logged_before = len(_toy_server.output)
    yield _toy_server.start()
    print(_toy_server.output[logged_before:], end="")
