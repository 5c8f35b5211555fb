"""What a start is spared, since the first frame waits for all that it imports and parses."""

import ast
import inspect
import sys
import tomllib
from pathlib import Path

import pytest
from textual.app import App
from textual.screen import Screen

from aoe_tui.core.toml_cache import parse_cached
from aoe_tui.games.registry import BUILT_IN, GROUP
from tests.support.tables import program
from tests.support.terminal import Terminal
from widgets.line_input import LineInput

NOT_AT_START = (
    "aiohttp",
    "aoe_tui.cli.exchange",
    "aoe_tui.cli.log",
    "aoe_tui.cli.run",
    "aoe_tui.cli.seats",
    "aoe_tui.core.verbs.rolling",
    "aoe_tui.core.verbs.story.preparing",
    "aoe_tui.games.psychic",
    "aoe_tui.games.validation",
    "aoe_tui.logs.formats",
    "aoe_tui.odds.exact",
    "aoe_tui.session.amend",
    "aoe_tui.session.record",
    "data.campaigns.invitations",
    "data.campaigns.seats_folder",
    "data.exchange",
    "data.hosting",
    "ifaddr",
    "importlib.metadata",
    "importlib.resources",
    "jinja2",
    "numpy",
    "openpyxl",
    "screens.dialogs.seats",
    "screens.gm.log",
    "screens.gm.scenario_text",
    "screens.gm.slow_query",
    "segno",
    "ssl",
    "statistics",
    "textual.command",
    "textual.containers",
    "textual.widgets._input",
    "textual.widgets._tree",
    "tomllib",
    "zipfile",
)
PLAY_AND_LIST_MODULES = """
import os, sys
from aoe_tui.__main__ import main
from screens import loading
listing = open(sys.argv.pop(), "w")
import_for_the_first_keys = loading.import_for_the_first_keys

def list_modules_before_and_after():
    print(*sys.modules, file=listing)
    import_for_the_first_keys()
    print(*sys.modules, file=listing, flush=True)
    os._exit(0)

loading.import_for_the_first_keys = list_modules_before_and_after
main()
"""
PLAY_AND_CHECK_COLLECTOR = """
import gc, os
from aoe_tui.__main__ import main
from screens.gm.table_screen import TableScreen

def check_collector(screen):
    os._exit(0 if gc.isenabled() and gc.get_threshold()[0] <= 5000 else 1)

TableScreen.action_quit = check_collector
main()
"""


@pytest.fixture(autouse=True)
def cache_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    return tmp_path / "cache"


def test_a_second_start_imports_nothing_heavy_before_its_first_frame(home, tmp_path):
    program("new", "Night")
    fight = ("add Rin orders=ESP,AI,DI", "add Imp kind=enemy hp=5", "fight")
    program("run", "--campaign", "Night", input="\n".join(fight), check=True)
    listing = tmp_path / "modules"
    for _ in range(2):
        with Terminal(sys.executable, "-c", PLAY_AND_LIST_MODULES, "play", "Night", listing) as gm:
            gm.until(lambda: gm.process.poll() is not None)
    before, after = (set(line.split()) for line in listing.read_text().splitlines())
    assert "screens.gm.combat" in before
    assert before.intersection(NOT_AT_START) == set()
    assert {"aoe_tui.session.record", "textual.widgets._input"} <= after
    assert not home.read("Night").has_seats


def test_textual_uses_its_palette_and_toasts_only_where_empty_classes_will_do():
    """The start gives Textual empty classes in their place, so a new use of them needs a look."""
    names = {"CommandListItem", "CommandPalette", "Provider", "SimpleProvider", "ToastRack"}
    users = set()
    for node in ast.walk(ast.parse(inspect.getsource(App) + inspect.getsource(Screen))):
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
            used = {part.id for part in ast.walk(node) if isinstance(part, ast.Name)}
            if used & names:
                users.add(node.name)
    assert users == {
        "_extend_compose",
        "_refresh_notifications",
        "action_command_palette",
        "search_commands",
        "search_themes",
    }


def test_garbage_is_collected_in_small_lots_once_keys_are_taken(home):
    program("new", "Night")
    with Terminal(sys.executable, "-c", PLAY_AND_CHECK_COLLECTOR, "play", "Night") as gm:
        gm.until("Roster")
        gm.send("q")
        gm.until(lambda: gm.process.poll() is not None)
    assert gm.process.returncode == 0


async def test_no_input_is_mounted_until_one_is_typed_in(open_app):
    async with open_app(demo="aoe") as gm:
        assert not gm.app.screen.query(LineInput)
        await gm.do("note first")
        assert len(gm.app.screen.query(LineInput)) == 1


async def test_closing_a_form_restyles_only_the_panes_that_gave_way(open_app, monkeypatch):
    async with open_app(demo="aoe") as gm:
        await gm.press("2", "d")
        screen = gm.app.screen
        assert not screen.options.display
        restyled = []
        update_styles = gm.app.update_styles

        def note_and_update(node, **options):
            restyled.append(node)
            update_styles(node, **options)

        monkeypatch.setattr(gm.app, "update_styles", note_and_update)
        await gm.press("escape")
        assert screen.options.display
        assert screen.options in restyled
        assert screen not in restyled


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
