import gc
import signal

import pytest
from hypothesis import HealthCheck, settings

from tests.support import ENDLESS_COUNT

# A shell starts background jobs with Ctrl-C ignored, and our processes would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)

# Full collections walk all the tests and all that they import, so they should be rare.
gc.set_threshold(20_000)

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


def pytest_itemcollected(item):
    if "browser" in item.fixturenames:
        item.add_marker("browser")


@pytest.fixture
def endless(tmp_path):
    """A map file whose count never ends."""
    (tmp_path / "endless.map").write_text(ENDLESS_COUNT)
    return tmp_path / "endless.map"
