import pytest
from hypothesis import HealthCheck, Phase, settings

from data.campaigns.home import Home

pytest_plugins = ["tests.support.keyboard"]

settings.register_profile(
    "quick",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=15,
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


@pytest.fixture
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("AOE_TUI_HOME", str(tmp_path / "home"))
    return Home()


@pytest.fixture(autouse=True)
def english(monkeypatch):
    """For the real program, when a test starts it."""
    monkeypatch.setenv("AOE_TUI_LANG", "en")
