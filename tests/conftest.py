import gc
import os
import sys

import pytest
from hypothesis import HealthCheck, Phase, settings

from data.campaigns.home import Home

pytest_plugins = ["tests.support.keyboard"]

settings.register_profile(
    "quick",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=8,
    phases=[Phase.generate],
    suppress_health_check=list(HealthCheck),
)
settings.register_profile(
    "long",
    settings.get_profile("quick"),
    derandomize=False,
    max_examples=200,
    phases=[Phase.generate, Phase.shrink],
)
settings.load_profile("quick")

# Without cached bytecode, each start of the real program would compile it anew.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False

# The command line takes its language on import, so a fixture would set this too late.
os.environ["AOE_TUI_LANG"] = "en"

# NumPy's threads spin while they wait, on cores that other test workers need.
os.environ["OPENBLAS_NUM_THREADS"] = "1"

gc.set_threshold(100_000)  # As in the real program. The default takes an eighth of the time.


def pytest_collection_finish():
    """Spare the garbage collector the modules and the tests, which stay to the end."""
    gc.freeze()


@pytest.fixture
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("AOE_TUI_HOME", str(tmp_path / "home"))
    return Home()
