import gc
from importlib.util import find_spec

pytest_plugins = [
    "tests.harness.skips",
    "tests.harness.servers",
    "tests.harness.browsers",
    "tests.harness.webkit",
    "tests.harness.axe",
    "tests.harness.mail",
    "tests.harness.postgres",
    "tests.harness.streams",
    "tests.fixtures",
]

if find_spec("hypothesis"):
    from hypothesis import settings

    settings.register_profile(
        "seeded", derandomize=True, deadline=None, database=None, max_examples=60
    )
    settings.load_profile("seeded")


def pytest_collection_finish():
    """As in the server: collections need not walk every module, nor run so often."""
    gc.freeze()
    gc.set_threshold(20_000, 10, 10)
