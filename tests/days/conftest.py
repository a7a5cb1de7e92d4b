import pytest

from tests.harness.servers import on_test_database

pytest.importorskip("playwright.sync_api")


@pytest.fixture
def new_server(transactional_db, start_server):
    """Started with no account yet, so that it prints the set-up link."""
    return start_server(env=on_test_database())
