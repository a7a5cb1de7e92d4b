import pytest


@pytest.fixture
def bring(run, saved, organizer):
    """bring(content, *options) imports it, by default into the season "tour"."""

    def bring(content, *options):
        return run("import_places", saved(content), *(options or ("--season", "tour")))

    return bring
