from functools import partial

import pytest

from tests.events import make_event, stage

from .tablet import open_tablet


@pytest.fixture
def tablet_at(open_page, server, actor):
    """tablet_at(tournament, *boards, size=...) opens a new link on a new device."""
    return partial(open_tablet, open_page, server, actor)


@pytest.fixture
def classic(actor):
    """One match to 100."""
    return make_event(actor, ["Ane", "Bo"], stage(format="classic"))
