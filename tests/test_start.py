"""What a start is spared, since the first frame waits for all that it imports and parses."""

import sys
import tomllib
from pathlib import Path

import pytest

from aoe_tui.core.toml_cache import parse_cached
from aoe_tui.games.registry import BUILT_IN, GROUP
from tests.support.tables import program
from tests.support.terminal import Terminal

NOT_AT_START = (
    "aoe_tui.games.psychic",
    "aoe_tui.games.validation",
    "aoe_tui.odds.exact",
    "data.exchange",
    "importlib.metadata",
    "jinja2",
    "numpy",
    "openpyxl",
    "screens.gm.log",
    "tomllib",
)
PLAY_AND_LIST_MODULES = """
import sys
from aoe_tui.__main__ import main
listing = open(sys.argv.pop(), "w")
try:
    main()
finally:
    print(*sys.modules, file=listing, flush=True)
"""


@pytest.fixture(autouse=True)
def cache_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    return tmp_path / "cache"


def test_a_second_start_imports_nothing_heavy(home, tmp_path):
    program("new", "Night")
    listing = tmp_path / "modules"
    for _ in range(2):
        with Terminal(sys.executable, "-c", PLAY_AND_LIST_MODULES, "play", "Night", listing) as gm:
            gm.until("Roster")
            gm.send("q")
            gm.until(lambda: gm.process.poll() is not None)
    imported = set(listing.read_text().split())
    assert "screens.gm.roster" in imported
    assert imported.intersection(NOT_AT_START) == set()


def test_the_built_in_games_are_the_declared_entry_points():
    project = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text())
    assert project["project"]["entry-points"][GROUP] == BUILT_IN


def test_a_changed_text_is_parsed_again():
    for number in (1, 1, 2, 1):
        assert parse_cached("sample", [b"a = %d" % number]) == [{"a": number}]


def test_a_damaged_copy_is_replaced(cache_folder):
    parse_cached("sample", [b"a = 1"])
    (copy,) = cache_folder.glob("*/*")
    whole = copy.read_bytes()
    copy.write_bytes(whole[:-2])
    assert parse_cached("sample", [b"a = 1"]) == [{"a": 1}]
    assert copy.read_bytes() == whole


def test_no_cache_folder_is_needed(cache_folder):
    cache_folder.write_text("A file is in the way.")
    assert parse_cached("sample", [b"a = 1"]) == [{"a": 1}]
