import pytest
from django.db import connection

from scorekeeper.services.accounts.tokens import make_token
from tests.harness.servers import on_test_database

from .scorers import Api


@pytest.fixture
def token(transactional_db, organizer):
    return make_token(organizer)


@pytest.fixture
def api(server, token):
    return Api(server, token)


@pytest.fixture
def other_api(api, start_server, token):
    """Through a second server, on the database that allows one."""
    if connection.vendor == "sqlite":
        return api
    return Api(start_server(env=on_test_database()), token)
